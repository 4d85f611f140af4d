"""Figures and words large enough to read across a table, in half-block pixels."""

from functools import lru_cache

from .canvas import Line, Span

# Five rows of pixels a glyph.
_GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "-": ".. .. ## .. ..",
    " ": ".. .. .. .. ..",
    "!": "# # # . #",
    "A": ".##. #..# #### #..# #..#",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#... #... #... #... ####",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".##. #..# #..# #..# .##.",
    "R": "###. #..# ###. #.#. #..#",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
}


def half_blocks(pixels: list[str]) -> list[str]:
    """Two rows of `#` and `.` to a line of text."""
    pixels = pixels + ["." * len(pixels[0])] * (len(pixels) % 2)
    pairs = zip(pixels[::2], pixels[1::2], strict=True)
    return ["".join(" ▀▄█"[(a == "#") + 2 * (b == "#")] for a, b in zip(*pair, strict=True)) for pair in pairs]


@lru_cache(maxsize=256)
def _large(text: str, scale: int) -> list[str]:
    rows = (".".join(row) for row in zip(*(_GLYPHS[letter].split() for letter in text), strict=True))
    pixels = ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]
    return half_blocks(["." * len(pixels[0])] * (scale % 2) + pixels)


def large(text: str, scale: int, role: str) -> list[Line]:
    """Three lines high at scale 1 and five at scale 2; one line of ordinary text at scale 0."""
    return [[Span(row, role)] for row in (_large(text.replace(",", ""), scale) if scale else [text])]
