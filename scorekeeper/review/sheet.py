"""The score sheet: a row a round, a column a player."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.game.notation import spell
from scorekeeper.game.state import State, Turn

LEGEND = "○ opened  ✗ farkle (points lost)  ★ hot dice  ✎ edited  ⚑ final round"
Line = Sequence[tuple[float, float]]
"""One player's points on a chart."""


@dataclass(frozen=True)
class Cell:
    number: int
    """The turn's place in the game, from 0."""
    turn: Turn

    @property
    def score(self) -> str:
        turn = self.turn
        if turn.end == "farkle":
            penalty = f" −{-turn.scored:,}" if turn.scored else ""
            return (f"✗ ({turn.points:,})" if turn.points else "✗") + penalty
        words = {"short": f"short ({turn.points:,})", "skipped": "skipped", "won": "six of a kind"}
        return words.get(turn.end or "", f"+{turn.scored:,}")

    @property
    def marks(self) -> str:
        turn = self.turn
        return "○" * turn.opens + "★" * min(turn.hot_dice, 3) + "✎" * turn.edited + "⚑" * turn.final

    @property
    def text(self) -> str:
        return f"{self.marks} {self.score}".strip()

    @property
    def total(self) -> str:
        return f"{self.turn.total:,}".replace("-", "−")


def rounds(state: State) -> list[list[Cell | None]]:
    rows: list[list[Cell | None]] = []
    for number, turn in enumerate(state.turns):
        rows += [[None] * len(state.players) for _ in range(turn.round - len(rows))]
        rows[turn.round - 1][turn.player] = Cell(number, turn)
    return rows


def column_names(state: State) -> list[str]:
    return [player.name + " (left)" * (at not in state.seats) for at, player in enumerate(state.players)]


def throw_lines(turn: Turn) -> list[str]:
    """Each throw of a turn: what fell, what was kept, and how it was entered."""
    lines = [f"Took over {turn.taken_over:,}"] if turn.taken_over else []
    for throw in turn.throws:
        fell = f"{spell(throw.dice)}: " if throw.dice else ""
        kept = f"kept {throw.keep.explained}" if throw.keep else "farkle"
        lines.append(f"{fell}{kept}{', hot dice' * throw.hot} ({throw.source})")
    return lines or ["Skipped" if turn.end == "skipped" else "Entered as a total"]


def when(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def extent(lines: Sequence[Line], top: float) -> tuple[float, float, float]:
    """A chart's last x, and its lowest and highest y. It always takes in 0 and `top`."""
    xs, ys = zip((1, 0), (1, top), *(point for line in lines for point in line), strict=True)
    return max(xs), min(ys), max(ys)


def race(state: State) -> list[list[tuple[int, int]]]:
    """For each player, their total after each round that they played."""
    lines = [[(0, 0)] for _ in state.players]
    for turn in state.turns:
        lines[turn.player].append((turn.round, turn.total))
    return lines
