"""A small live picture with the dice found, and the camera's condition."""

from scorekeeper.camera.reports import Preview
from scorekeeper.tui.camera_link import CameraLink

from .canvas import Canvas, Line, Span, centred, wrapped

Zone = tuple[float, float, float, float]
WHOLE: Zone = (0, 0, 1, 1)


def _picture(preview: Preview, width: int, height: int, zone: Zone) -> list[Line]:
    """Two pixels to a cell. Outside the zone it is hatched."""
    across, down = preview.size
    scale = min(width / across, 2 * height / down)
    columns, rows = max(1, int(across * scale)), max(1, int(down * scale / 2))

    def colour(column: int, row: float) -> str:
        at = 3 * (int(row * down / rows) * across + int((column + 0.5) * across / columns))
        blue, green, red = preview.pixels[at : at + 3]
        # Fewer colours means fewer styles to parse, and noise repaints less.
        return f"#{red & 0xF8 | 4:02x}{green & 0xF8 | 4:02x}{blue & 0xF8 | 4:02x}"

    def cell(column: int, row: int) -> Span:
        if zone[0] <= (column + 0.5) / columns <= zone[2] and zone[1] <= (row + 0.5) / rows <= zone[3]:
            return Span("▀", f"{colour(column, row + 0.25)} on {colour(column, row + 0.75)}")
        return Span("╱", f"#000000 on {colour(column, row + 0.5)}")

    lines = [[cell(column, row) for column in range(columns)] for row in range(rows)]
    for die in preview.reading.dice:
        column, row = int(die.x * columns / preview.frame_size[0]), int(die.y * rows / preview.frame_size[1])
        lines[min(row, rows - 1)][min(column, columns - 1)] = (
            Span(str(die.value), "current") if die.sure else Span("?", "question")
        )
    return lines


class Viewfinder(Canvas):
    def __init__(self, camera: CameraLink) -> None:
        super().__init__()
        self.camera = camera
        self.zone = WHOLE
        self._drawn: tuple[tuple[object, ...], list[Line]] = ((), [])

    def draw(self, width: int, height: int) -> list[Line]:
        status, preview = self.camera.status, self.camera.preview
        well = status.condition in ("waiting", "rolling", "opening", "ended")
        words = [[Span(status.name, "faint" if well else "refusal", "c")], *wrapped(status.advice, "", width)]
        room = height - len(words)
        if not preview or room < 2 or status.condition in ("lost", "broken"):
            return [centred(line, width) for line in words]
        if self._drawn[0] != (wanted := (preview, width, room, self.zone)):
            self._drawn = wanted, _picture(*wanted)
        return [centred(line, width) for line in (*self._drawn[1], *words)]
