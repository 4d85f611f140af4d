"""A game is its log of moves. Everything else is replayed from it."""

from collections.abc import Iterable, Sequence
from copy import copy

from msgspec.structs import replace

from scorekeeper.errors import Refused

from .moves import Edit, Move, Piggyback, Rename, Roll, TurnMove
from .play import play, start
from .rules import Rules
from .scoring import keep_from
from .state import State


class Game:
    def __init__(self, rules: Rules, names: Iterable[str], log: Sequence[Move] = (), made: int | None = None) -> None:
        """The first `made` moves of the log stand; the rest were undone and can be redone."""
        self.rules = rules
        self._states = [start(rules, names)]
        self.names = tuple(player.name for player in self.state.players)
        self.log = list(log)
        for move in self.log[:made]:
            self._states.append(self.after(move))

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def made(self) -> int:
        return len(self._states) - 1

    @property
    def moves(self) -> list[Move]:
        return self.log[: self.made]

    def copy(self) -> "Game":
        twin = copy(self)
        twin.log, twin._states = list(self.log), list(self._states)
        return twin

    def after(self, move: Move) -> State:
        """The state that a move would lead to."""
        if not isinstance(move, Edit):
            return play(self.state, move)
        if not 0 <= move.turn < len(self.state.turns):
            raise Refused("There is no such turn to edit.")
        return _replay(self._states[0], [*self.moves, move])[-1]

    def push(self, move: Move) -> None:
        state = self.after(move)
        self.log[self.made :] = [move]
        self._states.append(state)

    def undo(self) -> None:
        if not self.made:
            raise Refused("There is nothing to undo.")
        self._states.pop()

    def redo(self) -> None:
        if self.made == len(self.log):
            raise Refused("There is nothing to redo.")
        self._states.append(self.after(self.log[self.made]))

    def history(self) -> list[State]:
        """Each state that the game has passed through, as its edits now tell it."""
        return _replay(self._states[0], self.moves)


def _replay(state: State, moves: Sequence[Move]) -> list[State]:
    edits = {move.turn: move.moves for move in moves if isinstance(move, Edit)}
    states = [state]
    for move in moves:
        state = states[-1]
        # An edit can end the game sooner. The later moves stay in the log, in case another edit revives them.
        renames = isinstance(move, Rename) and move.player < len(state.players)
        if isinstance(move, Edit) or (state.outcome and not renames):
            continue
        if len(state.turns) in edits and isinstance(move, TurnMove):
            if _ends_turn(state.rules, move):
                states += _edited_turn(state, edits[len(state.turns)])
            continue
        try:
            states.append(play(state, move))
        except Refused as error:
            raise Refused(f"{state.player.name}'s turn in round {state.turn.round} would not hold: {error}") from error
    return states


def _ends_turn(rules: Rules, move: TurnMove) -> bool:
    if isinstance(move, Roll):
        return keep_from(rules, move.kept, move.kept).wins
    return not isinstance(move, Piggyback)


def _edited_turn(state: State, moves: Sequence[TurnMove]) -> list[State]:
    number, states = len(state.turns), []
    state = replace(state, turn=replace(state.turn, edited=True))
    for move in moves:
        if len(state.turns) > number:
            raise Refused("The turn is over before its last throw.")
        state = play(state, move)
        states.append(state)
    if len(state.turns) == number:
        raise Refused("The turn must end with a bank or a farkle.")
    return states
