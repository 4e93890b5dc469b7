"""Putting a drawing into the form of the gallery's digits."""

import numpy as np

from ..augment.channels import rescale, time_by_length
from ..intervals import points_at, row_position
from ..stream import Stream, StreamLike

_POINTS = 8


def as_digit(drawing: StreamLike) -> Stream:
    """Eight points equally spaced along the ink, from 0 to 100 on each axis, with y pointing up.

    Size, position and speed drop out. The drawing joins its strokes by straight lines, as the
    gallery's digits do.
    """
    path = time_by_length(rescale(drawing, keep_shape=True))
    points = points_at(path.values, row_position(path.times, np.linspace(0, 1, _POINTS)))
    return Stream(100 * rescale(points).values + 50, channels=("x", "y"))
