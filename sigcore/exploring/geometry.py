"""What a term looks like on a path, seen in the plane of two channels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from ..base.arrays import Flags, Floats
from ..streams.stream import RowKind, Stream
from .term import Term


@dataclass(frozen=True)
class Geometry:
    """How to picture a term. Channels count from 0 here, as they index arrays."""

    kind: Literal["displacement", "region", "segments"]
    plane: tuple[int, int]
    """The channels across and up. They are the same one if the path has no other."""
    axis: int = 0
    """For a displacement: whether it runs across (0) or up (1)."""
    corner: int | None = None
    """For a region: the path is closed by its chord, or by a corner that has the start's value
    on this axis and the end's on the other."""
    sign: int = 1
    """For a region: the term is this times the area, counted once for each anticlockwise turn."""


def geometry_of(term: Term, channels: int) -> Geometry:
    """Level 1 and its powers are displacements, level 2 is a region, and the rest are segments."""
    used = list(dict.fromkeys(letter - 1 for letter in term.word))
    if len(used) == 1:
        other = 0 if used[0] else min(1, channels - 1)
        plane = (min(used[0], other), max(used[0], other))
        return Geometry("displacement", plane, axis=int(used[0] == plane[1]))
    plane = (min(used[:2]), max(used[:2]))
    if term.level > 2:
        return Geometry("segments", plane)
    if term.log:
        return Geometry("region", plane)
    forwards = used[0] < used[1]
    return Geometry("region", plane, corner=0 if forwards else 1, sign=1 if forwards else -1)


def telling_letters(stages: Sequence[Sequence[str]]) -> list[int]:
    """Up to three channels that show what a chain did, given the channels at each of its stages.

    They are the opening term's two, with the first channel of the last step that added any.
    """
    letters = sorted({*Term.opening(stages[0], depth=2).word})
    for before, after in pairwise(stages):
        if tuple(after[: len(before)]) != tuple(before):
            letters = sorted({*Term.opening(after, depth=2).word})
        elif len(after) > len(before):
            letters = [*letters[:2], len(before) + 1]
    return letters


def outline(points: Floats, corner: int | None) -> Floats:
    """Points in a plane, (length, 2), closed as `Geometry.corner` describes."""
    turn = [] if corner is None else [np.where(np.arange(2) == corner, points[0], points[-1])]
    return np.vstack([points, *turn, points[0]])


def winding_numbers(loop: Floats, across: Floats, up: Floats) -> Floats:
    """How often a closed loop goes anticlockwise round each point of a grid: (up, across)."""
    (x0, y0), (x1, y1) = loop[:-1].T, loop[1:].T
    row, edge = np.nonzero((y0 <= up[:, None]) != (y1 <= up[:, None]))
    rise = (y1 - y0)[edge]
    crossing = x0[edge] + (up[row] - y0[edge]) / rise * (x1 - x0)[edge]
    changes = np.zeros((len(up), len(across) + 1))
    np.add.at(changes, (row, np.searchsorted(across, crossing)), -np.sign(rise))
    return np.cumsum(changes, axis=1)[:, :-1]


def reset_steps(path: Stream, positions: Floats) -> Flags:
    """Whether each step between these fractional rows lies on a leg to or from the origin."""
    ends = np.array([positions[:-1], np.ceil(positions[1:])], np.intp)
    return np.asarray((path.kinds[ends] == RowKind.RESET).any(axis=0))


def carried_cells(path: Stream) -> Flags:
    """The cells of data rows whose channel was not measured at that time."""
    # Lead-lag spreads one measurement over several rows with the same time.
    _, starts, moment = np.unique(path.times, return_index=True, return_inverse=True)
    measured = np.logical_or.reduceat(path.measured, starts)[moment]
    return np.asarray(~measured & (path.kinds == RowKind.DATA)[:, None])


def same_scale_suits(points: Floats) -> bool:
    """Whether the channels' ranges are near enough to draw them to one scale."""
    spans = np.ptp(points, axis=0)
    return bool(spans.max() <= 3 * spans.min())
