"""A session as a file."""

import csv
import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec

from scorekeeper.files import write_whole
from scorekeeper.game.edits import write_turn
from scorekeeper.game.rules import Rules
from scorekeeper.store.records import Record

from .sheet import when
from .text import scorecard_text

if TYPE_CHECKING:
    from scorekeeper.coach.turn import Lanes

Format = Literal["text", "html", "csv", "json"]
SUFFIXES: dict[str, Format] = {".html": "html", ".csv": "csv", ".json": "json", ".txt": "text", ".htm": "html"}
JSON_FORMAT = 1
CSV_COLUMNS = "session game started round player result scored lost total opened hot_dice final_round edited throws"


def export(records: Sequence[Record], kind: Format, table_for: "Callable[[Rules], Lanes]") -> str:
    if kind == "html":
        from .page import scorecard_page

        return scorecard_page(records, table_for)
    return {"text": scorecard_text, "csv": _csv, "json": _json}[kind](records)


def save(path: Path, kind: Format, content: str) -> None:
    # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
    write_whole(path, content.encode("utf-8-sig" if kind == "csv" else "utf-8"))


def _inert(text: str) -> str:
    """Spreadsheets run a cell that starts like a formula."""
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text


def _csv(records: Sequence[Record]) -> str:
    written = io.StringIO()
    # Quoting all text keeps a name whole where spreadsheets split on semicolons.
    rows = csv.writer(written, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    rows.writerow(CSV_COLUMNS.split())
    for number, record in enumerate(records, 1):
        state = record.game.state
        for turn in state.turns:
            lost = turn.points if turn.end in ("farkle", "short") else 0
            throws = f"[{write_turn(turn)}]" if turn.throws else ""
            rows.writerow(
                [
                    *(
                        record.session,
                        number,
                        when(record.started),
                        turn.round,
                        _inert(state.players[turn.player].name),
                    ),
                    *(turn.end, turn.scored, lost, turn.total, int(turn.opens), turn.hot_dice),
                    *(int(turn.final), int(turn.edited), throws),
                ]
            )
    return written.getvalue()


def _json(records: Sequence[Record]) -> str:
    games = [
        {
            "players": [{"name": player.name, "total": player.total} for player in record.game.state.players],
            "winners": record.game.state.winners,
            "finished": record.game.state.outcome is not None,
            "started": round(record.started),
            "rules": record.game.rules,
            "starting_names": record.game.names,
            "moves": record.game.moves,
        }
        for record in records
    ]
    return msgspec.json.encode({"format": JSON_FORMAT, "session": records[0].session, "games": games}).decode() + "\n"
