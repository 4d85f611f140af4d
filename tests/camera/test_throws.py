import json
from random import Random

import pytest

from models.training.choreography import Performer
from tests.helpers import run_json
from tests.ideal_camera import rests

SIX = dict(enumerate((1, 5, 2, 3, 3, 6)))


def throws_after(action, rate=15):
    act = Performer(Random(0), rate)
    act.throw(SIX)
    act.wait(1.2)
    action(act)
    act.wait(3)
    return [rest.reading.values for rest in rests(act.moments) if rest and rest.is_throw]


def drift(act):
    act.drifting = True
    act.wait(10)


def palm(act):
    act.pick_up(list(SIX))
    act.show_in_palm(list(SIX))


@pytest.mark.parametrize(
    "action",
    [
        lambda act: act.pick_up([0, 1]),
        lambda act: act.pick_up(list(SIX)),
        lambda act: act.slide([0, 1]),
        lambda act: act.slide([2, 3, 4], 2, 12),
        Performer.hover,
        Performer.bump_camera,
        drift,
        palm,
    ],
    ids=["picking some up", "clearing", "sliding", "sorting", "hovering", "bump", "drift", "palm"],
)
def test_what_is_not_a_throw(action):
    assert throws_after(action) == [(1, 2, 3, 3, 5, 6)]


@pytest.mark.parametrize("rate", [8, 15, 30])
@pytest.mark.parametrize("dice", [[5], list(SIX)])
def test_dice_that_land_on_the_same_values_are_a_throw(dice, rate):
    def again(act):
        act.pick_up(dice)
        act.wait(0.6)
        act.throw({die: SIX[die] for die in dice})

    assert throws_after(again, rate) == [(1, 2, 3, 3, 5, 6)] * 2


def test_each_real_throw_is_reported_once(shared):
    for line in (shared / "videos/throws.jsonl").read_text().splitlines():
        video = json.loads(line)
        reports = run_json("watch", shared / "videos" / video["file"])
        assert [sorted(die["value"] for die in r["dice"]) for r in reports] == [t["values"] for t in video["throws"]]
