"""The app's end of the camera: switching it, and carrying its reports to the screen's thread."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.message import Message

from scorekeeper.camera.reports import Preview, Status
from scorekeeper.camera.sources import Source

if TYPE_CHECKING:
    from scorekeeper.camera.feed import Feed, Report


class CameraReported(Message):
    def __init__(self, feed: "Feed", report: "Report") -> None:
        super().__init__()
        self.feed, self.report = feed, report


class CameraLink:
    def __init__(self, post: Callable[[Message], object]) -> None:
        self._post = post
        self.source: Source | None = None
        """The last one used, even while it is off."""
        self.feed: Feed | None = None
        self.status = Status("off")
        self.preview: Preview | None = None

    def switch_on(self, source: Source) -> None:
        from scorekeeper.camera.feed import Feed

        self.switch_off()
        if sys.platform == "darwin" and source.kind == "device":
            from scorekeeper.camera.frames import ask_permission

            ask_permission(source)
        feed: Feed = Feed(source, lambda report: self._post(CameraReported(feed, report)))
        self.source, self.feed, self.status = source, feed, Status("opening")
        feed.start()

    def switch_off(self) -> None:
        if self.feed:
            self.feed.stop()
        self.feed, self.status, self.preview = None, Status("off"), None
