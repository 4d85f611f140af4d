"""Things that may be dice, and the weighing of them into a Reading."""

import math
from dataclasses import dataclass
from statistics import median

import numpy as np

from .inputs import LOGO, Floats
from .reading import CERTAIN, Die, Reading

SURE_FACE = 0.9
GLIMPSED = 0.1
TURN_PRIOR = np.array([0.85, 0.06, 0.03, 0.06])
"""Most cameras are upright."""


@dataclass
class Find:
    x: float
    y: float
    edge: float
    top: tuple[float, float]
    heat: float
    """The locator's belief."""
    odds: float
    """The classifier's, as log odds."""
    faces: Floats
    """The chance of each camera turn and face."""

    def __post_init__(self) -> None:
        by_face = self.faces.sum(axis=0).tolist()
        self.clarity, self.logo = max(by_face), by_face[LOGO]
        # A logistic fit to renders, training photos and dice-free pictures, eased by 1.5 for unfamiliar dice.
        heat = min(max(self.heat, 0.02), 0.9)
        self.merit = 0.94 * self.odds + 2 * math.log(heat / (1 - heat)) + 1.25 * self.clarity - 2.6 * self.logo - 2.5

    @property
    def presence(self) -> float:
        return chance(self.merit)

    def edges_from(self, other: "Find") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.edge, other.edge)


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
    clear = [find for find in finds if find.presence > 0.99 and find.logo < 0.5]
    # All the dice share one camera. Their errors are related, so together they count as two witnesses at most.
    evidence = sum(np.log(find.faces.sum(axis=1) + 0.003) for find in clear) / max(1, len(clear) / 2)
    turns = TURN_PRIOR * np.exp(evidence)
    dice, glimpsed = [], []
    for rank, find in enumerate(finds):
        odds = find.merit
        if clear:
            # Dice come in sets: the size of the others speaks for a find with a clear face, and another size against.
            mismatch = abs(math.log(find.edge / median(other.edge for other in clear)))
            odds += 2 * (find.clarity > 0.9) if mismatch < 0.3 else -8 * (mismatch - 0.3)
        # Dice cannot overlap, though at a low angle one can stand half behind another.
        odds -= 12 * max(0, 0.95 - min((find.edges_from(other) for other in finds[:rank]), default=1))
        faces = (turns / turns.sum()) @ (find.faces / (find.faces.sum(axis=1, keepdims=True) + 1e-12))
        x, y = find.top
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
