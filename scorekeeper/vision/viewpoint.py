"""Which side of each die is its top.

A cube seen from nearly overhead looks like a cube on another side, seen from low down. But all the dice lie on one
table under one camera, and few cameras explain them all.
"""

from dataclasses import replace

import numpy as np

from .finds import Find

SPREAD = 0.1
"""In edges: how far a top may lie from where a camera would put it."""
COCKED = 0.003
"""A die that leans on something fits no camera."""
WITNESSES = 2
"""The classifier's errors on one picture are related, so more dice than this prove no more."""

_TILTS = (0, 12, 24, 36, 47, 57, 68)
_ROLLS = (0.72, 0.05, 0.01, 0.005, 0.04, 0.005, 0.002, 0.003, 0.03, 0.003, 0.002, 0.005, 0.04, 0.005, 0.01, 0.05)
"""The chance of each sixteenth of a turn. Most cameras are upright."""
_LENSES = (0.2, 0.5, 0.8)
"""Half the picture's diagonal, over the focal length."""

_tilt, _roll, _lens = (axis.ravel() for axis in np.meshgrid(np.radians(_TILTS), range(len(_ROLLS)), _LENSES))
_RISE_IN_THE_MIDDLE = -0.5j * np.sin(_tilt) * np.exp(2j * np.pi * _roll / len(_ROLLS))
_RISE_OUTWARDS = 0.5 * np.cos(_tilt) * _lens
# A camera that looks nearly straight down may lean any way.
_PRIOR = np.where(_tilt < np.radians(30), (1 / len(_ROLLS) + np.take(_ROLLS, _roll)) / 2, np.take(_ROLLS, _roll))


def oriented(finds: list[Find], width: int, height: int) -> list[Find]:
    """The same finds, with each way of reading them weighed by the cameras that the others allow."""
    if not finds:
        return []
    middle = complex(width, height) / 2
    places = (np.array([complex(find.x, find.y) for find in finds]) - middle) / abs(middle)
    expected = _RISE_IN_THE_MIDDLE + places[:, None, None] * _RISE_OUTWARDS
    miss = np.array([find.rises for find in finds])[..., None] - expected
    fit = np.exp((miss.real**2 + miss.imag**2) / (-2 * SPREAD**2)) + COCKED
    ways = np.array([find.faces.sum(axis=1) for find in finds])
    trusted = np.array([find.presence > 0.9 for find in finds])[:, None]
    evidence = np.log(np.einsum("fw,fwc->fc", ways, fit)) * trusted
    cameras = _PRIOR * np.exp((evidence.sum(axis=0) - evidence) / np.maximum(1, (trusted.sum() - trusted) / WITNESSES))
    weights = np.einsum("fwc,fc->fw", fit, cameras)
    weights /= (weights * ways).sum(axis=1, keepdims=True)
    return [replace(find, faces=find.faces * weight[:, None]) for find, weight in zip(finds, weights, strict=True)]
