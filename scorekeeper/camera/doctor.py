"""Checks a camera, and says what to do about what it finds."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from scorekeeper.vision.reader import Reader

from .frames import Frame
from .motion import Thumbnail
from .watcher import SMALLEST_DIE

SECONDS = 2.0
DIM, GLARING = 40, 235
GOOD_DIE = SMALLEST_DIE + 10


@dataclass(frozen=True)
class Finding:
    check: str
    found: str
    advice: str = ""
    """Empty when all is well."""


def examine(frames: Iterable[Frame], reader: Reader) -> list[Finding]:
    """Drivers misreport their size and rate, so both are measured."""
    times = []
    for frame in frames:
        times.append(frame.time)
        if frame.time - times[0] >= SECONDS:
            break
    height, width = frame.picture.shape[:2]
    rate = (len(times) - 1) / max(times[-1] - times[0], 1e-3)
    light = Thumbnail(frame.picture).light
    started = time.perf_counter()
    dice = reader.read(frame.picture).dice
    spent = time.perf_counter() - started
    size = median(die.size for die in dice) if dice else 0
    dim, glaring = "Add a lamp, to one side.", "Dim the light, or use a darker mat."
    return [
        Finding(
            "Size", f"{width}×{height}", "Choose a larger picture, or keep the camera close." * (width * height < 3e5)
        ),
        Finding("Rate", f"{rate:.0f} frames a second", "Add light, or plug it in without a hub." * (rate < 10)),
        Finding("Light", f"{light:.0f} of 255", dim if light < DIM else glaring if light > GLARING else ""),
        Finding("Dice", f"{len(dice)} in view, {size:.0f} pixels a side", "Move the camera closer." * (size < GOOD_DIE))
        if dice
        else Finding("Dice", "none in view", "Put some dice in view and run this again."),
        Finding("Reading", f"{spent * 1000:.0f} ms a frame", "Close other busy programs." * (spent > 0.15)),
    ]
