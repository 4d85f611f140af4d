"""What a running camera tells the app."""

from dataclasses import dataclass, field
from typing import Literal

from scorekeeper.vision.reading import Reading

Condition = Literal["off", "opening", "waiting", "rolling", "dark", "small", "frozen", "lost", "ended", "broken"]

WORDS: dict[Condition, tuple[str, str]] = {
    "off": ("Camera off", ""),
    "opening": ("Opening the camera", "Typing works meanwhile."),
    "waiting": ("Waiting", ""),
    "rolling": ("Rolling", ""),
    "dark": ("Too dark", "Switch on a light, or uncover the lens."),
    "small": ("Dice too small", "Move the camera closer."),
    "frozen": ("Picture frozen", "Reconnecting. Typing works meanwhile."),
    "lost": ("Camera lost", "Reconnecting. Typing works meanwhile."),
    "ended": ("The video has ended", ""),
    "broken": ("Camera unavailable", ""),
}
"""Each condition's name, and what to do about it."""


@dataclass(frozen=True)
class Status:
    condition: Condition
    detail: str = ""

    @property
    def name(self) -> str:
        return WORDS[self.condition][0]

    @property
    def advice(self) -> str:
        return self.detail or WORDS[self.condition][1]


@dataclass(frozen=True)
class Preview:
    """A thumbnail as rows of blue, green and red bytes. `reading` is in the pixels of a frame of `frame_size`."""

    pixels: bytes = field(repr=False)
    size: tuple[int, int]
    frame_size: tuple[int, int]
    reading: Reading
