"""Timestamped readings, and whether the dice in them have stopped."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scorekeeper.vision.reading import Die, Reading

STILL = 0.15
"""In die edges: how far a die at rest may seem to move."""
STIRRING_WAIT = 0.17
"""Extra seconds while anything else moves: it may be a die too blurred to find."""
HELD_WAIT = 1.3
"""Extra seconds for dice that seem to lie in a hand."""
FLICKER_WAIT = 0.8
"""Extra seconds after which doubtful dice that come and go no longer hold up the rest."""


Ground = Literal["table", "shade", "hand"]
"""What dice seem to lie on. `shade` is a shadow, or a palm of the table's own colour."""


@dataclass(frozen=True, slots=True)
class Sight:
    time: float
    reading: Reading
    pan: complex = 0j
    """How far the picture seems to have moved in all. A large hand can fool it."""
    stirring: bool = False
    ground: Ground = "table"
    clear: bool = False
    """Nothing large enough to hide a die is in view."""


def place(die: Die) -> complex:
    return complex(die.x, die.y)


def _all_found(dice: Sequence[Die], among: Sequence[Die], pan: complex, by_value: bool = True) -> bool:
    def found(die: Die, shift: complex) -> bool:
        near = (other for other in among if abs(place(other) - place(die) - shift) < STILL * die.size + abs(shift) / 4)
        return any(other.value == die.value or not by_value for other in near)

    return any(all(found(die, shift) for die in dice) for shift in {0j, pan})


def at_rest(sights: Sequence[Sight], rest_seconds: float, rolled: bool) -> bool:
    """Judged die by die, since a hand or the camera may never stop moving."""
    now = sights[-1]
    held = now.ground == "hand" or (now.ground == "shade" and not rolled)
    wait = rest_seconds + (HELD_WAIT if held else STIRRING_WAIT if now.stirring else 0)
    steady, present = True, 0
    for looks, earlier in enumerate(reversed(sights[:-1]), 1):
        before, after, pan = earlier.reading.dice, now.reading.dice, now.pan - earlier.pan
        steady = steady and len(before) == len(after) and _all_found(before, after, pan)
        present += _all_found(after, before, -pan, by_value=False)
        if not steady:
            sure_before, sure_after = ([die for die in dice if die.sure] for dice in (before, after))
            if not (_all_found(sure_before, after, pan) and _all_found(sure_after, before, -pan)):
                return False
        if now.time - earlier.time >= wait + (0 if steady else FLICKER_WAIT):
            # A doubtful die that has only just appeared is rolling, not flickering.
            return steady or (present >= 0.6 * looks and bool(after))
    return False
