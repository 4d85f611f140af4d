"""Batches for each network, drawn from renders, real photos and false finds."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorekeeper.vision.inputs import (
    CLOSE_UP,
    CROP,
    CROP_EDGES,
    STRIDE,
    UNIT_EDGE,
    WAYS,
    close_up,
    cut,
    foreshortening,
    log_light,
    shrink,
)

from .lens import degrade, glinting
from .paint import Array, Random, between, skin_tone
from .shards import Labelled
from .stage import LABEL

VIEW = 192
READABLE = 0.75
"""The locator is neither taught a die with less of its top in view, nor blamed for finding it."""
HALF_HIDDEN = 0.5
"""The classifier is taught down to this, so that it learns to doubt what it cannot see."""
LOCATED_EDGES = (7, 125)


@dataclass
class Material:
    pictures: list[Labelled]
    """Renders first, then labelled photos, then dice-free pictures."""
    renders: int
    photos: int
    false_finds: Array
    """Rows of picture index, x, y and edge."""


def is_no_die(labels: Array, x: float, y: float, edge: float) -> bool:
    apart = np.hypot(labels[:, 0] - x, labels[:, 1] - y) > 0.5 * labels[:, 2]
    return bool((apart | (np.abs(np.log(labels[:, 2] / edge)) > 0.75)).all())


def _warp(rng: Random) -> Array:
    """From the network's view to the picture: a quarter turn, a wobble, a mirror, and now and then a stretch."""
    angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1)
    stretch = np.exp(rng.uniform(-0.27, 0.27) if rng.random() < 0.25 else rng.normal(0, 0.03))
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return np.asarray(np.diag([stretch * (1 if rng.random() < 0.5 else -1), 1 / stretch]) @ rotation)


def _legible(rng: Random, picture: Array, edge: float, has_dice: bool) -> Array:
    """Degraded, but not until its dice vanish: that would teach the networks to see dice in noise."""
    if not has_dice and rng.random() < 0.15:
        picture = cv2.convertScaleAbs(picture, alpha=between(rng, 0.04, 0.4))
    degraded = degrade(rng, picture, edge)
    return picture if has_dice and cv2.meanStdDev(degraded)[1].max() < 7 else degraded


def _behind_a_finger(rng: Random, patch: Array, top: complex, edge: float) -> Array:
    way = np.exp(1j * rng.uniform(0, 7))
    tip = top + way * edge * rng.uniform(0.45, 0.9)
    ends = [(int(end.real), int(end.imag)) for end in (tip, tip + 3 * edge * way * np.exp(1j * rng.uniform(-1.5, 1.5)))]
    patch, skin = patch.copy(), 255 * skin_tone(rng)
    for thickness, shade in ((1.1, 0.7), (0.95, 0.87), (0.7, 1)):
        cv2.line(patch, *ends, (skin * shade).tolist(), int(edge * thickness), cv2.LINE_AA)
    return patch


class LocatorLessons:
    size = 24

    def __init__(self, material: Material) -> None:
        self.material = material

    def batch(self, rng: Random) -> tuple[Array, Array]:
        views, wanted = zip(*(self._example(rng) for _ in range(self.size)), strict=True)
        return np.stack(views), np.stack(wanted)

    def _choose(self, rng: Random) -> tuple[int, Array, float]:
        """A picture, the point to look at, and the zoom."""
        material, chance = self.material, rng.random()
        real = len(material.pictures) - material.renders
        if chance < 0.1 and len(material.false_finds):
            index, x, y, edge = material.false_finds[rng.integers(len(material.false_finds))]
            zoom = float(np.clip(between(rng, 0.7, 1.3), 10 / edge, 100 / edge))
            return int(index), np.array([x, y]) + rng.uniform(-60, 60, 2) / zoom, zoom
        if chance < 0.33 and real:
            index = material.renders + rng.integers(material.photos if chance < 0.28 and material.photos else real)
            picture, labels = material.pictures[index]
            if len(labels):
                x, y, edge = labels[rng.integers(len(labels)), :3]
                zoom = float(np.clip(between(rng, 11, 80) / edge, 0.35, 2.2))
                return int(index), np.array([x, y]) + rng.uniform(-70, 70, 2) / zoom, zoom
            return int(index), rng.uniform(0.2, 0.8, 2) * picture.shape[1::-1], between(rng, 0.5, 1.5)
        index = rng.integers(material.renders)
        middle = np.array(material.pictures[index][0].shape[:2]) / 2
        return int(index), middle + rng.uniform(-14, 14, 2), between(rng, 0.6, 1.3)

    def _example(self, rng: Random) -> tuple[Array, Array]:
        index, middle, zoom = self._choose(rng)
        picture, labels = self.material.pictures[index]
        step = _warp(rng) / zoom
        origin = middle - step.sum(axis=1) * VIEW / 2
        where = np.column_stack([step, origin - 0.5 + step.sum(axis=1) / 2])
        if zoom < 0.55:
            picture, where = shrink(picture, 0.5), where / 2 - [0, 0, 0.25]
        border = picture[::16, ::16].mean(axis=(0, 1)).tolist()
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        view = cv2.warpAffine(picture, where, (VIEW, VIEW), flags=flags, borderValue=border)
        dice = np.column_stack([(labels[:, :2] - origin) @ np.linalg.inv(step).T, labels[:, 2] * zoom, labels[:, 6]])
        view = _legible(rng, view, float(dice[:, 2].mean()) if len(dice) else 25, len(dice) > 0)
        for die in dice:
            (left, top), (right, bottom) = (np.clip(die[:2] + die[2] * way, 0, VIEW).astype(int) for way in (-0.6, 0.6))
            if left < right and top < bottom and cv2.meanStdDev(view[top:bottom, left:right])[1].max() < 5:
                die[3] = 0
        return log_light(view, float(view[::8, ::8].mean()) * between(rng, 0.55, 1.8)), _maps(dice)


