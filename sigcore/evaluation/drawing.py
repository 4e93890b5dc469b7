"""Reading a drawing with a model of the gallery's digits."""

from dataclasses import dataclass

import numpy as np

from ..augment.channels import rescale, time_by_length
from ..base.arrays import Floats, Indices
from ..base.errors import InputError
from ..streams.intervals import points_at, row_position
from ..streams.stream import Stream, StreamLike
from .predictor import Predictor

_POINTS = 8
_NEIGHBOURS = 5
# A drawing narrower than this, for its height, is a bare upright stroke.
_THIN = 0.12
# A drawing is read backwards only if that brings it this much nearer to a training digit.
_MUCH_NEARER = 0.7
# Eight points cut the corners of a digit's ink, but 99 real digits in 100 are under this many
# times as long as what is left. The ink is measured in steps long enough to pass over a tremor.
_MOST_INK = 1.35
_INK_POINTS = 57


@dataclass(frozen=True, eq=False)
class Recognition:
    digit: Stream
    """The drawing as the model read it."""
    chances: Floats
    nearest: Indices
    """The places of the most similar digits among the training streams."""
    unfamiliar: bool
    backwards: bool


def recognise(model: Predictor, drawing: StreamLike) -> Recognition:
    """Signatures see direction, and a mouse often goes the way that a pen would not."""
    if model.novelty is None:
        raise InputError("Reading a drawing needs a model with its check for unfamiliar streams.")
    forwards = as_digit(drawing)
    backwards = Stream(forwards.values[::-1], channels=forwards.channels)
    both = list(model.timing.apply([forwards, backwards]).streams)
    novelties, nearest = model.novelty.with_neighbours(both)
    way = int(novelties[1] < _MUCH_NEARER * novelties[0])
    unfamiliar = bool(novelties[way] > 1) or _is_scribble(drawing)
    chances = model.outputs([both[way]])[0]
    return Recognition(both[way], chances, nearest[way, :_NEIGHBOURS], unfamiliar, bool(way))


def as_digit(drawing: StreamLike) -> Stream:
    """Eight points equally spaced along the ink, from 0 to 100 on each axis, with y pointing up.

    Size, position and speed drop out. The drawing joins its strokes by straight lines, as the
    gallery's digits do.
    """
    points = _along_the_ink(drawing, _POINTS)
    if np.ptp(points[:, 0]) < _THIN:
        # Stretching would turn its tremor into a shape, so it is leant over like a written 1.
        points[:, 0] += points[:, 1]
    return Stream(100 * rescale(points).values + 50, channels=("x", "y"))


def _is_scribble(drawing: StreamLike) -> bool:
    """Whether eight points leave out so much that what they look like says nothing."""
    ink, kept = (
        np.linalg.norm(np.diff(_along_the_ink(drawing, count), axis=0), axis=1).sum()
        for count in (_INK_POINTS, _POINTS)
    )
    return bool(ink > _MOST_INK * kept)


def _along_the_ink(drawing: StreamLike, count: int) -> Floats:
    path = time_by_length(rescale(drawing, keep_shape=True))
    return points_at(path.values, row_position(path.times, np.linspace(0, 1, count)))
