"""A session's scorecard, charts, luck and statistics."""

from typing import TYPE_CHECKING, ClassVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import DataTable, Static, Tab, Tabs

from scorekeeper.game.log import Game
from scorekeeper.game.summary import summarise
from scorekeeper.review import sheet, tables
from scorekeeper.review.statistics import gather
from scorekeeper.review.text import drawn, game_title
from scorekeeper.session.prompts import Prompt
from scorekeeper.store.records import Record
from scorekeeper.tui.widgets.bars import KeyBar
from scorekeeper.tui.widgets.canvas import clipped

from .base import Page, words
from .exporting import ask_to_export
from .turn_editor import ask_to_edit

if TYPE_CHECKING:
    from scorekeeper.review.analysis import Analysis

VIEWS = ("Sheet", "Charts", "Luck and skill", "Session", "Lifetime")


class ReviewScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(at + 1), f"view({at})") for at in range(len(VIEWS))),
        Binding("tab", "next_view", priority=True),
        Binding("g", "next_game"),
        Binding("o", "reopen"),
        Binding("x", "export"),
        Binding("s", "back"),
    ]

    def __init__(self, records: list[Record], game_id: int = 0) -> None:
        super().__init__()
        self._records = records
        self._at = next((at for at, record in enumerate(records) if record.id == game_id), len(records) - 1)
        self._view = 0
        self._analyses: dict[Game, Analysis] = {}
        self._tabs = Tabs(*(Tab(f"{at + 1} {view}", id=f"view{at}") for at, view in enumerate(VIEWS)))
        self._tabs.can_focus = False
        self._heading, self._body = words("", "heading"), VerticalScroll(id="body")

    @property
    def _record(self) -> Record:
        return self._records[self._at]

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield self._heading
        yield self._body
        yield KeyBar(self._keys)

    def _keys(self) -> list[Prompt]:
        follower = self.keeper.follower
        offered = [
            ("enter", "see or edit turn" * (self._view == 0 and bool(self._record.game.state.turns))),
            ("tab", "view"),
            ("g", "next game" * (len(self._records) > 1 and self._view < 3)),
            ("o", "reopen" * (not follower or follower.pad.record.id != self._record.id)),
            ("x", "export"),
            ("escape", "back"),
        ]
        return [Prompt(key, does) for key, does in offered if does]

    def action_view(self, view: int) -> None:
        self._tabs.active = f"view{view}"

    def action_next_view(self) -> None:
        self._tabs.action_next_tab()

    async def on_tabs_tab_activated(self, activated: Tabs.TabActivated) -> None:
        self._view = int(str(activated.tab.id).removeprefix("view"))
        await self._show()

    async def action_next_game(self) -> None:
        self._at = (self._at + 1) % len(self._records)
        await self._show()

    def solved(self) -> None:
        if self._view in (1, 2):
            self.call_later(self._show)

    def action_reopen(self) -> None:
        with self.keeper.refusals_shown():
            self.keeper.play(self.keeper.store.load(self._record.id))

    def action_export(self) -> None:
        ask_to_export(self.keeper, self._records)

    def on_data_table_cell_selected(self, selected: DataTable.CellSelected) -> None:
        row, column = selected.coordinate
        rounds = sheet.rounds(self._record.game.state)
        if row < len(rounds) and column < len(rounds[row]) and (cell := rounds[row][column]):
            ask_to_edit(self.keeper, self._record, cell.number, self._edited)

    def _edited(self, record: Record) -> None:
        self._records[self._at] = record
        self.call_later(self._show)

    async def _show(self) -> None:
        record = self._record
        headings = (f"Session {record.session}", "Every game")
        heading = (
            f"{game_title(self._at + 1, record)}\n{record.game.state.verdict}"
            if self._view < 3
            else headings[self._view - 3]
        )
        self._heading.update(heading)
        with self.keeper.refusals_shown(), self.app.batch_update():
            widgets = (self._sheet, self._charts, self._luck, self._statistics, self._statistics)[self._view]()
            await self._body.remove_children()
            await self._body.mount_all(widgets)
            (widgets[0] if widgets[0].can_focus else self._body).focus()
        self.redraw()

    def _sheet(self) -> list[Widget]:
        state, grid = self._record.game.state, DataTable[Text](zebra_stripes=True, cell_padding=0)
        rounds, width = sheet.rounds(state), min(26, max(8, (self.size.width - 9) // len(state.players)))
        for name in sheet.column_names(state):
            grid.add_column(Text(clipped(name, width - 1), justify="right"), width=width)
        # With many players a turn takes two lines, so that more of them fit across.
        stacked = width < 24
        for number, cells in enumerate(rounds, 1):
            grid.add_row(*(_cell(cell, stacked, width) for cell in cells), label=str(number), height=1 + stacked)
        grid.add_row(*(Text(f"{player.total:,}", "bold", justify="right") for player in state.players), label="Total")
        if state.turns:
            grid.call_after_refresh(grid.move_cursor, row=len(rounds) - 1, column=state.turns[-1].player)
            grid.call_after_refresh(grid.scroll_end, animate=False, x_axis=False)
        return [grid, words(sheet.LEGEND, "hint")]

    def _analysis(self) -> "Analysis | str":
        """Or why there is none."""
        game = self._record.game
        if len(game.state.players) < 2:
            return "Win chances need two players or more."
        self.keeper.solve(game.rules)
        if (table := self.keeper.adviser_for(game.rules).table) is None:
            return "The coach is still solving these rules. This will appear by itself."
        from scorekeeper.review.analysis import analyse

        if game not in self._analyses:
            self._analyses[game] = analyse(game, table)
        return self._analyses[game]

    def _charts(self) -> list[Widget]:
        from scorekeeper.tui.widgets.charts import Chart, chart_key

        state, analysis = self._record.game.state, self._analysis()
        race = Chart("Totals by round", sheet.race(state), state.rules.target, ",.0f")
        chances = (
            words(analysis)
            if isinstance(analysis, str)
            else Chart("Win chance by turn", analysis.chances, analysis.highest_chance, ".0%")
        )
        return [Static(chart_key(sheet.column_names(state))), Horizontal(race, chances)]

    def _luck(self) -> list[Widget]:
        if isinstance(analysis := self._analysis(), str):
            return [words(analysis)]
        return [Static(Group(drawn(tables.luck_and_skill(analysis)), drawn(tables.costliest_decisions(analysis))))]

    def _statistics(self) -> list[Widget]:
        if self._view == 3:
            summaries = [summarise(record.game.state) for record in self._records]
        else:
            summaries = [listing.summary for listing in self.keeper.store.listings()]
        return [Static(Group(*map(drawn, tables.statistics_tables(gather(summaries)))))]


def _cell(cell: sheet.Cell | None, stacked: bool, width: int) -> Text:
    if cell is None:
        return Text()
    if not stacked:
        return Text.assemble(cell.text, (f" {cell.total:>7}", "bold"), justify="right")
    score, marks = cell.score if len(cell.score) < width else cell.score.split()[0], cell.marks
    total = cell.total if len(marks + cell.total) + 1 < width else cell.total.replace(",", "")
    return Text.assemble(score, f"\n{marks}{' ' * (len(marks + total) + 1 < width)}", (total, "bold"), justify="right")
