import pytest

from scorekeeper.errors import Refused
from scorekeeper.game.house_rules import amended
from scorekeeper.game.moves import Bank, End, Farkle, Join, Leave, Piggyback, Rename, Reorder, Roll, Skip, Total
from scorekeeper.game.play import highest_throwers
from scorekeeper.game.rules import PRESETS, STANDARD
from tests.helpers import played, totals

THREE = ("Ann", "Bob", "Cy")


def house(**changes):
    return amended(STANDARD, changes)


def test_exactly_500_opens_and_less_is_a_turn_of_0():
    game = played(450, 500, 0, 50)
    assert [turn.end for turn in game.state.turns] == ["short", "banked", "farkle", "banked"]
    assert totals(game) == [0, 550]


def test_hot_dice_over_several_throws_keep_the_running_total():
    turn = played(Roll((1, 1, 1)), Roll((5,)), Roll((1, 5))).state.turn
    assert (turn.points, turn.in_hand, turn.hot_dice) == (1200, 6, 1)


def test_combinations_come_from_one_throw():
    assert played(Roll((1, 1)), Roll((1,))).state.turn.points == 300


def test_a_farkle_loses_only_the_turn():
    assert totals(played(600, 0, Roll((1, 1, 1)), Farkle((2, 3, 4)))) == [600, 0]


@pytest.mark.parametrize(
    "move",
    [
        Bank(),
        Roll(()),
        Roll((2,)),
        Farkle((1, 2, 3, 4, 6, 6)),
        Roll((1,), (1, 2)),
        Total(75),
        Piggyback(),
        Farkle((9,) * 6),
    ],
)
def test_illegal_moves_are_refused(move):
    with pytest.raises(Refused):
        played(move)


def test_final_round_gives_everyone_else_one_turn_and_never_restarts():
    game = played(0, 10_000, 10_500, names=THREE)
    assert game.state.player.name == "Ann"
    game.push(Total(11_000))
    assert game.state.winners == ["Ann"]
    with pytest.raises(Refused, match="over"):
        game.push(Total(500))


def test_the_opening_applies_in_a_short_game_and_its_final_round():
    assert played(5000, 450, rules=house(target=5000)).state.turns[-1].end == "short"


def test_level_totals_never_name_a_winner_silently():
    assert played(0, 10_000, 10_000).state.verdict == "Bob wins: level with Ann on 10,000, but got there first"
    assert played(10_000, 10_000, rules=house(shared_ties=True)).state.winners == ["Ann", "Bob"]


@pytest.mark.parametrize("before", [(), (10_000,)])
def test_six_of_a_kind_wins_new_rules_at_once_and_adds_nothing(before):
    game = played(*before, Bank((2,) * 6, (2,) * 6), rules=PRESETS["new-rules"])
    assert game.state.outcome.winners == (len(before),)
    assert totals(game)[len(before)] == 0
    game.undo()
    assert not game.state.outcome


def test_playing_alone_ends_at_the_target():
    assert played(6000, 4000, names=["Ann"]).state.winners == ["Ann"]


def test_other_endings():
    assert played(4000, rules=PRESETS["kingdom-come"]).state.winners == ["Ann"]
    game = played(0, 10_000, names=THREE, rules=house(ending="equal turns"))
    assert not game.state.outcome
    game.push(Total(0))
    assert game.state.winners == ["Bob"]


def test_zilch_opens_every_turn_and_fines_each_third_farkle():
    assert totals(played(1000, 250, 0, 0, 0, 0, names=["Ann"], rules=PRESETS["zilch"])) == [500]


def test_piggybacking_takes_over_points_and_dice():
    game = played(Bank((1, 1, 1, 5)), Piggyback(), Bank((5,), (5, 2)), rules=house(piggyback=True))
    assert totals(game) == [1050, 1100]


def test_an_earlier_seat_leaving_keeps_the_turn_and_the_history():
    state = played(700, Roll((1,)), Leave(0), names=THREE).state
    assert (state.player.name, state.turn.points, state.turns[0].scored) == ("Bob", 100, 700)


def test_one_leaves_and_another_joins_unopened():
    game = played(700, 800, Leave(0), Join("Di"), 100, 300)
    assert totals(game) == [700, 900, 0]
    assert game.state.turns[-1].end == "short"


def test_the_last_chaser_leaving_ends_the_game():
    assert played(10_000, 0, Leave(2), names=THREE).state.winners == ["Ann"]


def test_coming_back_keeps_the_total_but_gives_no_second_last_turn():
    game = played(10_000, 900, Leave(1), Join("bob"), 0, names=THREE)
    assert (game.state.winners, totals(game)) == (["Ann"], [10_000, 900, 0])


def test_rename_reorder_skip_and_end():
    game = played(Reorder((2, 0, 1)), 600, Skip(), Rename(2, "Cyd"), End(), names=THREE)
    assert game.state.verdict == "Ended early. Cyd wins with 600"


@pytest.mark.parametrize("names", [[], ["Ann", " ANN"], ["É", "E\u0301"], [" "], ["x" * 25], list("abcdefghijklm")])
def test_bad_names_are_refused(names):
    with pytest.raises(Refused):
        played(names=names)


def test_names_lose_only_control_characters():
    assert played(names=["\x1b[2J李 \t👩‍🔬"]).names == ("[2J李 👩‍🔬",)


def test_only_those_tied_for_highest_throw_again():
    assert highest_throwers([0, 1, 2, 3], (5, 2, 5, 2)) == [0, 2]
    assert highest_throwers([0, 2], (1, 3)) == [2]
