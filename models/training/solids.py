"""Dice of every make, and the other things that lie on a table."""

from typing import Any

import cv2
import numpy as np

from .paint import (
    EMBLEMS,
    HOLES,
    LABELS,
    LETTERS,
    RELIEFS,
    SLOTS,
    Array,
    Random,
    any_colour,
    between,
    grey,
    hue,
    skin_tone,
    timber,
)
from .raymarch import SOLID

Solid = Any
"""One record of `SOLID`."""
TOP = 4
GAMMA = 2.2
_LUMA = np.array([0.15, 0.55, 0.3])


def turned(x: float = 0, y: float = 0, z: float = 0) -> Array:
    return cv2.Rodrigues(np.array([x, y, z], float))[0]


def block(rng: Random, half: Any, rounding: float, colour: Array) -> Solid:
    solid = np.zeros(1, SOLID)[0]
    solid["half"], solid["round"], solid["ball"] = half, rounding, np.linalg.norm(half)
    solid["axes"], solid["at"] = turned(z=rng.uniform(0, 7)), (0, 0, half[2])
    solid["colour"], solid["ink"] = colour**GAMMA, any_colour(rng) ** GAMMA
    solid["gloss"] = rng.random(), between(rng, 6, 250)
    return solid


def _ink_for(rng: Random, body: Array) -> Array:
    while True:
        ink = [grey(rng, 0.02, 0.2), grey(rng, 0.82, 1), hue(rng), timber(rng)][
            rng.choice(4, p=[0.34, 0.26, 0.28, 0.12])
        ]
        if np.ptp(ink - body) > 0.42 or abs((ink - body) @ _LUMA) > (0.17 if rng.random() < 0.2 else 0.32):
            return ink


def _layout(rng: Random, spread: float, radius: float) -> Array:
    corners = np.array([(1, 1), (-1, -1), (1, -1), (-1, 1)]) * spread
    layout = np.zeros((7, 6, 2))
    layout[2:4, :2], layout[4:6, :4] = corners[:2] * rng.choice([1, rng.uniform(0.8, 1)]), corners
    across, along = spread * rng.uniform(0.75, 1.05), max(spread * rng.uniform(0.98, 1.2), spread * 0.4 + radius * 1.2)
    layout[6] = [(column * across, row * along) for column in (-1, 1) for row in (-1, 0, 1)]
    if rng.random() < 0.2:
        # Many Asian dice put the two's pips side by side.
        layout[2, :2] = np.array([(0, 1), (0, -1)]) * radius * rng.uniform(1.4, 1.9)
    # Cheap dice are drilled by eye.
    return layout + rng.normal(0, rng.choice([0.004, 0.025], p=[0.7, 0.3]), layout.shape)


