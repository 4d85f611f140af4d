"""The dice on the screen: being typed, or shown and awaiting a decision."""

from collections import Counter
from dataclasses import dataclass, field

from scorekeeper.errors import Refused
from scorekeeper.game.moves import Source
from scorekeeper.game.notation import Dice

from .adviser import Proposal


@dataclass(eq=False)
class Face:
    value: int
    marked: bool = False
    doubtful: bool = False
    second: int = 0
    """The camera's next best guess."""
    id: int | None = None
    """The camera's name for this die."""


@dataclass
class Entry:
    faces: list[Face] = field(default_factory=list)
    source: Source = "typed"
    doubtful: bool = False
    """The camera was unsure which things were dice."""
    proposals: list[Proposal] = field(default_factory=list)
    cursor: int = 0
    chosen: bool = False
    """The marks are the player's own, not the coach's."""
    _adding: bool = False

    @property
    def values(self) -> Dice:
        return tuple(face.value for face in self.faces)

    @property
    def marked(self) -> Dice:
        return tuple(sorted(face.value for face in self.faces if face.marked))

    @property
    def sure(self) -> bool:
        return not self.doubtful and not any(face.doubtful for face in self.faces)

    @property
    def proposal(self) -> Proposal | None:
        """The one that the marks match."""
        return next((proposal for proposal in self.proposals if proposal.keep.dice == self.marked), None)

    def propose(self, proposals: list[Proposal]) -> None:
        self.proposals, self.chosen = proposals, False
        self.mark(proposals[0].keep.dice if proposals else ())

    def mark(self, dice: Dice) -> None:
        wanted, self._adding = Counter(dice), False
        for face in self.faces:
            face.marked = wanted[face.value] > 0
            wanted[face.value] -= 1

    def mark_value(self, value: int) -> None:
        """The first digit starts from no marks, and later ones add to it."""
        free = [face for face in self.faces if face.value == value and not (self._adding and face.marked)]
        if not free:
            other = "other " if value in self.values else ""
            raise Refused(f"There is no {other}{value} to keep. ↑↓ corrects a die; Esc starts the throw again.")
        if not self._adding:
            self.mark(())
        free[0].marked = self._adding = self.chosen = True

    def toggle(self) -> None:
        face = self.faces[self.cursor]
        face.marked, self.chosen = not face.marked, True

    def next_proposal(self, step: int) -> None:
        if self.proposals:
            at = self.proposals.index(self.proposal) + step if self.proposal else 0
            self.mark(self.proposals[at % len(self.proposals)].keep.dice)
            self.chosen = True

    def move_cursor(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.faces)

    def point_at_doubt(self) -> None:
        self.cursor = next((at for at, face in enumerate(self.faces) if face.doubtful), self.cursor)

    def change(self, value: int) -> None:
        face = self.faces[self.cursor]
        face.value, face.second, face.doubtful = value, face.second and face.value, False
        self._corrected()

    def turn_over(self, step: int) -> None:
        self.change((self.faces[self.cursor].value - 1 + step) % 6 + 1)

    def remove(self, at: int) -> None:
        del self.faces[at]
        self.cursor = max(0, min(self.cursor, len(self.faces) - 1))
        self.doubtful = False
        self._corrected()

    def _corrected(self) -> None:
        self.source = "typed" if self.source == "typed" else "corrected"
