"""How each move changes the state."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from scorekeeper.errors import Refused

from .moves import Bank, End, Farkle, Join, Leave, Move, Piggyback, Rename, Reorder, Roll, Skip, Total
from .notation import Dice, checked_points, name_key, parse_name, spell
from .rules import DICE, Rules
from .scoring import keep_from, legal_keeps
from .state import Outcome, Player, State, Throw, Turn, TurnEnd

MAX_PLAYERS = 12


def checked_names(written: Iterable[str]) -> tuple[str, ...]:
    names = tuple(map(parse_name, written))
    if not 1 <= len(names) <= MAX_PLAYERS:
        raise Refused(f"A game has 1 to {MAX_PLAYERS} players.")
    keys = [name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise Refused(f"There is already a player called {name}.")
    return names


def start(rules: Rules, names: Iterable[str]) -> State:
    players = tuple(Player(name, opened=not rules.opening) for name in checked_names(names))
    return State(rules, players, tuple(range(len(players))), Turn(0, 1))


def highest_throwers(throwers: Sequence[int], dice: Dice) -> list[int]:
    """The roll for who starts: one is left, or those who must throw again."""
    if len(dice) != len(throwers):
        raise Refused(f"Give one die for each of the {len(throwers)} players.")
    return [thrower for thrower, die in zip(throwers, dice, strict=True) if die == max(dice)]


def play(state: State, move: Move) -> State:
    if state.outcome and not isinstance(move, Rename):
        raise Refused("The game is over.")
    match move:
        case Roll() | Bank():
            return _set_aside(state, move)
        case Farkle(throw, source):
            _check_throw(state.turn, throw)
            if throw and (keeps := legal_keeps(state.rules, throw)):
                raise Refused(f"That is no farkle: {keeps[0].explained}.")
            throws = (*state.turn.throws, Throw(throw, None, source))
            return _end_turn(state, replace(state.turn, throws=throws), "farkle")
        case Total(points):
            lost_or_won = checked_points(points) or state.turn.points
            turn = replace(state.turn, throws=(), points=lost_or_won, taken_over=0)
            return _end_turn(state, turn, "banked" if points else "farkle")
        case Piggyback():
            if not (offer := state.on_offer):
                raise Refused("There is no banked turn to take over.")
            turn = replace(state.turn, points=offer.points, taken_over=offer.points, in_hand=offer.in_hand)
            return replace(state, turn=turn)
        case Skip():
            return _end_turn(state, state.turn, "skipped")
        case Join(name):
            return _join(state, name)
        case Leave(player):
            return _leave(state, player)
        case Rename(player, name):
            names = [each.name for at, each in enumerate(state.players) if at != player]
            for other in names:
                checked_names([other, name])
            return _with_player(state, player, replace(state.players[player], name=parse_name(name)))
        case Reorder(seats):
            return _reorder(state, seats)
        case End():
            winners = _leaders(state).winners if state.to_beat > 0 else ()
            return replace(state, outcome=Outcome(winners, "ended-early"))
    raise Refused("An edit needs the whole game.")


def _check_throw(turn: Turn, dice: Dice, partial: bool = False) -> None:
    if not set(dice) <= {1, 2, 3, 4, 5, 6}:
        raise Refused(f"{spell(dice)} is not a throw: dice show 1 to 6.")
    if len(dice) > turn.in_hand or (0 < len(dice) < turn.in_hand and not partial):
        raise Refused(f"That is {len(dice)} dice, with {turn.in_hand} in hand.")


def _set_aside(state: State, move: Roll | Bank) -> State:
    turn = state.turn
    if move.kept or move.throw or isinstance(move, Roll):
        _check_throw(turn, move.throw)
        _check_throw(turn, move.kept, partial=True)
        keep = keep_from(state.rules, move.throw or move.kept, move.kept)
        left = turn.in_hand - len(keep.dice)
        # Whoever keeps every die has told us the whole throw.
        throw = Throw(move.throw or (() if left else keep.dice), keep, move.source, hot=not left and not keep.wins)
        turn = replace(turn, throws=(*turn.throws, throw), points=turn.points + keep.points, in_hand=left or DICE)
        if keep.wins:
            return _end_turn(state, turn, "won")
    if isinstance(move, Roll):
        return replace(state, turn=turn)
    if not turn.throws:
        raise Refused("There is nothing to bank yet: throw first.")
    return _end_turn(state, turn, "banked")


def _with_player(state: State, at: int, player: Player) -> State:
    return replace(state, players=(*state.players[:at], player, *state.players[at + 1 :]))


def _end_turn(state: State, turn: Turn, end: TurnEnd) -> State:
    player, rules = state.player, state.rules
    if end == "banked" and turn.points < state.least_to_bank(turn.player):
        end = "short"
    farkles = player.farkles_running + (end == "farkle") if end in ("farkle", "skipped") else 0
    scored = turn.points if end == "banked" else -rules.three_farkles if farkles == 3 else 0
    opens, total = end == "banked" and not player.opened, player.total + scored
    turns = (*state.turns, replace(turn, end=end, scored=scored, total=total, opens=opens))
    player = Player(
        player.name, total, player.opened or opens, farkles % 3, len(turns) if scored else player.total_since
    )
    state = replace(_with_player(state, turn.player, player), turns=turns, played=state.played | {turn.player})
    if end == "won":
        return replace(state, turn=Turn(turn.player, turn.round), outcome=Outcome((turn.player,), "six-of-a-kind"))
    if state.chasers is None and total >= rules.target:
        waiting = {"final-round": state.seats, "equal-turns": set(state.seats) - state.played, "first-to-target": ()}
        state = replace(state, chasers=frozenset(waiting[rules.ending]))
    return _pass_dice(state, (*state.seats_after(turn.player), turn.player))


def _pass_dice(state: State, order: tuple[int, ...]) -> State:
    """The turn goes to the first in `order` who is due one."""
    last, round_ = state.turn.player, state.turn.round
    if state.chasers is not None:
        state = replace(state, chasers=state.chasers - {last})
        order = tuple(seat for seat in order if seat in (state.chasers or ()))
        if not order:
            return replace(state, turn=Turn(last, round_), outcome=_leaders(state))
    if order[0] in state.played:
        state, round_ = replace(state, played=frozenset()), round_ + 1
    return replace(state, turn=Turn(order[0], round_, final=state.chasers is not None))


def _leaders(state: State) -> Outcome:
    level = tuple(seat for seat in state.ranking if state.players[seat].total == state.to_beat)
    if len(level) == 1:
        return Outcome(level, "highest")
    return Outcome(level, "shared") if state.rules.shared_ties else Outcome(level[:1], "first-there")


def _join(state: State, name: str) -> State:
    name = checked_names([*(state.players[seat].name for seat in state.seats), name])[-1]
    known = [name_key(player.name) for player in state.players]
    if name_key(name) in known:
        # Someone who left comes back to their own total, but not to a second last turn.
        joiner = known.index(name_key(name))
        due = state.players[joiner].total < state.rules.target
        due = due and not any(turn.final and turn.player == joiner for turn in state.turns)
    else:
        joiner, due = len(state.players), True
        state = replace(state, players=(*state.players, Player(name, opened=not state.rules.opening)))
    chasers = state.chasers | {joiner} if state.chasers is not None and due else state.chasers
    return replace(state, seats=(*state.seats, joiner), chasers=chasers)


def _leave(state: State, player: int) -> State:
    if player not in state.seats:
        raise Refused("That player has left already.")
    if len(state.seats) == 1:
        raise Refused("The last player cannot leave. End the game instead.")
    order = state.seats_after(player)
    chasers = None if state.chasers is None else state.chasers - {player}
    state = replace(state, seats=tuple(seat for seat in state.seats if seat != player), chasers=chasers)
    return _pass_dice(state, order) if player == state.turn.player else state


def _reorder(state: State, seats: tuple[int, ...]) -> State:
    if sorted(seats) != sorted(state.seats):
        raise Refused("The new order must name each player once.")
    unstarted = not state.turns and not state.turn.points
    return replace(state, seats=seats, turn=Turn(seats[0], 1) if unstarted else state.turn)
