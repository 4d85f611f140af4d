"""Films a choreography with the ray marcher."""

import cmath
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from .choreography import DEPTH, WIDTH, Moment, Pose
from .paint import Array, any_colour
from .raymarch import SOLID
from .solids import Solid, block, die_make, hand, moved, thrown, turned
from .stage import Stage

SHUTTER = 1 / 90


class Film:
    def __init__(self, seed: int, width: int) -> None:
        rng = np.random.default_rng(seed)
        self.edge = width / (WIDTH + 1)
        self.stage = Stage(rng, (width, width * 9 // 16), self.edge, rng.uniform(0, 35), 0)
        make = die_make(rng)
        self._faces = {value: thrown(rng, make, value) for value in range(1, 7)}
        self._hand, self._cup = hand(rng), block(rng, (2.7, 2.7, 1.6), 0.3, any_colour(rng))
        self._cup["disc"] = True

    def _die(self, pose: Pose, ago: float) -> Solid:
        die, at = self._faces[pose.value].copy(), pose.at - pose.speed * ago
        roll = cmath.rect(pose.tumble + abs(pose.speed) * ago, pose.heading * 3)
        die["axes"] = turned(z=pose.heading) @ turned(roll.real, roll.imag)
        die["at"] = _world(at, 0.5 + 0.2 * abs(np.sin(2 * pose.tumble)) + 2.7 * pose.lifted)
        return die

    def _solids(self, moment: Moment, ago: float) -> Array:
        solids = [self._die(pose, ago) for pose in moment.dice.values()]
        if moment.fingertips is not None:
            solids += list(moved(self._hand, _world(moment.fingertips + 5.6j, 0), np.pi / 2))
        if moment.cup is not None:
            solids += list(moved(np.array([self._cup], SOLID), _world(moment.cup, 0)))
        return np.array(solids, SOLID)

    def pictures(self, moments: Iterable[Moment]) -> Iterator[Array]:
        """Clean pictures, before the camera's drift, exposure and noise."""
        last, picture = None, np.empty(0)
        for moment in moments:
            if (now := (moment.dice, moment.fingertips, moment.cup)) != last:
                last, picture = now, self.stage.draw(self._solids(moment, 0))
                if any(pose.speed for pose in moment.dice.values()):
                    picture = cv2.addWeighted(picture, 0.5, self.stage.draw(self._solids(moment, SHUTTER)), 0.5, 0)
            yield picture


def _world(at: complex, height: float) -> tuple[float, float, float]:
    return at.real - WIDTH / 2, DEPTH / 2 - at.imag, height
