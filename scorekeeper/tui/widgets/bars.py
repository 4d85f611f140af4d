"""The single lines of the scorepad: its title, its banner and its keys."""

from collections.abc import Callable, Sequence

from scorekeeper.session.prompts import Prompt
from scorekeeper.session.scorepad import Scorepad

from .canvas import Canvas, Line, Span, centred, clipped, width_of

DIGITS = {"1-6": "123456", "0-9": "1234567890"}
"""Spelt out, so that each can be clicked."""
KEY_NAMES = {"enter": "Enter", "escape": "Esc", "tab": "Tab", "space": "Space", "backspace": "Bksp"}


class TitleBar(Canvas):
    def __init__(self, pad: Scorepad) -> None:
        super().__init__()
        self.pad = pad

    def draw(self, width: int, height: int) -> list[Line]:
        state = self.pad.state
        left = [
            Span("Farkle", "accent"),
            Span(f"  Round {state.turn.round} · {state.rules.name} to {state.rules.target:,}"),
        ]
        right = [] if self.pad.store.folder else [Span("Demo: rendered dice, not saved", "faint")]
        return [[*left, Span(" " * (width - width_of(left + right))), *right]]


class Banner(Canvas):
    def __init__(self, pad: Scorepad) -> None:
        super().__init__()
        self.pad = pad

    def draw(self, width: int, height: int) -> list[Line]:
        state, turn = self.pad.state, self.pad.state.turn
        if state.outcome:
            return [centred([Span("Game over", "current")], width, "current")]
        name = clipped(state.player.name, 20)
        if state.chasers is not None:
            need = state.needed_to_win(turn.player) - turn.points
            goal = f"needs {need:,}{' more' * bool(turn.points)}" if need > 0 else "has enough to bank"
            text, role = f"Final round · {state.to_beat:,} to beat · {name} {goal}", "alarm"
        else:
            short = state.least_to_bank(turn.player) - turn.points
            opening = f" · {short:,}{' more' * bool(turn.points)} to open" * (short > 0)
            text, role = f"{name}'s turn · {turn.in_hand} {'die' if turn.in_hand == 1 else 'dice'}{opening}", "current"
        return [centred([Span(text, role)], width, role)]


class KeyBar(Canvas):
    """A row for each list of keys. Those that do not fit are left to the help screen."""

    def __init__(self, *rows: Callable[[], Sequence[Prompt]]) -> None:
        super().__init__()
        self._rows = rows
        self.styles.height = len(rows)

    def draw(self, width: int, height: int) -> list[Line]:
        lines = []
        for row in self._rows:
            line: Line = []
            for key, does in row():
                if key in DIGITS:
                    spans = [Span(f"{digit} ", "accent", digit) for digit in DIGITS[key]]
                else:
                    spans = [Span(f"{KEY_NAMES.get(key, key)} ", "accent", key)]
                spans.append(Span(does, "", key))
                if width_of(line + spans) <= width:
                    line += [*spans, Span("  ")]
            lines.append(line)
        return lines
