"""Finds the dice in a picture and reads their top faces, looking again only where it needs to."""

import math
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np

from scorekeeper.files import bundled

from .finds import FIRM, GLIMPSED, Find, distinct, weighed
from .inputs import WAYS, Floats, Picture, close_up, cut, shrink
from .networks import Networks
from .reading import Reading
from .viewpoint import oriented

LOCATOR_PIXELS = 512 * 288
SMALL_EDGE = 14
_WIDER = ((1, 0, 45), (0.4, 34, math.inf), (0.16, 120, math.inf))
"""Each look's zoom, the least edge that it is for, and the largest that needs no wider one, in locator pixels."""
_CLOSER = (2, 3.3)
SHARED_DOUBT = 0.7
"""A close-up and the whole die are not independent witnesses, so each counts for this much."""
CLEAR = 0.97
"""A face this likely needs no further look."""
_VIEWS = ((0, 1.0), (1, 0.92), (2, 1.08))
"""The quarter turns and zooms of a second look."""


class Reader:
    def __init__(self, models: Path | None = None) -> None:
        self._networks = Networks(models or bundled("models"))

    def read(self, picture: Picture) -> Reading:
        height, width = picture.shape[:2]
        finds = distinct(self._search(picture))
        judged = oriented(finds, width, height)
        if any(doubts := [find.presence < FIRM or find.clarity < CLEAR for find in judged]):
            finds = [self._look_again(picture, f) if doubt else f for f, doubt in zip(finds, doubts, strict=True)]
            judged = [self._close_up(picture, find) for find in oriented(distinct(finds), width, height)]
        return weighed(judged, width, height)

    def _search(self, picture: Picture) -> list[Find]:
        scale = min(1.25, math.sqrt(LOCATOR_PIXELS / (picture.shape[0] * picture.shape[1])))
        small = shrink(picture, scale)
        finds: list[Find] = []

        def edges() -> list[float]:
            return [find.edge * scale for find in finds if find.presence > 0.9]

        for zoom, least_edge, covers in _WIDER:
            spots = self._networks.locate(small, zoom)
            finds += self._glance(picture, spots[spots[:, 2] > least_edge] / (scale, scale, scale, 1), finds)
            if edges() and max(edges()) <= covers:
                break
        # Where the locator barely noticed a plain die, it may have missed another.
        struggling = any(find.odds > 5 and find.heat < 0.3 for find in distinct(finds))
        if struggling or (median(edges()) < SMALL_EDGE if edges() else scale < 0.7):
            for zoom in _CLOSER:
                finds += self._glance(picture, self._networks.locate(picture, scale * zoom), finds)
                if scale * zoom > 0.6 or not edges() or median(edges()) * zoom > 1.3 * SMALL_EDGE:
                    break
        return finds

    def _glance(self, picture: Picture, spots: Floats, known: list[Find]) -> list[Find]:
        firm = [find for find in known if find.presence > FIRM]
        new = [spot for spot in spots.tolist() if all(math.dist(spot[:2], (f.x, f.y)) > 0.3 * f.edge for f in firm)]
        if not new:
            return []
        odds, faces, _, geometry = self._networks.classify([cut(picture, *spot[:3]) for spot in new])
        finds = map(_placed, new, odds.tolist(), faces, geometry)
        return [find for find in finds if find.presence > 0.01]

    def _look_again(self, picture: Picture, find: Find) -> Find:
        """Centred this time, and from several sides."""
        crops = [np.rot90(cut(picture, find.x, find.y, find.edge * zoom), turn) for turn, zoom in _VIEWS]
        odds, faces, _, geometry = self._networks.classify(crops)
        upright = [each[(np.arange(WAYS) + turn) % WAYS] for each, (turn, _) in zip(faces, _VIEWS, strict=True)]
        agreed = np.exp(np.log(np.array([find.faces, *upright]) + 1e-9).mean(axis=0))
        spot = [find.x, find.y, find.edge, find.heat]
        return _placed(spot, float(np.mean([find.odds, *odds])), agreed / agreed.sum(), geometry[0])

    def _close_up(self, picture: Picture, find: Find) -> Find:
        """Each side that may be the top is squared up and read at a larger size."""
        if find.clarity >= CLEAR or find.presence < GLIMPSED:
            return find
        chances, faces = find.faces.sum(axis=1), find.faces.copy()
        ways = np.flatnonzero(chances > 0.05).tolist()
        crops = [cut(picture, *find.top(way), find.edge, close_up(find.rises[way])) for way in ways]
        agreed = (faces[ways] * self._networks.classify(crops)[2]) ** SHARED_DOUBT
        faces[ways] = agreed * (chances[ways] / agreed.sum(axis=1))[:, None]
        return replace(find, faces=faces)


def _placed(spot: list[float], odds: float, faces: Floats, geometry: Floats) -> Find:
    (x, y, edge, heat), (right, down, growth, *tops) = spot, geometry.tolist()
    rises = [complex(tops[at] - right, tops[at + 1] - down) / math.exp(growth) for at in range(0, len(tops), 2)]
    return Find(x + right * edge, y + down * edge, edge * math.exp(growth), rises, heat, odds, faces)
