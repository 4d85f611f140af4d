"""Figures over many games: a session's, or a lifetime's."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

from scorekeeper.game.notation import name_key
from scorekeeper.game.summary import Summary

ENOUGH_DICE = 120
"""Twenty expected of each face. With fewer, even badly loaded dice would pass."""
SUSPICIOUS = 0.01


@dataclass
class Career:
    name: str
    games: int = 0
    won: int = 0
    turns: int = 0
    points: int = 0
    best_turn: int = 0
    farkles: int = 0
    hot_dice: int = 0

    @property
    def average_turn(self) -> float:
        return self.points / max(1, self.turns)

    @property
    def farkle_rate(self) -> float:
        return self.farkles / max(1, self.turns)


@dataclass
class Statistics:
    games: int = 0
    careers: dict[str, Career] = field(default_factory=dict)
    ahead: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often one player finished ahead of another, by their keys in `careers`."""
    faces: list[int] = field(default_factory=lambda: [0] * 6)
    seen: int = 0
    corrected: int = 0

    @property
    def ranking(self) -> list[Career]:
        return sorted(self.careers.values(), key=lambda career: (-career.won, -career.average_turn))

    @property
    def head_to_head(self) -> list[tuple[str, int, int, str]]:
        """The pairs who have met most come first."""
        pairs = {(a, b) if (wins, b) > (self.ahead[b, a], a) else (b, a) for (a, b), wins in self.ahead.items()}
        rows = [(self.careers[a].name, self.ahead[a, b], self.ahead[b, a], self.careers[b].name) for a, b in pairs]
        return sorted(rows, key=lambda row: (-row[1] - row[2], row))

    @property
    def fairness_p(self) -> float | None:
        """Pearson's chi-squared test: the chance of counts this uneven from fair dice."""
        if (dice := sum(self.faces)) < ENOUGH_DICE:
            return None
        spread = sum((count - dice / 6) ** 2 for count in self.faces) / (dice / 6)
        # The closed form of the tail for five degrees of freedom.
        return math.erfc(math.sqrt(spread / 2)) + math.sqrt(2 * spread / math.pi) * math.exp(-spread / 2) * (
            1 + spread / 3
        )

    @property
    def fairness(self) -> str:
        dice, chance = sum(self.faces), self.fairness_p
        if chance is None:
            return f"Too few throws to judge the dice: {dice} dice counted, and it takes {ENOUGH_DICE}."
        if chance < SUSPICIOUS:
            return f"These {dice:,} dice look uneven (p = {chance:.1g})."
        return f"The {dice:,} dice counted show no sign of being unfair (p = {chance:.2f})."

    @property
    def camera(self) -> str:
        if not self.seen:
            return "The camera read no throws."
        share = self.corrected / self.seen
        return f"Throws read by the camera: {self.seen:,}. Corrected: {self.corrected:,} ({share:.1%})."


def gather(summaries: Iterable[Summary]) -> Statistics:
    figures, key_of = Statistics(), cache(name_key)
    for summary in summaries:
        figures.games += 1
        figures.faces = [a + b for a, b in zip(figures.faces, summary.faces, strict=True)]
        figures.seen += summary.seen
        figures.corrected += summary.corrected
        for tally in summary.players:
            career = figures.careers.setdefault(key_of(tally.name), Career(tally.name))
            career.games += summary.over
            career.won += tally.won
            career.turns += tally.turns
            career.points += tally.points
            career.best_turn = max(career.best_turn, tally.best_turn)
            career.farkles += tally.farkles
            career.hot_dice += tally.hot_dice
        if summary.over:
            places = sorted((((tally.won, tally.total), key_of(tally.name)) for tally in summary.players), reverse=True)
            figures.ahead.update((a, b) for (above, a), (below, b) in combinations(places, 2) if above > below)
    return figures
