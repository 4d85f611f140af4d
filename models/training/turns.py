"""Seeded scripts of whole turns, with what really happened in each."""

from dataclasses import dataclass, field
from random import Random

from scorekeeper.game.moves import Bank, Farkle, Roll
from scorekeeper.game.notation import Dice
from scorekeeper.game.rules import DICE, STANDARD
from scorekeeper.game.scoring import legal_keeps

from .choreography import Moment, Performer

CASES = (
    *("plain", "taken away", "left in place", "hovering hand", "cup", "drift", "bump", "exposure", "sorting"),
    *("same value", "cocked", "knocked", "lost die", "dice in palm", "hot dice", "next player", "slow camera"),
)


@dataclass
class Script:
    case: str
    moments: list[Moment]
    moves: list[Roll | Bank | Farkle] = field(default_factory=list)
    landed: list[float] = field(default_factory=list)
    """For each move, a time when its throw lies in full view."""
    handed_on: Dice = ()
    """The next player's throw, where it came before the key."""


def _rigged(rng: Random, case: str, number: int, count: int, last: Dice) -> list[int]:
    """Rare cases are made to happen."""
    if case == "hot dice" and number < 2:
        return rng.sample([1, 1, 1, 2, 3, 4], 6) if number == 0 else [rng.choice([1, 5]) for _ in range(count)]
    if case == "same value" and number < 2:
        return [4, 4, 4, 1, 5, rng.choice([2, 3, 6])] if number == 0 else list(last)
    return [rng.randint(1, 6) for _ in range(count)]


def _throw(act: Performer, case: str, values: dict[int, int], kept_in_view: list[int]) -> None:
    rng, odd = act.rng, act.rng.choice(list(values))
    if case == "dice in palm":
        act.show_in_palm(list(values))
    act.wait(0.5)
    if case == "cup":
        act.throw_from_cup(values)
    elif case == "cocked" and len(values) > 2:
        act.throw(values | {odd: rng.randint(1, 6)})
        act.wait(1)
        act.pick_up([odd])
        act.wait(0.5)
        act.throw({odd: values[odd]})
    elif case == "lost die" and len(values) > 1:
        act.throw({die: value for die, value in values.items() if die != odd})
        act.wait(2)
        act.throw({odd: values[odd]})
    else:
        act.throw(values, rng.choice(kept_in_view) if case == "knocked" and kept_in_view else None)
    act.wait(1.1)


def _set_aside(act: Performer, case: str, kept: list[int], others: list[int]) -> None:
    if case == "hovering hand":
        act.hover()
    elif case == "bump":
        act.bump_camera()
    elif case == "sorting" and others:
        act.slide(others[:2], 2, 12)
    act.wait(0.4)
    if case == "taken away":
        act.pick_up(kept)
    elif case != "left in place":
        act.slide(kept)
    act.wait(0.6)


def script(seed: int) -> Script:
    rng, case = Random(seed), CASES[seed % len(CASES)]
    act = Performer(rng, 8 if case == "slow camera" else 15)
    act.drifting, act.flickering = case == "drift", case == "exposure"
    turn, hand, points, last = Script(case, act.moments), list(range(DICE)), 0, ()
    act.wait(0.3)
    while True:
        number = len(turn.moves)
        values = dict(zip(hand, _rigged(rng, case, number, len(hand), last), strict=True))
        _throw(act, case, values, list(act.dice))
        turn.landed.append(act.time)
        throw = tuple(sorted(values.values()))
        if not (keeps := legal_keeps(STANDARD, throw)):
            turn.moves.append(Farkle(throw))
            break
        rigged = case in ("hot dice", "same value") and number < 2
        banks = not rigged and points + keeps[0].points >= 300 and rng.random() < (0.3 if number == 0 else 0.7)
        keep = keeps[0] if banks or rigged or rng.random() < 0.6 else rng.choice(keeps)
        turn.moves.append((Bank if banks else Roll)(keep.dice, throw))
        points, kept = points + keep.points, []
        for value in keep.dice:
            kept.append(rng.choice([die for die in hand if values[die] == value and die not in kept]))
        hand = [die for die in hand if die not in kept]
        if hand and (not banks or rng.random() < 0.4):
            _set_aside(act, case, kept, hand)
        if banks:
            break
        last, hand = tuple(values[die] for die in hand), hand or list(range(DICE))
        act.pick_up([die for die in hand if die in act.dice])
    if case == "next player":
        values = {die: rng.randint(1, 6) for die in range(DICE)}
        act.pick_up(list(act.dice))
        _throw(act, case, values, [])
        turn.handed_on = tuple(sorted(values.values()))
    return turn
