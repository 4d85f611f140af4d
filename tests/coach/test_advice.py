from random import Random

import numpy as np
import pytest

from benchmarks.players import coached, simulate
from scorekeeper.coach.chances import win_chances
from scorekeeper.coach.outlook import Outlook, advise
from scorekeeper.coach.position import Position
from scorekeeper.coach.tables import cached_table, solved_table
from scorekeeper.coach.wording import reason
from scorekeeper.game.house_rules import amended
from scorekeeper.game.rules import PRESETS, STANDARD
from tests.helpers import played


def moves(table, scores, turn, throw, rules=STANDARD):
    return advise(rules, table, Position.from_totals(rules, scores), turn, tuple(throw))


@pytest.mark.parametrize("name", ["standard", "new-rules"])
def test_the_reference_figures(oracle, cache, name):
    rules, wanted = PRESETS[name], oracle[name]
    table = solved_table(cache, rules)
    assert table[0, 0] == pytest.approx(wanted["first_player_win"], abs=1e-4)
    for position in wanted["positions"]:
        choices, measure = moves(table, position["scores"], position["turn"], position["throw"], rules)
        assert measure == "exact"
        assert {(c.keep.dice, c.keep.points, c.action): c.worth for c in choices} == pytest.approx(
            {(tuple(m["keep"]), m["points"], m["action"]): m["win"] for m in position["moves"]}, abs=1e-4
        )
    for key, total in (("opened", 500), ("not_opened", 0)):
        outlook = Outlook(rules, None, Position.from_totals(rules, [total, 0]), 0, 0)
        assert outlook.throw(0, 6) == pytest.approx(wanted["expected_turn_points"][key], abs=0.05)


def test_fewer_points_can_be_best(table):
    best = moves(table, [8500, 9800], 1400, [1, 3, 4, 5])[0][0]
    assert (best.keep.dice, best.action, round(best.worth, 3)) == ((5,), "bank", 0.488)


def test_the_reason_is_one_plain_line(table):
    choices, measure = moves(table, [0, 0], 0, [1, 1, 2, 3, 4, 5])
    assert reason(choices[0], choices[0], measure, 6) == "Keep one 1 and roll five: 8% farkle risk, 51% to win"
    assert "costs" in reason(choices[-1], choices[0], measure, 6)


def test_with_no_table_it_goes_by_points_but_minds_the_opening_and_the_leader():
    choices, measure = moves(None, [0, 0], 300, [1, 2])
    assert (measure, [choice.action for choice in choices]) == ("points", ["roll"])
    assert moves(None, [500, 0], 2000, [1, 2])[0][0].action == "bank"
    assert moves(None, [500, 10_000], 2000, [1, 2])[0][0].action == "roll"


def test_a_lone_player_banks_at_the_target():
    assert moves(None, [9950], 0, [5, 2, 3, 4, 6, 6])[0][0].action == "bank"


def test_more_players_and_unmodelled_rules_are_estimates(table):
    assert moves(table, [500, 500, 500], 0, [1])[1] == "estimate"
    assert moves(table, [500, 500], 0, [1], amended(STANDARD, {"piggyback": True}))[1] == "estimate"


def test_only_rivals_before_the_leader_still_have_a_turn():
    def banking(scores):
        return next(c.worth for c in moves(None, scores, 1000, [1, 2])[0] if c.action == "bank")

    assert banking([9000, 10_000, 9900]) == 1
    assert banking([9000, 9900, 10_000]) < 0.5


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("target", [500, 1500])
def test_a_solved_table_agrees_with_a_fresh_look_at_each_turn(preset, target):
    rules = amended(PRESETS[preset], {"target": target})
    table = solved_table(None, rules)
    for mine in range(0, target, 350):
        for theirs in range(0, target, 250):
            outlook = Outlook(rules, table, Position.from_totals(rules, [mine, theirs]), 0, 0)
            assert outlook.throw(0, 6) == pytest.approx(table[mine // 50, theirs // 50], abs=5e-5)


def test_the_solved_chance_is_what_happens_in_play():
    rules, rng = amended(STANDARD, {"target": 1000}), Random(0)
    table = solved_table(None, rules)
    policy = coached(table)
    wins = [simulate(rng, [policy] * 2, rules).state.outcome.winners == (0,) for _ in range(2000)]
    assert np.mean(wins) == pytest.approx(table[0, 0], abs=3 * 0.5 / 2000**0.5)


@pytest.mark.parametrize("turns", [(), (600, 3000), (600, 10_000), (600, 10_000, 0, 0)])
def test_everyones_chances_add_up_to_one(table, turns):
    assert sum(win_chances(table, played(*turns, names="ABC").state).values()) == pytest.approx(1)


@pytest.mark.parametrize("damage", [lambda b: b[:100], lambda b: b[:-4] + b"\0\0\0\1", lambda b: b""])
def test_a_damaged_cache_is_rebuilt(tmp_path, damage):
    rules, folder = amended(STANDARD, {"target": 1000}), tmp_path / "tables"
    table = solved_table(folder, rules)
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cached_table(folder, rules) is None
    solved_table(folder, rules)
    assert np.array_equal(cached_table(folder, rules), table)
    assert cached_table(folder, amended(rules, {"three_pairs": 750})) is None
