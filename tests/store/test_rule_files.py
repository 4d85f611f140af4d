import pytest

from scorekeeper.errors import Refused
from scorekeeper.game.house_rules import amended, as_toml
from scorekeeper.game.rules import PRESETS, STANDARD
from scorekeeper.store.rule_files import find_rules, rule_names, save_rules
from tests.helpers import ROOT

OURS = amended(STANDARD, {"name": "ours", "three_pairs": 750, "ending": "equal-turns"})


def from_bytes(tmp_path, content):
    (tmp_path / "ours.toml").write_bytes(content)
    return find_rules(str(tmp_path / "ours.toml"))


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_printed_rules_read_back(tmp_path, rules):
    assert from_bytes(tmp_path, as_toml(rules).encode()) == rules


@pytest.mark.parametrize(
    "content",
    [
        b'three_pairs = 750\nending = "equal-turns"',
        b'\xef\xbb\xbfthree_pairs = 750\r\nending = "equal-turns"\r\n',
        b'  Three-Pairs   = "750"  \n\n"ENDING " = " Equal Turns"\t\n',
    ],
)
def test_files_as_editors_save_them(tmp_path, content):
    assert from_bytes(tmp_path, content) == OURS


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"three_pair = 750", "'three_pair'. Did you mean three_pairs"),
        (b"three_pairs = 725", "three_pairs cannot be '725'. Allowed: a multiple of 50"),
        (b'ending = "sudden"', "final-round"),
        (b"target = 10,000", "without commas"),
        (b"target = 500\nTarget = 600", "twice"),
        (b"target = 1000000", "100000"),
        (b"format = 2", "newer"),
        (b"[rules]\ntarget = 500", "no rule called 'rules'"),
        ("target = 500".encode("utf-16"), "UTF-8"),
        (b"", "no settings"),
        (b"#" * 200_000, "too large"),
        (b"target = " + b"[" * 20_000, "not valid"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_fault(tmp_path, content, why):
    with pytest.raises(Refused, match=why):
        from_bytes(tmp_path, content)


def test_presets_in_any_case():
    assert find_rules(" New Rules") == find_rules("NEW_RULES") == PRESETS["new-rules"]


def test_rules_are_saved_by_name_but_never_over_a_preset(home):
    assert save_rules(amended(OURS, {"name": "../Gran's"})).parent == home / "rules"
    assert find_rules("gran's").three_pairs == 750
    assert "gran-s" in rule_names()
    with pytest.raises(Refused, match="preset"):
        save_rules(STANDARD)


def test_format_1_opens_whole():
    changes = {"name": "Sunday", "target": 5000, "three_pairs": 750, "five_of_a_kind": "x3", "piggyback": True}
    assert find_rules(str(ROOT / "tests/fixtures/format-1/rules.toml")) == amended(STANDARD, changes)
