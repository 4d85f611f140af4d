"""One self-contained HTML page for a session."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from scorekeeper.coach.turn import Lanes
from scorekeeper.game.rules import Rules
from scorekeeper.game.summary import summarise
from scorekeeper.store.records import Record

from . import sheet, tables
from .analysis import analyse
from .statistics import gather
from .text import game_title

LEFT, RIGHT, TOP, BOTTOM = 44, 348, 10, 176
"""The plot's edges, inside a picture of 360 by 210."""


@dataclass(frozen=True)
class Chart:
    title: str
    across: str
    lines: list[str]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    goal: float


def _round_step(span: float) -> float:
    size = 10.0 ** math.floor(math.log10(span / 6))
    return next(size * times for times in (1, 2, 5, 10) if span / (size * times) <= 6)


def _chart(title: str, across: str, lines: Sequence[sheet.Line], top: float, goal: float, style: str) -> Chart:
    last, low, high = sheet.extent(lines, top)

    def at(x: float, y: float) -> tuple[float, float]:
        return round(LEFT + (RIGHT - LEFT) * x / last, 1), round(BOTTOM - (BOTTOM - TOP) * (y - low) / (high - low), 1)

    step = _round_step(high)
    return Chart(
        title,
        across,
        [" ".join("{},{}".format(*at(x, y)) for x, y in line) for line in lines],
        [(at(x, 0)[0], str(x)) for x in range(0, int(last) + 1, max(1, int(_round_step(last))))],
        [(at(0, n * step)[1], format(n * step, style)) for n in range(int(high / step + 1e-9) + 1)],
        at(0, goal)[1],
    )


def _game(number: int, record: Record, table_for: Callable[[Rules], Lanes]) -> dict[str, object]:
    state, target = record.game.state, record.game.rules.target
    charts, findings = [_chart("The race to the target", "Round", sheet.race(state), target, target, ",.0f")], []
    if len(state.players) > 1 and state.turns:
        analysis = analyse(record.game, table_for(state.rules))
        charts.append(
            _chart(
                "Chance of winning", "Turn", analysis.chances, analysis.highest_chance, 1 / len(state.players), ".0%"
            )
        )
        findings = [tables.luck_and_skill(analysis), tables.costliest_decisions(analysis)]
    return {"title": game_title(number, record), "state": state, "charts": charts, "tables": findings}


def scorecard_page(records: Sequence[Record], table_for: Callable[[Rules], Lanes]) -> str:
    templates = Environment(
        loader=PackageLoader("scorekeeper.review", "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return templates.get_template("page.html").render(
        session=records[0].session,
        started=sheet.when(records[0].started),
        games=[_game(number, record, table_for) for number, record in enumerate(records, 1)],
        statistics=tables.statistics_tables(gather(summarise(record.game.state) for record in records)),
        sheet=sheet,
        plot={"left": LEFT, "right": RIGHT, "bottom": BOTTOM},
    )
