"""Throws, points and names as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from scorekeeper.errors import Refused

from .rules import DICE, STEP

Dice = tuple[int, ...]

MAX_NAME = 24
MAX_POINTS = 999_950
# Control characters, lone surrogates, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def parse_throw(text: str) -> Dice:
    digits = re.sub(r"[\s,\-]", "", unicodedata.normalize("NFKC", text))
    if not re.fullmatch(r"[1-6]+", digits):
        raise Refused(f"{text[:30]!r} is not a throw. Write each die as a digit from 1 to 6, like 113456.")
    if len(digits) > DICE:
        raise Refused(f"{text[:30]!r} has {len(digits)} dice, and a throw has at most {DICE}.")
    return tuple(map(int, digits))


def parse_points(text: str) -> int:
    """No score has a fraction, so `1,500`, `1.500` and `1 500` can only mean one thing."""
    plain = unicodedata.normalize("NFKC", text).strip()
    if not re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}([,._ '][0-9]{3}){1,2}", plain):
        raise Refused(f"{text[:30]!r} is not a number of points.")
    return checked_points(int(re.sub(r"\D", "", plain)))


def checked_points(points: int) -> int:
    if points % STEP:
        raise Refused(f"{points:,} is not a multiple of {STEP}, and every score is.")
    if not 0 <= points <= MAX_POINTS:
        raise Refused(f"{points:,} is out of range: scores run from 0 to {MAX_POINTS:,}.")
    return points


def printable(text: str) -> str:
    """Text on one line, with nothing in it that a terminal would obey."""
    return _UNPRINTABLE.sub("", " ".join(text.split())).strip()


def parse_name(text: str) -> str:
    name = unicodedata.normalize("NFC", printable(text))
    if not name:
        raise Refused("A name cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refused(f"A name has at most {MAX_NAME} characters, and {name[:MAX_NAME]}… has {len(name)}.")
    return name


def name_key(name: str) -> str:
    """Two names with one key are one person."""
    return unicodedata.normalize("NFKC", name).casefold()


def spell(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def join_names(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
