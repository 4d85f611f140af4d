"""What was seen in one picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

CERTAIN = 0.9
"""A find at least this likely to be a die is never dropped to fit a count."""


@dataclass(frozen=True, slots=True)
class Die:
    value: int
    x: float
    y: float
    """The middle of the top face, in pixels."""
    size: float
    confidence: float = 1.0
    """The chance that this is a die and shows this value."""
    sure: bool = True
    second: int = 0
    """The next likeliest value."""
    presence: float = 1.0
    """The chance that this is a die at all."""
    logo: float = 0.0
    """The chance that the top face is a logo."""
    spare: bool = False
    """Calibration suggests that it is not in play."""

    def edges_from(self, other: "Die") -> float:
        return 2 * math.hypot(self.x - other.x, self.y - other.y) / (self.size + other.size)


@dataclass(frozen=True, slots=True)
class Reading:
    dice: tuple[Die, ...] = ()
    glimpsed: tuple[Die, ...] = ()
    """Half-seen things that might be dice, likeliest first. They are left out of `dice`."""
    miscounted: bool = False

    @property
    def sure(self) -> bool:
        return not self.glimpsed and not self.miscounted and all(die.sure for die in self.dice)

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(sorted(die.value for die in self.dice))

    def apart_from(self, earlier: Sequence[Die]) -> list[Die]:
        """The dice that lie where none of these did."""
        return [die for die in self.dice if all(die.edges_from(other) > 0.5 for other in earlier)]

    def counted(self, count: int) -> "Reading":
        """Choose among the doubtful finds so as to have `count` dice, if that can be done."""
        if len(in_play := tuple(die for die in self.dice if not die.spare)) == count:
            return Reading(in_play, () if all(die.sure for die in in_play) else self.glimpsed)
        finds = sorted((*self.dice, *self.glimpsed), key=lambda die: -die.presence)
        chosen, rest = finds[:count], finds[count:]
        if len(chosen) < count or any(die.presence >= CERTAIN for die in rest):
            return replace(self, miscounted=True)
        # What was only glimpsed no longer matters once every die is accounted for.
        dropped = tuple(die for die in rest if die in self.dice)
        return Reading(tuple(sorted(chosen, key=lambda die: die.x)), dropped)
