"""What the two networks take and give. Training imports this too, so that both sides agree."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""Height by width by blue, green, red."""
Floats = NDArray[np.float32]

STRIDE = 8
"""Pixels to one cell of the locator's map."""
UNIT_EDGE = 24
"""The locator gives the log of a die's edge over this many pixels."""
OVERLAP = 0.3
"""Finds whose squares share more of their area than this are one die."""

CROP = 48
CROP_EDGES = 1.9
"""A crop's width in die edges: the whole die from any side, and a little table."""
WAYS = 4
"""Any side in view might be the top, so the classifier reads a die as if its top lay up, left, down and right."""
CLOSE_UP = WAYS
"""After those comes its reading of a close-up, in which the top face is centred and squared up."""
CLOSE_UP_EDGES = 1.5
FACES = 7
LOGO = 6
"""Faces 0 to 5 show one to six pips; the last shows some other mark."""


def shrink(picture: Picture, scale: float) -> Picture:
    """Resize by halving first, which is ten times quicker than area averaging at an odd ratio."""
    height, width = picture.shape[:2]
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
        picture = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return picture if picture.shape[1::-1] == size else np.asarray(cv2.resize(picture, size))


def log_light(picture: Picture, level: float) -> Floats:
    """The locator's input, channels first. On a log scale a die looks the same in lamplight and in shadow."""
    floor = 4 + 0.2 * level
    curve = np.log((np.arange(256) + floor) / (level + floor)).astype(np.float32)
    planes = np.empty((3, *picture.shape[:2]), np.float32)
    for plane, channel in zip(planes, cv2.split(picture), strict=True):
        cv2.LUT(channel, curve, dst=plane)
    return planes


def cut(picture: Picture, x: float, y: float, edge: float, warp: NDArray[np.float64] | None = None) -> Picture:
    """The classifier's input around a die's middle. `warp` turns crop directions into picture directions."""
    span = edge * CROP_EDGES
    side = CROP * min(4, math.ceil(span / CROP / 1.4))
    a, b, c, d = (span / side * part for part in ((1, 0, 0, 1) if warp is None else warp.ravel().tolist()))
    half = (side - 1) / 2
    crop = cv2.warpAffine(
        picture,
        np.array([[a, b, x - 0.5 - (a + b) * half], [c, d, y - 0.5 - (c + d) * half]]),
        (side, side),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return np.asarray(cv2.resize(crop, (CROP, CROP), interpolation=cv2.INTER_AREA))


def foreshortening(rise: complex) -> float:
    """The top face's depth over its width. `rise` leads from a die's middle to its top's, in edges."""
    return math.sqrt(max(0.15, 1 - 4 * abs(rise) ** 2))


def close_up(rise: complex) -> NDArray[np.float64]:
    """The warp that makes a top face fill a crop as if it were seen from overhead."""
    way = np.array([rise.real, rise.imag]) / (abs(rise) + 1e-9)
    return np.asarray((np.eye(2) + (foreshortening(rise) - 1) * np.outer(way, way)) * CLOSE_UP_EDGES / CROP_EDGES)


def peaks(maps: Floats, least: float, most: int) -> Floats:
    """Rows of x, y, edge and strength from the locator's four maps, strongest first."""
    rows, columns = np.nonzero(maps[0] > math.log(least / (1 - least)))
    order = np.argsort(-maps[0, rows, columns])[: 8 * most]
    rows, columns = rows[order], columns[order]
    logit, right, down, log_edge = maps[:, rows, columns]
    edge = UNIT_EDGE * np.exp(log_edge)
    x, y = (columns + 0.5) * STRIDE + right * edge, (rows + 0.5) * STRIDE + down * edge
    # Small dice that touch lie in neighbouring cells, so cells are told apart by where they point.
    boxes = np.column_stack([x - edge / 2, y - edge / 2, edge, edge])
    strength = 1 / (1 + np.exp(-logit))
    kept = list(cv2.dnn.NMSBoxes(boxes.tolist(), strength.tolist(), 0, OVERLAP))[:most]
    return np.column_stack([x, y, edge, strength]).astype(np.float32)[kept]
