"""Tables and scorecards for a terminal. Names are only ever plain text."""

from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Group
from rich.table import Table as Grid
from rich.text import Text

from scorekeeper.game.state import State
from scorekeeper.game.summary import summarise
from scorekeeper.store.records import Record

from .sheet import LEGEND, column_names, rounds, when
from .statistics import gather
from .tables import Table, statistics_tables


def drawn(table: Table) -> Group:
    """For a screen: it wraps to fit."""
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for at, head in enumerate(table.heads):
        grid.add_column(Text(head), justify="left" if at in table.words else "right", overflow="fold")
    for row in table.rows:
        grid.add_row(*map(Text, row))
    return Group(
        Text(table.title, "bold"), *[grid] * bool(table.rows), *(Text(note, "dim") for note in table.notes), Text()
    )


def plain(table: Table) -> str:
    """For a file or a pipe: a row is always one line."""
    rows = [table.heads, *table.rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def line(row: Sequence[str]) -> str:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (
            cell + gap if at in table.words else gap + cell
            for at, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )
        return "  ".join(cells).rstrip()

    rule = "  ".join("─" * width for width in widths)
    return "\n".join([table.title, line(table.heads), rule, *map(line, table.rows), *table.notes, ""])


def game_title(number: int, record: Record) -> str:
    rules = record.game.rules
    return f"Game {number}: {rules.name} to {rules.target:,}, {when(record.started)}"


def _sheet(title: str, state: State) -> Table:
    rows = [
        [str(number), *(f"{cell.text} {cell.total:>7}" if cell else "" for cell in cells)]
        for number, cells in enumerate(rounds(state), 1)
    ]
    totals = ["Total", *(f"{player.total:,}" for player in state.players)]
    return Table(title, ["Round", *column_names(state)], [*rows, totals], [f"{state.verdict}."])


def scorecard_text(records: Sequence[Record]) -> str:
    sheets = [_sheet(game_title(number, record), record.game.state) for number, record in enumerate(records, 1)]
    figures = statistics_tables(gather(summarise(record.game.state) for record in records))
    return "\n".join([f"Session {records[0].session}\n", *map(plain, sheets), f"{LEGEND}\n", *map(plain, figures)])
