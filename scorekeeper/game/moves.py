"""What can happen in a game. These are stored as they stand, so their tags and fields are a format."""

from typing import Literal

from msgspec import Struct

from .notation import Dice

Source = Literal["typed", "seen", "corrected"]


class _Move(Struct, frozen=True, omit_defaults=True, tag_field="move", tag=str.lower):
    pass


class Roll(_Move, frozen=True):
    """Set dice aside and throw on. `throw` is empty where only the kept dice were given."""

    kept: Dice
    throw: Dice = ()
    source: Source = "typed"


class Bank(_Move, frozen=True):
    """Set aside any dice, and stop."""

    kept: Dice = ()
    throw: Dice = ()
    source: Source = "typed"


class Farkle(_Move, frozen=True):
    throw: Dice = ()
    source: Source = "typed"


class Total(_Move, frozen=True):
    """The whole turn as one number, in place of anything entered in it. 0 is a farkle."""

    points: int


class Piggyback(_Move, frozen=True):
    """Take over the last turn's points and leftover dice."""


class Skip(_Move, frozen=True):
    pass


TurnMove = Roll | Bank | Farkle | Total | Piggyback | Skip


class Join(_Move, frozen=True):
    name: str


class Leave(_Move, frozen=True):
    player: int


class Rename(_Move, frozen=True):
    player: int
    name: str


class Reorder(_Move, frozen=True):
    seats: tuple[int, ...]


class End(_Move, frozen=True):
    """Stop the game early."""


class Edit(_Move, frozen=True):
    """Put these moves in place of an earlier turn's. Turns count from 0."""

    turn: int
    moves: tuple[TurnMove, ...]


Move = TurnMove | Join | Leave | Rename | Reorder | End | Edit
