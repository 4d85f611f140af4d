"""What the commands share: their common options, how they print, and what they open."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from scorekeeper.camera.sources import Source, find_source, remembered
from scorekeeper.files import home
from scorekeeper.game.notation import printable
from scorekeeper.game.rules import Rules

if TYPE_CHECKING:
    from scorekeeper.coach.turn import Lanes
    from scorekeeper.store.games import Store

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
RulesName = Annotated[str, typer.Option("--rules", metavar="R", help="A preset, saved house rules, or a TOML file.")]


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_either(as_json: bool, fields: object, words: str) -> None:
    print(json.dumps(fields) if as_json else words, flush=True)


def complain(message: str) -> None:
    print(f"scorekeeper: {printable(message)}", file=sys.stderr, flush=True)


def silence_native_libraries() -> None:
    """Decoders write to descriptor 2, which is where Textual draws, and they may print a stream's password."""
    sys.stderr.flush()
    sys.stderr = sys.__stderr__ = open(os.dup(2), "w", encoding="utf-8", errors="backslashreplace")  # type: ignore[misc]  # noqa: SIM115, PTH123
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    # At its lower levels OpenCV's own log goes to standard output.
    os.environ["OPENCV_LOG_LEVEL"] = "SILENT"


@contextmanager
def progress_bar(label: str, wanted: bool = True) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done. It draws only on a terminal."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(label, total=1)
        yield lambda share: bar.update(task, completed=share)


def named_or_last_camera(store: "Store", name: str) -> Source | None:
    if name:
        return find_source(name)
    return remembered(last) if (last := store.settings().camera) else None


def table_for(rules: Rules) -> "Lanes":
    from scorekeeper.coach.tables import cached_table, solved_table

    if (table := cached_table(home() / "cache", rules)) is not None:
        return table
    with progress_bar("Solving these rules") as report:
        return solved_table(home() / "cache", rules, report)


@contextmanager
def open_store() -> "Iterator[Store]":
    from scorekeeper.store.games import Store

    with closing(Store(home())) as store:
        try:
            yield store
        finally:
            if store.warning:
                complain(store.warning)
