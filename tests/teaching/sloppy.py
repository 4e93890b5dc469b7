"""Shapes as a careless hand draws them with a mouse."""

import numpy as np
from scipy.interpolate import make_interp_spline

from sigcore import Stream
from sigcore.teaching.drawings import Drawings
from sigcore.teaching.shapes import learn_shapes

_TURN = np.linspace(0, 2 * np.pi, 13)
SHAPES = {
    "circle": np.column_stack([np.cos(_TURN), np.sin(_TURN)]),
    "square": [(1, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)],
    "triangle": [(0, 1), (-1, -0.8), (1, -0.8), (0, 1)],
    "heart": [(0, 0.4), (-0.4, 1), (-0.9, 0.9), (-1, 0.3), (0, -1), (1, 0.3), (0.9, 0.9), (0, 0.4)],
    "tick": [(-0.8, 0), (-0.3, -0.7), (1, 1)],
    "N": [(-0.7, -1), (-0.7, 1), (0.7, -1), (0.7, 1)],
    "M": [(-1, -1), (-0.7, 1), (0, -0.2), (0.7, 1), (1, -1)],
    "A": [(-0.8, -1), (0, 1), (0.8, -1), (-0.5, -0.2), (0.5, -0.2)],
    "C": np.column_stack([np.cos(_TURN[2:-2]), np.sin(_TURN[2:-2])]),
    "wave": np.column_stack([_TURN / np.pi, 0.6 * np.sin(_TURN)]),
}
_ROUND = {"circle", "C", "wave"}


def share_read_rightly(names, deal):
    """Learn from five drawings of each class, and read ten more. `deal(name, count)` gives them."""
    dealt = {name: deal(name, 15) for name in names}
    model = learn_shapes(Drawings({name: tuple(some[:5]) for name, some in dealt.items()}))
    return np.mean(
        [
            next(iter(model.read(one).probabilities)) == name
            for name in names
            for one in dealt[name][5:]
        ]
    )


def sloppy(name, count, random):
    return [_drawn(name, random) for _ in range(count)]


def _drawn(name, random):
    """Each corner misplaced, then any size, place, slant and pace, with a wandering tremor."""
    corners = np.array(SHAPES[name], float)
    corners += random.normal(0, 0.07 if name in _ROUND else 0.14, corners.shape)
    curve = make_interp_spline(np.linspace(0, 1, len(corners)), corners, 3 if name in _ROUND else 1)
    pace = random.gamma(2, size=random.integers(30, 120)).cumsum()
    points = curve(random.uniform(0.92, 1) * pace / pace[-1])
    points += random.normal(0, 0.012, points.shape).cumsum(axis=0)
    points += random.normal(0, 0.02, points.shape)
    skew = np.eye(2) + random.normal(0, 0.13, (2, 2))
    pixels = (points @ skew * random.uniform(40, 150) + random.uniform(150, 400, 2)).round()
    return Stream(pixels / 60, np.arange(len(pixels)) / 60, ["x", "y"])