def die_make(rng: Random) -> Solid:
    """One make of die, before it is thrown."""
    ivory = grey(rng, 0.85, 1) * (rng.uniform(0.7, 1), 0.97, 1)
    kind = rng.choice(5, p=[0.22, 0.13, 0.08, 0.45, 0.12])
    body = [grey(rng, 0.82, 1), ivory, grey(rng, 0.04, 0.22), hue(rng), timber(rng) ** 1.4][kind]
    die = block(rng, (0.5, 0.5, 0.5), between(rng, 0.02, 0.26), body)
    radius, spread = rng.uniform(0.11, 0.32), rng.uniform(0.36, 0.65)
    if rng.random() < 0.55:
        die["ball"], die["round"] = rng.uniform(0.61, 0.78), rng.uniform(0.02, 0.12)
        spread = rng.uniform(0.26, min(0.54, die["ball"] - 0.2))
    if rng.random() < 0.1:
        die["bevel"], spread = rng.uniform(0.04, 0.14), min(spread, rng.uniform(0.3, 0.5))
    radius = min(radius, spread * rng.uniform(0.42, 0.6))
    die["layout"], die["pip"], die["ink"] = _layout(rng, spread, radius), radius, _ink_for(rng, body) ** GAMMA
    die["pip"][6], die["lacquer"] = min(radius, spread * 0.53), rng.choice([0, rng.uniform(0.3, 3)], p=[0.6, 0.4])
    if rng.random() < 0.25:
        die["pip"][1] = rng.uniform(radius, 0.46)
    elif rng.random() < 0.12:
        die["pip"][1:4] *= rng.uniform(1.1, 1.3)
    if kind < 2 and rng.random() < 0.25:
        if rng.random() < 0.4:
            die["ink"][2:] = np.array([0.6, 0.2, 0.1]) ** GAMMA
        die["ink"][[1, 4] if rng.random() < 0.6 else 1] = np.array([0.12, 0.1, rng.uniform(0.65, 0.95)]) ** GAMMA
    die["dimple"], die["wear"] = rng.uniform(0, 1.5), rng.choice([0, rng.uniform(0, 0.45)], p=[0.75, 0.25])
    die["ring"] = rng.choice([0, rng.uniform(0.4, 0.6)], p=[0.97, 0.03])
    if kind == 4:
        die["vein"], die["veining"] = (body * 0.7) ** GAMMA, (rng.random(), rng.uniform(6, 22), 0.1)
    elif kind >= 2 and rng.random() < 0.25:
        vein = any_colour(rng) * 0.5 + body * 0.5 if rng.random() < 0.6 else body * 0.5
        die["vein"], die["veining"] = vein**GAMMA, (rng.uniform(0.4, 1), between(rng, 2, 25), 1)
    elif kind == 3 and rng.random() < 0.35:
        die["clear"], die["ink"] = rng.uniform(0.3, 0.95), grey(rng, 0.85, 1) ** GAMMA
        die["colour"] *= min(1, 0.42 / (die["colour"] @ _LUMA))
    return die


def thrown(rng: Random, make: Solid, value: int, logo: bool = False) -> Solid:
    """A die showing `value`, with legal sides. A logo takes the top face, or now and then a side."""
    die = make.copy()
    front = rng.choice([face for face in range(1, 7) if face not in (value, 7 - value)])
    side = rng.choice([face for face in range(1, 7) if face not in (value, 7 - value, front, 7 - front)])
    die["faces"], die["turned"] = (front, 7 - front, side, 7 - side, value, 7 - value), rng.random(6) < 0.5
    if logo or rng.random() < 0.04:
        die["faces"][TOP if logo else 0] = -rng.choice(EMBLEMS)
    die["axes"] = turned(z=rng.uniform(0, 7))
    return die


def resized(die: Solid, by: float) -> Solid:
    for length in ("at", "half", "round", "ball", "bevel"):
        die[length] *= by
    return die


def rod(rng: Random, start: Array, end: Array, radius: float, colour: Array) -> Solid:
    length = np.linalg.norm(end - start)
    solid = block(rng, (length / 2 + radius, radius, radius), radius * 0.99, colour)
    forward = (end - start) / length
    left = np.cross((0, 0, 1), forward) / np.hypot(*forward[:2])
    solid["at"], solid["axes"] = (start + end) / 2, (forward, left, np.cross(forward, left))
    return solid


def hand(rng: Random) -> Array:
    """A hand with its palm over the origin and its fingers along x."""
    skin = skin_tone(rng)
    parts = [block(rng, (2.4, 2.3, 0.7), 0.68, skin), rod(rng, np.array([-2, 0, 2]), np.array([-12, 0, 4]), 1.6, skin)]
    parts[0]["at"], parts[0]["axes"] = (0, 0, 2), np.eye(3)
    for across in (-1.7, -0.6, 0.5, 1.6, 2.6):
        root = np.array([2 if across < 2 else -0.5, across, 2])
        knuckle = root + np.array([2, across * rng.uniform(0.05, 0.4), 0.2])
        tip = knuckle + np.array([rng.uniform(0.6, 2), across * 0.1, -rng.uniform(0.2, 1)])
        parts += [rod(rng, root, knuckle, 0.55, skin), rod(rng, knuckle, tip, 0.48, skin)]
    solids = np.array(parts, SOLID)
    solids["gloss"], solids["vein"], solids["veining"] = (0.15, 8), (skin * 0.88) ** GAMMA, (1, 2, 1)
    return solids


