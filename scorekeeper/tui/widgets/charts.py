"""Lines over time, one a player. Each has its own letter, so colour is never the only clue."""

from collections.abc import Sequence
from string import ascii_uppercase

from rich.text import Text
from textual_plotext import PlotextPlot

from scorekeeper.review.sheet import Line, extent

COLOURS = ((66, 150, 230), (232, 113, 10), (30, 168, 110), (210, 85, 170), (150, 120, 225), (180, 150, 0))


def chart_key(names: Sequence[str]) -> Text:
    entries = (
        Text(f"{ascii_uppercase[at % 26]} {name}", "bold rgb({},{},{})".format(*COLOURS[at % 6]))
        for at, name in enumerate(names)
    )
    return Text("   ").join(entries)


class Chart(PlotextPlot):
    def __init__(self, title: str, lines: Sequence[Line], top: float, style: str) -> None:
        super().__init__()
        plot = self.plt
        plot.title(title)
        last, low, high = extent(lines, top)
        for at, line in enumerate(lines):
            if line:
                plot.plot(*zip(*line, strict=True), marker="braille", color=COLOURS[at % 6])
        for at, line in enumerate(lines):
            if line:
                lettered = zip(line[len(line) * (at % 5 + 3) // 9], line[-1], strict=True)
                plot.scatter(*lettered, marker=ascii_uppercase[at % 26], color=COLOURS[at % 6])
        plot.ylim(low, high)
        plot.xlim(0, last)
        plot.yticks([0, top / 2, top], [format(tick, style) for tick in (0, top / 2, top)])
        ticks: list[float] = [*range(0, int(last) + 1, int(last) // 8 + 1)]
        plot.xticks(ticks, [str(tick) for tick in ticks])
