"""Finds the dice in a picture and reads their top faces."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scorekeeper.files import bundled

from .inputs import LOGO, TURNS, Floats, Picture, cut, shrink
from .networks import Networks
from .reading import Die, Reading

LOCATOR_PIXELS = 640 * 360
SMALL_EDGE, LARGE_EDGE = 13, 75
"""In the locator's pixels: beyond these, a closer or a wider look does better."""
SURE_FACE, SURE_DIE = 0.95, 0.9
GLIMPSED = 0.15
TURN_PRIOR = np.array([0.79, 0.08, 0.05, 0.08])
"""Most cameras are upright."""


@dataclass
class _Find:
    x: float
    y: float
    edge: float
    heat: float
    odds: float
    faces: Floats
    top: tuple[float, float]

    @property
    def presence(self) -> float:
        """Both networks vote: the locator sees the surroundings, the classifier the detail."""
        heat = min(max(self.heat, 0.02), 0.9)
        return _chance(self.odds + 1.5 * (math.log(heat / (1 - heat)) + 0.4))


def _chance(odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(odds / 2)


class Reader:
    def __init__(self, models: Path | None = None) -> None:
        self._networks = Networks(models or bundled("models"))

    def read(self, picture: Picture) -> Reading:
        height, width = picture.shape[:2]
        scale = min(1.25, math.sqrt(LOCATOR_PIXELS / (height * width)))
        small = shrink(picture, scale)
        usual, wide = self._networks.locate(small, 1), self._networks.locate(small, 1 / 3)
        spots = np.concatenate([usual, wide[wide[:, 2] > LARGE_EDGE]]) / (scale, scale, scale, 1)
        finds = _distinct(self._examine(picture, spots))
        edges = [find.edge * scale for find in finds if find.presence > 0.5]
        if np.median(edges) < SMALL_EDGE if edges else scale < 0.45:
            finds = _distinct(finds + self._examine(picture, self._networks.locate(picture, scale * 2)))
        return _reading(finds, width, height)

    def _examine(self, picture: Picture, spots: Floats) -> list[_Find]:
        """One glance settles most finds. The rest are centred and looked at from four sides."""
        if not len(spots):
            return []
        odds, faces, geometry = self._networks.classify([cut(picture, *spot[:3]) for spot in spots.tolist()])
        finds = []
        for (x, y, edge, heat), odd, face, shape in zip(spots.tolist(), odds.tolist(), faces, geometry, strict=True):
            find = _placed(x, y, edge, heat, odd, face, shape)
            if find.presence > 0.995 and face.sum(axis=0).max() > 0.99:
                finds.append(find)
            elif find.presence > 0.01:
                finds.append(self._look_again(picture, find))
        return finds

    def _look_again(self, picture: Picture, find: _Find) -> _Find:
        crops = [cut(picture, find.x, find.y, find.edge * zoom) for zoom in (1.0, 0.9, 1.1, 1.0)]
        odds, faces, geometry = self._networks.classify([np.rot90(crop, turn) for turn, crop in enumerate(crops)])
        upright = np.mean([np.roll(faces[turn], -turn, axis=0) for turn in range(TURNS)], axis=0)
        return _placed(find.x, find.y, find.edge, find.heat, float(odds.mean()), upright, geometry[0])


def _placed(x: float, y: float, edge: float, heat: float, odds: float, faces: Floats, geometry: Floats) -> _Find:
    right, down, top_right, top_down, growth = geometry.tolist()
    top = (x + top_right * edge, y + top_down * edge)
    return _Find(x + right * edge, y + down * edge, edge * math.exp(growth), heat, odds, faces, top)


def _distinct(finds: list[_Find]) -> list[_Find]:
    """Drop second finds of one die, and finds of its pips."""
    kept: list[_Find] = []
    for find in sorted(finds, key=lambda find: -find.presence):
        if all(math.hypot(find.x - k.x, find.y - k.y) > 0.55 * max(k.edge, find.edge) for k in kept):
            kept.append(find)
    return kept


def _reading(finds: list[_Find], width: int, height: int) -> Reading:
    clear = [find for find in finds if find.presence > 0.99 and find.faces[:, LOGO].sum() < 0.5]
    # All the dice share one camera. Their errors are related, so together they count as two witnesses at most.
    evidence = sum(np.log(find.faces.sum(axis=1) + 0.003) for find in clear) / max(1, len(clear) / 2)
    turns = TURN_PRIOR * np.exp(evidence)
    usual_edge = float(np.median([find.edge for find in clear])) if clear else 0
    dice, glimpsed = [], []
    for find in finds:
        faces = (turns / turns.sum()) @ (find.faces / find.faces.sum(axis=1, keepdims=True))
        if usual_edge:
            find.odds -= 12 * max(0, abs(math.log(find.edge / usual_edge)) - 0.3)
        # Anything with a mark on it could pass for a logo face, so that takes more to believe.
        logo = float(faces[LOGO])
        find.odds -= 2 * logo
        (x, y), presence = find.top, find.presence
        inside = min(x, y, width - x, height - y) / find.edge
        best, second = np.argsort(-faces[:LOGO])[:2].tolist()
        sure = bool(faces[best] >= SURE_FACE) and presence >= SURE_DIE and inside > 0.35
        die = Die(best + 1, x, y, find.edge, presence * float(faces[best]), sure, second + 1, presence, logo)
        if presence >= 0.5 and inside > 0:
            dice.append(die)
        elif presence >= GLIMPSED:
            glimpsed.append(die)
    return Reading(tuple(sorted(dice, key=lambda die: die.x)), tuple(sorted(glimpsed, key=lambda die: -die.presence)))