def _maps(dice: Array) -> Array:
    cells = VIEW // STRIDE
    down, across = (np.mgrid[:cells, :cells] + 0.5) * STRIDE
    maps = np.zeros((6, cells, cells), np.float32)
    maps[5] = 1
    for x, y, edge, seen in dice:
        squared = (across - x) ** 2 + (down - y) ** 2
        if seen < READABLE or not (min(x, y) >= 0 and max(x, y) < VIEW and LOCATED_EDGES[0] < edge < LOCATED_EDGES[1]):
            maps[5][squared < max(STRIDE, edge * 0.6) ** 2] = 0
            continue
        heat = np.exp(-squared / (2 * max(3.5, edge * 0.2) ** 2))
        heat[int(y / STRIDE), int(x / STRIDE)] = 1
        near = (heat > 0.3) & (heat > maps[0])
        maps[1][near], maps[2][near] = (x - across[near]) / edge, (y - down[near]) / edge
        maps[3][near], maps[4][near] = np.log(edge / UNIT_EDGE), heat[near] / heat[near].sum()
        maps[0] = np.maximum(maps[0], heat)
    return maps


class ClassifierLessons:
    """Examples that surprised the network last time come up more often."""

    size = 128
    _SHARES = (0.6, 0.13, 0.17, 0.06)
    """Rendered dice, real dice, false finds in renders and in photos; the rest are near misses."""
    _LEAST_WEIGHTS = (0.1, 0.1, 0.02, 0.04)
    """Most false finds are plainly no die, and would crowd out the few that look like one."""

    def __init__(self, material: Material) -> None:
        self.material = material
        dice = np.concatenate([np.insert(rows, 0, at, axis=1) for at, (_, rows) in enumerate(material.pictures)])
        dice = dice[(dice[:, 7] >= HALF_HIDDEN) & (dice[:, 3] > 12)]
        wrong = np.column_stack([material.false_finds, np.full((len(material.false_finds), len(LABEL) - 3), -1)])
        # Most real dice are plain to see, so only a quarter of the hidden, small and edge-on ones are taught.
        depth = np.sqrt(np.maximum(0, dice[:, 3] ** 2 - 4 * np.square(dice[:, 4:6] - dice[:, 1:3]).sum(axis=1)))
        plain = (dice[:, 7] >= READABLE) & (dice[:, 3] > 17) & (depth > np.maximum(12, 0.27 * dice[:, 3]))
        dice = dice[plain | (np.arange(len(dice)) % 4 == 0)]
        self.examples = np.concatenate([dice, wrong])
        kinds = (self.examples[:, 0] >= material.renders) + 2 * (self.examples[:, 6] < 0)
        self.pools = [np.flatnonzero(kinds == kind) for kind in range(4)]
        self.surprise = np.full(len(self.examples), 0.15, np.float32)
        self.drawn = np.zeros(0, int)

    def batch(self, rng: Random) -> tuple[Array, Array]:
        drawn = []
        for pool, share, least in zip(self.pools, self._SHARES, self._LEAST_WEIGHTS, strict=True):
            if len(pool):
                offered = pool[rng.integers(len(pool), size=1000)]
                weights = self.surprise[offered] + least
                drawn.append(rng.choice(offered, round(self.size * share), p=weights / weights.sum()))
        self.drawn = np.concatenate(drawn)
        examples = [*self.examples[self.drawn], *(self._near_miss(rng) for _ in range(self.size - len(self.drawn)))]
        crops, wanted = zip(*(self._example(rng, example) for example in examples), strict=True)
        return np.stack(crops), np.array(wanted, np.float32)

    def remember(self, surprise: Array) -> None:
        # Beyond a point an example is more likely unreadable than instructive.
        self.surprise[self.drawn] = 0.4 * self.surprise[self.drawn] + 0.6 * np.minimum(surprise[: len(self.drawn)], 0.3)

    def _near_miss(self, rng: Random) -> Array:
        """Between two dice, on one pip, around a whole huddle, or on bare table."""
        while True:
            index, x, y, edge = self.examples[self.pools[0][rng.integers(len(self.pools[0]))], :4]
            picture, labels = self.material.pictures[int(index)]
            x, y = np.clip(rng.normal((x, y), edge * rng.choice([0.55, 0.55, 3])), 0, len(picture))
            edge = max(11, edge * between(rng, 0.25, 2.5))
            if is_no_die(labels, x, y, edge):
                return np.array([index, x, y, edge, *[-1] * (len(LABEL) - 3)])

    def _example(self, rng: Random, example: Array) -> tuple[Array, list[float]]:
        index, x, y, edge, top_x, top_y, face, _ = example[:8].tolist()
        picture, real = self.material.pictures[int(index)][0], index >= self.material.renders
        rise = complex(top_x - x, top_y - y) / edge if face >= 0 else 0j
        depth = foreshortening(rise)
        # The lower the camera, the more the reader leans on close-ups.
        close = face >= 0 and rng.random() < 0.65 - 0.45 * depth
        reach = edge * 1.75 + rng.integers(8)
        left, top = (int(np.clip(v - reach, 0, side - 8)) for v, side in ((x, picture.shape[1]), (y, picture.shape[0])))
        patch = picture[top : max(top + 8, int(y + reach)), left : max(left + 8, int(x + reach))]
        zoom = min(1, (between(rng, 14, 30) if rng.random() < 0.12 else 44) / edge / (depth if close else depth**0.5))
        if face >= 0 and rng.random() < 0.025:
            patch = _behind_a_finger(rng, patch, complex(top_x - left, top_y - top), edge)
        plain = patch = shrink(patch, zoom)
        if face >= 0 and rng.random() < 0.06:
            patch = glinting(rng, patch, complex(top_x - left, top_y - top) * zoom, edge * zoom)
        if rng.random() < 0.7:
            patch = _legible(rng, patch, edge * zoom * depth**0.7 * (0.7 if real else 1), face >= 0)
        loose = (1.8 if rng.random() < 0.15 else 1) * (1 if face >= 0 else 0.4)
        warp, middle = _warp(rng), np.array([x, y])
        if close:
            warp = close_up(rise + complex(*rng.normal(0, 0.025, 2))) @ warp
            middle, loose = np.array([top_x, top_y]), loose * 0.7
        middle += np.clip(rng.normal(0, 0.07 * loose, 2), -0.3, 0.3) * edge * (depth**0.5 if close else 1)
        guess = edge * np.exp(np.clip(rng.normal(0, 0.1 * loose), -0.35, 0.35))
        points = np.vstack([(x, y), (top_x, top_y), example[8:].reshape(-1, 2)])
        offsets = (points - middle) @ np.linalg.inv(warp).T / guess
        pips, spot = offsets[2:] / CROP_EDGES, (*((middle - (left, top)) * zoom).tolist(), guess * zoom)
        crop = cut(patch, *spot, warp)
        if face >= 0 and _washed_out(crop, pips) and rng.random() < 0.8:
            crop = cut(plain, *spot, warp)
        way = round(-np.angle(complex(*(offsets[1] - offsets[0]))) / (np.pi / 2) - 1) % WAYS
        geometry = [*offsets[0], np.log(edge / guess), *offsets[1]]
        return crop, [face, CLOSE_UP if close else way, not real, *geometry, *pips.ravel()]


def _washed_out(crop: Array, pips: Array) -> bool:
    """A few such crops teach doubt. Many would drown what the others teach."""
    across, down = np.clip((pips[np.isfinite(pips[:, 0])] + 0.5) * CROP, 0, CROP - 1).astype(int).T
    contrast = cv2.absdiff(crop, cv2.blur(crop, (9, 9)))[down, across]
    return len(contrast) > 0 and bool(contrast.max(axis=1).mean() < 22)
