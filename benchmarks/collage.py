"""Films a choreography in two dimensions, with dice cut from real photos at run time."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from models.training.choreography import WIDTH, Moment, Pose
from models.training.paint import Array, skin_tone
from models.training.photos import labelled
from models.training.tables import wood

SIZE = (640, 360)
EDGE = SIZE[0] / (WIDTH + 1)
SPRITE = 60


@cache
def _sprites(folder: Path) -> dict[int, list[Array]]:
    """Lone dice on a white light box, as the share of the table's light that each pixel gives back."""
    sprites: dict[int, list[Array]] = {value: [] for value in range(1, 7)}
    y, x = np.mgrid[-1 : 1 : SPRITE * 1j, -1 : 1 : SPRITE * 1j]
    fade = np.clip((1 - np.hypot(x, y)) * 6, 0, 1)[..., None]
    for photo in labelled(folder):
        for left, top, side, face in photo.boxes:
            if np.sort(np.hypot(*(photo.boxes[:, :2] - (left, top)).T))[1:2].min(initial=999) > side * 1.6:
                crop = cv2.resize(cv2.getRectSubPix(photo.picture, (int(side * 1.4),) * 2, (left, top)), (SPRITE,) * 2)
                table = np.median(crop[fade[..., 0] == 0], axis=0)
                if table.min() > 130:
                    sprites[int(face) + 1].append((1 + (crop / table - 1) * fade).astype(np.float32))
    return sprites


def _pixel(at: complex) -> tuple[int, int]:
    return round((at.real + 0.5) * EDGE), round((at.imag + 0.3) * EDGE)


class Collage:
    edge = EDGE

    def __init__(self, seed: int, folder: Path) -> None:
        self._rng = rng = Random(seed)
        self._faces = {(die, value): rng.choice(_sprites(folder)[value]) for die in range(6) for value in range(1, 7)}
        grain = wood(np.random.default_rng(seed), SIZE[0])[: SIZE[1]]
        self._table = cv2.convertScaleAbs(grain, alpha=0.35, beta=130)
        self._skin = (255 * skin_tone(np.random.default_rng(seed))).tolist()

    def _draw_die(self, picture: Array, die: int, pose: Pose) -> None:
        rolling = pose.tumble > 0.8
        sprite = self._faces[die, self._rng.randint(1, 6) if rolling else pose.value]
        turn = cv2.getRotationMatrix2D((SPRITE / 2, SPRITE / 2), np.degrees(pose.heading + pose.tumble), 1)
        sprite = cv2.warpAffine(sprite, turn, (SPRITE, SPRITE), borderValue=(1, 1, 1))
        sprite = cv2.blur(
            sprite, (1 + int(abs(pose.speed.real) * EDGE / 90), 1 + int(abs(pose.speed.imag) * EDGE / 90))
        )
        x, y = (v + SPRITE // 2 for v in _pixel(pose.at))
        patch = picture[y : y + SPRITE, x : x + SPRITE]
        patch[:] = np.clip(patch * sprite[: patch.shape[0], : patch.shape[1]], 0, 255)

    def _draw_hand(self, picture: Array, tips: complex) -> None:
        shift, dark = complex(SPRITE, SPRITE) / EDGE, [level * 0.8 for level in self._skin]
        for across in (-1.7, -0.6, 0.5, 1.6):
            ends = (
                _pixel(tips + shift + across * 1.1 + (0.3 + abs(across) * 0.4) * 1j),
                _pixel(tips + shift + across + 5j),
            )
            cv2.line(picture, *ends, dark, int(EDGE * 1.05), cv2.LINE_AA)
            cv2.line(picture, *ends, self._skin, int(EDGE * 0.8), cv2.LINE_AA)
        cv2.circle(picture, _pixel(tips + shift + 5.6j), int(EDGE * 2.7), self._skin, -1, cv2.LINE_AA)
        cv2.line(picture, _pixel(tips + shift + 7j), _pixel(tips + shift + 20j), self._skin, int(EDGE * 3.2))

    def pictures(self, moments: Iterable[Moment]) -> Iterator[Array]:
        for moment in moments:
            picture = cv2.copyMakeBorder(self._table, *[SPRITE] * 4, cv2.BORDER_REFLECT)
            for lifted in (False, True):
                for die, pose in moment.dice.items():
                    if pose.lifted == lifted:
                        self._draw_die(picture, die, pose)
                if moment.fingertips is not None and not lifted:
                    self._draw_hand(picture, moment.fingertips)
            if moment.cup is not None:
                middle = _pixel(moment.cup + complex(SPRITE, SPRITE) / EDGE)
                cv2.circle(picture, middle, int(EDGE * 2.8), (40, 50, 90), -1, cv2.LINE_AA)
            yield np.ascontiguousarray(picture[SPRITE:-SPRITE, SPRITE:-SPRITE])
