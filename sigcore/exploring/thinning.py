"""Choosing which rows of a long path to draw. Nothing that is computed is ever thinned."""

import numpy as np

from ..base.arrays import Indices
from ..streams.stream import RowKind, Stream

MOST_DRAWN = 1_000
_CHANNELS_FOLLOWED = 4


def drawn_rows(path: Stream, most: int = MOST_DRAWN) -> Indices:
    """About `most` rows that keep the path's ends, its reset legs and its local extremes."""
    length = len(path)
    if length <= most:
        return np.arange(length)
    values = path.values[:, :_CHANNELS_FOLLOWED]
    stride = -(-length * 2 * values.shape[1] // most)
    runs = np.pad(values.T, ((0, 0), (0, -length % stride)), mode="edge")
    runs = runs.reshape(values.shape[1], -1, stride)
    extremes = np.stack([runs.argmin(-1), runs.argmax(-1)]) + np.arange(0, length, stride)
    corners = np.flatnonzero(np.diff(path.kinds == RowKind.RESET))[:most]
    ends = [0, 1, length - 2, length - 1]
    return np.unique(np.concatenate([extremes.ravel(), corners, corners + 1, ends]))
