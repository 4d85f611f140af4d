"""Between rounds: fit the photos' boxes to dice, and collect what the locator wrongly finds."""

from typing import Any

import cv2
import numpy as np
import torch

from scorekeeper.vision.inputs import WAYS, cut, log_light, peaks, shrink

from .lessons import is_no_die
from .networks import Classifier, Locator
from .paint import Array
from .photos import Photo
from .shards import Labelled
from .stage import LABEL


@torch.no_grad()
def fit(classifier: Classifier, photo: Photo) -> Array:
    """Labels in the renders' terms. The face is the photo's own; only middle and edge come from the network."""
    labels = np.full((len(photo.boxes), len(LABEL)), np.nan, np.float32)
    for label, (box_x, box_y, side, face) in zip(labels, photo.boxes, strict=True):
        guesses = np.array([(box_x, box_y, side * ratio) for ratio in (0.7, 1.0, 1.5, 3.2)])
        for _ in range(3):
            crops = np.stack([cut(photo.picture, *guess) for guess in guesses])
            die, faces, geometry = classifier(torch.from_numpy(crops))
            faces = faces[:, :WAYS]
            tops = geometry[:, 3:].view(-1, WAYS, 2)[torch.arange(len(crops)), faces[..., int(face)].argmax(1)]
            top = guesses[:, :2] + tops.numpy() * guesses[:, 2:]
            guesses[:, :2] += geometry[:, :2].numpy() * guesses[:, 2:]
            guesses[:, 2] *= geometry[:, 2].exp().numpy()
        agrees = faces.flatten(1).softmax(1).view_as(faces).sum(1)[:, int(face)]
        box = (box_x, box_y)
        near = np.minimum(np.hypot(*(guesses[:, :2] - box).T), np.hypot(*(top - box).T)) < 0.3 * guesses[:, 2]
        sized = (guesses[:, 2] > 0.4 * side) & (guesses[:, 2] < (7 if face == 0 else 2) * side)
        merit = (die.sigmoid() * (0.3 + agrees)).numpy() * near * sized
        best = merit.argmax()
        label[:7] = (*guesses[best], *top[best], face, 1) if merit[best] > 0.02 else (*box, side, *box, face, 0)
    return labels


@torch.no_grad()
def is_plainly_a_die(classifier: Classifier, picture: Array, x: float, y: float, edge: float) -> bool:
    """A few dice in the photos have no label, and must not be taught as false finds."""
    die, faces, _ = classifier(torch.from_numpy(cut(picture, x, y, edge))[None])
    return bool(die > 4 and faces[0, :WAYS].flatten().softmax(0).view(WAYS, -1).sum(0).max() > 0.98)


@torch.no_grad()
def false_finds(locator: Locator, index: int, labelled: Labelled, scales: tuple[float, ...]) -> list[Any]:
    picture, labels = labelled
    height, width = picture.shape[:2]
    finds = []
    for scale in scales:
        small = shrink(picture, scale)
        small = cv2.copyMakeBorder(small, 0, -small.shape[0] % 32, 0, -small.shape[1] % 32, cv2.BORDER_REPLICATE)
        maps = locator(torch.from_numpy(log_light(small, float(small.mean())))[None])[0].numpy()
        for x, y, edge in peaks(maps, 0.07, 30)[:, :3] / scale:
            # A die cut by the frame is not always labelled.
            margin = edge * 0.7 if len(labels) else 0
            inside = margin < x < width - margin and margin < y < height - margin
            unfitted = labels[labels[:, 6] == 0]
            clear = (np.hypot(unfitted[:, 0] - x, unfitted[:, 1] - y) > np.maximum(unfitted[:, 2], edge)).all()
            if inside and clear and edge > 8 and is_no_die(labels, x, y, edge):
                finds.append((index, x, y, edge))
    return finds
