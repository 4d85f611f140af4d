"""Keeps a source open and watched, off the screen's thread, and recovers from its faults."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.errors import Refused

from .reports import Preview, Status
from .sources import Source
from .throws import Rest

if TYPE_CHECKING:
    from .capture import Capture, Opener
    from .frames import Frame
    from .watcher import Watcher

PREVIEW_SECONDS = 0.2


@dataclass(frozen=True)
class Reread:
    """The answer to `read_again`."""

    rest: Rest


Report = Status | Preview | Rest | Reread


@dataclass(frozen=True)
class Patience:
    """Seconds to wait before giving up on each thing, or trying it again."""

    opening: float = 30.0
    frame: float = 2.0
    frozen: float = 6.0
    retry: float = 0.5
    longest_retry: float = 4.0


class Feed(threading.Thread):
    """`tell` is called on this thread."""

    def __init__(
        self,
        source: Source,
        tell: Callable[[Report], object],
        opener: "Opener | None" = None,
        models: Path | None = None,
        patience: Patience | None = None,
    ) -> None:
        super().__init__(name="camera", daemon=True)
        self.source, self._tell, self._opener, self._models = source, tell, opener, models
        self._patience = patience or Patience()
        self._stopping, self._rereading = threading.Event(), threading.Event()
        self._status: Status | None = None
        self._previewed: tuple[float, object] = (0.0, None)
        self._frozen = False

    def stop(self) -> None:
        """Returns at once; the device is released as soon as its read returns."""
        self._stopping.set()

    def read_again(self) -> None:
        self._rereading.set()

    def _say(self, status: Status) -> None:
        if status != self._status and not self._stopping.is_set():
            self._status = status
            self._tell(status)

    def run(self) -> None:
        self._say(Status("opening"))
        while not self._stopping.is_set():
            try:
                self._keep_watching()
                return
            except Refused as error:
                self._say(Status("broken", str(error)))
            except Exception as error:  # Whatever goes wrong with the camera, the game goes on.
                self._say(Status("broken", f"The camera software failed ({type(error).__name__}). Typing still works."))
            self._stopping.wait(self._patience.longest_retry)

    def _keep_watching(self) -> None:
        # Slow to load, and the scorepad must run without them.
        from scorekeeper.vision.reader import Reader

        from .capture import Capture
        from .frames import frames
        from .profile import load_profile
        from .watcher import Watcher

        watcher = Watcher(Reader(self._models).read, load_profile(self.source))
        retry = self._patience.retry
        while not self._stopping.is_set():
            capture = Capture(self.source, self._opener or frames)
            capture.start()
            try:
                worked = self._follow(capture, watcher)
            finally:
                capture.stopping.set()
            if self.source.kind == "file":
                self._say(Status("broken", capture.failure) if capture.failure else Status("ended"))
                return
            self._say(Status("frozen" if self._frozen and worked else "lost", capture.failure))
            retry = self._patience.retry if worked else min(retry * 2, self._patience.longest_retry)
            self._stopping.wait(retry)

    def _follow(self, capture: "Capture", watcher: "Watcher") -> bool:
        """Until the capture ends, stalls or freezes. Returns whether it gave any frame."""
        last: Frame | None = None
        heard = changed = time.monotonic()
        while not self._stopping.is_set():
            frame, now = capture.next_frame(0.05), time.monotonic()
            if frame is None:
                allowed = self._patience.frame if last and self.source.kind != "file" else self._patience.opening
                if not capture.is_alive() or now - heard > allowed:
                    self._frozen = False
                    break
                continue
            # A live sensor never gives the same bytes twice. Darkness is a different complaint.
            if last and (frame.picture[::8, ::8].tobytes() != last.picture[::8, ::8].tobytes()):
                changed, self._frozen = now, False
            last, heard = frame, now
            self._watch(frame, watcher)
            if now - changed > self._patience.frozen and self.source.kind != "file" and watcher.scene != "dark":
                self._frozen = True
                break
        return last is not None

    def _watch(self, frame: "Frame", watcher: "Watcher") -> None:
        insist = self._rereading.is_set()
        if rest := watcher.watch(frame, insist):
            if insist:
                self._rereading.clear()
            self._tell(Reread(rest) if insist else rest)
        self._say(Status("frozen" if self._frozen else watcher.scene))
        when, read = self._previewed
        if watcher.thumbnail and watcher.reading is not read and frame.time - when > PREVIEW_SECONDS:
            colour, self._previewed = watcher.thumbnail.colour, (frame.time, watcher.reading)
            sizes = (colour.shape[1], colour.shape[0]), (frame.picture.shape[1], frame.picture.shape[0])
            self._tell(Preview(colour.tobytes(), *sizes, watcher.reading))
