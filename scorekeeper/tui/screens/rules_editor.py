"""House rules, edited and saved by name."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, ItemGrid, Vertical, VerticalScroll
from textual.events import DescendantFocus
from textual.widget import Widget
from textual.widgets import Input, Label, Select, Static

from scorekeeper.errors import Refused
from scorekeeper.files import slug
from scorekeeper.game.house_rules import ENDINGS, OPTIONS, Option, amended
from scorekeeper.game.rules import PRESETS, Rules
from scorekeeper.store.rule_files import rule_names, save_rules

from .base import Confirm, Page, keys, words


class RulesEditor(Page[Rules]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "save")]
    AUTO_FOCUS = "#name"

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules

    def compose(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield Label(f"House rules, starting from {self._rules.name}", markup=False, classes="heading")
            with VerticalScroll(can_focus=False), ItemGrid(min_column_width=36):
                with Horizontal(classes="rule"):
                    yield Label("Name")
                    yield Input("house" if self._rules.name in PRESETS else self._rules.name, id="name", compact=True)
                for option in OPTIONS.values():
                    with Horizontal(classes="rule"):
                        yield Label(option.label)
                        yield self._field(option)
            yield words("", "hint")
            yield words("", "problem")
        yield keys(("ctrl+s", "save and use"), ("tab", "next rule"), ("escape", "cancel"))

    def _field(self, option: Option) -> Widget:
        value = getattr(self._rules, option.key)
        if option.is_switch or option.key == "ending":
            choices = (
                [("yes", "True"), ("no", "False")] if option.is_switch else [(e.replace("-", " "), e) for e in ENDINGS]
            )
            return Select(choices, value=str(value), allow_blank=False, compact=True, id=option.key)
        return Input(str(value), compact=True, max_length=12, id=option.key)

    def on_descendant_focus(self, focused: DescendantFocus) -> None:
        hint = "The name to save these rules under."
        if option := OPTIONS.get(focused.widget.id or ""):
            allowed = "" if option.is_switch or option.key == "ending" else f" Allowed: {option.allowed}."
            hint = f"{option.note or option.label}.{allowed}"
        self.query_one(".hint", Static).update(hint)

    def on_input_submitted(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        fields = (field for field in self.query("Input, Select") if isinstance(field, Input | Select))
        try:
            rules = amended(self._rules, {str(field.id): field.value for field in fields})
        except Refused as refusal:
            self.complain(refusal)
            return
        if slug(rules.name) in set(rule_names()) - {*PRESETS, slug(self._rules.name)}:
            question = Confirm(
                f"Replace {rules.name}?", ["House rules of that name are already saved."], "replace them"
            )
            self.app.push_screen(question, partial(self._save, rules))
        else:
            self._save(rules, True)

    def _save(self, rules: Rules, agreed: bool | None) -> None:
        if agreed:
            with self.keeper.refusals_shown():
                save_rules(rules)
                self.call_later(self.close, rules)
