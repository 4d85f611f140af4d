"""Things that may be dice, and the weighing of them into a Reading."""

import cmath
import math
from dataclasses import dataclass
from statistics import median

import numpy as np

from .inputs import LOGO, Floats, foreshortening
from .reading import CERTAIN, Die, Reading

SURE_FACE = 0.9
FIRM, GLIMPSED = 0.99, 0.1
"""Chances of being a die: enough to judge other finds by, and too much to ignore."""


@dataclass
class Find:
    x: float
    y: float
    edge: float
    rises: list[complex]
    """For each way of reading it: from its middle to its top's, in edges."""
    heat: float
    """The locator's belief."""
    odds: float
    """The classifier's, as log odds."""
    faces: Floats
    """The chance of each way and face."""

    def __post_init__(self) -> None:
        by_face = self.faces.sum(axis=0).tolist()
        self.clarity, self.logo = max(by_face), by_face[LOGO]
        self.rise = self.rises[int(self.faces.sum(axis=1).argmax())]
        # A logistic fit to renders, training photos and dice-free pictures, eased by 1.5 for unfamiliar dice.
        heat = min(max(self.heat, 0.02), 0.9)
        self.merit = 0.94 * self.odds + 2 * math.log(heat / (1 - heat)) + 1.25 * self.clarity - 2.6 * self.logo - 2.5

    @property
    def presence(self) -> float:
        return chance(self.merit)

    def top(self, way: int) -> tuple[float, float]:
        return self.x + self.rises[way].real * self.edge, self.y + self.rises[way].imag * self.edge

    def edges_from(self, other: "Find") -> float:
        """As measured on the table: from low down, a die that stands behind another seems to overlap it."""
        apart = complex(self.x - other.x, self.y - other.y) * cmath.rect(1, -cmath.phase(other.rise))
        return math.hypot(apart.real / foreshortening(other.rise), apart.imag) / max(self.edge, other.edge)


def chance(odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(odds / 2)


def distinct(finds: list[Find]) -> list[Find]:
    """Likeliest first, without second finds of one die or finds of its pips."""
    kept: list[Find] = []
    for find in sorted(finds, key=lambda find: -find.merit):
        if all(find.edges_from(other) > 0.5 for other in kept):
            kept.append(find)
    return kept


def weighed(finds: list[Find], width: int, height: int) -> Reading:
    """Each find is judged by the company that it keeps. `finds` come likeliest first."""
    clear = [find.edge for find in finds if find.presence > FIRM and find.logo < 0.5]
    usual_edge = median(clear) if clear else None
    dice, glimpsed = [], []
    for rank, find in enumerate(finds):
        odds = find.merit
        if usual_edge:
            # Dice come in sets: the size of the others speaks for a find with a clear face, and another size against.
            mismatch = abs(math.log(find.edge / usual_edge))
            odds += 2 * (find.clarity > 0.9) if mismatch < 0.3 else -8 * (mismatch - 0.3)
        # Dice cannot overlap.
        odds -= 12 * max(0, 0.95 - min((find.edges_from(other) for other in finds[:rank]), default=1))
        faces = find.faces.sum(axis=0)
        x, y = find.top(int(find.faces[:, faces.argmax()].argmax()))
        inside = min(x, y, width - x, height - y) / find.edge
        # Part of almost anything can pass for part of a die.
        presence, logo = chance(odds - 2 * (inside < 0.7)), float(faces[LOGO])
        best, second = np.argsort(-faces[:LOGO])[:2].tolist()
        sure = bool(faces[best] >= SURE_FACE) and presence >= CERTAIN and inside > 0.35
        die = Die(best + 1, x, y, find.edge, presence * float(faces[best]), sure, second + 1, presence, logo)
        if presence >= 0.5 and inside > 0:
            dice.append(die)
        elif presence >= GLIMPSED:
            glimpsed.append(die)
    return Reading(tuple(sorted(dice, key=lambda die: die.x)), tuple(sorted(glimpsed, key=lambda die: -die.presence)))
