import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from scorekeeper.vision.finds import Find, weighed
from scorekeeper.vision.inputs import CROP, FACES, STRIDE, UNIT_EDGE, WAYS, close_up, cut, peaks
from scorekeeper.vision.viewpoint import oriented

UP, DOWN = 0, 2
SIZE = (1280, 720)


def find(x, y, *readings):
    """Each reading is a way, its chance, the value and the rise."""
    faces, rises = np.full((WAYS, FACES), 1e-9), [0j] * WAYS
    for way, chance, value, rise in readings:
        faces[way, value - 1], rises[way] = chance, rise
    return Find(x, y, 40, rises, 0.9, 10, faces)


def two_sided():
    """A 3 from low down, or a 2 from nearly overhead."""
    return find(640, 600, (UP, 0.5, 3, -0.45j), (DOWN, 0.5, 2, 0.2j))


@pytest.mark.parametrize(("rise", "value"), [(0j, 2), (-0.45j, 3)], ids=["overhead", "low"])
def test_the_other_dice_settle_which_side_is_the_top(rise, value):
    others = [find(x, 360, (UP, 1, 6, rise)) for x in (590, 690)]
    reading = weighed(oriented([two_sided(), *others], *SIZE), *SIZE)
    assert reading.sure and reading.values == (value, 6, 6)


def test_alone_such_a_die_is_not_sure():
    (die,) = weighed(oriented([two_sided()], *SIZE), *SIZE).dice
    assert not die.sure and {die.value, die.second} == {2, 3}


def test_a_cocked_die_that_is_plain_to_read_is_not_overruled():
    others = [find(x, 360, (UP, 1, 6, 0j)) for x in (590, 690)]
    assert weighed(oriented([find(640, 420, (UP, 1, 4, -0.3j)), *others], *SIZE), *SIZE).values == (4, 6, 6)


@pytest.mark.parametrize(("rise", "behind", "count"), [(-0.45j, -22j, 2), (-0.45j, 22, 1), (0j, -22j, 1)])
def test_dice_may_overlap_in_the_picture_only_where_one_can_stand_behind_the_other(rise, behind, count):
    front = find(640, 360, (UP, 1, 6, rise))
    other = replace(find(640 + behind.real, 360 + behind.imag, (UP, 1, 4, rise)), heat=0.4, odds=4)
    assert len(weighed([front, other], *SIZE).dice) == count


def test_small_dice_in_neighbouring_cells_are_both_found_and_each_once():
    maps = np.zeros((4, 8, 8), np.float32)
    maps[0], maps[3] = -9, math.log(12 / UNIT_EDGE)
    for column, logit, x in ((2, 0, 26), (3, 2, 26), (4, 1, 38)):
        maps[:2, 3, column] = logit, (x - (column + 0.5) * STRIDE) / 12
    assert peaks(maps, 0.15, 10)[:, 0].tolist() == pytest.approx([26, 38])


@pytest.mark.parametrize("turn", [0, 30, 90])
def test_a_close_up_makes_a_foreshortened_face_round(turn):
    picture = cv2.ellipse(np.zeros((200, 200, 3), np.uint8), (100, 100), (30, 15), turn, 0, 360, (255,) * 3, -1)
    rise = -0.5j * math.sin(math.radians(60)) * np.exp(1j * math.radians(turn))
    down, across = np.nonzero(cut(picture, 100.5, 100.5, 60, close_up(rise))[..., 0] > 127)
    narrow, wide = np.linalg.eigvalsh(np.cov(down, across))
    assert wide / narrow < 1.2 and (down.mean(), across.mean()) == pytest.approx((CROP / 2, CROP / 2), abs=1)
