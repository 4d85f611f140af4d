"""Every player's chance of winning, between turns."""

import numpy as np

from scorekeeper.game.rules import Rules
from scorekeeper.game.state import State

from .chase import catch_up
from .odds import odds_for
from .outlook import against_all, least_steps
from .position import Position, Standing
from .turn import Lanes


def win_chances(table: Lanes, state: State) -> dict[int, float]:
    """By player, as the present turn began. Exact for two players."""
    if state.outcome:
        return {seat: (seat in state.outcome.winners) / max(1, len(state.outcome.winners)) for seat in state.seats}
    position = Position.of(state)
    seats, standings = (state.turn.player, *state.seats_after(state.turn.player)), (position.me, *position.rivals)
    if position.last_turn:
        chances = _in_the_chase(state.rules, standings, seats.index(state.ranking[0]))
    else:
        rows = [standing.index for standing in standings]
        chances = [
            float(
                against_all([table[me, you] if i < j else 1 - table[you, me] for j, you in enumerate(rows) if i != j])
            )
            for i, me in enumerate(rows)
        ]
    return dict(zip(seats, (np.array(chances) / sum(chances)).tolist(), strict=True))


def _in_the_chase(rules: Rules, standings: tuple[Standing, ...], leader: int) -> list[float]:
    """Each chaser who passes the leader takes the win from everyone before."""
    chances = [float(at == leader) for at in range(len(standings))]
    for at, chaser in enumerate(standings):
        if chaser.to_play and at != leader:
            need = standings[leader].steps + 1 - chaser.steps
            passes = float(catch_up(odds_for(rules), need, least_steps(rules, chaser)))
            chances = [chance * (1 - passes) for chance in chances]
            chances[at] = passes
    return chances
