"""A camera, lights and a table: everything in a scene but the things that lie on it."""

from collections.abc import Sequence

import cv2
import numpy as np

from scorekeeper.vision.inputs import LOGO

from . import raymarch
from .paint import Array, Random, between, clouds, decals
from .solids import GAMMA, TOP, turned
from .tables import table_top

_LINEAR = ((np.arange(256) / 255) ** GAMMA).astype(np.float32)
LABEL = ("x", "y", "edge", "top_x", "top_y", "face", "seen", *(f"pip_{n}_{to}" for n in range(6) for to in "xy"))
"""Columns of a label: the die's middle and edge, then its top's middle, face index, share in view and pips (or NaN)."""


class Stage:
    """`edge` is a die's edge in pixels at the picture's middle; `tilt` is from straight down, in degrees."""

    def __init__(
        self, rng: Random, size: tuple[int, int], edge: float, tilt: float, roll: float, photos: Sequence[Array] = ()
    ) -> None:
        self.size = width, height = size
        away = max(between(rng, 7, 60), max(size) / edge * (0.9 + tilt / 45))
        axes = turned(z=np.radians(roll)) @ np.diag([1, -1, -1]) @ turned(x=-np.radians(tilt))
        self.eye = -axes[2] * away
        self._focal = edge * away
        self._project = np.array([[self._focal, 0, width / 2], [0, self._focal, height / 2], [0, 0, 1]]) @ axes
        self._rays = np.linalg.inv(self._project)
        self._light(rng)
        self._lay_table(rng, edge, photos)

    def _light(self, rng: Random) -> None:
        self.lights = np.zeros(rng.choice([1, 2, 3], p=[0.55, 0.35, 0.1]), raymarch.LIGHT)
        for light in self.lights:
            lean, bearing = np.radians(rng.uniform(5, 72)), rng.uniform(0, 7)
            light["towards"] = np.sin(lean) * np.cos(bearing), np.sin(lean) * np.sin(bearing), np.cos(lean)
            if rng.random() < 0.2:
                # A flash beside the lens, or a window opposite it that glares off the top faces.
                side = rng.choice([1, -1], p=[0.35, 0.65])
                towards = self.eye / np.linalg.norm(self.eye) * (side, side, 1) + np.append(rng.normal(0, 0.15, 2), 0)
                light["towards"] = towards / np.linalg.norm(towards)
            light["colour"] = rng.uniform(0.2, 1) * np.exp(np.array([-1, 0, 1]) * rng.normal(0, 0.15))
            light["hardness"] = between(rng, 1.5, 14)
        sky = between(rng, 0.08, 1.2) * np.exp(np.array([-1, 0, 1]) * rng.normal(0, 0.1))
        total = sky.mean() + self.lights["colour"].mean(axis=1) @ self.lights["towards"][:, 2]
        self.lights["colour"] /= total
        self.sky = tuple(sky / total)

    def _lay_table(self, rng: Random, edge: float, photos: Sequence[Array]) -> None:
        side = int(max(self.size) * 1.3)
        to_top = np.array([[edge, 0, side / 2], [0, edge, side / 2], [0, 0, 1]]) @ turned(z=rng.uniform(0, 7))
        to_floor = np.array([[self.eye[2], 0, -self.eye[0]], [0, self.eye[2], -self.eye[1]], [0, 0, -1]])
        top = cv2.warpPerspective(
            table_top(rng, side, edge, photos),
            to_top @ to_floor @ self._rays,
            self.size,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REFLECT,
        )
        self.table = cv2.LUT(top, _LINEAR)
        if rng.random() < 0.15:
            self.table += np.clip(clouds(rng, self.size, 2) - 0.3, 0, 3)[..., None] ** 2 * rng.uniform(0.1, 0.7)
        self.polish = rng.choice([0, rng.uniform(0.05, 0.3)], p=[0.85, 0.15])
        self.shadows = np.full(self.size[::-1], between(rng, 0.6, 1.35), np.float32)
        if rng.random() < 0.35:
            patches = np.clip(clouds(rng, self.size, rng.uniform(0, 3)) * between(rng, 0.4, 12) + 0.5, 0, 1)
            self.shadows *= 1.2 - patches * rng.uniform(0.3, 1.05)

    def floor(self, x: float, y: float, height: float = 0.5) -> Array:
        """The point at that height that a pixel shows."""
        ray = self._rays @ (x, y, 1)
        return np.asarray(self.eye + ray * (height - self.eye[2]) / ray[2])

    def pixel(self, point: Array) -> Array:
        """Where a point shows, and how many pixels long a die's edge is there."""
        x, y, depth = self._project @ (point - self.eye)
        return np.array([x / depth, y / depth, self._focal / depth])

    def draw(self, solids: Array) -> Array:
        light = raymarch.draw(
            solids, self.lights, self.sky, tuple(self.eye), self._rays, self.table, float(self.polish), decals()
        )
        return cv2.convertScaleAbs(cv2.pow(cv2.max(light * self.shadows[..., None], 1e-6), 1 / GAMMA), alpha=255)

    def label(self, solids: Array, index: int) -> list[float]:
        die = solids[index]
        top = die["at"] + die["axes"][2] * die["half"][2]
        seen = 0
        for row, column in np.ndindex(3, 3):
            point = top + die["half"][0] * 0.5 * ((row - 1) * die["axes"][0] + (column - 1) * die["axes"][1])
            ray = (point - self.eye) / np.linalg.norm(point - self.eye)
            x, y, _ = self.pixel(point)
            in_frame = 0 <= x < self.size[0] and 0 <= y < self.size[1]
            seen += in_frame and raymarch.trace(solids, tuple(self.eye), tuple(ray), 1e9)[0] == index
        x, y, edge = self.pixel(die["at"])
        face = die["faces"][TOP]
        pips = np.full((6, 2), np.nan)
        right, forward = (die["axes"][1], -die["axes"][0]) if die["turned"][TOP] else die["axes"][:2]
        for at in range(face):
            across, along = die["layout"][face, at] * die["half"][0]
            pips[at] = self.pixel(top + across * right + along * forward)[:2]
        edge *= 2 * die["half"][0]
        return [x, y, edge, *self.pixel(top)[:2], face - 1 if face > 0 else LOGO, seen / 9, *pips.ravel()]
