"""Small streams to start from. The first five are those of Lyons and McLeod, arXiv 2206.14674."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from ..streams.stream import Stream


@dataclass(frozen=True)
class Example:
    title: str
    stream: Stream
    augment: str = ""
    """The chain that it illustrates."""


def curve(x: Floats, y: Floats) -> Stream:
    """A drawing that takes two seconds."""
    return Stream(np.column_stack([x, y]).round(3), np.linspace(0, 2, len(x)), ["x", "y"])


_SHARE = np.linspace(0, 1, 121)
_TURN = 2 * np.pi * _SHARE
_LOBES = np.radians(np.r_[np.linspace(150, -90, 60), np.linspace(90, -150, 61)])
_UPPER = np.arange(121) < 60

EXAMPLES = {
    "lead-lag": Example("Paper: lead-lag", Stream([1, 6, 3, 9, 5]), "lead-lag"),
    "time": Example(
        "Paper: irregular times", Stream([1, 5, 2, 9, 7, 6], [0, 1, 3, 6, 8, 12]), "time"
    ),
    "reset": Example("Paper: invisibility reset", Stream([1, 3, 4, 8, 9]), "invisibility-reset"),
    "reset-2d": Example(
        "Paper: reset of two channels",
        Stream([(1, 2), (3, 4), (4, 6), (5, 9), (7, 10)]),
        "invisibility-reset",
    ),
    "temperature": Example(
        "Paper: a temperature with a gap",
        Stream([36.5, np.nan, 38], channels=["temp"]),
        "time,measurement-loop",
    ),
    "patient": Example(
        "A patient's temperature",
        Stream([36.5, 36.5, 36.5, 37, 38], channels=["temp"]),
        "measurement-loop",
    ),
    "first-change": Example(
        "Heart rate rises before temperature",
        Stream([(0, 0), (0, 0), (1, 0), (1, 0), (1, 1), (1, 1)], channels=["hr", "temp"]),
        "basepoint",
    ),
    "monomials": Example("One step of x, whose terms are xⁿ/n!", Stream([0, 1])),
    "corner": Example("Right, then up", Stream([(0, 0), (2, 0), (2, 3)], channels=["x", "y"])),
    "zigzag": Example("Four points", Stream([(1, 1), (3, 4), (5, 2), (8, 6)], channels=["x", "y"])),
    "loop": Example(
        "A loop",
        curve(
            1 + 8 * _SHARE + 2.7 * np.sin(_TURN),
            1 + 3.2 * _SHARE**2 + 2.2 * (1 - np.cos(_TURN)),
        ),
    ),
    "circle": Example("A circle", curve(np.cos(_TURN), np.sin(_TURN))),
    "eight": Example("A figure of eight", curve(2 * np.sin(_TURN), np.sin(2 * _TURN))),
    "three": Example(
        "The digit 3",
        curve(5 + 2 * np.cos(_LOBES), np.where(_UPPER, 5.5, 2.5) + 1.5 * np.sin(_LOBES)),
    ),
    "wave": Example(
        "A wavy series",
        Stream(
            (3.5 + 2 * np.sin(np.arange(21) * 0.55) + 0.06 * np.arange(21)).round(1),
            np.arange(21) / 2,
        ),
        "lead-lag",
    ),
}
