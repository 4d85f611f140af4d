from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import Refused
from scorekeeper.game.edits import parse_turn
from scorekeeper.game.house_rules import OPTIONS, amended
from scorekeeper.game.moves import Edit
from scorekeeper.game.notation import parse_points, parse_throw
from scorekeeper.game.rules import STANDARD, Rules
from tests.helpers import played


@pytest.mark.parametrize("text", ["115", "1 1 5", "1,1,5", " 1, 1, 5\n", "1-1-5", "１１５"])
def test_throws_as_people_type_them(text):
    assert parse_throw(text) == (1, 1, 5)


@pytest.mark.parametrize("text", ["1500", "1,500", "1.500", " 1 500 ", "1\u00a0500"])
def test_points_as_people_type_them(text):
    assert parse_points(text) == 1500


@pytest.mark.parametrize("text", ["", "1,50", "15.00", "-50", "1e3", "525", "1000000", "9" * 5000])
def test_bad_points(text):
    with pytest.raises(Refused):
        parse_points(text)


def test_every_rule_is_an_option():
    assert {"name", *OPTIONS} == set(Rules.__struct_fields__)


@given(st.text() | st.text("0123456789 ,.:-ftakeskip"))
def test_any_text_is_parsed_or_refused(text):
    with suppress(Refused):
        assert set(parse_throw(text)) <= set(range(1, 7))
    with suppress(Refused):
        assert parse_points(text) % 50 == 0
    with suppress(Refused):
        game = played(500)
        assert len(game.after(Edit(0, parse_turn(text, game.state.turns[0]))).turns) == 1


VALUES = st.integers() | st.floats() | st.booleans() | st.text(max_size=8) | st.lists(st.integers(), max_size=2)


@given(st.dictionaries(st.sampled_from(list(OPTIONS)) | st.text(max_size=9), VALUES, max_size=3))
def test_any_rules_are_playable_or_refused(changes):
    with suppress(Refused):
        assert played(0, rules=amended(STANDARD, changes)).state.turns
