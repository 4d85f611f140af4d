"""Learns a profile from the empty table and one confirmed throw."""

from collections.abc import Sequence
from statistics import median

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.vision.reading import Die

from .profile import Profile

ZONE_MARGIN = 3
"""In die edges, around the dice thrown."""


def calibrated(
    profile: Profile, size: tuple[int, int], empty_table: Sequence[Die], dice: Sequence[Die], values: Sequence[int]
) -> Profile:
    """`values` are what the player says that `dice` show."""
    width, height = size
    logos = {value for die, value in zip(dice, values, strict=True) if die.logo > 0.5}
    if len(logos) > 1:
        raise Refused("Those logos stand for different faces. Calibrate with dice of one make.")
    return replace(
        profile,
        die_size=round(median(die.size for die in dice) / width, 4),
        look_alikes=tuple((_fraction(die.x / width), _fraction(die.y / height)) for die in empty_table),
        logo_face=logos.pop() if logos else profile.logo_face,
    )


def zone_around(size: tuple[int, int], dice: Sequence[Die]) -> tuple[float, float, float, float]:
    (width, height), margin = size, ZONE_MARGIN * median(die.size for die in dice)
    xs, ys = [die.x for die in dice], [die.y for die in dice]
    return (
        _fraction((min(xs) - margin) / width),
        _fraction((min(ys) - margin) / height),
        _fraction((max(xs) + margin) / width),
        _fraction((max(ys) + margin) / height),
    )


def _fraction(share: float) -> float:
    return round(min(1.0, max(0.0, share)), 4)
