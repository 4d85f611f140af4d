"""Table tops, and the dots and lettering on them that a reader might take for dice."""

from collections.abc import Sequence

import cv2
import numpy as np

from .paint import Array, Random, any_colour, between, clouds, grey, timber, word, write


def _blend(first: Array, second: Array, share: Array) -> Array:
    amount = np.clip(share, 0, 1)
    planes = [a + (b - a) * amount for a, b in zip(first.tolist(), second.tolist(), strict=True)]
    return cv2.convertScaleAbs(cv2.merge(planes), alpha=255)


def wood(rng: Random, side: int) -> Array:
    size, colour = (side, side), timber(rng)
    rings = np.sin(clouds(rng, size, 1, 4) * rng.uniform(2, 14)) * rng.uniform(0, 0.3)
    grain = clouds(rng, size, rng.uniform(2, 14), rng.uniform(40, 200)) * rng.uniform(0.05, 0.3)
    return _blend(colour, colour * rng.uniform(0.4, 0.85), 0.4 + rings + grain)


def cloth(rng: Random, side: int) -> Array:
    size, colour = (side, side), any_colour(rng)
    wave = np.sin(np.arange(side, dtype=np.float32) * between(rng, 0.15, 2.5))
    weave = wave[:, None] * wave if rng.random() < 0.5 else np.sign(wave)[:, None] + np.sign(wave) * rng.integers(2)
    fluff = clouds(rng, size, rng.uniform(60, side)) * between(rng, 0.02, 0.4)
    other = any_colour(rng) if rng.random() < 0.3 else colour * rng.uniform(0.4, 0.9)
    return _blend(colour, other, 0.4 + weave * between(rng, 0.02, 0.4) + fluff + clouds(rng, size, 4) * 0.1)


def stone(rng: Random, side: int) -> Array:
    size = (side, side)
    mottle = clouds(rng, size, between(rng, 5, 60)) + clouds(rng, size, between(rng, 30, 200)) * rng.random()
    return _blend(any_colour(rng), any_colour(rng), (mottle - rng.uniform(0, 1.8)) * between(rng, 0.15, 3))


def plain(rng: Random, side: int) -> Array:
    colour = grey(rng, 0.7, 1) if rng.random() < 0.4 else any_colour(rng)
    return _blend(colour, colour * 0.85, 0.5 + clouds(rng, (side, side), between(rng, 3, 200)) * 0.15)


def snapshot(rng: Random, side: int, photos: Sequence[Array]) -> Array:
    photo = photos[rng.integers(len(photos))]
    step = between(rng, 0.5, 1.7)
    y, x = (rng.random() * max(0, length - side * step) for length in photo.shape[:2])
    window = np.array([[step, 0, x], [0, step, y]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(photo, window, (side, side), flags=flags, borderMode=cv2.BORDER_REFLECT)


def _ink(rng: Random) -> list[float]:
    return list(255 * [grey(rng, 0, 0.2), grey(rng, 0.8, 1), any_colour(rng)][rng.integers(3)])


def _polka(rng: Random, top: Array, edge: float) -> None:
    gap, ink, stagger = max(7, edge * between(rng, 0.3, 2.5)), _ink(rng), rng.choice([0, 0.5])
    radius, wobble = max(1, round(gap * rng.uniform(0.1, 0.36))), rng.choice([0, 0.12])
    count = int(len(top) / gap) + 1
    for (row, column), _ in np.ndenumerate(np.empty((count, count))):
        x, y = gap * (column + stagger * (row % 2) + wobble * rng.normal()), gap * row
        cv2.circle(top, (int(x), int(y)), radius, ink, -1, cv2.LINE_AA)


def _litter(rng: Random, top: Array, edge: float) -> None:
    ink = _ink(rng)
    for _ in range(int(between(rng, 2, 40))):
        x, y = (int(v) for v in rng.integers(len(top), size=2))
        ink = _ink(rng) if rng.random() < 0.3 else ink
        reach, kind = edge * between(rng, 0.2, 2.5), rng.integers(6)
        if kind == 0:
            write(rng, top, word(rng, rng.integers(1, 9)), (x, y), max(6, reach / 2), ink)
        elif kind == 1:
            axes = (int(reach * rng.random()) + 1, int(reach * rng.random()) + 1)
            cv2.ellipse(top, (x, y), axes, rng.uniform(0, 180), 0, 360, ink, int(rng.choice([-1, 1, 3])), cv2.LINE_AA)
        elif kind == 2:
            corners = cv2.boxPoints(((x, y), (reach * 2, reach * between(rng, 0.3, 6)), rng.uniform(0, 180)))
            cv2.fillPoly(top, [corners.astype(np.int32)], ink, cv2.LINE_AA)
        elif kind == 3:
            end = rng.integers(len(top), size=2).tolist()
            cv2.line(top, (x, y), end, ink, int(between(rng, 1, 8)), cv2.LINE_AA)
        else:
            for spot in rng.normal((x, y), edge * rng.uniform(0.2, 0.8), (rng.integers(1, 7), 2)):
                cv2.circle(top, spot.astype(int).tolist(), max(1, int(reach / 6)), ink, -1, cv2.LINE_AA)


def _sticker(rng: Random, top: Array, edge: float) -> None:
    """A flat square of dots in a pattern that no die has."""
    cell, (left, upper) = (
        max(4, int(edge * between(rng, 0.25, 0.6))),
        rng.integers(len(top) * 0.2, len(top) * 0.7, 2).tolist(),
    )
    dots, ink, ruled = rng.random((3, 3)) < 0.5, _ink(rng), rng.random() < 0.5
    if (dots == dots[::-1, ::-1]).sum() > 5:
        return
    cv2.rectangle(top, (left - 2, upper - 2), (left + 3 * cell + 2, upper + 3 * cell + 2), [255 - v for v in ink], -1)
    for (row, column), dotted in np.ndenumerate(dots):
        x, y = left + column * cell, upper + row * cell
        if ruled:
            cv2.rectangle(top, (x, y), (x + cell, y + cell), ink)
        if dotted:
            cv2.circle(top, (x + cell // 2, y + cell // 2), int(cell * 0.36), ink, -1, cv2.LINE_AA)


def table_top(rng: Random, side: int, edge: float, photos: Sequence[Array]) -> Array:
    """A square of table on which a die's edge is `edge` pixels long."""
    if photos and rng.random() < 0.35:
        top = snapshot(rng, side, photos)
    else:
        top = [wood, wood, cloth, cloth, stone, plain, plain][rng.integers(7)](rng, side)
    if rng.random() < 0.09:
        _polka(rng, top, edge)
    if rng.random() < 0.3:
        _litter(rng, top, edge)
    if rng.random() < 0.1:
        _sticker(rng, top, edge)
    return top
