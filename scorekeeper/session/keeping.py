"""Which dice a player has kept, worked out from what they did with them."""

from dataclasses import dataclass, field
from typing import Literal

from scorekeeper.camera.sights import place
from scorekeeper.camera.throws import Placed
from scorekeeper.game.notation import Dice
from scorekeeper.game.rules import DICE
from scorekeeper.game.scoring import Keep, without
from scorekeeper.vision.reading import Die

from .entry import Entry

Verdict = Dice | Literal["six", "amend", "cocked", "unclear", "too-few"]
"""The keep that a new throw confirms, or why it confirms none."""


@dataclass
class Keeping:
    """The evidence about one shown throw. Dice are known by their camera ids."""

    entry: Entry
    keeps: tuple[Keep, ...] = ()
    aside: set[int] = field(default_factory=set)
    taken: set[int] = field(default_factory=set)
    """Out of sight while the others still lay there."""
    places: dict[int, Die] = field(default_factory=dict)
    """Where each die landed."""
    _left: set[int] = field(default_factory=set)

    @property
    def ids(self) -> set[int]:
        return {face.id for face in self.entry.faces if face.id is not None}

    def _values(self, ids: set[int]) -> Dice:
        return tuple(sorted(face.value for face in self.entry.faces if face.id in ids))

    def _legal(self, ids: set[int]) -> bool:
        return any(keep.dice == self._values(ids) for keep in self.keeps)

    def _mark(self, ids: set[int]) -> None:
        self.entry.mark(())
        for face in self.entry.faces:
            face.marked = face.id in ids

    def follow(self, view: dict[int, Placed]) -> None:
        """Make the marks follow the dice. Moving dice that cannot all score is only tidying."""
        moved = {id_ for id_ in self.ids & view.keys() if view[id_].how in ("slid", "unclear")} - self.aside
        if moved and any(not without(self._values(self.aside | moved), keep.dice) for keep in self.keeps):
            self.aside |= moved
            self._mark(self.aside | self.taken - view.keys())
            self.entry.chosen = self._moved_away(view)
        self._left = self.ids & view.keys()
        absent, before = self.ids - view.keys(), self.taken
        others_remain = self.ids - absent - self.aside
        self.taken = absent if others_remain and self._legal(absent | self.aside) else self.taken & absent
        # A hand may only be hiding them, so this never changes what `b` banks.
        if self.taken != before and not self.entry.chosen:
            if self.taken:
                self._mark(self.taken)
            else:
                self.entry.propose(self.entry.proposals)

    def perhaps_rethrown(self, view: dict[int, Placed]) -> set[int]:
        """Dice that were not seen to tumble, but may be the rest of the hand landing on the same values."""
        rest = self.ids - self.aside - self.taken
        hows = {view[id_].how if id_ in view else None for id_ in rest}
        if rest == self.ids or not hows <= {"slid", "unclear"}:
            return set()
        # Where they all score, the player is more likely setting them aside too.
        return rest if hows == {"unclear"} or not (rest & self._left or self._legal(self.ids)) else set()

    def _moved_away(self, view: dict[int, Placed]) -> bool:
        """Sorting dice among the others is no choice of what to bank."""
        others = [place(die) for id_, die in self.places.items() if id_ in self.ids - self.aside]
        middle = sum(others, 0j) / max(1, len(others))
        moves = ((self.places[id_], view[id_].die) for id_ in self.aside & view.keys() & self.places.keys())
        return all(abs(place(now) - middle) > abs(place(was) - middle) + 1.5 * now.size for was, now in moves)

    def verdict(self, in_view: set[int], thrown: int) -> Verdict:
        count, left = len(self.entry.faces), self.ids & in_view
        if thrown >= DICE:
            return "six"
        if len(left) + thrown > count:
            return "unclear"
        if len(left) + thrown == count:
            if thrown == 1 and not self._legal(left):
                return "amend"
            if thrown == 1 and not left <= self.aside:
                return "cocked"
            meant = self.aside <= left or left == self._left
            return self._values(left) if self._legal(left) and meant else "unclear"
        return self._with_dice_out_of_sight(left, count - thrown, thrown)

    def _with_dice_out_of_sight(self, left: set[int], size: int, thrown: int) -> Verdict:
        """They were kept and taken away, or thrown and lost."""
        if known := left | self.taken:
            if len(known) == size and self._legal(known):
                return self._values(known)
            return "too-few" if len(known | self.aside) < size else "unclear"
        if self.entry.chosen and not self.aside and len(self.entry.marked) == size and self.entry.proposal:
            return self.entry.marked
        fits = [keep.dice for keep in self.keeps if len(keep.dice) == size]
        # One die of the throw may be lost: the rest of a smaller keep, or the next player's six.
        rivals = [keep for keep in self.keeps if len(keep.dice) == size - 1 or thrown == DICE - 1]
        if len(fits) == 1 and all(keep.dice == fits[0] for keep in rivals):
            return fits[0]
        return "unclear" if fits else "too-few"
