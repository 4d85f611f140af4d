"""The roll for who starts."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Label, Static

from scorekeeper.game.notation import join_names
from scorekeeper.game.play import highest_throwers

from .base import Dialog, keys, words


class WhoStarts(Dialog[int]):
    """Returns the starter's place among the names."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names, self._throwers = names, list(range(len(names)))
        self._dice: list[int] = []
        self._tied = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label("Who starts?", classes="heading")
            yield words(self._text(), "throws")
            yield keys(("1-6", "the die thrown"), ("backspace", "erase"), ("escape", "cancel"))

    def _text(self) -> str:
        names = [self._names[thrower] for thrower in self._throwers]
        lead = (
            f"{join_names(names)} are level, and throw again."
            if self._tied
            else "Each throws one die. The highest starts."
        )
        rows = [f"  {name}: {die}" for name, die in zip(names, self._dice, strict=False)]
        return "\n".join([lead, *rows, f"▶ {names[len(rows)]}: ?"])

    def on_key(self, pressed: events.Key) -> None:
        if pressed.key == "backspace":
            del self._dice[-1:]
        elif pressed.key in tuple("123456") and self.is_active:
            self._dice.append(int(pressed.key))
        if len(self._dice) == len(self._throwers):
            self._throwers, self._dice = highest_throwers(self._throwers, tuple(self._dice)), []
            self._tied = True
        if len(self._throwers) == 1:
            self.close(self._throwers[0])
        else:
            self.query_one(".throws", Static).update(self._text())
