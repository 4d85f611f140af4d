"""Random labelled scenes of thrown dice."""

from collections.abc import Sequence

import numpy as np

from .paint import Array, Random, between
from .raymarch import SOLID, collides
from .solids import Solid, clutter, die_make, hand, moved, resized, thrown, turned
from .stage import LABEL, Stage

SIDE = 224


def _place(rng: Random, stage: Stage, die: Solid, dice: list[Solid], others: list[Solid], huddle: float) -> bool:
    for _ in range(12):
        if dice and rng.random() < huddle:
            neighbour, bearing = dice[rng.integers(len(dice))], rng.uniform(0, 7)
            step = np.array([np.cos(bearing), np.sin(bearing), 0]) * rng.uniform(1.02, 1.5)
            if rng.random() < 0.45:
                die["axes"] = turned(z=rng.normal(0, 0.04)) @ neighbour["axes"]
                step = die["axes"][rng.integers(2)] * rng.choice([-1, 1]) * rng.uniform(1.01, 1.12)
            die["at"][:2] = (neighbour["at"] + step * (die["half"][0] + neighbour["half"][0]))[:2]
        else:
            die["at"] = stage.floor(*(rng.uniform(0.07, 0.93, 2) * stage.size), die["half"][2])
        if not collides(np.array([*dice, *others, die], SOLID)):
            if rng.random() < 0.05:
                # Cocked, but not so far that its top is in doubt.
                lean = np.clip(rng.normal(0, 0.2, 2), -0.3, 0.3)
                die["axes"] = die["axes"] @ turned(*lean)
                die["at"][2] += 0.35 * np.hypot(*lean)
            return True
    return False


def scatter(rng: Random, stage: Stage, count: int, litter: int) -> tuple[Array, Array]:
    """A picture of up to `count` dice among `litter` other things, and its labels."""
    others: list[Solid] = []
    for _ in range(litter):
        others += list(moved(clutter(rng), stage.floor(*(rng.random(2) * stage.size), 0), rng.uniform(0, 7)))
    dice: list[Solid] = []
    make, mixed, huddle = die_make(rng), rng.random() < 0.7, rng.choice([0.1, 0.4, 0.85])
    for _ in range(count):
        die = thrown(rng, die_make(rng) if mixed else make, int(rng.integers(1, 7)), logo=rng.random() < 0.06)
        if mixed and rng.random() < 0.3:
            die = resized(die, between(rng, 0.68, 1.25))
        if _place(rng, stage, die, dice, others, huddle):
            dice.append(die)
    if litter and rng.random() < 0.12:
        heading = rng.uniform(0, 7)
        palm = stage.floor(*(rng.random(2) * stage.size), 0) - 4 * np.array([np.cos(heading), np.sin(heading), 0])
        others += list(moved(hand(rng), palm, heading))
    solids = np.array(dice + others, SOLID)
    labels = np.array([stage.label(solids, index) for index in range(len(dice))], np.float32)
    return stage.draw(solids), labels.reshape(-1, len(LABEL))


def random_scene(rng: Random, photos: Sequence[Array]) -> tuple[Array, Array]:
    """The camera is upright to within 45 degrees; training adds the quarter turns."""
    edge = [between(rng, 12, 20), between(rng, 20, 48), between(rng, 48, 105)][rng.choice(3, p=[0.1, 0.78, 0.12])]
    tilt = [rng.uniform(0, 25), rng.uniform(25, 50), rng.uniform(50, 75)][rng.choice(3, p=[0.35, 0.38, 0.27])]
    if tilt > 50:
        # Seen from low down, a top face needs a larger die to be read at all.
        edge *= 1.35
    roll = rng.normal(0, 8) if rng.random() < 0.75 else rng.uniform(-45, 45)
    if tilt < 32 and rng.random() < 0.65:
        # From overhead a die leans away from the picture's middle, whichever way is up.
        roll = rng.uniform(0, 360)
    stage = Stage(rng, (SIDE, SIDE), edge, tilt, roll, photos)
    count = 0 if rng.random() < 0.05 else int(rng.integers(1, min(13, 2 + 1.5 * SIDE / edge)))
    return scatter(rng, stage, count, int(rng.integers(1, 5)) if rng.random() < 0.55 else 0)
