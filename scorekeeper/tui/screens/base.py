"""What the screens share: a bar of keys that also takes clicks, and two small dialogs."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen, Screen
from textual.widgets import Input, Label, Static

from scorekeeper.errors import Refused
from scorekeeper.session.prompts import Prompt
from scorekeeper.tui.widgets.bars import KeyBar
from scorekeeper.tui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from scorekeeper.tui.app import Scorekeeper

Result = TypeVar("Result")


def keys(*pairs: tuple[str, str]) -> KeyBar:
    return KeyBar(lambda: [Prompt(*pair) for pair in pairs])


def words(text: str, classes: str = "") -> Static:
    return Static(text, markup=False, classes=classes)


class Page(Screen[Result]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back"), Binding("q", "app.quit")]
    BORROWS_CAMERA = False
    """Dice seen while it is up are no part of the game."""

    @property
    def keeper(self) -> "Scorekeeper":
        return cast("Scorekeeper", self.app)

    def action_back(self) -> None:
        self.close(None)

    def close(self, result: Result | None) -> None:
        # A double click can ask twice.
        if self.is_active:
            self.dismiss(result)

    def redraw(self) -> None:
        for canvas in self.query(Canvas):
            canvas.redraw()

    def complain(self, problem: Refused | str) -> None:
        self.query_one(".problem", Static).update(str(problem))

    def solved(self) -> None:
        """The coach has finished a table."""

    def on_canvas_pressed(self, pressed: Canvas.Pressed) -> None:
        pressed.stop()
        self.clicked(pressed.key)

    def clicked(self, key: str) -> None:
        self.app.simulate_key(key)


class Dialog(Page[Result], ModalScreen[Result]):
    pass


class Confirm(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y", "agree"), Binding("n", "back")]

    def __init__(self, question: str, details: Sequence[str], yes: str) -> None:
        super().__init__()
        self._question, self._details, self._yes = question, details, yes

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label(self._question, markup=False, classes="heading")
            yield words("\n".join(self._details))
            yield keys(("y", self._yes), ("escape", "cancel"))

    def action_agree(self) -> None:
        self.close(True)


class Ask(Dialog[None]):
    """One line of text. `use` may refuse it, and then the dialog stays, or return what to do once it has closed."""

    def __init__(self, question: str, use: Callable[[str], object], value: str = "", note: str = "") -> None:
        super().__init__()
        self._question, self._use, self._value, self._note = question, use, value, note

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label(self._question, markup=False, classes="heading")
            if self._note:
                yield words(self._note)
            yield Input(self._value, max_length=2000)
            yield words("", "problem")
            yield keys(("enter", "OK"), ("escape", "cancel"))

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        if not self.is_active:
            return
        try:
            next_step = self._use(submitted.value)
        except Refused as refusal:
            self.complain(refusal)
            return
        self.close(None)
        if callable(next_step):
            # Run by the app, since a screen that it opens cannot answer one that has closed.
            self.app.call_later(next_step)
