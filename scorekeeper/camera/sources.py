"""What to watch: a webcam, a video file or a stream. OpenCV is loaded only once a camera is wanted."""

import os
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from scorekeeper.errors import Refused

STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")


@dataclass(frozen=True)
class Source:
    kind: Literal["device", "file", "stream"]
    address: str = field(repr=False)
    """A path, a URL, a device's index, or its identity."""

    @property
    def identity(self) -> str:
        """Stays the same from day to day, and holds no secret."""
        return without_secrets(self.address) if self.kind == "stream" else self.address

    @property
    def label(self) -> str:
        if self.kind == "device":
            return f"Camera {self.address}" if self.address.isdecimal() else self.address.partition(" #")[0]
        return Path(self.address).name if self.kind == "file" else self.identity

    @property
    def can_be_remembered(self) -> bool:
        return self.kind != "file" and self.identity == self.address


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    identity: str


def without_secrets(url: str) -> str:
    """Cameras take passwords before the host, in the query, and as `password=` in the path."""
    url = re.sub(r"(?s)^([^/@]*/+)?.*@", r"\1•••@", url)
    return re.sub(r"(?is)(\?|(?:pass\w*|pwd|token|key)=).+", r"\1•••", url)


def backend() -> int:
    import cv2

    return int({"darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_MSMF}.get(sys.platform, cv2.CAP_V4L2))


def list_devices() -> list[Device]:
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        cameras = enumerate_cameras(backend())
    except (ImportError, OSError) as error:
        raise Refused(f"Cameras cannot be listed: {error}.") from error
    devices: list[Device] = []
    for camera in cameras:
        twins = sum(device.name == camera.name for device in devices)
        identity = f"{camera.name} #{camera.vid or 0:04x}:{camera.pid or 0:04x}:{twins}"
        devices.append(Device(camera.index, camera.name, identity))
    return devices


def device_index(source: Source) -> int | None:
    """Looked up afresh for each open, because indices change when a camera is plugged in again."""
    if source.address.isdecimal():
        return int(source.address)
    return next((device.index for device in list_devices() if device.identity == source.address), None)


def remembered(identity: str) -> Source:
    return Source("stream" if "://" in identity else "device", identity)


def find_source(text: str) -> Source:
    """From an index, part of a name, a path or a URL."""
    text = text.strip()
    scheme, colon, rest = text.partition("://")
    if colon:
        if scheme.lower() not in STREAM_SCHEMES or not rest:
            raise Refused(f"A stream's address starts with one of {', '.join(STREAM_SCHEMES)}, then ://.")
        return Source("stream", f"{scheme.lower()}://{rest}")
    if index := re.fullmatch(r"(?:/dev/video)?([0-9]{1,3})", text):
        return Source("device", next((d.identity for d in list_devices() if d.index == int(index[1])), index[1]))
    # Unlike pathlib's, these do not raise on an overlong name or an unknown `~user`.
    if os.path.isfile(path := os.path.expanduser(text)):  # noqa: PTH111, PTH113
        return Source("file", str(Path(path).resolve()))
    devices = list_devices()
    named = [device for device in devices if device.name.casefold() == text.casefold()]
    named = named or [device for device in devices if text and text.casefold() in device.name.casefold()]
    if len(named) == 1:
        return Source("device", named[0].identity)
    known = ", ".join(f"{device.index} ({device.name})" for device in named or devices) or "none"
    problem = "Several cameras match" if named else "There is no video file or camera called"
    raise Refused(f"{problem} {without_secrets(text)[:200]!r}. Cameras found: {known}.")
