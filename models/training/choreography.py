"""Dice and a hand moving over a table, moment by moment. Places are complex numbers, in die edges."""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from random import Random

WIDTH, DEPTH = 19.0, 10.7
OFFSTAGE = 8 + 17j


@dataclass(frozen=True)
class Pose:
    at: complex
    value: int
    heading: float
    tumble: float = 0.0
    """How far it has still to roll, in radians."""
    speed: complex = 0j
    lifted: bool = False


@dataclass(frozen=True)
class Moment:
    time: float
    dice: dict[int, Pose]
    """By die; those in a fist or a cup are left out."""
    fingertips: complex | None
    cup: complex | None
    pan: complex
    exposure: float


class Performer:
    def __init__(self, rng: Random, rate: float) -> None:
        self.rng, self._rate = rng, rate
        self.moments: list[Moment] = []
        self.dice: dict[int, Pose] = {}
        self.drifting = self.flickering = False
        self._hand, self._cup, self._bump = OFFSTAGE, None, 0j

    @property
    def time(self) -> float:
        return len(self.moments) / self._rate

    def _during(self, seconds: float) -> Iterator[float]:
        """Yields the share of the time gone, and records a moment after each."""
        steps = max(1, round(seconds * self.rng.uniform(0.8, 1.25) * self._rate))
        for step in range(1, steps + 1):
            yield step / steps
            pan = self._bump + self.drifting * 0.4 * cmath.exp(0.5j * self.time)
            exposure = 1 - self.flickering * 0.3 * (int(self.time / 1.7) % 2)
            hand = None if self._hand == OFFSTAGE else self._hand
            self.moments.append(Moment(self.time, dict(self.dice), hand, self._cup, pan, exposure))

    def wait(self, seconds: float) -> None:
        list(self._during(seconds))

    def reach(self, to: complex, seconds: float = 0.3, dragging: int | None = None) -> None:
        start = self._hand
        for share in self._during(seconds):
            self._hand = start + (to - start) * share * share * (3 - 2 * share) if share < 1 else to
            if dragging is not None:
                self.dice[dragging] = replace(self.dice[dragging], at=self._hand - 0.5j)

    def _free_spot(self, left: float, right: float, taken: list[complex]) -> complex:
        for tries in count():
            spot = complex(self.rng.uniform(left - tries / 100, right), self.rng.uniform(1.6, DEPTH - 1.6))
            if all(abs(spot - other) > 1.45 for other in taken):
                break
        return spot

    def _landing(self, values: dict[int, int]) -> dict[int, Pose]:
        poses: dict[int, Pose] = {}
        for die, value in values.items():
            taken = [pose.at for pose in (self.dice | poses).values()]
            poses[die] = Pose(self._free_spot(2, 12.5, taken), value, self.rng.uniform(0, 7))
        return poses

    def throw(self, values: dict[int, int], knocking: int | None = None) -> None:
        landing, start = self._landing(values), complex(self.rng.uniform(4, 11), DEPTH + 0.5)
        paths = {die: (self.rng.uniform(0.65, 1), self.rng.uniform(7, 14)) for die in values}
        self.reach(start, 0.2)
        for share in self._during(0.8):
            self._hand = start + (OFFSTAGE - start) * share * 2 if share < 0.5 else OFFSTAGE
            for die, (lasts, rolls) in paths.items():
                left, way = max(0.0, 1 - share / lasts), start - landing[die].at
                speed = -way * 2 * left / (0.8 * lasts)
                self.dice[die] = replace(
                    landing[die], at=landing[die].at + way * left**2, tumble=rolls * left, speed=speed
                )
            if knocking is not None and share > 0.5:
                pose = self.dice[knocking]
                self.dice[knocking] = replace(pose, at=pose.at + 0.7, value=self.rng.randint(1, 6), heading=1)
                knocking = None

    def throw_from_cup(self, values: dict[int, int]) -> None:
        """The dice are never seen to roll: the cup comes down over them and lifts away."""
        middle = complex(self.rng.uniform(5, 9), DEPTH / 2)
        for share in self._during(0.4):
            self._cup = OFFSTAGE + (middle - OFFSTAGE) * share
        self.wait(0.5)
        turn = self.rng.uniform(0, 7)
        for at, (die, value) in enumerate(values.items()):
            self.dice[die] = Pose(middle + cmath.rect(1.55, turn + at * 1.047), value, self.rng.uniform(0, 7))
        for share in self._during(0.4):
            self._cup = middle + (OFFSTAGE - middle) * share if share < 1 else None

    def pick_up(self, dice: list[int]) -> None:
        for die in sorted(dice, key=lambda die: -self.dice[die].at.imag):
            self.reach(self.dice[die].at, 0.35 if self._hand == OFFSTAGE else 0.15)
            del self.dice[die]
        self.reach(OFFSTAGE)

    def slide(self, dice: list[int], left: float = 15, right: float = WIDTH - 2) -> None:
        for die in dice:
            self.reach(self.dice[die].at + 0.5j)
            spot = self._free_spot(left, right, [pose.at for pose in self.dice.values()])
            self.reach(spot + 0.5j, 0.45, dragging=die)
        self.reach(OFFSTAGE)

    def hover(self) -> None:
        self.reach(complex(self.rng.uniform(4, 11), self.rng.uniform(1, 5)), 0.4)
        self.wait(self.rng.uniform(0.4, 2))
        self.reach(OFFSTAGE, 0.4)

    def show_in_palm(self, dice: list[int]) -> None:
        self.reach(7 + 1j)
        for at, die in enumerate(dice):
            spot = self._hand + 5.6j + complex(at % 3 - 1, at // 3 - 0.5) * 1.3
            self.dice[die] = Pose(spot, self.rng.randint(1, 6), self.rng.uniform(-0.15, 0.15), lifted=True)
        self.wait(0.6)
        for die in dice:
            del self.dice[die]
        self.reach(OFFSTAGE)

    def bump_camera(self) -> None:
        shove = cmath.rect(0.7, self.rng.uniform(0, 7))
        for share in self._during(0.15):
            self._bump = shove * share
