"""Rendered scenes on disk, a thousand to a file, so that an interrupted run keeps them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .paint import Array
from .scenes import random_scene

SCENES = 1000
Labelled = tuple[Array, Array]
"""A picture, and one row of `stage.LABEL` for each die in it."""


def render(folder: Path, seed: int, shard: int, backgrounds: Sequence[Array]) -> None:
    done = folder / f"labels-{shard}.npy"
    if done.exists():
        return
    rng = np.random.default_rng([seed, shard])
    pictures, labels = zip(*(random_scene(rng, backgrounds) for _ in range(SCENES)), strict=True)
    np.save(folder / f"scenes-{shard}.npy", np.stack(pictures))
    np.save(done, np.concatenate([np.insert(rows, 0, scene, axis=1) for scene, rows in enumerate(labels)]))


def load(folder: Path, shards: range) -> list[Labelled]:
    scenes: list[Labelled] = []
    for shard in shards:
        pictures = np.asarray(np.load(folder / f"scenes-{shard}.npy", mmap_mode="r"))
        rows = np.load(folder / f"labels-{shard}.npy")
        scenes += zip(pictures, np.split(rows[:, 1:], np.searchsorted(rows[:, 0], range(1, SCENES))), strict=True)
    return scenes
