"""A reader that never errs, for testing what is made of its readings."""

from random import Random

from scorekeeper.camera.sights import Sight
from scorekeeper.camera.throws import Tracker
from scorekeeper.vision.reading import Die, Reading

EDGE = 30


def _covered(moment, pose):
    if pose.lifted:
        return False
    if moment.cup is not None and abs(pose.at - moment.cup) < 3:
        return True
    if moment.fingertips is None:
        return False
    away = pose.at - moment.fingertips
    return abs(away.real) < 2.4 and away.imag > -0.7


def rests(moments):
    """One Rest or None for each moment of a choreography."""
    tracker, rng, last = Tracker(0.16), Random(0), None
    for moment in moments:
        dice = []
        for pose in moment.dice.values():
            if not _covered(moment, pose) and abs(pose.speed) < 14:
                at, rolling = (pose.at + moment.pan) * EDGE, pose.tumble > 0.8
                value = rng.randint(1, 6) if rolling else pose.value
                sure = not rolling or rng.random() < 0.4
                dice.append(Die(value, at.real + rng.gauss(0, 0.4), at.imag, EDGE, 1 if sure else 0.7, sure))
        now = moment.dice, moment.fingertips, moment.cup
        ground = "hand" if any(pose.lifted for pose in moment.dice.values()) else "table"
        clear = now == last and now[1:] == (None, None)
        yield tracker.see(Sight(moment.time, Reading(tuple(dice)), moment.pan * EDGE, now != last, ground, clear))
        last = now
