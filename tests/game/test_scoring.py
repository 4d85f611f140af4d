from collections import Counter
from itertools import product

import pytest

from scorekeeper.errors import Refused
from scorekeeper.game.house_rules import amended
from scorekeeper.game.notation import parse_throw
from scorekeeper.game.rules import PRESETS, STANDARD
from scorekeeper.game.scoring import all_throws, keep_from, legal_keeps


def best(rules, throw):
    keeps = legal_keeps(rules, throw)
    return keeps[0].points if keeps else 0


@pytest.mark.parametrize("name", ["standard", "new-rules"])
@pytest.mark.parametrize("count", range(1, 7))
def test_every_throw_matches_the_reference(oracle, name, count):
    throws = list(all_throws(count))
    farkles = sum(ways for throw, ways in throws if not legal_keeps(PRESETS[name], throw))
    assert farkles == oracle[name]["farkling_throws_by_dice"][str(count)]
    points = sum(ways * best(PRESETS[name], throw) for throw, ways in throws)
    assert points == oracle[name]["sum_of_best_scores_by_dice"][str(count)]


def test_every_standard_throw_matches_a_count_by_faces():
    def by_faces(throw):
        counts = Counter(throw)
        parts = sum(
            (1000 if face == 1 else face * 100) * 2 ** (n - 3) if n >= 3 else n * {1: 100, 5: 50}.get(face, 0)
            for face, n in counts.items()
        )
        return max(parts, {(1,) * 6: 1500, (2, 2, 2): 1500, (3, 3): 2500}.get(tuple(counts.values()), 0))

    for count in range(1, 7):
        assert dict(all_throws(count)) == Counter(tuple(sorted(throw)) for throw in product(range(1, 7), repeat=count))
        assert all(best(STANDARD, throw) == by_faces(throw) for throw, _ in all_throws(count))


@pytest.mark.parametrize(
    ("throw", "points"),
    [
        ("111", (1000, 1000, 300, 1000, 1000)),
        ("4444", (800, 800, 1000, 800, 800)),
        ("44444", (1600, 1600, 2000, 1600, 1600)),
        ("222222", (1600, 0, 3000, 1600, 1600)),
        ("123456", (1500, 2000, 1500, 1500, 1500)),
        ("223344", (1500, 1500, 1500, 1500, 0)),
        ("222333", (2500, 2500, 2500, 500, 500)),
        ("433343", (600, 600, 1500, 1500, 600)),
        ("223346", (0, 0, 0, 500, 0)),
        ("123455", (200, 200, 200, 200, 550)),
        ("23456", (50, 50, 50, 50, 750)),
    ],
)
def test_presets(throw, points):
    assert tuple(best(rules, parse_throw(throw)) for rules in PRESETS.values()) == points


@pytest.mark.parametrize(
    ("changes", "throw", "points"),
    [
        ({"three_pairs": 750}, "223344", 750),
        ({"five_of_a_kind": "x3", "six_of_a_kind": "x4"}, "333333", 2500 - 1300),
        ({"full_house": 800}, "222331", 900),
        ({"full_house": 800}, "11155", 1100),
        ({"single_five": 100, "three_twos": 250}, "2225", 350),
    ],
)
def test_house_values(changes, throw, points):
    assert best(amended(STANDARD, changes), parse_throw(throw)) == points


def test_legal_keeps_are_every_subset_in_which_all_dice_score():
    assert {keep.dice for keep in legal_keeps(STANDARD, (2, 2, 2, 2, 1, 3))} == {
        *((1,), (2, 2, 2), (2, 2, 2, 2), (1, 2, 2, 2), (1, 2, 2, 2, 2))
    }


@pytest.mark.parametrize(
    ("kept", "why"), [((2, 2), "2 2 do not"), ((1, 3), "3 does not"), ((5,), "no 5"), ((), "at least one")]
)
def test_an_illegal_keep_says_why(kept, why):
    with pytest.raises(Refused, match=why):
        keep_from(STANDARD, (1, 2, 2, 2, 2, 3), kept)


def test_scores_are_explained():
    assert legal_keeps(STANDARD, (4, 4, 4, 5))[0].explained == "three 4s 400 + a 5 50"
    assert legal_keeps(STANDARD, (4, 3, 3, 3, 4, 3))[0].explained == "four 3s 600"
    assert legal_keeps(PRESETS["box"], (4, 3, 3, 3, 4, 3))[0].explained == "four and a pair 1,500"
