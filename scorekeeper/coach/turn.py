"""One turn, worked backwards: what it is worth to throw on from each point in it."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scorekeeper.game.rules import DICE

from .odds import Odds, row_of, shared_maxima

Values = NDArray[np.float64]
Lanes = NDArray[np.float32]


@lru_cache(maxsize=8)
def _group_rows(odds: Odds) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    rows = np.array([row_of(option) for group in odds.groups for option in group])
    return rows, np.cumsum([0, *map(len, odds.groups[:-1])])


def throw_values(odds: Odds, bank: Values, farkle: float, win: float) -> Values:
    """The worth of throwing, by steps set aside and dice in hand less one.

    `bank` is the worth of stopping at each step. Its last `odds.reach` steps are never thrown from.
    """
    rows, starts = _group_rows(odds)
    best = np.repeat(bank, DICE)
    ends = odds.farkle * farkle + odds.win * win
    throws = np.empty((len(bank) - odds.reach, DICE))
    for step in range(len(throws) - 1, -1, -1):
        ahead = best[step * DICE :]
        throws[step] = worth = odds.chances @ np.maximum.reduceat(ahead.take(rows), starts) + ends
        np.maximum(ahead[:DICE], worth, out=ahead[:DICE])
    return throws


def many_turns(odds: Odds, bank: Lanes) -> Callable[[Lanes, int], Lanes]:
    """The same for many positions at once, one to a column of `bank`, laid out for speed.

    The function returned takes each position's worth after a farkle, works back from a given step, and gives
    the chance of winning from the start of the turn. Later steps keep their values from the call before.
    """
    levels, weights = shared_maxima(odds)
    rows = np.array([row_of(option) for option in odds.options])
    best = np.repeat(bank, DICE, axis=0)
    # Two more nodes carry the farkle and the automatic win into the one product.
    weights = np.column_stack([weights, odds.farkle, odds.win]).astype(np.float32)
    nodes = np.ones((weights.shape[1], bank.shape[1]), np.float32)
    options, plan, start = nodes[: len(rows)], [], len(rows)
    for first, second in levels:
        both = np.empty((2, len(first), bank.shape[1]), np.float32)
        plan.append((np.stack([first, second]), both, both[0], both[1], nodes[start : start + len(first)]))
        start += len(first)

    def work_back(farkle: Lanes, steps: int) -> Lanes:
        nodes[-2] = farkle
        for step in range(steps - 1, -1, -1):
            ahead = best[step * DICE :]
            # Only the default mode checks bounds, and it copies to do so.
            ahead.take(rows, 0, options, "clip")
            for pairs, both, first, second, maxima in plan:
                nodes.take(pairs, 0, both, "clip")
                np.maximum(first, second, out=maxima)
            worth: Lanes = weights @ nodes
            np.maximum(worth, bank[step], out=ahead[:DICE])
        start_of_turn: Lanes = worth[-1]
        return start_of_turn

    return work_back
