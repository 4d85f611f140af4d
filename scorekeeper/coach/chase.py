"""The last turn, when only passing the leader counts."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .odds import Odds
from .turn import Values, throw_values

LONGEST_CHASE = 600
"""In steps. Under the presets, a turn of more is a one in a billion chance."""


@lru_cache(maxsize=8)
def _by_need(odds: Odds) -> Values:
    bank = np.concatenate([np.zeros(LONGEST_CHASE), np.ones(odds.reach)])
    return np.concatenate([[1], throw_values(odds, bank, 0, 1)[::-1, -1]])


def catch_up(odds: Odds, need: NDArray[np.int64] | int, least: int = 0) -> Values:
    """The chance of scoring `need` steps in one turn, for a player who cannot bank less than `least`."""
    chances: Values = _by_need(odds)[np.minimum(np.maximum(need, max(least, 1)), LONGEST_CHASE)]
    return chances
