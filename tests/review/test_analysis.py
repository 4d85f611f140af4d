from random import Random
from statistics import mean, stdev

import pytest

from benchmarks.players import careless, coached, simulate
from scorekeeper.game.moves import Bank, Farkle, Join, Leave, Roll, Skip
from scorekeeper.game.summary import summarise
from scorekeeper.review.analysis import analyse
from scorekeeper.review.statistics import Statistics, gather
from tests.helpers import played


@pytest.fixture(scope="module")
def accounts(table):
    rng = Random(0)
    return [analyse(simulate(rng, [coached(table), careless(rng)]), table).accounts for _ in range(40)]


def test_start_luck_and_skill_add_up_to_the_result(accounts):
    for me, rival in accounts:
        assert me.start + me.luck - rival.luck + me.skill - rival.skill == pytest.approx(me.result, abs=1e-3)
        assert me.result in (0, 1)


def test_luck_averages_zero(accounts):
    luck = [me.luck - rival.luck for me, rival in accounts]
    assert abs(mean(luck)) < 2 * stdev(luck) / len(luck) ** 0.5


def test_following_the_advice_loses_nothing(accounts):
    assert all(me.skill == pytest.approx(0, abs=1e-9) and not me.mistakes for me, _ in accounts)
    assert all(rival.skill < 0 and len(rival.costliest) <= 3 for _, rival in accounts)


def test_a_mistake_names_the_better_move(table):
    (mistake,) = analyse(played(500, 500, Bank((5,), (1, 1, 1, 2, 3, 5))), table).accounts[0].mistakes
    assert "chose to keep one 5 and bank. Better: keep three 1s and one 5 and bank" in mistake.text


def test_turns_without_their_throws_are_left_out_and_it_says_so(table):
    analysis = analyse(played(3000, Roll((1,)), Farkle()), table)
    assert [account.luck for account in analysis.accounts] == [0, 0]
    assert "left out: 2" in analysis.caveats[0]


def test_players_may_come_and_go(table):
    turn = Bank((1, 1, 1), (1, 1, 1, 2, 3, 4))
    analysis = analyse(played(turn, Leave(0), turn, Join("Cy"), Skip(), turn), table)
    assert sum(account.result for account in analysis.accounts) == pytest.approx(1)


def test_statistics():
    games = [played(10_000, 0), played(0, 600, 10_000, 0, names=["bob", "ANN"]), played(700, 0, 0)]
    figures = gather(summarise(game.state) for game in games)
    ann = figures.careers["ann"]
    assert (ann.games, ann.won, ann.best_turn, ann.average_turn, ann.farkle_rate) == (2, 1, 10_000, 2260, 0.4)
    assert figures.head_to_head == [("Ann", 1, 1, "Bob")]


def test_only_throws_recorded_whatever_they_showed_count_towards_fairness():
    whole, seen = Bank((1, 1, 1), (1, 1, 1, 2, 3, 4)), Bank((5, 5, 5), (5, 5, 5, 2, 3, 4), "seen")
    assert summarise(played(whole, seen).state).faces == [3, 2, 2, 2, 3, 0]
    assert summarise(played(whole, seen, Farkle()).state).faces == [0, 1, 1, 1, 3, 0]


def test_the_fairness_test():
    assert "Too few" in Statistics(faces=[50, 0, 0, 0, 0, 0]).fairness
    assert "uneven" in Statistics(faces=[60, 20, 20, 20, 20, 20]).fairness
    # Chi-squared is 10, whose tail at five degrees of freedom is 0.0752.
    assert Statistics(faces=[30, 10, 20, 20, 20, 20]).fairness_p == pytest.approx(0.0752, abs=1e-4)
