"""Each cell of the key table in docs/playing.md."""

import pytest

from scorekeeper.game.house_rules import amended
from scorekeeper.game.rules import PRESETS, STANDARD
from scorekeeper.session.prompts import prompts
from tests.helpers import follower_for, played, totals, typed

SHOWN = "112345"


def opened(keys):
    return typed(keys, follower_for(played(500, 500)))


def last_turn(pad):
    turn = pad.state.turns[-1]
    return turn.end, turn.scored


def test_digits_type_the_throw_and_spaces_and_commas_are_ignored():
    pad = typed("1, 1 2,3 4")
    assert (pad.entry.values, pad.shown) == ((1, 1, 2, 3, 4), False)
    assert typed(SHOWN).entry.marked == (1,)


def test_a_digit_that_is_no_face_is_refused():
    assert "press t" in typed("7").notice.text


def test_digits_mark_the_keep_starting_from_none():
    assert typed(SHOWN + "5").entry.marked == (5,)
    assert typed(SHOWN + "511").entry.marked == (1, 1, 5)


@pytest.mark.parametrize(("keys", "marked"), [("6", (1,)), ("55", (5,))])
def test_a_value_that_is_not_there_is_refused_with_a_hint(keys, marked):
    pad = typed(SHOWN + keys)
    assert (pad.notice.mood, pad.entry.marked) == ("refusal", marked)


@pytest.mark.parametrize(("keys", "points", "in_hand"), [("15", 150, 4), (SHOWN, 100, 5), (SHOWN + "11", 200, 4)])
def test_enter_keeps_and_throws_on(keys, points, in_hand):
    turn = typed(keys + "<enter>").state.turn
    assert (turn.points, turn.in_hand) == (points, in_hand)


@pytest.mark.parametrize("keys", ["12", SHOWN + "12"])
def test_an_illegal_keep_says_why(keys):
    pad = typed(keys + "<enter>")
    assert "2 does not" in pad.notice.text and not pad.game.made


def test_enter_confirms_an_automatic_win():
    follower = follower_for(played(rules=PRESETS["new-rules"]))
    assert not typed("444444", follower).state.outcome
    assert typed("<enter>", follower).state.winners == ["Ann"]


@pytest.mark.parametrize(
    ("keys", "ending"),
    [
        ("15<enter>b", ("banked", 150)),
        ("15<enter>1b", ("banked", 250)),
        (SHOWN + "b", ("banked", 250)),
        (SHOWN + "5b", ("banked", 50)),
        ("15<enter>f", ("farkle", 0)),
        ("223346f", ("farkle", 0)),
        ("223346<enter>", ("farkle", 0)),
        ("15<enter>t1,500<enter>", ("banked", 1500)),
        (SHOWN + "t350<enter>", ("banked", 350)),
        ("t0<enter>", ("farkle", 0)),
        (SHOWN + "t0<enter>", ("farkle", 0)),
        ("t9<backspace>800<enter>", ("banked", 800)),
    ],
)
def test_ways_to_end_a_turn(keys, ending):
    pad = opened(keys)
    assert (len(pad.state.turns), last_turn(pad)) == (3, ending)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("223346b", "nothing to bank"),
        (SHOWN + "f", "no farkle"),
        ("b", "nothing to bank"),
        ("t525<enter>", "not a multiple of 50"),
        ("t50000000<enter>", "out of range"),
        ("t<enter>", "total"),
    ],
)
def test_refusals_record_nothing(keys, why):
    pad = opened(keys)
    assert why in pad.notice.text and pad.game.made == 2


@pytest.mark.parametrize("keys", ["15b", SHOWN + "b", "t300<enter>"])
def test_stopping_unopened_asks_and_a_second_b_confirms(keys):
    follower = follower_for()
    assert typed(keys, follower).notice.mood == "question" and not follower.pad.game.made
    assert last_turn(typed("b", follower)) == ("short", 0)


def test_the_question_lapses_after_another_key():
    assert not typed(SHOWN + "b<left>b").game.made


def test_tab_steps_through_every_legal_keep_best_first():
    follower = follower_for()
    seen = [typed(keys, follower).entry.marked for keys in [SHOWN, *["<tab>"] * 5]]
    assert seen[0] == seen[5] == (1,)
    assert sorted(seen[:5]) == [(1,), (1, 1), (1, 1, 5), (1, 5), (5,)]


@pytest.mark.parametrize("keys", ["<tab>", "<left>", "<up>", "<space>", "<backspace>", "<escape>"])
def test_editing_keys_do_nothing_with_no_dice(keys):
    pad = typed(keys)
    assert not (pad.entry.faces or pad.game.made or pad.notice.text)


def test_arrows_correct_one_die_alone_and_space_marks_it():
    assert typed(SHOWN + "<right><right><down>").entry.values == (1, 1, 1, 3, 4, 5)
    assert typed(SHOWN + "<left><up><up>").entry.values == (1, 1, 2, 3, 4, 1)
    assert typed(SHOWN + "<left> ").entry.marked == (1, 5)
    assert typed(SHOWN + " ").entry.marked == ()


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("123<backspace>", (1, 2)),
        ("123<escape>", ()),
        (SHOWN + "<backspace>", (1, 1, 2, 3, 4)),
        (SHOWN + "<escape>", ()),
        (SHOWN + "<right><right>x6", (1, 1, 3, 4, 5, 6)),
    ],
)
def test_removing_and_adding_dice(keys, left):
    assert typed(keys).entry.values == left


@pytest.mark.parametrize("keys", ["15<enter>", "111b", "f", "t600<enter>"])
def test_u_undoes_and_r_redoes(keys):
    assert opened(keys + "u").state == played(500, 500).state
    assert opened(keys + "ur").state == opened(keys).state


def test_u_drops_a_shown_throw_and_undoes_nothing():
    pad = opened(SHOWN + "u")
    assert (pad.entry.values, pad.game.made) == ((), 2)


def test_the_footer_shows_what_enter_and_b_would_score():
    follower = follower_for(played(500, 500))
    typed(SHOWN, follower)
    assert prompts(follower)[:2] == [("enter", "keep 100, roll 5"), ("b", "bank 250")]


def test_with_the_coach_off_the_most_points_are_marked():
    follower = follower_for()
    follower.pad.coached = False
    entry = typed(SHOWN, follower).entry
    assert (entry.marked, entry.proposal.reason) == ((1, 1, 5), "")


def test_marks_stay_when_a_solve_finishes(table):
    follower = follower_for(played(8500, 9800))
    before = typed("111<enter>111<enter>u111<backspace><backspace>5<backspace>35", follower).entry.marked
    follower.pad.adviser.table = table
    assert typed("<right>", follower).entry.marked == before


def test_p_piggybacks():
    follower = follower_for(played(rules=amended(STANDARD, {"piggyback": True})))
    assert totals(typed("111bp1b", follower).game) == [1000, 1100]
