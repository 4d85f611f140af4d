"""The app with a 720p, 30 fps stream: processor share on a still table, key times while dice roll, and memory."""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from models.training.lens import noisy
from scorekeeper.camera.frames import frames
from scorekeeper.camera.sources import Source
from scorekeeper.files import bundled
from tests.mjpeg import serving
from tests.terminal import Terminal

from .speed import key_times, percentiles, processor_seconds, resident_megabytes

STILL_SECONDS = 20
DECODER = """
import sys, scorekeeper
from scorekeeper.camera.frames import frames, Source
for frame in frames(Source("stream", sys.argv[1])): pass
"""


def _share(terminal: Terminal, seconds: float) -> float:
    before, end = processor_seconds(terminal), time.monotonic() + seconds
    while time.monotonic() < end:
        terminal.read(0.1)
    return (processor_seconds(terminal) - before) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=2, help="of looped footage, for the memory figures")
    options = parser.parse_args()
    rng, demo = np.random.default_rng(0), Source("file", str(bundled("sample_images/demo.mp4")))
    footage = [noisy(rng, cv2.resize(frame.picture, (1280, 720)), 1.5) for frame in frames(demo)]
    with tempfile.TemporaryDirectory() as home:
        os.environ["SCOREKEEPER_HOME"] = home
        with serving([noisy(rng, footage[55], 1.5) for _ in range(30)], 30) as port:
            url = f"http://127.0.0.1:{port}/"
            with Terminal(url, command=[sys.executable, "-c", DECODER]) as terminal:
                _share(terminal, 2)
                decoding = _share(terminal, STILL_SECONDS)
            with Terminal("play", "Ann", "Bob", "--camera", url) as terminal:
                terminal.expect("1 1 1 3 4 6")
                while not any(Path(home).glob("cache/*.bin")):
                    terminal.read(0.2)
                print(f"still table: {_share(terminal, STILL_SECONDS):.1%} of a core; decoding alone {decoding:.1%}")
                started = time.monotonic()
                terminal.send("q")
                terminal.finish()
                print(f"quit: {time.monotonic() - started:.2f} s")
        with serving(footage[14:28], 30) as port, Terminal("--camera", f"http://127.0.0.1:{port}/") as terminal:
            terminal.expect("Rolling")
            print("keys while dice roll:", percentiles(key_times(terminal, 15)))
        with serving(footage, 15) as port, Terminal("--camera", f"http://127.0.0.1:{port}/") as terminal:
            for tenth in range(1, 11):
                _share(terminal, options.minutes * 6)
                print(
                    f"after {options.minutes * tenth / 10:.1f} min: {resident_megabytes(terminal):.0f} MB", flush=True
                )


if __name__ == "__main__":
    main()