def moved(solids: Array, to: Any, heading: float = 0) -> Array:
    solids, turn = solids.copy(), turned(z=heading)
    solids["at"], solids["axes"] = solids["at"] @ turn.T + to, solids["axes"] @ turn.T
    return solids


def _coin(rng: Random) -> list[Solid]:
    radius, height = rng.uniform(0.4, 1.1), between(rng, 0.04, 0.25)
    colour = [timber(rng), grey(rng, 0.4, 0.95), any_colour(rng)][rng.integers(3)]
    coin = block(rng, (radius, radius, height), height * rng.uniform(0.2, 0.9), colour)
    coin["disc"], coin["faces"][TOP] = True, -rng.choice([RELIEFS, RELIEFS, LETTERS, HOLES][rng.integers(4)])
    if rng.random() < 0.7:
        coin["ink"] = coin["colour"] * rng.choice([rng.uniform(0.1, 0.5), rng.uniform(1.5, 2.5)])
        coin["vein"], coin["veining"] = coin["colour"] * 0.5, (rng.random(), rng.uniform(4, 15), 1)
    return [coin]


def _bead(rng: Random) -> list[Solid]:
    radius = between(rng, 0.1, 0.8)
    return [block(rng, (radius * rng.uniform(1, 1.5), radius, radius), radius * 0.99, any_colour(rng))]


def _cable(rng: Random) -> list[Solid]:
    radius, colour, heading = between(rng, 0.07, 0.35), any_colour(rng), 0.0
    point, parts = np.array([0, 0, radius]), []
    for _ in range(rng.integers(1, 6)):
        end = point + 1.6 * np.array([np.cos(heading), np.sin(heading), 0])
        parts.append(rod(rng, point, end, radius, colour))
        point, heading = end, heading + rng.normal(0, 0.35)
    return parts + _plug(rng)


def _plug(rng: Random) -> list[Solid]:
    """A USB plug is the size of a die, and has two dark holes."""
    half, length = rng.uniform(0.3, 0.55), rng.uniform(0.6, 1.8)
    metal = block(rng, (half, half * rng.uniform(0.9, 1.3), half * 0.38), 0.03, grey(rng, 0.4, 0.95))
    body = block(rng, (half * rng.uniform(1.2, 1.7), length, half * 0.7), rng.uniform(0.03, 0.2), any_colour(rng))
    metal["axes"] = body["axes"] = np.eye(3)
    metal["at"][1:], metal["faces"][TOP] = (length + half, half * 0.7), -rng.choice(SLOTS)
    metal["ink"], metal["vein"], metal["veining"] = 0.02, metal["colour"] * 0.4, (rng.random(), rng.uniform(2, 9), 1)
    body["faces"][TOP] = rng.choice([0, -rng.choice(LABELS)])
    return [metal, body]


def _keys(rng: Random) -> list[Solid]:
    half, colour = rng.uniform(0.35, 0.6), grey(rng, 0.05, 0.2) if rng.random() < 0.6 else grey(rng, 0.6, 1)
    key = block(rng, (half, half, rng.uniform(0.06, 0.33)), 0.05, colour)
    key["axes"], key["ink"] = np.eye(3), _ink_for(rng, colour) ** GAMMA
    keys = []
    for row, column in np.ndindex(rng.integers(1, 4), rng.integers(2, 5)):
        key["at"][:2], key["faces"][TOP] = ((column + row * 0.3) * half * 2.3, row * half * 2.3), -rng.choice(LETTERS)
        keys.append(key.copy())
    return keys


def _box(rng: Random) -> list[Solid]:
    half = (between(rng, 0.9, 5), between(rng, 0.15, 1.5), between(rng, 0.1, 0.7))
    box = block(rng, half, min(half) * rng.uniform(0.1, 0.9), any_colour(rng))
    box["faces"][TOP] = rng.choice([0, -rng.choice(LETTERS), -rng.choice(LABELS)])
    return [box]


def clutter(rng: Random) -> Array:
    return np.array([_coin, _coin, _coin, _bead, _cable, _plug, _plug, _keys, _box][rng.integers(9)](rng), SOLID)
