"""Draws a reading on its picture."""

import cv2
import numpy as np

from .inputs import Picture
from .reading import Reading

SURE, DOUBTFUL, GLIMPSED = (60, 200, 60), (0, 170, 255), (200, 80, 220)


def annotate(picture: Picture, reading: Reading) -> Picture:
    drawn = np.array(picture)
    marks = [(die, f"{die.value}", SURE) if die.sure else (die, f"{die.value}?", DOUBTFUL) for die in reading.dice]
    for die, label, colour in marks + [(die, "?", GLIMPSED) for die in reading.glimpsed]:
        weight, scale = max(1, round(die.size / 25)), max(0.5, die.size / 45)
        cv2.circle(drawn, (round(die.x), round(die.y)), round(die.size * 0.7), colour, weight, cv2.LINE_AA)
        (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
        left, bottom = round(die.x - width / 2), max(height + 4, round(die.y - die.size * 0.7))
        cv2.rectangle(drawn, (left - 2, bottom - height - 4), (left + width + 2, bottom), colour, -1)
        cv2.putText(drawn, label, (left, bottom - 3), cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0), weight, cv2.LINE_AA)
    return drawn
