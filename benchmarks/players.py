"""Simulated players, and games between them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from scorekeeper.coach.outlook import Choice, Outlook
from scorekeeper.coach.position import Position, Standing
from scorekeeper.coach.turn import Lanes
from scorekeeper.game.log import Game
from scorekeeper.game.moves import Bank, Farkle, Roll
from scorekeeper.game.notation import Dice
from scorekeeper.game.rules import STANDARD, Rules
from scorekeeper.game.scoring import legal_keeps
from scorekeeper.game.state import State

Policy = Callable[[State, Dice], Choice]


@lru_cache(maxsize=4096)
def _outlook(rules: Rules, table: Callable[[], Lanes] | None, position: Position, until: int) -> Outlook:
    return Outlook(rules, table() if table else None, position, 0, until)


def _choices(state: State, throw: Dice, table: Callable[[], Lanes] | None, position: Position) -> list[Choice]:
    most = state.turn.points + legal_keeps(state.rules, throw)[0].points
    return _outlook(state.rules, table, position, (most // 3000 + 1) * 3000).choices(state.turn.points, throw)


def coached(table: Lanes) -> Policy:
    def solved() -> Lanes:
        return table

    return lambda state, throw: _choices(state, throw, solved, Position.of(state))[0]


def most_points(state: State, throw: Dice) -> Choice:
    """Maximises the turn's expected points, and in the final round its chance of passing the leader."""
    position = Position.of(state)
    if not position.last_turn:
        position = Position(Standing(0, position.me.opened), (Standing(0, True),))
    return _choices(state, throw, None, position)[0]


def careless(rng: Random) -> Policy:
    return lambda state, throw: rng.choice(_choices(state, throw, None, Position(Standing(0, True), ()))[:3])


def simulate(rng: Random, policies: Sequence[Policy], rules: Rules = STANDARD, turns: int = 10**6) -> Game:
    game = Game(rules, [f"Player {seat + 1}" for seat in range(len(policies))])
    while not (state := game.state).outcome and len(state.turns) < turns:
        throw = tuple(sorted(rng.choices(range(1, 7), k=state.turn.in_hand)))
        if legal_keeps(rules, throw):
            choice = policies[state.turn.player](state, throw)
            game.push((Roll if choice.action == "roll" else Bank)(choice.keep.dice, throw))
        else:
            game.push(Farkle(throw))
    return game
