"""What calibration has learnt about one camera."""

import hashlib
import math
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.files import bundled, home, read_toml, slug, write_whole
from scorekeeper.vision.reading import CERTAIN, Die, Reading

from .sources import Source

FORMAT = 1
Fraction = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Profile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """calibration/default.toml describes each field."""

    rest_seconds: Annotated[float, msgspec.Meta(ge=0.1, le=3)]
    die_size: Fraction
    zone: tuple[Fraction, Fraction, Fraction, Fraction]
    look_alikes: tuple[tuple[Fraction, Fraction], ...]
    logo_face: Annotated[int, msgspec.Meta(ge=0, le=6)]

    def __post_init__(self) -> None:
        if self.zone[0] >= self.zone[2] or self.zone[1] >= self.zone[3]:
            raise ValueError("zone must be left, top, right, bottom")

    def applied(self, reading: Reading, width: int, height: int) -> Reading:
        """Nothing is hidden, since the camera may have moved: a spare die still counts when one is missing."""
        return replace(reading, dice=tuple(self._applied(die, width, height) for die in reading.dice))

    def _applied(self, die: Die, width: int, height: int) -> Die:
        left, top, right, bottom = self.zone
        outside = not (left <= die.x / width <= right and top <= die.y / height <= bottom)
        known = any(math.hypot(die.x - x * width, die.y - y * height) < die.size / 3 for x, y in self.look_alikes)
        odd_size = self.die_size > 0 and not die.sure and abs(math.log(die.size / width / self.die_size)) > 0.5
        if self.logo_face and die.logo > 0.5:
            sure = die.logo > 0.95 and die.presence >= CERTAIN
            die = replace(die, value=self.logo_face, second=die.value, confidence=die.logo * die.presence, sure=sure)
        return replace(die, spare=outside or known or odd_size)


def profile_path(source: Source) -> Path:
    digest = hashlib.sha256(source.identity.encode(errors="replace")).hexdigest()[:8]
    return home() / "cameras" / f"{slug(source.label)[:40]}-{digest}.toml"


def default_profile() -> Profile:
    return msgspec.convert(read_toml(bundled("calibration/default.toml"), FORMAT), Profile)


def load_profile(source: Source) -> Profile:
    if not (path := profile_path(source)).exists():
        return default_profile()
    try:
        return msgspec.convert(
            msgspec.structs.asdict(default_profile()) | read_toml(path, FORMAT), Profile, strict=False
        )
    except msgspec.ValidationError as error:
        raise Refused(f"{path}: {error}. Correct it, or calibrate again.") from error


def save_profile(source: Source, profile: Profile) -> None:
    write_whole(profile_path(source), msgspec.toml.encode({"format": FORMAT, **msgspec.structs.asdict(profile)}))
