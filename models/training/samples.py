"""Renders sample_images/: labelled pictures, and the demo's footage."""

import json
from pathlib import Path
from random import Random

import cv2
import numpy as np

from .choreography import Performer
from .footage import Film
from .lens import noisy
from .scenes import scatter
from .stage import Stage

FOLDER = Path("sample_images")
VIEWS = {"overhead": (5, 1), "tilted": (35, 2), "low": (58, 3), "cluttered": (20, 4)}
"""Each picture's tilt and seed."""
DEMO_SEED, DEMO_RATE = 5, 15


def render_pictures() -> None:
    rows = []
    for name, (tilt, seed) in VIEWS.items():
        rng = np.random.default_rng(seed)
        stage = Stage(rng, (640, 480), 46, tilt, 0)
        while True:
            picture, labels = scatter(rng, stage, 6, 5 * (name == "cluttered"))
            inside = (np.abs(labels[:, :2] - (320, 240)) < (270, 190)).all()
            if len(labels) == 6 and inside and (labels[:, 6] == 1).all() and (labels[:, 5] < 6).all():
                break
        cv2.imwrite(str(FOLDER / f"render-{name}.jpg"), noisy(rng, picture, 1.5), [cv2.IMWRITE_JPEG_QUALITY, 88])
        dice = [
            {
                "value": int(face) + 1,
                "box": [round(v) for v in (x - edge / 2, y - edge / 2, x + edge / 2, y + edge / 2)],
            }
            for _, _, edge, x, y, face, _ in labels[:, :7].tolist()
        ]
        values = sorted(int(face) + 1 for face in labels[:, 5])
        rows.append({"file": f"render-{name}.jpg", "values": values, "dice": dice, "labelled_by": "renderer"})
    (FOLDER / "labels.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def render_demo() -> None:
    """The first player has 1,050 to bank, and the second farkles."""
    act = Performer(Random(DEMO_SEED), DEMO_RATE)
    for first, kept, second in (((1, 1, 1, 3, 4, 6), 3, (5, 2, 3)), ((5, 2, 2, 3, 4, 6), 1, (2, 3, 3, 4, 6))):
        if act.dice:
            act.pick_up(list(act.dice))
        act.wait(1)
        act.throw(dict(enumerate(first)))
        act.wait(2.5)
        act.slide(list(range(kept)))
        act.wait(1)
        act.pick_up(list(range(kept, 6)))
        act.wait(0.7)
        act.throw(dict(enumerate(second, kept)))
        act.wait(5)
    video = cv2.VideoWriter(str(FOLDER / "demo.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), DEMO_RATE, (640, 360))
    for picture in Film(DEMO_SEED, 640).pictures(act.moments):
        video.write(picture)
    video.release()


if __name__ == "__main__":
    render_pictures()
    render_demo()
