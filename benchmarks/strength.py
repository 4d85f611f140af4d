"""How often the coach's advice beats players who maximise expected points, in seeded games."""

import argparse
from math import sqrt
from random import Random
from statistics import mean, stdev

from scorekeeper.coach.chances import win_chances
from scorekeeper.coach.tables import solved_table
from scorekeeper.coach.turn import Lanes
from scorekeeper.game.log import Game
from scorekeeper.game.rules import STANDARD
from scorekeeper.review.analysis import Account, turn_states, weigh_turn

from .players import coached, most_points, simulate


def _luck(game: Game, seat: int, table: Lanes) -> float:
    """What everyone's dice did for one player. Each weight is fixed before its throws, so this averages exactly 0."""
    total = 0.0
    for state, turn in zip(turn_states(game), game.state.turns, strict=False):
        account, chances = Account(""), win_chances(table, state)
        weigh_turn(account, state, turn, table)
        total += account.luck * (1 if turn.player == seat else -chances[seat] / max(1e-9, 1 - chances[turn.player]))
    return total


def _with_error(samples: list[float]) -> str:
    return f"{mean(samples):.1%} ± {1.96 * stdev(samples) / sqrt(len(samples)):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 8])
    options = parser.parse_args()
    advised = coached(table := solved_table(None, STANDARD))
    for players in options.players:
        rng, wins, lucks = Random(players), [], []
        for number in range(options.games):
            seat = number % players
            game = simulate(rng, [advised if at == seat else most_points for at in range(players)])
            wins.append(float(game.names[seat] in game.state.winners))
            lucks.append(_luck(game, seat, table))
        less_luck = [win - luck for win, luck in zip(wins, lucks, strict=True)]
        print(f"{players} players, fair share {1 / players:.1%}: won {_with_error(wins)}", end="")
        print(f"; less the dice's luck {_with_error(less_luck)}", flush=True)


if __name__ == "__main__":
    main()
