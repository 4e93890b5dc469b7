"""Pieces of a path, given in per cent of its time."""

from dataclasses import replace
from typing import TypeAlias

import numpy as np

from ..augment.stages import Stage
from ..streams.intervals import between
from ..streams.stream import Stream

Shares: TypeAlias = tuple[int, int]

WHOLE: Shares = (0, 100)


def times_of(path: Stream, shares: Shares) -> tuple[float, float]:
    """When a piece starts and ends."""
    first, last = float(path.times[0]), float(path.times[-1])
    start, end = (first * (1 - share / 100) + last * (share / 100) for share in shares)
    return start, max(start, end)


def piece(path: Stream, shares: Shares) -> Stream:
    return path if shares == WHOLE else between(path, *times_of(path, shares))


def piece_of_stage(stage: Stage, shares: Shares) -> Stage:
    added = piece(Stream(stage.added.astype(np.float64), stage.path.times), shares).values[:, 0]
    return replace(stage, path=piece(stage.path, shares), added=added == 1)
