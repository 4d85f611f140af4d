"""What a throw can offer under a table of rules. Points are in steps of 50."""

from collections import Counter
from functools import lru_cache
from itertools import combinations

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from scorekeeper.game.rules import DICE, STANDARD, STEP, Rules
from scorekeeper.game.scoring import all_throws, legal_keeps

Option = tuple[int, int]
"""The steps that a keep scores, and the dice then in hand."""


class Odds:
    """Throws are grouped by the options that they offer, and a group is worth its best option.

    No option is dropped for scoring less than another: just under the target can beat just over it.
    """

    def __init__(self, rules: Rules) -> None:
        self.farkle, self.win = np.zeros(DICE), np.zeros(DICE)
        """By dice thrown, less one: the chance of a farkle, and of winning outright."""
        chances: dict[frozenset[Option], NDArray[np.float64]] = {}
        for count in range(1, DICE + 1):
            for throw, ways in all_throws(count):
                keeps = legal_keeps(rules, throw)
                if not keeps or keeps[0].wins:
                    (self.win if keeps else self.farkle)[count - 1] += ways / 6**count
                else:
                    group = frozenset((keep.points // STEP, count - len(keep.dice) or DICE) for keep in keeps)
                    chances.setdefault(group, np.zeros(DICE))[count - 1] += ways / 6**count
        self.groups = list(chances)
        self.chances = np.array(list(chances.values())).T
        """By dice thrown, less one, and by group."""
        self.options = sorted(frozenset().union(*self.groups))
        self.reach = self.options[-1][0]
        """The most that one keep scores."""


def row_of(option: Option) -> int:
    """Where an option leads, in a table with a row for each number of dice at each step."""
    return option[0] * DICE + option[1] - 1


def odds_for(rules: Rules) -> Odds:
    return _odds(replace(rules, name="", target=STANDARD.target, opening=0))


_odds = lru_cache(maxsize=8)(Odds)


@lru_cache(maxsize=8)
def shared_maxima(odds: Odds) -> tuple[list[tuple[NDArray[np.intp], NDArray[np.intp]]], NDArray[np.float32]]:
    """Every group's best option as few pairwise maxima: groups have most of their options in common.

    Nodes are the options, then each level's pairs of earlier nodes. The matrix gives each node's chance.
    """
    groups = [{odds.options.index(option) for option in group} for group in odds.groups]
    pairs: list[tuple[int, int]] = []
    depths = [0] * len(odds.options)
    while shared := Counter(pair for group in groups for pair in combinations(sorted(group), 2)):
        first, second = max(shared, key=lambda pair: (shared[pair], -max(depths[pair[0]], depths[pair[1]])))
        for group in groups:
            if first in group and second in group:
                group ^= {first, second, len(depths)}
        pairs.append((first, second))
        depths.append(max(depths[first], depths[second]) + 1)
    place = np.argsort(np.argsort(depths, kind="stable"))
    weights = np.zeros((DICE, len(depths)), np.float32)
    weights[:, place[[group.pop() for group in groups]]] = odds.chances
    by_level = [
        place[np.array(pairs)[np.array(depths[len(odds.options) :]) == level]] for level in range(1, max(depths) + 1)
    ]
    return [(level[:, 0].copy(), level[:, 1].copy()) for level in by_level], weights
