"""Correcting an earlier turn: how it is written, and what it will change."""

from scorekeeper.errors import Refused

from .moves import Bank, Farkle, Piggyback, Roll, Skip, Total, TurnMove
from .notation import Dice, parse_points, parse_throw
from .state import State, Turn


def write_turn(turn: Turn) -> str:
    """A turn as `parse_turn` reads it: `113456:11 2345:5`, or a total."""
    if turn.end == "skipped":
        return "skip"
    if not turn.throws:
        return str(0 if turn.end == "farkle" else turn.points)
    words = ["take"] if turn.taken_over else []
    for throw in turn.throws:
        words.append(f"{_digits(throw.dice)}:{_digits(throw.keep.dice) if throw.keep else 'f'}")
    return " ".join(words)


def _digits(dice: Dice) -> str:
    return "".join(map(str, dice))


def parse_turn(text: str, was: Turn) -> tuple[TurnMove, ...]:
    words = text.casefold().split()
    if words == ["skip"]:
        return (Skip(),)
    if ":" not in text:
        return (Total(parse_points(text)),)
    sources = {throw.dice: throw.source for throw in was.throws}
    moves: list[TurnMove] = []
    for at, word in enumerate(words, 1):
        thrown, colon, kept = word.partition(":")
        if word == "take":
            moves.append(Piggyback())
            continue
        if not colon:
            raise Refused(f"{word[:20]!r} needs a colon between the throw and the dice kept, like 113456:11.")
        throw = parse_throw(thrown) if thrown else ()
        source = sources.get(throw, "typed")
        if kept == "f":
            moves.append(Farkle(throw, source))
        else:
            moves.append((Bank if at == len(words) else Roll)(parse_throw(kept), throw, source))
    return tuple(moves)


def consequences(before: State, after: State) -> list[str]:
    """What an edit changes beyond totals: openings, the final round and the winner."""
    changes = []
    for at, player in enumerate(after.players[: len(before.players)]):
        was, now = _opening_round(before, at), _opening_round(after, at)
        if was != now:
            changes.append(f"{player.name} opens in round {now}." if now else f"{player.name} has not opened.")
    if _target_reached(before) != (reached := _target_reached(after)):
        changes.append(
            f"{after.players[reached[0]].name} reaches the target in round {reached[1]}."
            if reached
            else "No one has reached the target."
        )
    if dropped := max(0, len(before.turns) - len(after.turns)):
        changes.append(f"The game ends sooner, so the last {dropped} of its turns no longer count.")
    if before.outcome != after.outcome:
        changes.append(
            f"{after.verdict}." if after.outcome else f"The game goes on, with {after.player.name} to throw."
        )
    return changes


def _opening_round(state: State, player: int) -> int | None:
    return next((turn.round for turn in state.turns if turn.opens and turn.player == player), None)


def _target_reached(state: State) -> tuple[int, int] | None:
    return next(((turn.player, turn.round) for turn in state.turns if turn.total >= state.rules.target), None)
