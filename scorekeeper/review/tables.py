"""The review's figures as rows of text, for the screen, the command line and the page alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from scorekeeper.game.notation import join_names
from scorekeeper.game.summary import Summary
from scorekeeper.store.games import Listing

from .sheet import when
from .statistics import Statistics, gather

if TYPE_CHECKING:
    from .analysis import Analysis

MOST_PAIRS = 20
LUCK_KEY = "Each swing in the win chance, added up by its cause: own dice, own decisions, or the rivals' turns."


@dataclass(frozen=True)
class Table:
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    words: Sequence[int] = (0,)
    """The columns that hold words; the rest hold figures."""


def _change(chance: float) -> str:
    return f"{chance:+.1%}".replace("-", "−") if abs(chance) >= 0.0005 else "0"


def luck_and_skill(analysis: "Analysis") -> Table:
    partial = any(account.left_out for account in analysis.accounts)
    rows = [
        [
            a.name,
            f"{a.start:.0%}",
            *map(_change, (a.luck, a.skill, a.rivals, *[a.left_out] * partial)),
            f"{a.result:.0%}",
        ]
        for a in analysis.accounts
    ]
    heads = ["Player", "Start", "Dice", "Decisions", "Rivals", *["Left out"] * partial, "End"]
    return Table("Luck and skill", heads, rows, [LUCK_KEY, *analysis.caveats])


def costliest_decisions(analysis: "Analysis") -> Table:
    rows = [[account.name, mistake.text] for account in analysis.accounts for mistake in account.costliest]
    notes = [] if rows else ["No decision that could be weighed cost anything."]
    return Table("Costliest decisions", ["Player", "Decision"], rows, notes, words=(0, 1))


def statistics_tables(figures: Statistics) -> list[Table]:
    careers = [
        [
            c.name,
            f"{c.won} of {c.games}",
            f"{c.average_turn:,.0f}",
            f"{c.best_turn:,}",
            f"{c.farkle_rate:.0%}",
            f"{c.hot_dice:,}",
        ]
        for c in figures.ranking
    ]
    pairs = [[a, f"{ahead}–{behind}", b] for a, ahead, behind, b in figures.head_to_head[:MOST_PAIRS]]
    counts = [["Count", *(f"{count:,}" for count in figures.faces)]]
    return [
        Table("Players", ["Player", "Won", "Average turn", "Best turn", "Farkles", "Hot dice"], careers),
        *[Table("Head to head", ["Player", "Finished ahead", "Rival"], pairs, words=(0, 2))] * bool(pairs),
        Table("Dice", ["Face", *"123456"], counts, [figures.fairness, figures.camera]),
    ]


def history_table(listings: Sequence[Listing]) -> Table:
    rows = []
    for session, group in groupby(listings, lambda listing: listing.session):
        games = list(group)
        unfinished = sum(not game.summary.over for game in games)
        count = f"{len(games)} ({unfinished} unfinished)" if unfinished else f"{len(games)}"
        rows.append([str(session), when(games[0].started), count, _wins([game.summary for game in games])])
    return Table("Sessions", ["Session", "Started", "Games", "Players (wins)"], rows, words=(1, 2, 3))


def _wins(summaries: list[Summary]) -> str:
    return join_names(f"{c.name} ({c.won})" if c.won else c.name for c in gather(summaries).ranking)
