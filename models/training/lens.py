"""What poor light and a cheap camera do to a picture."""

from functools import cache

import cv2
import numpy as np

from .paint import Array, Random, between, clouds, hue

_LEVELS = np.arange(256, dtype=np.float32)[:, None] / 255


@cache
def _grain() -> Array:
    noise = np.random.default_rng(0).standard_normal((1400, 1400, 3), np.float32)
    return np.asarray(0.5 * noise + 0.8 * noise[..., :1] + cv2.GaussianBlur(noise, (0, 0), 1.2) * 1.5)


def noisy(rng: Random, picture: Array, strength: float) -> Array:
    height, width = picture.shape[:2]
    y, x = rng.integers(1400 - height), rng.integers(1400 - width)
    return cv2.addWeighted(picture, 1, _grain()[y : y + height, x : x + width], strength, 0, dtype=cv2.CV_8U)


def glinting(rng: Random, picture: Array, at: complex, edge: float) -> Array:
    """A lamp mirrored in a face that is not quite flat: crooked streaks and flecks among the pips."""
    height, width = picture.shape[:2]
    down, across = np.ogrid[:height, :width]
    at += complex(*rng.normal(0, 0.15, 2)) * edge
    near = np.exp(-((np.abs(across + 1j * down - at) / (edge * rng.uniform(0.15, 0.4))) ** 4))
    ripple = clouds(rng, (width, height), *(np.array([width, height]) / edge * rng.uniform(2, 7, 2)))
    streaks = np.clip(1.4 - np.abs(ripple - rng.uniform(0, 1)) * rng.uniform(3, 7), 0, 1)
    return np.asarray(picture + (255 - picture) * (near * streaks * rng.uniform(0.4, 1))[..., None]).astype(np.uint8)


def _soften(rng: Random, picture: Array, edge: float) -> Array:
    chance = rng.random()
    if chance < 0.5:
        return cv2.GaussianBlur(picture, (0, 0), max(0.3, edge * between(rng, 0.01, 0.05)))
    if chance < 0.57 and edge > 20:
        length = int(edge * rng.uniform(0.03, 0.08)) * 2 + 1
        streak = np.zeros((length, length), np.float32)
        start = int(rng.integers(length))
        cv2.line(streak, (0, start), (length - 1, length - 1 - start), 1)
        return cv2.filter2D(picture, -1, (streak if rng.random() < 0.5 else streak.T) / streak.sum())
    return picture


def _expose(rng: Random, picture: Array) -> tuple[Array, float]:
    gain = between(rng, 0.18, 0.7) if rng.random() < 0.14 else between(rng, 0.8, 1.5 if rng.random() < 0.93 else 2.1)
    balance = np.exp(np.array([-1, 0, 0.6]) * rng.normal(0.03, 0.22 if rng.random() < 0.4 else 0.06))
    curve = _LEVELS ** between(rng, 0.7, 1.5)
    curve += rng.uniform(-0.2, 0.7) * (curve * curve * (3 - 2 * curve) - curve)
    haze = rng.uniform(0, 0.3) if rng.random() < 0.18 else 0
    curve = (haze + (1 - haze) * curve) * gain * balance * np.exp(rng.normal(0, 0.03, 3))
    return cv2.LUT(picture, np.clip(curve * 255, 0, 255).astype(np.uint8)[None]), gain


def degrade(rng: Random, picture: Array, edge: float) -> Array:
    """Blur is held to what leaves a die of this edge readable."""
    if rng.random() < 0.06:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    elif rng.random() < 0.15:
        picture = np.ascontiguousarray(picture[..., rng.permutation(3)])
    elif rng.random() < 0.08 and edge > 20:
        # Light and dark become two hues, as with red pips on green.
        light = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        ramp = np.linspace(hue(rng), hue(rng), 256) * 255
        if np.ptp(ramp[-1] - ramp[0]) > 150:
            picture = cv2.addWeighted(picture, 0.15, ramp.astype(np.uint8)[light], 0.85, 0)
    picture, gain = _expose(rng, _soften(rng, picture, edge))
    if rng.random() < 0.65:
        picture = noisy(rng, picture, between(rng, 0.8, 8 if gain > 0.7 and edge > 18 else 4))
    if rng.random() < 0.08:
        # Cheap cameras crush the shadows, which leaves specks of noise on pure black.
        black = float(np.quantile(picture[::4, ::4], rng.uniform(0.1, 0.6))) * 0.95
        if black < 70:
            picture = cv2.addWeighted(picture, 1.3, picture, 0, -1.3 * black)
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.4)
        picture = cv2.addWeighted(
            picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2)), -amount, 0
        )
    if rng.random() < 0.5:
        quality = int(between(rng, 14 if edge > 18 and gain > 0.5 else 35, 95))
        picture = np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1))
    return picture
