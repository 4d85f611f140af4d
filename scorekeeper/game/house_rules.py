"""Each rule as people read and write it: its label, what it allows, and a commented file."""

import difflib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

from msgspec.structs import replace

from scorekeeper.errors import Refused

from .notation import parse_name, parse_points
from .rules import STANDARD, STEP, Ending, Rules

FORMAT = 1
MAX_TARGET = 100_000
MAX_VALUE = 10_000
MAX_MULTIPLE = 16
ENDINGS = get_args(Ending)


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    note: str = ""

    @property
    def is_switch(self) -> bool:
        return isinstance(getattr(STANDARD, self.key), bool)

    @property
    def _range(self) -> tuple[int, int]:
        return (500, MAX_TARGET) if self.key == "target" else (0, MAX_VALUE)

    @property
    def allowed(self) -> str:
        if self.is_switch:
            return "true or false"
        if self.key == "ending":
            return ", ".join(f'"{ending}"' for ending in ENDINGS)
        points = "a multiple of {} from {} to {}".format(STEP, *self._range)
        if not self.key.endswith("of_a_kind"):
            return points
        win = ', or "win"' if self.key == "six_of_a_kind" else ""
        return f'{points}, or "x1" to "x{MAX_MULTIPLE}" times the triple{win}'

    def parse(self, written: object) -> Any:
        text = str(written).strip().casefold()
        if self.is_switch:
            if text in ("true", "yes", "false", "no"):
                return text in ("true", "yes")
        elif self.key == "ending":
            if (ending := re.sub(r"[\s_]+", "-", text)) in ENDINGS:
                return ending
        elif text == "win" and self.key == "six_of_a_kind":
            return text
        elif self.key.endswith("of_a_kind") and (multiple := re.fullmatch(r"[x×]\s*([0-9]{1,2})", text)):
            if 1 <= int(multiple[1]) <= MAX_MULTIPLE:
                return f"x{int(multiple[1])}"
        else:
            try:
                # People write the penalty with its sign as often as without.
                unsigned = text.lstrip("-−") if self.key == "three_farkles" else text
                points = 0 if text in ("no", "false") else parse_points(unsigned)
            except Refused:
                points = -1
            if self._range[0] <= points <= self._range[1]:
                return points
        raise Refused(f"{self.key} cannot be {str(written)[:30]!r}. Allowed: {self.allowed}.")

    def shown(self, rules: Rules) -> str:
        value = getattr(rules, self.key)
        if isinstance(value, str):
            return {"win": "wins the game"}.get(value, re.sub(r"x(\d+)", r"triple ×\1", value).replace("-", " "))
        if isinstance(value, bool) or not value:
            return "yes" if value else "no"
        return f"−{value:,}" if self.key == "three_farkles" else f"{value:,}"


OPTIONS = {
    option.key: option
    for option in (
        Option("target", "Target"),
        Option("opening", "To open", "Points needed in one turn before a player may bank"),
        Option("opening_every_turn", "Open on every turn"),
        Option("ending", "Ending", "What follows when the target is banked"),
        Option("shared_ties", "Shared ties", "Otherwise whoever got there first wins"),
        Option("single_one", "A 1"),
        Option("single_five", "A 5"),
        Option("three_ones", "Three 1s"),
        Option("three_twos", "Three 2s"),
        Option("three_threes", "Three 3s"),
        Option("three_fours", "Three 4s"),
        Option("three_fives", "Three 5s"),
        Option("three_sixes", "Three 6s"),
        Option("four_of_a_kind", "Four of a kind"),
        Option("five_of_a_kind", "Five of a kind"),
        Option("six_of_a_kind", "Six of a kind"),
        Option("straight", "1-2-3-4-5-6"),
        Option("low_straight", "1-2-3-4-5"),
        Option("high_straight", "2-3-4-5-6"),
        Option("three_pairs", "Three pairs"),
        Option("two_triplets", "Two triplets"),
        Option("four_and_a_pair", "Four and a pair"),
        Option("full_house", "Full house", "Three of a kind and a pair"),
        Option("nothing", "Six with no score", "Six dice that would be a farkle score this, as hot dice"),
        Option("three_farkles", "Third farkle", "Taken off the total for a third farkle in a row"),
        Option("piggyback", "Piggybacking", "The next player may take over a banked turn's points and dice"),
    )
}


def amended(rules: Rules, changes: Mapping[str, object]) -> Rules:
    """The rules with some options changed, each one checked."""
    values: dict[str, Any] = {}
    for key, written in changes.items():
        if key == "name":
            values[key] = parse_name(str(written))
        elif key in OPTIONS:
            values[key] = OPTIONS[key].parse(written)
        else:
            close = difflib.get_close_matches(key[:60], OPTIONS, 1)
            hint = f"Did you mean {close[0]}?" if close else f"The rules are: {', '.join(OPTIONS)}."
            raise Refused(f"There is no rule called {key[:60]!r}. {hint}")
    rules = replace(rules, **values)
    if rules.opening > rules.target:
        raise Refused(f"opening ({rules.opening:,}) cannot be more than target ({rules.target:,}).")
    if not (rules.single_one or rules.single_five):
        raise Refused("single_one and single_five cannot both be 0: a last die could never score.")
    return rules


def as_toml(rules: Rules) -> str:
    lines = [
        "# Farkle house rules. A rule that you leave out is as in the standard table.",
        "# A combination worth 0 gives no bonus; its dice still score as their parts.",
        f"format = {FORMAT}",
        f"name = {json.dumps(rules.name, ensure_ascii=False)}",
    ]
    for key, option in OPTIONS.items():
        lines += [
            "",
            f"# {option.note or option.label}: {option.allowed}",
            f"{key} = {json.dumps(getattr(rules, key))}",
        ]
    return "\n".join(lines) + "\n"


def rule_table(rules: Rules) -> list[tuple[str, str]]:
    """What a player needs to know, as labels and values. Unused options are left out."""
    always = ("opening", "three_pairs", "two_triplets", "four_and_a_pair")
    keys = [key for key in OPTIONS if key in always or getattr(rules, key)]
    rows = {key: (OPTIONS[key].label, OPTIONS[key].shown(rules)) for key in keys}
    if all(rules.triple(face) == face * 100 for face in range(2, 7)):
        rows["three_twos"] = ("Three 2s to 6s", "face ×100")
        for key in ("three_threes", "three_fours", "three_fives", "three_sixes"):
            del rows[key]
    return list(rows.values())
