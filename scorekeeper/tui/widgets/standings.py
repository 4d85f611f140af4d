"""Everyone's total, as large as there is room for."""

from math import ceil

from scorekeeper.game.state import State
from scorekeeper.session.scorepad import Scorepad

from .canvas import Canvas, Line, Span, beside, centred, clipped
from .lettering import large


def _note(state: State, seat: int) -> str:
    player = state.players[seat]
    if state.outcome:
        return "★ winner" if seat in state.outcome.winners else ""
    if state.chasers is not None:
        if seat in state.chasers:
            return f"needs {state.needed_to_win(seat):,}"
        return "leads" if seat == state.ranking[0] else "done"
    if not player.opened:
        return f"{state.rules.opening:,} to open"
    if state.rules.three_farkles and player.farkles_running:
        return f"{'✗' * player.farkles_running} in a row"
    return "leads" if seat == state.ranking[0] and len(state.seats) > 1 and player.total > 0 else ""


def _card(state: State, seat: int, width: int, scale: int, height: int) -> list[Line]:
    player = state.players[seat]
    current = seat in state.outcome.winners if state.outcome else seat == state.turn.player
    role, total, note = "current" if current else "strong", f"{player.total:,}", _note(state, seat)
    name = clipped(f"{'▶ ' * (current and not state.outcome)}{player.name}", width - 2)
    figures = large(total, scale, "accent" if current else "strong")
    if height == 2:
        figures = [[*figures[0], Span(f" {note}" * bool(note), "faint")]]
    elif scale and player.total:
        note = clipped(f"{total} · {note}" if note else total, width - 1)
    lines = [centred([Span(name, role)], width - 1, role * current), *figures, [Span(note, "faint")]]
    return [centred(line, width) for line in lines[:height]]


class Standings(Canvas):
    def __init__(self, pad: Scorepad) -> None:
        super().__init__()
        self.pad = pad

    def draw(self, width: int, height: int) -> list[Line]:
        state = self.pad.state
        count = len(state.seats)
        digits = max(5, *(len(str(state.players[seat].total)) for seat in state.seats))
        for scale, tall, wide in ((3, 10, 12 * digits), (2, 7, 8 * digits), (1, 5, 4 * digits), (0, 3, 18), (0, 2, 18)):  # noqa: B007
            rows = ceil(count / max(1, width // wide))
            if rows * tall <= height:
                break
        rows = min(rows, max(1, height // tall))
        columns = ceil(count / rows)
        cards = [_card(state, seat, width // columns, scale, tall) for seat in state.seats]
        lines = [line for at in range(0, count, columns) for line in beside(cards[at : at + columns], tall)]
        return [[]] * ((height - len(lines) + 1) // 2) + lines
