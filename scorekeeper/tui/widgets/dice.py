"""Dice drawn with pips."""

from functools import cache

from scorekeeper.session.entry import Face

from .canvas import Line, Span, beside, centred
from .lettering import half_blocks

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""Places in a three by three grid, in reading order."""
_ROUND_PIP = (".##.", "####", "####", ".##.")
SMALL, LARGE = (9, 5), (18, 10)


@cache
def _face_rows(value: int, size: tuple[int, int]) -> list[str]:
    grid = [[str(row * 3 + column) in _PIPS[value] for column in range(3)] for row in range(3)]
    if size == SMALL:
        return ["  " + " ".join("●" if pip else " " for pip in row) + "  " for row in grid]
    pixels = []
    for row in grid:
        pixels += [".." + ".".join(part if pip else "...." for pip in row) + ".." for part in _ROUND_PIP] + ["." * 18]
    return half_blocks(["." * 18, *pixels])


def _die(face: Face, size: tuple[int, int], at: int, pointed: bool) -> list[Line]:
    width, role, key = size[0], "kept" if face.marked else "face", f"die {at}"
    above = [Span("▲", "strong", "up"), Span(" ? " if face.doubtful else "   ", "question" * face.doubtful)]
    above = [*above, Span("▼", "strong", "down")] if pointed else [Span(" ? ", "question", key)] * face.doubtful
    label = Span(f"keep {face.value}", "accent", key) if face.marked else Span(str(face.value), "faint", key)
    return [
        centred(above, width),
        [Span("▄" * width, f"{role}-edge", key)],
        *([Span(row, role, key)] for row in _face_rows(face.value, size)),
        [Span("▀" * width, f"{role}-edge", key)],
        centred([label], width),
    ]


def _slot(size: tuple[int, int]) -> list[Line]:
    inner = size[0] - 2
    rows = ["", f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (size[1] - 2), f"╰{'─' * inner}╯"]
    return [[Span(row, "slot")] for row in rows]


def dice_row(faces: list[Face], cursor: int, slots: int, width: int, height: int) -> list[Line]:
    """The dice, then an outline for each one still to come. Too many scroll to keep the cursor in view."""
    size = LARGE if height >= LARGE[1] + 2 and width >= 6 * (LARGE[0] + 1) else SMALL
    blocks = [_die(face, size, at, at == cursor) for at, face in enumerate(faces)]
    blocks += [_slot(size)] * (slots - len(faces))
    room = max(1, width // (size[0] + 1))
    first = max(0, cursor + 1 - room)
    return beside((part for block in blocks[first : first + room] for part in (block, [[Span(" ")]])), size[1] + 2)
