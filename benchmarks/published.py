"""Reproduces two published results with the coach's solver."""

import numpy as np

from scorekeeper.coach.odds import Odds, odds_for, row_of
from scorekeeper.coach.tables import solved_table
from scorekeeper.coach.turn import Values
from scorekeeper.game.house_rules import amended
from scorekeeper.game.rules import DICE, STANDARD, STEP

RACE = amended(STANDARD, {"opening": 0, "ending": "first-to-target", "two_triplets": 0})
BUSCHE_NELLER = amended(
    RACE, dict.fromkeys(["four_of_a_kind", "five_of_a_kind", "six_of_a_kind", "straight", "three_pairs"], 0)
)
DOMSLEEE = amended(
    RACE,
    {"four_of_a_kind": 1000, "five_of_a_kind": 2000, "six_of_a_kind": 3000, "straight": 2500, "four_and_a_pair": 1500},
)


def _follow(odds: Odds, payoff: Values, bank: Values, farkle: Values, wins: np.ndarray) -> tuple[Values, Values]:
    """For a player who goes by `bank` and `farkle`, and takes any keep that `wins`: the payoff and farkle chance."""
    widest = max(map(len, odds.groups))
    rows = np.array([np.resize([row_of(option) for option in group], widest) for group in odds.groups])
    worth, paid = np.repeat(bank, DICE, axis=0), np.repeat(payoff, DICE, axis=0)
    lost, lanes, winning = np.zeros_like(paid), np.arange(bank.shape[1]), np.repeat(wins, DICE, axis=0) * 1e9
    for step in range(len(bank) - odds.reach - 1, -1, -1):
        options = rows + step * DICE
        chosen = np.take_along_axis(options, (worth[options] + winning[options]).argmax(axis=1), axis=1)
        rolling = odds.chances @ worth[options].max(axis=1) + odds.farkle[:, None] * farkle
        goes_on, here = (rolling > bank[step]) | (step == 0), slice(step * DICE, (step + 1) * DICE)
        worth[here] = np.where(goes_on, rolling, bank[step])
        paid[here] = np.where(goes_on & ~wins[step], odds.chances @ paid[chosen, lanes], payoff[step])
        lost[here] = (goes_on & ~wins[step]) * (odds.chances @ lost[chosen, lanes] + odds.farkle[:, None])
    return paid[DICE - 1], lost[DICE - 1]


def against_most_points() -> float:
    """Best play's share of wins, seats averaged, against a player who maximises each turn's expected points."""
    odds, target = odds_for(BUSCHE_NELLER), BUSCHE_NELLER.target // STEP
    table = solved_table(None, BUSCHE_NELLER).astype(float)
    best, greedy = np.zeros((2, target, target))
    for both in range(2 * target - 2, -1, -1):
        mine = np.arange(max(0, both - target + 1), min(target, both + 1))
        theirs, turn = mine[::-1], np.arange(target + odds.reach)[:, None]
        wins, totals = mine + turn >= target, np.minimum(mine + turn, target - 1)
        solved, against_greedy, against_best = (np.where(wins, 1, 1 - t[theirs, totals]) for t in (table, greedy, best))
        a, a_lost = _follow(odds, against_greedy, solved, 1 - table[theirs, mine], wins)
        b, b_lost = _follow(odds, against_best, turn + np.zeros(len(mine)), np.zeros(len(mine)), wins)
        b, b_lost = b[::-1], b_lost[::-1]
        best[mine, theirs] = (a + a_lost * (1 - b - b_lost)) / (1 - a_lost * b_lost)
        greedy[theirs, mine] = b + b_lost * (1 - best[mine, theirs])
    return float(best[0, 0] + 1 - greedy[0, 0]) / 2


if __name__ == "__main__":
    print(f"domsleee/farkle: the first player wins {solved_table(None, DOMSLEEE)[0, 0]:.3%} (published 53.3%)")
    print(f"Busche and Neller: best play wins {against_most_points():.3%} (published 52.386%)")
