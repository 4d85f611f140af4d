"""Cheap questions about a frame, answered from a thumbnail."""

from collections.abc import Sequence

import cv2
import numpy as np

from scorekeeper.vision.inputs import Picture, shrink
from scorekeeper.vision.reading import Die

from .sights import Ground

SIDE = 160
"""A die that is large enough to read still covers a few pixels at this size."""


class Thumbnail:
    def __init__(self, picture: Picture) -> None:
        self.scale = min(1.0, SIDE / max(picture.shape))
        self.colour = shrink(picture, self.scale)
        self._planes = np.array(cv2.split(self.colour), np.float32)
        self.light = float(self._planes.mean())

    def _changed(self, other: np.ndarray, tolerance: float) -> np.ndarray:
        """Which pixels differ by more than a change of exposure or white balance explains."""
        ratios = ((self._planes[:, ::6, ::6] + 2) / (other[:, ::6, ::6] + 2)).reshape(3, -1)
        gains = np.sort(ratios)[:, ratios.shape[1] // 2, None, None]
        return np.asarray(np.abs(self._planes - other * gains).max(axis=0) > tolerance * (5 + 0.04 * self.light))

    def differs_from(self, other: "Thumbnail") -> bool:
        return bool(self._changed(other._planes, 1).any())

    def movement_since(self, other: "Thumbnail") -> tuple[complex, bool]:
        """How far the whole picture moved, in the frame's pixels, and whether anything moved within it."""
        if self._changed(other._planes, 2.5).sum() < 3:
            return 0j, False
        height, width = self._planes[0].shape
        if min(height, width) < 4:
            return 0j, True
        window = cv2.createHanningWindow((width, height), cv2.CV_32F)
        (x, y), _ = cv2.phaseCorrelate(other._planes[1].copy(), self._planes[1].copy(), window)
        move = np.array([[1, 0, x], [0, 1, y]])
        aligned = np.array(
            [cv2.warpAffine(p, move, (width, height), borderMode=cv2.BORDER_REPLICATE) for p in other._planes]
        )
        return complex(x, y) / self.scale, bool(self._changed(aligned, 2.5).sum() >= 3)

    def _around(self, die: Die, edges: float) -> tuple[slice, slice]:
        x, y, reach = die.x * self.scale, die.y * self.scale, max(2, edges * die.size * self.scale)
        return slice(max(0, int(y - reach)), int(y + reach) + 1), slice(max(0, int(x - reach)), int(x + reach) + 1)

    def is_clear(self, table: "Thumbnail", dice: Sequence[Die]) -> bool:
        """Whether all that differs from the calm table, these dice aside, is too small to be a hand or a cup."""
        changed = self._changed(table._planes, 1).astype(np.float32)
        for die in dice:
            changed[self._around(die, 0.8)] = 0
        side = max(3, round(1.5 * max((die.size for die in dice), default=0) * self.scale))
        return bool(cv2.blur(changed, (side, side)).max() < 0.85)

    def ground(self, dice: Sequence[Die], table: "Thumbnail") -> Ground:
        """What most of the dice lie on. A shadow changes the table's brightness but not its colour."""
        change = np.log((self.colour + np.float32(12)) / (table.colour + np.float32(12)))
        tint = change[..., 2] - change[..., 1]

        def mostly(changed: np.ndarray) -> bool:
            patches = [changed[self._around(die, 2.2)] for die in dice]
            return sum(patch.sum() > 0.6 * patch.size for patch in patches) > len(dice) / 2

        if mostly(np.abs(tint - np.median(tint[::4, ::4])) > 0.1):
            return "hand"
        return "shade" if mostly(self._changed(table._planes, 1)) else "table"
