"""Each way that a camera goes wrong gives a clear state, and recovers where it can."""

import queue
import shutil
import threading
import time
from contextlib import contextmanager
from itertools import cycle

import cv2
import numpy as np

from scorekeeper.camera.feed import Feed, Patience, Reread
from scorekeeper.camera.frames import Frame
from scorekeeper.camera.reports import Status
from scorekeeper.camera.sources import Source
from scorekeeper.camera.throws import Rest
from scorekeeper.errors import Refused
from tests.helpers import ROOT, live_pictures
from tests.mjpeg import serving

PICTURES, VALUES = live_pictures()
QUICK = Patience(opening=20, frame=0.6, frozen=0.6, retry=0.05, longest_retry=0.2)


def showing(pictures, seconds=60, rate=30):
    for _, picture in zip(range(int(seconds * rate)), cycle(pictures)):
        yield Frame(time.monotonic(), picture)
        time.sleep(1 / rate)


@contextmanager
def watching(*attempts, source=None, **options):
    """Each opening of the camera gives the next of `attempts`, and after them a good picture."""
    reports, attempts = queue.Queue(), iter(attempts)

    def opener(_):
        yield from next(attempts, showing(PICTURES))

    def expect(wanted):
        while True:
            report = reports.get(timeout=30)
            if isinstance(report, Status) and report.condition == wanted:
                return report
            rest = report.rest if isinstance(report, Reread) else report
            if type(report) is wanted and rest.reading.values == VALUES:
                return rest

    feed = Feed(source or Source("device", "0"), reports.put, None if source else opener, patience=QUICK, **options)
    feed.start()
    try:
        yield feed, expect
    finally:
        feed.stop()
        feed.join(10)
        assert not feed.is_alive()


def test_a_slow_open():
    def slow():
        time.sleep(1)
        yield from showing(PICTURES)

    with watching(slow()) as (_, expect):
        assert "Typing works" in expect("opening").advice
        assert expect(Rest).is_throw


def test_black_first_frames():
    def warming_up():
        yield from showing([np.zeros_like(PICTURES[0])], 1)
        yield from showing(PICTURES)

    with watching(warming_up()) as (_, expect):
        expect("dark")
        assert expect(Rest).is_throw


def test_four_frames_a_second():
    with watching(showing(PICTURES, rate=4)) as (_, expect):
        assert expect(Rest).is_throw


def test_a_blocked_read_is_abandoned_and_old_dice_are_not_thrown_again():
    released = threading.Event()

    def blocking():
        yield from showing(PICTURES, 1)
        released.wait(60)

    with watching(blocking()) as (feed, expect):
        expect(Rest)
        expect("lost")
        feed.read_again()
        assert not expect(Reread).is_throw
    released.set()


def test_a_frozen_picture():
    with watching(showing(PICTURES[:1])) as (_, expect):
        assert "Reconnecting" in expect("frozen").advice
        expect("waiting")


def test_an_unplugged_camera():
    def absent():
        raise Refused("No picture from Camera 0.")
        yield

    with watching(showing(PICTURES, 0.1), absent(), absent()) as (_, expect):
        expect("lost")
        assert "No picture" in expect("lost").advice
        expect("waiting")


def test_a_missing_model(tmp_path):
    with watching(models=tmp_path) as (_, expect):
        assert "missing or damaged" in expect("broken").advice
        for model in (ROOT / "models").glob("*.onnx"):
            shutil.copy(model, tmp_path)
        assert expect(Rest).is_throw


def test_dice_too_small():
    small = [cv2.resize(picture, None, fx=0.27, fy=0.27, interpolation=cv2.INTER_AREA) for picture in PICTURES]
    with watching(showing(small)) as (_, expect):
        assert "closer" in expect("small").advice


def test_a_stream_that_stops_and_comes_back():
    with serving(PICTURES) as port:
        pass
    with watching(source=Source("stream", f"http://127.0.0.1:{port}/video")) as (_, expect):
        expect("lost")
        with serving(PICTURES, port=port):
            assert expect(Rest).is_throw
        expect("lost")
