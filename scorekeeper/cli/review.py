"""Commands about past games."""

from dataclasses import asdict
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from scorekeeper.errors import Refused

from .common import Json, open_store, print_json, table_for

Session = Annotated[int | None, typer.Argument(min=1, max=10**9, metavar="[SESSION]", help="A number from `history`.")]


class Format(StrEnum):
    text = "text"
    html = "html"
    csv = "csv"
    json = "json"


def scorecard(
    session: Session = None,
    format: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="By default, as the file's name says.")
    ] = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write here instead of standard output.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")] = False,
    json: Json = False,
) -> None:
    """Print or save a session's scorecard, by default the latest."""
    from scorekeeper.review import exports

    by_suffix = exports.SUFFIXES.get(output.suffix.lower() if output else "", "text")
    kind = "json" if json else format.value if format else by_suffix
    if output and output.exists() and not force:
        raise Refused(f"{output} already exists. Add --force to overwrite it.")
    with open_store() as store:
        if kind == "json" and session is None and not output and not store.latest(1):
            print_json({"format": exports.JSON_FORMAT, "games": []})
            return
        content = exports.export(store.session(session), kind, table_for)
    if output:
        exports.save(output, kind, content)
    else:
        print(content, end="")


def history(json: Json = False) -> None:
    """List past sessions, newest first."""
    from scorekeeper.review.tables import history_table
    from scorekeeper.review.text import plain

    with open_store() as store:
        listings = store.listings()
    if not json:
        print(plain(history_table(listings)) if listings else "No games have been played yet.\n", end="")
        return
    for session, games in groupby(listings, lambda listing: listing.session):
        briefs = [
            {"started": round(game.started), "finished": game.summary.over}
            | {"players": [{"name": each.name, "total": each.total} for each in game.summary.players]}
            | {"winners": [each.name for each in game.summary.players if each.won]}
            for game in games
        ]
        print_json({"session": session, "games": briefs})


def stats(session: Session = None, json: Json = False) -> None:
    """Show lifetime statistics, or one session's."""
    from scorekeeper.game.summary import summarise
    from scorekeeper.review.statistics import gather
    from scorekeeper.review.tables import statistics_tables
    from scorekeeper.review.text import plain

    with open_store() as store:
        if session:
            figures = gather(summarise(record.game.state) for record in store.session(session))
        else:
            figures = gather(listing.summary for listing in store.listings())
    if json:
        print_json(
            {"games": figures.games, "players": [asdict(career) for career in figures.ranking]}
            | {"head_to_head": figures.head_to_head, "faces": figures.faces, "fairness_p": figures.fairness_p}
            | {"seen": figures.seen, "corrected": figures.corrected}
        )
    elif figures.games:
        print("\n".join(map(plain, statistics_tables(figures))), end="")
    else:
        print("No games have been played yet.")
