"""Digits as they are drawn with a mouse: strokes of points in the unit square, y pointing up."""

import numpy as np


def arc(x, y, across, up, start, end):
    turns = np.radians(np.linspace(start, end, 14))
    return list(zip(x + across * np.cos(turns), y + up * np.sin(turns), strict=True))


FIVE_BODY = [(0.3, 1), (0.27, 0.58), *arc(0.47, 0.32, 0.28, 0.32, 125, -140)]
DIGITS = [
    ("0", [arc(0.5, 0.5, 0.3, 0.5, 90, 450)]),
    ("0", [arc(0.5, 0.5, 0.3, 0.5, 90, -270)]),
    ("1", [[(0.5, 1), (0.5, 0)]]),
    ("1", [[(0.58, 1), (0.45, 0)]]),
    ("1", [[(0.3, 0.7), (0.55, 1), (0.55, 0)]]),
    ("1", [[(0.3, 0.75), (0.5, 1), (0.5, 0)], [(0.3, 0), (0.7, 0)]]),
    ("2", [[*arc(0.5, 0.75, 0.25, 0.25, 170, -35), (0.22, 0), (0.8, 0)]]),
    ("3", [[*arc(0.45, 0.76, 0.26, 0.24, 150, -90), *arc(0.45, 0.26, 0.3, 0.26, 90, -150)]]),
    ("4", [[(0.3, 1), (0.2, 0.45), (0.8, 0.45)], [(0.65, 1), (0.65, 0)]]),
    ("4", [[(0.62, 1), (0.15, 0.35), (0.85, 0.35)], [(0.62, 1), (0.62, 0)]]),
    ("4", [[(0.62, 0), (0.62, 1), (0.15, 0.35), (0.85, 0.35)]]),
    ("5", [[(0.75, 1), *FIVE_BODY]]),
    ("5", [FIVE_BODY, [(0.3, 1), (0.75, 1)]]),
    ("6", [[*arc(0.65, 0.35, 0.42, 0.65, 90, 180), *arc(0.5, 0.27, 0.27, 0.27, 180, 530)]]),
    ("7", [[(0.2, 1), (0.8, 1), (0.4, 0)]]),
    ("7", [[(0.2, 1), (0.8, 1), (0.4, 0)], [(0.35, 0.5), (0.85, 0.5)]]),
    (
        "8",
        [
            [
                *arc(0.5, 0.76, 0.22, 0.24, 30, 260),
                *arc(0.5, 0.26, 0.26, 0.26, 80, -260),
                (0.7, 0.85),
            ]
        ],
    ),
    ("8", [arc(0.5, 0.76, 0.22, 0.24, 90, 450), arc(0.5, 0.26, 0.26, 0.26, 90, 450)]),
    ("9", [[*arc(0.48, 0.75, 0.25, 0.25, 20, 380), (0.7, 0)]]),
    ("9", [[*arc(0.48, 0.75, 0.25, 0.25, 0, 360), *arc(0.45, 0.3, 0.28, 0.3, 0, -150)]]),
]


def by_mouse(strokes, seed):
    """The points a mouse would report: any size, place, slant and speed, shaky, in whole pixels."""
    random = np.random.default_rng(seed)
    points = []
    for stroke in map(np.array, strokes):
        stroke = stroke + random.normal(0, 0.012, stroke.shape)
        rows = np.sort([0, len(stroke) - 1, *random.uniform(0, len(stroke) - 1, 60)])
        points += zip(
            *(np.interp(rows, range(len(stroke)), axis) for axis in stroke.T), strict=True
        )
    shape = [(random.uniform(0.8, 1.3), 0), (random.normal(0.03, 0.08), 1)]
    return (np.array(points) @ shape * random.uniform(60, 350) + random.uniform(0, 300, 2)).round()


def scribble(kind, seed):
    """One stroke that is no digit: a "zigzag", a "spiral", some "loops" or a "tangle"."""
    random = np.random.default_rng(seed)
    if kind == "zigzag":
        legs = random.integers(5, 16)
        points = np.c_[np.linspace(0, random.uniform(0.6, 2), legs + 1), np.arange(legs + 1) % 2]
        points += random.normal(0, 0.04, points.shape)
    elif kind == "tangle":
        points = random.random((random.integers(8, 20), 2))
    else:
        along = np.linspace(0, 1, 80)
        circle = np.exp(2j * np.pi * random.uniform(3, 6) * along)
        curve = along * circle if kind == "spiral" else circle / 3 + 2 * along
        points = np.c_[curve.real, curve.imag]
    return [points[:: random.choice([1, -1]), :: random.choice([1, -1])]]
