"""The middle of the scorepad: the throw and what is at stake, or the rules, a moment or the result."""

from math import ceil

from scorekeeper.game.house_rules import rule_table
from scorekeeper.game.rules import Rules
from scorekeeper.session.follower import Follower

from .canvas import Canvas, Line, Span, beside, centred, width_of, wrapped
from .dice import dice_row
from .lettering import large

MOMENTS = {"hot": "HOT DICE!", "farkle": "FARKLE!"}


def rule_columns(rules: Rules, width: int, height: int) -> list[Line]:
    rows = rule_table(rules)
    columns = max(1, min(3, width // 26))
    if len(rows) > columns * height:
        rows[columns * height - 1 :] = [("More:", "press i")]
    tall, blocks = ceil(len(rows) / columns), []
    for first in range(0, len(rows), tall):
        wide = max(len(label) + len(value) for label, value in rows[first : first + tall]) + 2
        gap = Span(" " * (3 if width < 100 else 6) * (first > 0))
        block = rows[first : first + tall]
        blocks.append(
            [[gap, Span(label, "faint"), Span(value.rjust(wide - len(label)), "strong")] for label, value in block]
        )
    return beside(blocks, tall)


class Tabletop(Canvas):
    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self.follower = follower

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self._contents(width, height)
        return [[]] * ((height - len(lines)) // 2) + [centred(line, width) for line in lines]

    def _contents(self, width: int, height: int) -> list[Line]:
        pad, scale = self.follower.pad, 2 if height >= 12 and width >= 150 else 1
        state, entry = pad.state, pad.entry
        if state.outcome:
            cheer = large("WINNER!", scale, "accent") if state.outcome.winners else []
            return [*cheer, [], *wrapped(f"{state.verdict}.", "strong", width)]
        if pad.total is not None:
            return [[Span("The whole turn's total", "faint")], *large(pad.total or "-", scale + 1, "accent")]
        if not entry.faces:
            if not pad.game.made:
                return rule_columns(state.rules, width, height)
            if pad.notice.mood in MOMENTS:
                return large(MOMENTS[pad.notice.mood], 2 if width < 150 else 3, pad.notice.mood)
        marked = entry.proposal.keep.points if entry.proposal else 0
        side = 20 * scale
        dice = dice_row(entry.faces, entry.cursor, state.turn.in_hand, max(60, width - side), height)
        points = f"{state.turn.points + marked:,}"
        stake = large(points, scale if len(points) <= 6 else 0, "accent")
        stake = [[], [Span("This turn", "faint")], *stake, [Span(points, "faint")]]
        gap = max(0, min(6 * (9 * scale + 1), width - side) - width_of(dice[0]))
        return beside([dice, [[Span(" " * gap)]], [centred(line, side - 2) for line in stake]], len(dice))
