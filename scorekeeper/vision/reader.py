"""Finds the dice in a picture and reads their top faces, looking again only where it needs to."""

import math
from pathlib import Path
from statistics import median

import numpy as np

from scorekeeper.files import bundled

from .finds import Find, distinct, weighed
from .inputs import TURNS, Floats, Picture, cut, shrink
from .networks import Networks
from .reading import Reading

LOCATOR_PIXELS = 512 * 288
SMALL_EDGE, LARGE_EDGE = 14, 60
"""In the locator's pixels: beyond these, a closer or a wider look does better."""
_VIEWS = ((0, 1.0), (1, 0.92), (2, 1.08))
"""The quarter turns and zooms of a second look."""


class Reader:
    def __init__(self, models: Path | None = None) -> None:
        self._networks = Networks(models or bundled("models"))

    def read(self, picture: Picture) -> Reading:
        height, width = picture.shape[:2]
        scale = min(1.25, math.sqrt(LOCATOR_PIXELS / (height * width)))
        small = shrink(picture, scale)

        def glance(spots: Floats) -> list[Find]:
            return self._glance(picture, spots / (scale, scale, scale, 1))

        finds = glance(self._networks.locate(small, 1))
        edges = [find.edge * scale for find in finds if find.presence > 0.9]
        if not edges or max(edges) > LARGE_EDGE:
            wide = self._networks.locate(small, 0.4)
            finds += glance(wide[wide[:, 2] > LARGE_EDGE * 0.75])
            edges = [find.edge * scale for find in finds if find.presence > 0.9]
        if not edges:
            widest = self._networks.locate(small, 0.16)
            finds += glance(widest[widest[:, 2] > LARGE_EDGE * 2])
        # Where the locator barely noticed a plain die, it may have missed another.
        struggling = any(find.odds > 5 and find.heat < 0.3 for find in distinct(finds))
        if struggling or (median(edges) < SMALL_EDGE if edges else scale < 0.7):
            finds += self._glance(picture, self._networks.locate(picture, scale * 2))
            edges = [find.edge * scale * 2 for find in finds if find.presence > 0.9]
            if edges and median(edges) < 1.3 * SMALL_EDGE and scale < 0.3:
                finds += self._glance(picture, self._networks.locate(picture, scale * 3.3))
        return weighed(distinct(self._look_again(picture, distinct(finds))), width, height)

    def _glance(self, picture: Picture, spots: Floats) -> list[Find]:
        if not len(spots):
            return []
        answers = self._networks.classify([cut(picture, *spot[:3]) for spot in spots.tolist()])
        finds = (_placed(spot, *answer) for spot, *answer in zip(spots.tolist(), *answers, strict=True))
        return [find for find in finds if find.presence > 0.01]

    def _look_again(self, picture: Picture, finds: list[Find]) -> list[Find]:
        """Doubtful finds are centred, and looked at from several sides."""
        settled = [find for find in finds if find.presence > 0.99 and find.clarity > 0.97]
        doubtful = [find for find in finds if not any(find is other for other in settled)]
        if not doubtful:
            return settled
        crops = [np.rot90(cut(picture, f.x, f.y, f.edge * zoom), turn) for f in doubtful for turn, zoom in _VIEWS]
        answers = (np.split(answer, len(doubtful)) for answer in self._networks.classify(crops))
        for find, odds, faces, geometry in zip(doubtful, *answers, strict=True):
            upright = [faces[at][(np.arange(TURNS) + turn) % TURNS] for at, (turn, _) in enumerate(_VIEWS)]
            spot = [find.x, find.y, find.edge, find.heat]
            agreed = np.exp(np.log(np.array([find.faces, *upright]) + 1e-9).mean(axis=0))
            settled.append(_placed(spot, np.mean([find.odds, *odds]), agreed / agreed.sum(), geometry[0]))
        return settled


def _placed(spot: list[float], odds: float, faces: Floats, geometry: Floats) -> Find:
    (x, y, edge, heat), (right, down, top_right, top_down, growth) = spot, geometry.tolist()
    top = (x + top_right * edge, y + top_down * edge)
    return Find(x + right * edge, y + down * edge, edge * math.exp(growth), top, heat, float(odds), faces)
