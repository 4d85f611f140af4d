import pytest

from scorekeeper.errors import Refused
from scorekeeper.game.edits import consequences, parse_turn, write_turn
from scorekeeper.game.house_rules import amended
from scorekeeper.game.moves import Bank, Edit, Farkle, Join, Piggyback, Rename, Roll, Total
from scorekeeper.game.rules import STANDARD
from tests.helpers import played, totals


def edit(turn, points):
    return Edit(turn, (Total(points),))


def test_undo_and_edits_in_the_final_round_leave_the_right_phase():
    game = played(10_000, 500, names=["Ann", "Bob", "Cy"])
    game.undo()
    assert game.state.chasers == {1, 2}
    game.push(edit(0, 9000))
    assert (game.state.chasers, game.state.player.name) == (None, "Bob")


def test_a_bank_can_be_undone_after_the_next_player_has_begun():
    game = played(Roll((1, 1, 1)), Bank(), Roll((5,)))
    game.undo()
    game.undo()
    assert (game.state.player.name, game.state.turn.points, totals(game)) == ("Ann", 1000, [0, 0])


def test_a_typo_that_won_can_be_undone_and_redone():
    game = played(10_000, 50_000)
    game.undo()
    assert not game.state.outcome
    game.redo()
    assert game.state.winners == ["Bob"]


def test_a_new_move_ends_the_redo():
    game = played(500, 600)
    game.undo()
    game.push(Total(700))
    with pytest.raises(Refused):
        game.redo()


def test_editing_the_last_turn_adds_none_and_does_not_move_play_on():
    game = played(600, Roll((1,)), edit(0, 800))
    assert (len(game.state.turns), game.state.player.name, game.state.turn.points) == (1, "Bob", 100)
    assert game.state.turns[0].edited
    game.undo()
    assert (totals(game), game.state.turns[0].edited) == ([600, 0], False)


@pytest.mark.parametrize(
    "moves", [(Total(120),), (Bank((2, 2)),), (Roll((1,)),), (Farkle(), Total(500)), (Farkle((1, 2, 2, 3, 3, 4)),), ()]
)
def test_an_edit_obeys_the_rules_of_play(moves):
    with pytest.raises(Refused):
        played(600, Edit(0, moves))


def test_an_edit_says_what_it_will_change():
    game = played(500, 9000, 300, 600, 700, 0)
    assert consequences(game.state, game.after(edit(2, 400))) == []
    assert consequences(game.state, game.after(edit(0, 450))) == ["Ann opens in round 3."]
    assert consequences(game.state, game.after(edit(1, 10_000))) == [
        "Bob reaches the target in round 1.",
        "The game ends sooner, so the last 3 of its turns no longer count.",
        "Bob wins with 10,000.",
    ]


def test_turns_cut_off_by_one_edit_come_back_with_the_next():
    assert totals(played(500, 9000, 300, 600, edit(1, 10_000), edit(1, 900))) == [800, 1500]


def test_an_edit_may_end_the_game_before_someone_joined():
    assert played(500, 0, 600, Join("Cy"), Rename(2, "Cyd"), edit(0, 10_000)).state.winners == ["Ann"]


def test_an_edit_that_breaks_a_later_turn_is_refused():
    game = played(Bank((1, 1, 1)), Piggyback(), Bank((1,)), rules=amended(STANDARD, {"piggyback": True}))
    with pytest.raises(Refused, match="Bob's turn in round 1"):
        game.push(edit(0, 0))


@pytest.mark.parametrize("text", ["113456:11 2346:f", ":111 :5", "1500", "0", "skip", ":1 :f"])
def test_a_turn_reads_back_as_written(text):
    game = played(500)
    game.push(Edit(0, parse_turn(text, game.state.turns[0])))
    assert write_turn(game.state.turns[0]) == text
