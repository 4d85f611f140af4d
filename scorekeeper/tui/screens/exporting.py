"""Saving a session as a file, from the app."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.errors import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.review import exports
from scorekeeper.review.sheet import when
from scorekeeper.store.records import Record

from .base import Ask, Confirm

if TYPE_CHECKING:
    from scorekeeper.coach.turn import Lanes
    from scorekeeper.tui.app import Scorekeeper

KINDS = "End the name in .html for a page with charts, .csv for a row a turn, .json for every move, or .txt."


def ask_to_export(app: "Scorekeeper", records: list[Record]) -> None:
    for record in records:
        app.solve(record.game.rules)

    def table_for(rules: Rules) -> "Lanes":
        adviser = app.adviser_for(rules)
        if adviser.table is None:
            raise Refused(f"The coach is still solving these rules ({adviser.progress:.0%}). Try again in a moment.")
        return adviser.table

    def save(path: Path, kind: exports.Format, content: str, agreed: bool | None = True) -> None:
        if agreed:
            with app.refusals_shown():
                exports.save(path, kind, content)
                app.notify(f"Saved as {path}", markup=False)

    def check(name: str) -> Callable[[], object]:
        try:
            path = Path(name.strip()).expanduser().resolve()
            there = path.exists()
        except (OSError, RuntimeError, ValueError) as error:
            raise Refused("That cannot be a file's name.") from error
        if (kind := exports.SUFFIXES.get(path.suffix.lower())) is None:
            raise Refused("End the name in .html, .csv, .json or .txt.")
        write = partial(save, path, kind, exports.export(records, kind, table_for))
        if there:
            return lambda: app.push_screen(Confirm("Overwrite it?", [f"{path} already exists."], "overwrite"), write)
        return write

    app.push_screen(Ask("Export this session", check, f"farkle-{when(records[0].started)[:10]}.html", KINDS))
