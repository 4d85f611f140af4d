"""Frames from a source. One thread must open, read and release it."""

import sys
import time
from collections.abc import Generator
from dataclasses import dataclass

import cv2
import numpy as np

from scorekeeper.errors import Refused
from scorekeeper.vision.inputs import Picture

from .sources import Source, backend, device_index

STREAM_TIMEOUT_MS = 5000


@dataclass(frozen=True, slots=True)
class Frame:
    time: float
    """Seconds: a file's own timestamp, or the monotonic clock."""
    picture: Picture


def ask_permission(source: Source) -> None:
    """macOS asks the user for the camera only when the main thread opens it."""
    if sys.platform == "darwin" and source.kind == "device" and (index := device_index(source)) is not None:
        cv2.VideoCapture(index, backend()).release()


def backend_name(source: Source) -> str:
    return str(cv2.videoio_registry.getBackendName(backend() if source.kind == "device" else cv2.CAP_FFMPEG))


def _open(source: Source) -> cv2.VideoCapture:
    if source.kind != "device":
        timeouts = [
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            STREAM_TIMEOUT_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            STREAM_TIMEOUT_MS,
        ]
        return cv2.VideoCapture(source.address, cv2.CAP_FFMPEG, [*timeouts, cv2.CAP_PROP_N_THREADS, 1])
    if (index := device_index(source)) is None:
        return cv2.VideoCapture()
    capture = cv2.VideoCapture(index, backend())
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    # Raw 720p does not fit down USB 2 at full rate. Some back ends need this set last.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    return capture


def frames(source: Source) -> Generator[Frame, None, None]:
    """Ends when the source does. A failed open does not raise in OpenCV, so success is a first frame."""
    if source.kind == "file" and not source.address.isprintable():
        raise Refused("That video's file name cannot be passed to the decoder. Rename it.")
    capture, last, count = _open(source), None, 0
    try:
        promised, rate = capture.get(cv2.CAP_PROP_FRAME_COUNT), capture.get(cv2.CAP_PROP_FPS)
        while (read := capture.read())[0]:
            if source.kind == "file":
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                last = stamp if last is None or stamp > last else last + 1 / 30
            else:
                last = time.monotonic()
            count += 1
            yield Frame(last, np.asarray(read[1]))
    finally:
        capture.release()
    if last is None:
        raise Refused(_failure(source))
    if source.kind == "file" and count == 1:
        raise Refused(f"{source.label} is a single picture. `scorekeeper read` reads those.")
    # Some formats only estimate their length, so a small shortfall proves nothing.
    if source.kind == "file" and count < 0.8 * promised < 1e7 and rate > 0 and last + 0.5 < 0.8 * promised / rate:
        raise Refused(f"{source.label} is cut off or damaged after {last:.1f} s.")


def _failure(source: Source) -> str:
    if source.kind == "file":
        return f"{source.label} is not a video that can be played."
    if source.kind == "stream":
        return f"No picture from {source.label}. Check the address, and that the phone's camera app is running."
    advice = "Allow your terminal to use it in System Settings" if sys.platform == "darwin" else "Check its cable"
    return f"No picture from {source.label}. {advice}, and close other programs that use it."
