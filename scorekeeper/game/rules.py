"""A table of rules, and the presets."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

STEP = 50
"""Every score is a multiple of this."""
DICE = 6

Ending = Literal["final-round", "first-to-target", "equal-turns"]


class Rules(Struct, frozen=True, cache_hash=True):
    """A combination worth 0 gives no bonus: its dice still score as their parts."""

    name: str = "standard"
    target: int = 10_000
    opening: int = 500
    opening_every_turn: bool = False
    ending: Ending = "final-round"
    shared_ties: bool = False
    single_one: int = 100
    single_five: int = 50
    three_ones: int = 1000
    three_twos: int = 200
    three_threes: int = 300
    three_fours: int = 400
    three_fives: int = 500
    three_sixes: int = 600
    four_of_a_kind: int | str = "x2"
    five_of_a_kind: int | str = "x4"
    six_of_a_kind: int | str = "x8"
    straight: int = 1500
    low_straight: int = 0
    high_straight: int = 0
    three_pairs: int = 1500
    two_triplets: int = 2500
    four_and_a_pair: int = 0
    full_house: int = 0
    nothing: int = 0
    three_farkles: int = 0
    piggyback: bool = False

    def triple(self, face: int) -> int:
        triples = self.three_ones, self.three_twos, self.three_threes, self.three_fours, self.three_fives
        return (*triples, self.three_sixes)[face - 1]

    def of_a_kind(self, count: int, face: int) -> int:
        if count < 3:
            return {(1, 1): self.single_one, (1, 5): self.single_five}.get((count, face), 0)
        value = ("x1", self.four_of_a_kind, self.five_of_a_kind, self.six_of_a_kind)[count - 3]
        if isinstance(value, int):
            return value
        return 0 if value == "win" else self.triple(face) * int(value[1:])


STANDARD = Rules()
PRESETS = {
    rules.name: rules
    for rules in (
        STANDARD,
        replace(STANDARD, name="new-rules", six_of_a_kind="win", straight=2000),
        replace(
            STANDARD,
            name="box",
            three_ones=300,
            four_of_a_kind=1000,
            five_of_a_kind=2000,
            six_of_a_kind=3000,
            four_and_a_pair=1500,
        ),
        replace(
            STANDARD,
            name="zilch",
            two_triplets=0,
            four_and_a_pair=1500,
            nothing=500,
            three_farkles=500,
            opening=300,
            opening_every_turn=True,
        ),
        replace(
            STANDARD,
            name="kingdom-come",
            three_pairs=0,
            two_triplets=0,
            low_straight=500,
            high_straight=750,
            opening=0,
            target=4000,
            ending="first-to-target",
        ),
    )
}
