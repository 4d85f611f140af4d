"""Things to look up during play: the keys, the rules and the menu."""

from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Label, OptionList, Static
from textual.widgets.option_list import Option

from scorekeeper.game.house_rules import rule_table
from scorekeeper.game.rules import Rules

from .base import Dialog, keys

HELP = (
    ("1-6", "Type the throw. Once it is shown, mark the dice to keep."),
    ("Enter", "Keep the marked or typed dice, and throw on."),
    ("b", "Bank: the most points, or the marks if you chose them."),
    ("f", "Farkle."),
    ("t", "Type the whole turn's total, then Enter. 0 is a farkle."),
    ("Tab", "Step through the legal keeps, best first."),
    ("← → ↑ ↓", "Choose a die, and change its value. Space marks it."),
    ("g  x", "Take the camera's second guess. Remove the die."),
    ("Bksp  Esc", "Remove the last die. Start the throw again."),
    ("u  r", "Undo and redo, even after the game has ended."),
    ("v  a", "Read the table again. Use the dice seen so far."),
    ("p", "Take over the last turn, where the rules allow it."),
    ("s  m  q", "Scorecard. Menu. Quit; every move is already saved."),
    ("Camera", "Throw, slide the scoring dice aside, and throw the rest. Press b to bank or Enter for a farkle."),
)


class Card(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,i,question_mark", "back")]

    def __init__(self, heading: str, rows: list[tuple[str, str]], styles: tuple[str, str]) -> None:
        super().__init__()
        self._heading, self._grid = heading, Table.grid(padding=(0, 2))
        for row in rows:
            self._grid.add_row(*map(Text, row, styles))

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label(self._heading, markup=False, classes="heading")
            with VerticalScroll():
                yield Static(self._grid)
            yield keys(("escape", "back"))


def help_card() -> Card:
    return Card("Keys", list(HELP), ("bold", ""))


def rules_card(rules: Rules) -> Card:
    return Card(f"Rules: {rules.name}", rule_table(rules), ("", "bold"))


class Menu(Dialog[str]):
    """Returns the key of the entry chosen."""

    def __init__(self, entries: dict[str, str]) -> None:
        super().__init__()
        self._entries = entries

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label("Menu", classes="heading")
            yield OptionList(*(Option(Text.assemble((key, "bold"), "  ", does)) for key, does in self._entries.items()))
            yield keys(("enter", "choose"), ("escape", "back"))

    def on_key(self, pressed: events.Key) -> None:
        if pressed.character in self._entries:
            pressed.stop()
            self.close(pressed.character)

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        self.close(list(self._entries)[selected.option_index])
