"""Real photos: labelled dice, and dice-free pictures for table tops and false finds."""

import json
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from scorekeeper.vision.inputs import shrink

from .paint import Array, Random

CORRECTIONS = {
    ("aws-phone", "0002", 1): 2,
    ("aws-phone", "0020", 3): 1,
    ("aws-phone", "0024", 8): 3,
    ("byler-d6", "0001", 0): 3,
    ("byler-d6", "0064", 16): 3,
    ("byler-d6", "0177", 2): 3,
    ("byler-d6", "0179", 2): 3,
}
"""Model-labelled values for dice whose given label is plainly wrong, by set, photo and place in its list."""


@dataclass
class Photo:
    picture: Array
    boxes: Array
    """Rows of x, y, longer side and face index. Some sets box the whole die, and some only its pips."""


def labelled(folder: Path) -> list[Photo]:
    photos = []
    for labels in sorted(folder.rglob("labels.jsonl")):
        for row in map(json.loads, labels.read_text().splitlines()):
            corners = np.array([die["box"] for die in row["dice"]], np.float32).reshape(-1, 2, 2)
            name = labels.parent.name, Path(row["file"]).stem
            faces = [CORRECTIONS.get((*name, at), die["value"]) - 1 for at, die in enumerate(row["dice"])]
            boxes = np.column_stack([corners.mean(axis=1), np.ptp(corners, axis=1).max(axis=1), faces])
            photos.append(Photo(np.asarray(cv2.imread(str(labels.parent / row["file"]))), boxes))
    return photos


def dice_free(folders: list[Path]) -> list[Array]:
    pictures = (cv2.imread(str(path)) for folder in folders for path in sorted(folder.rglob("*.jpg")))
    large = (np.asarray(picture) for picture in pictures if picture is not None and min(picture.shape[:2]) >= 200)
    return [shrink(picture, min(1, 800 / max(picture.shape))) for picture in large]


def bare_patches(rng: Random, photos: list[Photo]) -> list[Array]:
    """From each photo, a square well away from its dice, if there is one."""
    patches = []
    for photo in photos:
        height, width = photo.picture.shape[:2]
        for side in range(min(height, width) - 40, 140, -10):
            # The margin is there because a die cut by the frame is not always labelled.
            x, y = rng.integers(20, width - side - 19), rng.integers(20, height - side - 19)
            gaps = np.abs(photo.boxes[:, :2] - (x + side / 2, y + side / 2)).max(axis=1) - side / 2
            if (gaps > np.maximum(photo.boxes[:, 2] * 1.3, 50)).all():
                patches.append(photo.picture[y : y + side, x : x + side])
                break
    return patches
