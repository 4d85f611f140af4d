"""Solves the two-player game: the chance of winning from the start of a turn, for every pair of totals."""

from collections.abc import Callable, Iterator

import numpy as np

from scorekeeper.game.rules import STEP, Rules

from .chase import LONGEST_CHASE, catch_up
from .odds import odds_for
from .turn import Lanes, many_turns

LONGEST_TURN = 150
PADDING = 60
"""In steps: a bank is forced after so long a turn, or so far past the target. Going on adds under 1e-5."""
EARLY_STEPS = 30
"""Nearly every farkle comes before this, so a small correction need only be worked back from here."""


def solve(rules: Rules, table: Lanes) -> Iterator[float]:
    """Fill `table[mine, theirs]`, in steps, where 0 is unopened. Yields the share done as it goes.

    A bank only raises the sum of the totals, so each anti-diagonal needs only the ones after it.
    """
    odds, target, opening = odds_for(rules), rules.target // STEP, rules.opening // STEP
    slopes = np.full(target, 0.3, np.float32)
    solved = 0
    for both in range(2 * target - 2, -1, -1):
        mine = np.arange(max(0, both - target + 1), min(target, both + 1))
        theirs = mine[::-1]
        steps = min(max(LONGEST_TURN, odds.reach * 3 // 4), LONGEST_CHASE, target + PADDING - int(mine[0]))
        turn = np.arange(steps + odds.reach)[:, None]
        totals = mine + turn
        unbeaten = 1.0 if rules.ending == "first-to-target" else 1 - catch_up(odds, totals + 1 - theirs)
        bank = np.where(totals < target, 1 - table[theirs, np.minimum(totals, target - 1)], unbeaten).astype(np.float32)
        bank[(turn < opening) & ((mine == 0) | rules.opening_every_turn)] = 0
        guess = _extrapolated(table, mine, theirs)
        table[mine, theirs], slopes[mine] = _close_cycle(many_turns(odds, bank), steps, guess, slopes[mine])
        solved += len(mine)
        yield solved / target**2


def _extrapolated(table: Lanes, mine: np.ndarray, theirs: np.ndarray) -> Lanes:
    last = len(table) - 1
    up, across = np.minimum(mine + 1, last), np.minimum(theirs + 1, last)
    inner = table[up, theirs] + table[mine, across] - table[up, across]
    edge = np.where(mine < last, table[up, theirs], table[mine, across])
    guess: Lanes = np.clip(np.where((mine < last) & (theirs < last), inner, edge), 0, 1)
    return guess


def _close_cycle(
    work_back: Callable[[Lanes, int], Lanes], steps: int, guess: Lanes, slope: Lanes
) -> tuple[Lanes, Lanes]:
    """A farkle leads to the mirror position, whose own farkle leads back. Secant steps solve each such pair."""
    farkle = deep_farkle = 1 - guess[::-1]
    wins = work_back(farkle, steps)
    for attempt in range(30):
        miss = 1 - wins[::-1] - farkle
        shift = (miss - slope[::-1] * miss[::-1]) / (1 - slope * slope[::-1])
        if np.abs(shift).max() < (1e-4 if attempt else 1e-5):
            break
        farkle, before = farkle + shift, wins
        if deep := np.abs(farkle - deep_farkle).max() > 2e-3:
            deep_farkle = farkle
        wins = work_back(farkle, steps if deep else min(steps, EARLY_STEPS))
        telling = np.abs(shift) > 2e-5
        slope = np.where(telling, np.clip((wins - before) / np.where(telling, shift, 1), 0, 0.99999), slope)
    return wins + slope * shift, slope
