"""Cutting a path between two times."""

import numpy as np

from ..base.arrays import Floats
from ..base.errors import InputError
from .clock import Moment
from .stream import Stream, StreamLike, as_stream


def row_position(times: Floats, moments: Floats) -> Floats:
    """The fractional row that a path has reached at each moment.

    `times` is (..., length) and `moments` is (..., count). Rows that share a time are all passed
    at that time, except at the very start. So adjacent intervals share a point and lose no step.
    """
    last = times.shape[-1] - 1
    reached = (times[..., None, :] <= moments[..., None]).sum(axis=-1) - 1
    row = np.clip(reached, 0, last)
    earlier = np.take_along_axis(times, row, axis=-1)
    span = np.take_along_axis(times, np.minimum(row + 1, last), axis=-1) - earlier
    share = np.divide(moments - earlier, span, out=np.zeros(row.shape), where=span > 0)
    return np.where(moments <= times[..., :1], 0.0, row + share)


def points_at(values: Floats, positions: Floats) -> Floats:
    """The points (..., count, channels) of paths at fractional rows (..., count)."""
    row = positions.astype(np.intp)[..., None]
    here = np.take_along_axis(values, row, axis=-2)
    following = np.take_along_axis(values, np.minimum(row + 1, values.shape[-2] - 1), axis=-2)
    return np.asarray(here + (positions[..., None] - row) * (following - here))


def between(stream: StreamLike, start: Moment | None = None, end: Moment | None = None) -> Stream:
    """The piece of a stream's path from one time to another, with its ends interpolated.

    Rows that share a time belong to the piece that ends then, except at the stream's first time.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.
    start, end : float, timestamp or duration, optional
        A number is in the stream's times. A date with no zone is in the stream's zone, and a
        duration such as "6h" counts from time 0, which for dates is the first row.

    Returns
    -------
    Stream of shape (rows, channels)
        The two ends, and the rows between them.

    Examples
    --------
    >>> import numpy as np, sigcore as sc
    >>> sc.between(sc.Stream([0, 10], times=[0, 1]), 0.3, 0.6).values.ravel().tolist()
    [3.0, 6.0]
    >>> days = np.array(["2024-03-01", "2024-03-05"], "datetime64[s]")
    >>> sc.between(sc.Stream([0, 8], days), "2024-03-02", "36h").values.ravel().tolist()
    [2.0, 3.0]
    """
    stream = as_stream(stream)
    since = -np.inf if start is None else stream.clock.time_of(start, "start")
    moments = np.array([since, np.inf if end is None else stream.clock.time_of(end, "end")])
    if not moments[0] <= moments[1]:
        raise InputError(f"An interval must start before it ends; got {start} to {end}.")
    first, last = row_position(stream.times, moments)
    positions = np.unique([first, *np.arange(np.ceil(first), last), last])
    rows = positions.astype(np.intp)
    return Stream.from_parts(
        points_at(stream.values, positions),
        points_at(stream.times[:, None], positions)[:, 0],
        stream.channels,
        stream.measured[rows] & (rows == positions)[:, None],
        np.maximum(stream.kinds[rows], rows != positions),
        stream.clock,
        stream.onsets,
    )
