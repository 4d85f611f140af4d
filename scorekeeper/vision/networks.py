"""Runs the two ONNX models."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnxruntime

from scorekeeper.errors import Refused

from .inputs import CLOSE_UP, WAYS, Floats, Picture, log_light, peaks, shrink

LEAST_HEAT = 0.15
MOST_FINDS = 150

# A frame is too little work to share out, and idle pool threads spin.
cv2.setNumThreads(1)


def _load(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    # Shapes vary from call to call, and a memory plan would be kept for each.
    options.enable_mem_pattern = False
    try:
        return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise Refused(f"The dice model {path.name} is missing or damaged. Install scorekeeper again.") from error


class Networks:
    def __init__(self, folder: Path) -> None:
        self._locator = _load(folder / "locator.onnx")
        self._classifier = _load(folder / "classifier.onnx")

    def locate(self, picture: Picture, scale: float) -> Floats:
        """Rows of x, y, edge and heat, in the pixels of `picture`, from a look at it resized by `scale`."""
        small = shrink(picture, scale)
        height, width = small.shape[:2]
        mean = cv2.mean(small)[:3]
        padded = cv2.copyMakeBorder(small, 0, -height % 32, 0, -width % 32, cv2.BORDER_CONSTANT, value=mean)
        light = log_light(np.asarray(padded), sum(mean) / 3)
        finds = peaks(self._locator.run(None, {"input": light[None]})[0][0], LEAST_HEAT, MOST_FINDS)
        finds[:, :3] /= scale
        return finds

    def classify(self, crops: list[Picture]) -> tuple[Floats, Floats, Floats, Floats]:
        """For each crop: the log odds of a die, its chances by way and face, a close-up's by face, and its geometry."""
        batches = [
            self._classifier.run(None, {"input": np.stack(crops[at : at + 16])}) for at in range(0, len(crops), 16)
        ]
        die, faces, geometry = (np.concatenate(part) for part in zip(*batches, strict=True))
        return die, _chances(faces[:, :WAYS]), _chances(faces[:, CLOSE_UP:])[:, 0], geometry


def _chances(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=(1, 2), keepdims=True)) + 1e-9
    chances: Floats = odds / odds.sum(axis=(1, 2), keepdims=True)
    return chances
