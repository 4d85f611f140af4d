"""Past sessions."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Label, OptionList

from scorekeeper.review.tables import history_table
from scorekeeper.review.text import plain
from scorekeeper.session.prompts import Prompt
from scorekeeper.tui.widgets.bars import KeyBar

from .base import Confirm, Page, words

PAGE = 50


class HistoryScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("d", "delete"), Binding("n", "new_session"), Binding("o", "older")]

    def __init__(self) -> None:
        super().__init__()
        self._most = PAGE
        self._sessions: list[int] = []
        self._heads, self._options = words("", "heads"), OptionList(compact=True)

    def compose(self) -> ComposeResult:
        yield Label("History", classes="heading")
        yield self._heads
        yield self._options
        yield KeyBar(self._keys)

    def _keys(self) -> list[Prompt]:
        some = [Prompt("enter", "open"), Prompt("d", "delete"), Prompt("n", "start a new session")] * bool(
            self._sessions
        )
        return [*some, *[Prompt("o", "older")] * (len(self._sessions) == self._most), Prompt("escape", "back")]

    def on_screen_resume(self) -> None:
        with self.keeper.refusals_shown():
            table, at = history_table(self.keeper.store.listings(self._most)), self._options.highlighted or 0
            self._sessions = [int(row[0]) for row in table.rows]
            _, heads, _, *rows = plain(table).splitlines()
            self._heads.update(heads if rows else "No games have been played yet.")
            self._options.set_options(map(Text, rows)).highlighted = min(at, len(rows) - 1) if rows else None
        self.redraw()

    def action_older(self) -> None:
        if len(self._sessions) == self._most:
            self._most *= 2
            self.on_screen_resume()

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        from .review import ReviewScreen

        with self.keeper.refusals_shown():
            self.app.push_screen(ReviewScreen(self.keeper.store.session(self._sessions[selected.option_index])))

    def action_new_session(self) -> None:
        with self.keeper.refusals_shown():
            self.keeper.store.remember(new_session=True)
            self.notify("The next game starts a new session.")

    def action_delete(self) -> None:
        if self._options.highlighted is None:
            return
        session, app = self._sessions[self._options.highlighted], self.keeper
        in_play = app.follower is not None and app.follower.pad.record.session == session

        def delete(agreed: bool | None) -> None:
            if agreed:
                with app.refusals_shown():
                    app.store.delete_session(session)
                    app.call_later(app.play, None) if in_play else self.on_screen_resume()

        details = ["All its games are lost for good.", *["The game in play is one of them."] * in_play]
        app.push_screen(Confirm(f"Delete session {session}?", details, "delete it"), delete)
