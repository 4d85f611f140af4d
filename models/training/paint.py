"""Random colours, noise, lettering and emblems: the flat ingredients of tables and solids."""

import colorsys
from functools import cache
from typing import Any

import cv2
import numpy as np

Array = np.ndarray[Any, Any]
Random = np.random.Generator

EMBLEMS = range(1, 400)
LETTERS = range(400, 600)
HOLES = range(600, 700)
SLOTS = range(700, 780)
LABELS = range(780, 900)
RELIEFS = range(900, 1020)
"""Decal numbers: logos for dice, letters for keys, the holes of buttons and of plugs, small print, and coins."""


def between(rng: Random, low: float, high: float) -> float:
    """Uniform on a log scale."""
    return float(low * (high / low) ** rng.random())


def hue(rng: Random) -> Array:
    """A strong colour, as blue, green and red from 0 to 1."""
    shade = rng.choice([rng.random(), rng.normal(0, 0.02) % 1, rng.normal(0.13, 0.03) % 1], p=[0.65, 0.22, 0.13])
    return np.array(colorsys.hsv_to_rgb(shade, rng.uniform(0.35, 1), rng.uniform(0.35, 1))[::-1])


def grey(rng: Random, low: float, high: float) -> Array:
    return np.asarray(np.clip(rng.uniform(low, high) * rng.normal(1, 0.025, 3), 0, 1))


def timber(rng: Random) -> Array:
    return np.array(colorsys.hsv_to_rgb(rng.uniform(0.03, 0.12), rng.uniform(0.15, 0.8), rng.uniform(0.3, 0.95))[::-1])


def skin_tone(rng: Random) -> Array:
    return np.asarray(np.array([0.58, 0.68, 0.9]) ** rng.uniform(0.8, 1.6) * rng.uniform(0.45, 1))


def any_colour(rng: Random) -> Array:
    return [hue(rng), hue(rng), timber(rng), grey(rng, 0.04, 0.3), grey(rng, 0.3, 0.7), grey(rng, 0.7, 1)][
        rng.integers(6)
    ]


def clouds(rng: Random, size: tuple[int, int], across: float, down: float | None = None) -> Array:
    """Smooth noise of about unit spread, with so many cells across and down."""
    cells = rng.standard_normal((int(down or across) + 2, int(across) + 2), np.float32)
    return cv2.resize(cells, size, interpolation=cv2.INTER_CUBIC)


def word(rng: Random, length: int) -> str:
    return "".join(rng.choice(list("ABCDEFGHKMOQRSWXZabdegikmopst0123456789068&@#%?"), length))


def write(rng: Random, canvas: Array, text: str, middle: tuple[float, float], height: float, ink: Any) -> None:
    font, weight = int(rng.choice([0, 2, 3, 4, 6])), max(1, int(height * rng.uniform(0.05, 0.2)))
    (wide, high), _ = cv2.getTextSize(text, font, height / 22, weight)
    corner = (int(middle[0] - wide / 2), int(middle[1] + high * 0.4))
    cv2.putText(canvas, text, corner, font, height / 22, ink, weight, cv2.LINE_AA)


def emblem(rng: Random) -> Array:
    """A mark that no one would take for pips: a blot, a star, a crest or a name."""
    decal = np.zeros((64, 64), np.uint8)
    kind = rng.integers(5)
    if kind == 0:
        length = int(rng.integers(1, 6))
        write(rng, decal, word(rng, length), (32, 32), min(36, 52 / length), 255)
    elif kind == 1:
        angles = np.linspace(0, 2 * np.pi, 2 * rng.integers(3, 9), endpoint=False) + rng.random()
        radii = rng.uniform(19, 28) * np.resize([1, rng.uniform(0.25, 0.6)], len(angles))
        cv2.fillPoly(decal, [(32 + radii * [np.cos(angles), np.sin(angles)]).T.astype(np.int32)], 255, cv2.LINE_AA)
    elif kind == 2:
        for _ in range(rng.integers(2, 5)):
            cv2.polylines(decal, [rng.integers(8, 56, (4, 2), np.int32)], False, 255, int(rng.integers(2, 7)))
    else:
        y, x = np.mgrid[-1:1:64j, -1:1:64j]
        outline = rng.uniform(0.6, 0.85) + 0.12 * clouds(rng, (64, 64), 5) > np.hypot(x * rng.uniform(1, 1.3), y)
        decal[outline & (clouds(rng, (64, 64), rng.uniform(6, 14)) > rng.uniform(-0.8, 0.1))] = 255
    if kind and rng.random() < 0.7:
        decal[:, 32:] = decal[:, 31::-1]
    if rng.random() < 0.25:
        cv2.circle(decal, (32, 32), int(rng.integers(20, 28)), 255, int(rng.integers(2, 5)), cv2.LINE_AA)
    return decal if decal.mean() > 20 else emblem(rng)


@cache
def decals() -> Array:
    rng = np.random.default_rng(0)
    sheet = np.zeros((RELIEFS.stop, 64, 64), np.uint8)
    for index in EMBLEMS:
        sheet[index] = emblem(rng)
    for index in LETTERS:
        write(rng, sheet[index], word(rng, rng.integers(1, 3)), tuple(rng.normal(32, 4, 2)), rng.uniform(12, 28), 255)
    for index in HOLES:
        gap, radius = int(rng.integers(5, 10)), int(rng.integers(2, 5))
        for x, y in [(-1, 0), (1, 0), (0, 1), (0, -1)][: rng.choice([2, 4])]:
            cv2.circle(sheet[index], (32 + x * gap, 32 + y * gap), radius, 255, -1, cv2.LINE_AA)
    for index in SLOTS:
        gap, half, row = int(rng.integers(9, 16)), int(rng.integers(3, 7)), int(rng.integers(20, 44))
        for x in (32 - gap, 32 + gap):
            cv2.rectangle(sheet[index], (x - half, row - half), (x + half, row + half), 255, -1)
        cv2.line(sheet[index], (32, 0), (32, 63), int(rng.integers(120)))
    for index in LABELS:
        for row in range(int(rng.integers(8, 28)), int(rng.integers(36, 60)), int(rng.integers(9, 16))):
            write(rng, sheet[index], word(rng, rng.integers(4, 9)), (32, row), rng.uniform(6, 10), 255)
    for index in RELIEFS:
        raised = cv2.GaussianBlur(sheet[rng.choice([*EMBLEMS, *LETTERS])], (0, 0), 1).astype(np.float32)
        cv2.circle(raised, (32, 32), int(rng.integers(20, 30)), 255, int(rng.integers(1, 4)))
        sheet[index] = np.clip(90 + cv2.Sobel(raised, -1, 1, 0) / 3 + 40 * clouds(rng, (64, 64), 20), 0, 255)
    return sheet
