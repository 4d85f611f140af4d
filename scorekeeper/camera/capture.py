"""One attempt at a source, on a thread of its own, holding only the newest frame."""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing

from scorekeeper.errors import Refused

from .frames import Frame
from .sources import Source

Opener = Callable[[Source], Generator[Frame, None, None]]


class Capture(threading.Thread):
    """Always reading, since drivers queue stale frames. A daemon, since a read can block for good."""

    def __init__(self, source: Source, opener: Opener) -> None:
        super().__init__(name="camera", daemon=True)
        self._source, self._opener = source, opener
        self._newest: Frame | None = None
        self._arrived = threading.Event()
        self.stopping = threading.Event()
        self.failure = ""

    def run(self) -> None:
        began = None
        try:
            with closing(self._opener(self._source)) as frames:
                for frame in frames:
                    if self._source.kind == "file":
                        began = time.monotonic() - frame.time if began is None else began
                        frame = Frame(began + frame.time, frame.picture)
                        self.stopping.wait(max(0, frame.time - time.monotonic()))
                    if self.stopping.is_set():
                        break
                    self._newest = frame
                    self._arrived.set()
        except Refused as error:
            self.failure = str(error)

    def next_frame(self, timeout: float) -> Frame | None:
        if not self._arrived.wait(timeout):
            return None
        self._arrived.clear()
        return self._newest
