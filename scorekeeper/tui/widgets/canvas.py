"""A widget drawn as plain lines of spans. No markup is parsed, and only changed lines are repainted."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

# Each role's style on the dark theme and on the light one.
ROLES = {
    "": ("none", "none"),
    "strong": ("bold", "bold"),
    "faint": ("#9aa3ad", "#5a626c"),
    "slot": ("#565e68", "#a0a6ae"),
    "accent": ("bold #ffc94d", "bold #8a5300"),
    "current": ("bold #1b1b1b on #ffc94d",) * 2,
    "bank": ("bold #7ddc8c", "bold #146c2e"),
    "hot": ("bold #ff9d4d", "bold #b34700"),
    "farkle": ("bold #ff7b72", "bold #b3261e"),
    "refusal": ("bold #ff7b72", "bold #b3261e"),
    "question": ("bold #1b1b1b on #8fd0ff",) * 2,
    "alarm": ("bold #ffffff on #b3261e",) * 2,
    "face": ("#1b1b1b on #f4f1e8", "#1b1b1b on #ffffff"),
    "face-edge": ("#f4f1e8", "#ffffff"),
    "kept": ("#1b1b1b on #ffc94d",) * 2,
    "kept-edge": ("#ffc94d",) * 2,
}


class Span(NamedTuple):
    text: str
    role: str = ""
    """One of `ROLES`, or a Rich style."""
    key: str = ""
    """What a click on it presses."""


Line = list[Span]


def width_of(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)


def clipped(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)).rstrip() + "…"


def centred(line: Line, width: int, role: str = "") -> Line:
    spare = max(0, width - width_of(line))
    return [Span(" " * (spare // 2), role), *line, Span(" " * (spare - spare // 2), role)]


def beside(blocks: Iterable[list[Line]], height: int) -> list[Line]:
    """Blocks side by side, each padded to its widest line."""
    lines: list[Line] = [[] for _ in range(height)]
    for block in blocks:
        width = max(map(width_of, block), default=0)
        for line, part in zip(lines, [*block, *[[]] * height], strict=False):
            line += [*part, Span(" " * (width - width_of(part)))]
    return lines


def wrapped(text: str, role: str, width: int) -> list[Line]:
    rows: list[str] = []
    for word in text.split():
        if rows and cell_len(f"{rows[-1]} {word}") <= width:
            rows[-1] += f" {word}"
        else:
            rows += chop_cells(word, max(2, width))
    return [[Span(row, role)] for row in rows]


@lru_cache(maxsize=4096)
def _style(role: str, dark: bool, base: Style) -> Style:
    return base + Style.parse(ROLES[role][not dark] if role in ROLES else role)


class Canvas(Widget):
    ALLOW_SELECT = False

    class Pressed(Message):
        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def redraw(self) -> None:
        if not self.is_mounted or not self.size.area:
            return
        width, height = self.size
        before, self.lines = self.lines, [*self.draw(width, height), *[[]] * height][:height]
        if changed := [y for y, line in enumerate(self.lines) if y >= len(before) or before[y] != line]:
            self.refresh(Region(0, changed[0], width, changed[-1] - changed[0] + 1))

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        base, dark = self.rich_style, self.app.current_theme.dark
        line = self.lines[y] if y < len(self.lines) else []
        strip = Strip([Segment(span.text, _style(span.role, dark, base)) for span in line if span.text])
        return strip.adjust_cell_length(self.size.width, base)

    def on_click(self, click: events.Click) -> None:
        if (where := click.get_content_offset(self)) is None or where.y >= len(self.lines):
            return
        x = where.x
        for span in self.lines[where.y]:
            x -= cell_len(span.text)
            if x < 0:
                if span.key:
                    self.post_message(self.Pressed(span.key))
                return
