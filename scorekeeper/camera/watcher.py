"""Frames in, dice at rest out. The reader runs only when the picture has changed."""

from collections.abc import Callable
from statistics import median
from typing import Literal

from scorekeeper.vision.inputs import Picture
from scorekeeper.vision.reading import Die, Reading

from .frames import Frame
from .motion import Thumbnail
from .profile import Profile
from .sights import Sight
from .throws import Rest, Tracker

Scene = Literal["waiting", "rolling", "dark", "small"]

LOOK_SECONDS = 0.06
"""The least time between looks: every second frame at 30 a second."""
STALE_SECONDS = 2.0
"""A picture that seems unchanged is read again after this long."""
CALM_SECONDS = 4.0
"""Whatever has not moved for this long is part of the table."""
DARK = 16
SMALLEST_DIE = 14
"""In pixels. Below it pips run together."""


class Watcher:
    def __init__(self, read: Callable[[Picture], Reading], profile: Profile) -> None:
        self._read, self._profile = read, profile
        self._tracker = Tracker(profile.rest_seconds)
        self._sight: Sight | None = None
        self._read_at = self._stirred_at = 0.0
        self.thumbnail: Thumbnail | None = None
        self._last_read: Thumbnail | None = None
        self._table: Thumbnail | None = None
        self._table_dice: tuple[Die, ...] = ()

    @property
    def reading(self) -> Reading:
        return self._sight.reading if self._sight else Reading()

    @property
    def scene(self) -> Scene:
        dice = self.reading.dice
        if self._tracker.rolling:
            return "rolling"
        if self.thumbnail and self.thumbnail.light < DARK and not any(die.sure for die in dice):
            return "dark"
        return "small" if dice and median(die.size for die in dice) < SMALLEST_DIE else "waiting"

    def watch(self, frame: Frame, insist: bool = False) -> Rest | None:
        """`insist` reads this frame whatever the gate says, and reports dice at rest even if they are old news."""
        last, before = self._sight, self.thumbnail
        if last and frame.time - last.time < LOOK_SECONDS:
            return None
        self.thumbnail = now = Thumbnail(frame.picture)
        if not (before and self._last_read and self._table) or before.colour.shape != now.colour.shape:
            before = self._last_read = self._table = now
            last = None
        if not last or insist or frame.time - self._read_at > STALE_SECONDS or now.differs_from(self._last_read):
            height, width = frame.picture.shape[:2]
            reading = self._profile.applied(self._read(frame.picture), width, height)
            ground = now.ground(reading.apart_from(self._table_dice)[:12], self._table)
            self._last_read, self._read_at = now, frame.time
        else:
            reading, ground = last.reading, last.ground
        pan, stirring = now.movement_since(before)
        # On a plain table a moving hand passes for a moving camera.
        calm = not (stirring or pan)
        clear = calm and now.is_clear(self._table, reading.dice + self._table_dice)
        if not calm:
            self._stirred_at = frame.time
        elif clear or frame.time - self._stirred_at > CALM_SECONDS:
            self._table, self._table_dice, ground = now, reading.dice, "table"
        self._sight = Sight(frame.time, reading, (last.pan if last else 0) + pan, stirring, ground, clear)
        return self._tracker.see(self._sight, insist)
