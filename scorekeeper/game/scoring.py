"""What dice are worth."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

from scorekeeper.errors import Refused

from .notation import Dice, spell
from .rules import DICE, Rules

COUNTS = ("no", "one", "two", "three", "four", "five", "six")


@dataclass(frozen=True, slots=True)
class Keep:
    """Dice that may be set aside together, at their highest reading."""

    dice: Dice
    points: int
    parts: tuple[tuple[str, int], ...] = ()
    wins: bool = False

    @property
    def explained(self) -> str:
        """For example `three 4s 400 + a 5 50`."""
        if self.wins:
            return "six of a kind wins the game"
        said = []
        for (name, points), times in Counter(self.parts).items():
            if times > 1 and name.startswith("a "):
                said.append(f"{COUNTS[times]} {name[2:]}s {points * times:,}")
            else:
                said += [f"{name} {points:,}"] * times
        return " + ".join(said)


def _combination(rules: Rules, dice: Dice) -> tuple[str, int]:
    """These dice as one combination, worth 0 if they are none."""
    shape = sorted(Counter(dice).values())
    if len(shape) == 1:
        name = f"a {dice[0]}" if len(dice) == 1 else f"{COUNTS[len(dice)]} {dice[0]}s"
        return name, rules.of_a_kind(len(dice), dice[0])
    match shape, dice:
        case [1, 1, 1, 1, 1, 1], _:
            return "straight", rules.straight
        case _, (1, 2, 3, 4, 5):
            return "low straight", rules.low_straight
        case _, (2, 3, 4, 5, 6):
            return "high straight", rules.high_straight
        case [2, 2, 2], _:
            return "three pairs", rules.three_pairs
        case [3, 3], _:
            return "two triplets", rules.two_triplets
        case [2, 4], _:
            return "four and a pair", rules.four_and_a_pair
        case [2, 3], _:
            return "full house", rules.full_house
    return "", 0


def all_throws(count: int) -> Iterator[tuple[Dice, int]]:
    """Each sorted throw of so many dice, and the number of ways to throw it."""
    for dice in combinations_with_replacement(range(1, 7), count):
        yield dice, factorial(count) // prod(factorial(dice.count(face)) for face in set(dice))


def without(dice: Dice, taken: Dice) -> Dice:
    return tuple((Counter(dice) - Counter(taken)).elements())


def _subsets(dice: Dice) -> list[Dice]:
    return list(dict.fromkeys(part for count in range(len(dice), 0, -1) for part in combinations(dice, count)))


@lru_cache(maxsize=16_384)
def _highest_reading(rules: Rules, dice: Dice) -> Keep | None:
    best = None
    for part in _subsets(dice):
        if part[0] == dice[0] and (combination := _combination(rules, part))[1]:
            rest = _highest_reading(rules, without(dice, part)) if part != dice else Keep((), 0)
            if rest and (best is None or combination[1] + rest.points > best.points):
                parts = sorted((combination, *rest.parts), key=lambda each: -each[1])
                best = Keep(dice, combination[1] + rest.points, tuple(parts))
    return best


@lru_cache(maxsize=16_384)
def legal_keeps(rules: Rules, throw: Dice) -> tuple[Keep, ...]:
    """Highest score first. There are none in a farkle."""
    dice = tuple(sorted(throw))
    if rules.six_of_a_kind == "win" and dice == dice[:1] * DICE:
        return (Keep(dice, 0, wins=True),)
    keeps = [keep for part in _subsets(dice) if (keep := _highest_reading(rules, part))]
    if not keeps and rules.nothing and len(dice) == DICE:
        return (Keep(dice, rules.nothing, (("six with no score", rules.nothing),)),)
    return tuple(sorted(keeps, key=lambda keep: (-keep.points, -len(keep.dice))))


def keep_from(rules: Rules, throw: Dice, kept: Dice) -> Keep:
    """Score the dice kept from a throw, or say why they cannot be kept."""
    kept, keeps = tuple(sorted(kept)), legal_keeps(rules, throw)
    for keep in keeps:
        if keep.dice == kept:
            return keep
    if not kept:
        raise Refused("Set aside at least one scoring die.")
    if absent := without(kept, throw):
        raise Refused(f"The throw has no {spell(absent)} to keep.")
    if keeps and keeps[0].wins:
        raise Refused("Six of a kind wins the game: keep all six.")
    scoring = max((keep.dice for keep in keeps if not without(keep.dice, kept)), key=len, default=())
    idle = without(kept, scoring)
    raise Refused(f"Every die kept must score, and {spell(idle)} {'does' if len(idle) == 1 else 'do'} not.")
