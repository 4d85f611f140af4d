"""Measures the reader on labelled photos: accuracy by view, phantoms, logo faces, time and memory."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from scorekeeper.vision.inputs import Picture
from scorekeeper.vision.pictures import load_picture
from scorekeeper.vision.reader import Reader


def _photos(folder: Path) -> Iterator[tuple[Picture, dict[str, Any]]]:
    for labels in sorted(folder.rglob("labels.jsonl")):
        for row in map(json.loads, labels.read_text().splitlines()):
            yield load_picture(labels.parent / row["file"]), row


def by_view(reader: Reader, folder: Path) -> None:
    count = Counter[tuple[str, str]]()
    for picture, row in _photos(folder):
        reading, view = reader.read(picture), row.get("view", "unstated")
        right = [list(each.values) == row["values"] for each in (reading, reading.counted(len(row["values"])))]
        count.update({(view, "all"): 1, (view, "exact"): int(right[0]), (view, "counted"): int(right[1])})
    for view in sorted({view for view, _ in count}):
        print(f"{view}: {count[view, 'exact']} of {count[view, 'all']} exact; {count[view, 'counted']} given the count")


def _cut_away(picture: Picture, row: dict[str, Any]) -> Picture:
    """The largest strip of the photo that lies beside all of its dice."""
    boxes = np.array([die["box"] for die in row["dice"]])
    margin = 0.7 * np.ptp(boxes.reshape(-1, 2, 2), axis=1).max()
    left, top, right, bottom = (
        max(0, int(v)) for v in (*(boxes[:, :2].min(0) - margin), *(boxes[:, 2:].max(0) + margin))
    )
    return max(picture[:top], picture[bottom:], picture[:, :left], picture[:, right:], key=lambda strip: strip.size)


def phantoms(reader: Reader, folder: Path) -> None:
    strips = [(_cut_away(picture, row), row["file"]) for picture, row in _photos(folder) if row["dice"]]
    strips = [(np.ascontiguousarray(strip), name) for strip, name in strips if min(strip.shape[:2]) >= 60]
    found = [name for strip, name in strips for _ in reader.read(strip).dice]
    print(f"phantoms: {len(found)} on {len(strips)} dice-free pictures", *found)


def logos(reader: Reader, folder: Path) -> None:
    count = Counter[str]()
    for picture, row in _photos(folder):
        dice = reader.read(picture).dice
        for left, top, right, bottom in (die["box"] for die in row["dice"] if die.get("logo")):
            there = [die for die in dice if left < die.x < right and top < die.y < bottom]
            count["missed" if not there else "sure" if any(die.sure for die in there) else "found and unsure"] += 1
    print(f"logo faces: {dict(count)}")


def cost(reader: Reader, folder: Path) -> None:
    frames = []
    for picture, _ in _photos(folder):
        scale = min(1280 / picture.shape[1], 720 / picture.shape[0])
        frame = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        margins = (0, 720 - frame.shape[0], 0, 1280 - frame.shape[1])
        frames.append(cv2.copyMakeBorder(frame, *margins, cv2.BORDER_CONSTANT, value=cv2.mean(frame)))
    started = time.process_time()
    dice = sum(len(reader.read(frame).dice) for frame in frames)
    print(f"{(time.process_time() - started) * 1000 / len(frames):.1f} ms a frame, {dice / len(frames):.1f} dice each")
    with tempfile.TemporaryDirectory() as scratch:
        paths = [f"{scratch}/{at}.jpg" for at, frame in enumerate(frames) if cv2.imwrite(f"{scratch}/{at}.jpg", frame)]
        # The peak that the kernel reports to a parent includes the parent's own size.
        script = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read()))\n"
        script += "from scorekeeper.cli import main; main()"
        status = subprocess.check_output([sys.executable, "-c", script, "read", *paths], text=True)
    print(f"`read` peaks at {int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="photos that were not trained on")
    parser.add_argument("--logos", type=Path, help='photos whose labels mark some dice with "logo": true')
    options = parser.parse_args()
    reader = Reader()
    for measure in (by_view, phantoms, cost):
        measure(reader, options.photos)
    if options.logos:
        logos(reader, options.logos)


if __name__ == "__main__":
    main()
