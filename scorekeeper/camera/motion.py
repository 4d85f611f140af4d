"""Cheap questions about a frame, answered from a thumbnail."""

import cv2
import numpy as np

from scorekeeper.vision.inputs import Picture, shrink
from scorekeeper.vision.reading import Die

SIDE = 160
"""A die that is large enough to read still covers a few pixels at this size."""


class Thumbnail:
    def __init__(self, picture: Picture) -> None:
        self.scale = min(1.0, SIDE / max(picture.shape))
        self.colour = shrink(picture, self.scale)
        self._grey = np.asarray(cv2.cvtColor(self.colour, cv2.COLOR_BGR2GRAY), np.float32)
        self.light = float(self._grey.mean())

    def _changed(self, other: np.ndarray, tolerance: float) -> np.ndarray:
        """Which pixels differ by more than a change of exposure explains."""
        gain = float(np.median((self._grey[::4, ::4] + 2) / (other[::4, ::4] + 2)))
        return np.asarray(np.abs(self._grey - other * gain) > tolerance * (4 + 0.04 * self.light))

    def differs_from(self, other: "Thumbnail") -> bool:
        return bool(self._changed(other._grey, 1).any())

    def is_clear(self, table: "Thumbnail", die_size: float) -> bool:
        """Whether all that differs from the calm table is too small to be a hand or a cup."""
        side = max(3, round(1.8 * die_size * self.scale))
        return cv2.blur(self._changed(table._grey, 1).astype(np.float32), (side, side)).max() < 0.85  # type: ignore[no-any-return]

    def movement_since(self, other: "Thumbnail") -> tuple[complex, bool]:
        """How far the whole picture moved, in the frame's pixels, and whether anything moved within it."""
        if self._changed(other._grey, 2.5).sum() < 3:
            return 0j, False
        height, width = self._grey.shape
        window = cv2.createHanningWindow((width, height), cv2.CV_32F)
        (x, y), _ = cv2.phaseCorrelate(other._grey.copy(), self._grey.copy(), window)
        move = np.array([[1, 0, x], [0, 1, y]])
        aligned = cv2.warpAffine(other._grey, move, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return complex(x, y) / self.scale, bool(self._changed(aligned, 2.5).sum() >= 3)

    def off_the_table(self, die: Die, table: "Thumbnail") -> bool:
        """Whether what surrounds a die is not the table's colour, as in a palm. Shadows keep the colour."""
        change = np.log((self.colour + np.float32(12)) / (table.colour + np.float32(12)))
        tint = change[..., 2] - change[..., 1]
        x, y, reach = die.x * self.scale, die.y * self.scale, max(2, 2.2 * die.size * self.scale)
        around = tint[max(0, int(y - reach)) : int(y + reach) + 1, max(0, int(x - reach)) : int(x + reach) + 1]
        return bool(around.size and np.mean(np.abs(around - np.median(tint[::4, ::4])) > 0.1) > 0.6)
