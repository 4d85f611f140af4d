"""Who is playing, and by which rules."""

import re
from contextlib import suppress

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, ItemGrid, Vertical
from textual.widgets import Button, Input, Label, Select

from scorekeeper.errors import Refused
from scorekeeper.game.house_rules import amended
from scorekeeper.game.log import Game
from scorekeeper.game.notation import name_key
from scorekeeper.game.rules import STANDARD, Rules
from scorekeeper.store.rule_files import find_rules, rule_names
from scorekeeper.tui.widgets.canvas import Canvas, Line
from scorekeeper.tui.widgets.tabletop import rule_columns

from .base import Page, keys, words
from .history import HistoryScreen
from .rules_editor import RulesEditor
from .who_starts import WhoStarts

RECENT = 12


class RuleColumns(Canvas):
    rules = STANDARD

    def draw(self, width: int, height: int) -> list[Line]:
        return rule_columns(self.rules, width, height)


class NewGameScreen(Page[None]):
    def __init__(self, rules: Rules | None) -> None:
        super().__init__()
        last = next((record.game.state for record in self.keeper.store.latest(1)), None)
        self._rules = rules or (last.rules if last else STANDARD)
        self._names = ", ".join(last.players[seat].name for seat in last.seats) if last else ""
        self._recent = self.keeper.store.recent_names()[:RECENT]

    def compose(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield Label("New game of Farkle", classes="heading")
            yield Label("Players, in order, with commas between")
            yield Input(self._names, "Ann, Bob", max_length=500, id="names")
            with ItemGrid(min_column_width=12, id="recent"):
                for at, name in enumerate(self._recent):
                    yield Button(Text(f"+ {name}"), name=str(at), compact=True, classes="recent")
            with Horizontal(classes="row"):
                yield Label("Rules")
                yield Select(self._choices(), value=self._rules.name, allow_blank=False, compact=True)
                yield Label("Play to")
                yield Input(f"{self._rules.target:,}", compact=True, max_length=12, id="target")
            yield RuleColumns()
            yield words("", "problem")
            with Horizontal(classes="row"):
                yield Button("Start", "primary", id="start", compact=True)
                yield Button("Roll for who starts", id="roll", compact=True)
                yield Button("House rules", id="edit", compact=True)
                yield Button("History", id="history", compact=True)
        yield keys(("enter", "start"), ("tab", "next field"), ("escape", "back" if self.keeper.follower else "quit"))

    def _choices(self) -> list[tuple[Text, str]]:
        return [(Text(name), name) for name in dict.fromkeys([*rule_names(), self._rules.name])]

    def on_mount(self) -> None:
        self._use(self._rules)

    def action_back(self) -> None:
        self.close(None) if self.keeper.follower else self.app.exit()

    def _use(self, rules: Rules | None) -> None:
        if rules is None:
            return
        self._rules, select = rules, self.query_one(Select)
        with self.prevent(Select.Changed):
            select.set_options(self._choices())
            select.value = rules.name
        self.query_one("#target", Input).value = f"{rules.target:,}"
        self._show_rules()
        # The coach gets its few seconds while the names are typed.
        self.keeper.want_only(rules)
        self.call_after_refresh(self.keeper.solve, rules)

    @on(Input.Changed, "#target")
    def _show_rules(self) -> None:
        with suppress(Refused):
            self.query_one(RuleColumns).rules = self._chosen_rules()
            self.redraw()

    def _chosen_rules(self) -> Rules:
        return amended(self._rules, {"target": self.query_one("#target", Input).value})

    def _typed_names(self) -> list[str]:
        return [name for name in re.split("[,;，、،]", self.query_one("#names", Input).value) if name.strip()]

    def on_select_changed(self, changed: Select.Changed) -> None:
        if (name := str(changed.select.value)) != self._rules.name:
            try:
                self._use(find_rules(name))
            except Refused as refusal:
                self._use(self._rules)
                self.complain(refusal)

    @on(Button.Pressed, ".recent")
    def _add_recent(self, pressed: Button.Pressed) -> None:
        name, names = self._recent[int(pressed.button.name or 0)], [name.strip() for name in self._typed_names()]
        others = [other for other in names if name_key(other) != name_key(name)]
        self.query_one("#names", Input).value = ", ".join(others if others != names else [*names, name])

    @on(Input.Submitted)
    @on(Button.Pressed, "#start, #roll")
    def _begin(self, event: Input.Submitted | Button.Pressed) -> None:
        try:
            game = Game(self._chosen_rules(), self._typed_names())
        except Refused as refusal:
            self.complain(refusal)
            return

        def start_with(first: int | None) -> None:
            if first is not None:
                with self.keeper.refusals_shown():
                    self.keeper.start(Game(game.rules, game.names[first:] + game.names[:first]))

        if event.control.id == "roll" and len(game.names) > 1:
            self.app.push_screen(WhoStarts(game.names), start_with)
        elif self.is_active:
            start_with(0)

    @on(Button.Pressed, "#edit")
    def _edit_rules(self) -> None:
        self.app.push_screen(RulesEditor(self.query_one(RuleColumns).rules), self._use)

    @on(Button.Pressed, "#history")
    def _open_history(self) -> None:
        self.app.push_screen(HistoryScreen())
