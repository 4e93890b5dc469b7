"""Other ways than a straight line to get from one row to the next."""

import numpy as np

from ..limits import MAX_SPLINE_PIECES, whole_number
from ..streams.gaps import nearest_measured
from ..streams.intervals import points_at
from ..streams.stream import RowKind, Stream, StreamLike, as_stream
from .editing import check_growth, with_rows, with_values


def interpolate_gaps(stream: StreamLike) -> Stream:
    """Fill each gap on the line, in time, between the measurements on either side of it.

    This looks at later rows, so apply any cut-off first.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.

    Returns
    -------
    Stream of shape (length, channels)
        The filled cells still count as not measured.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.interpolate_gaps(sc.Stream([0, None, 8], times=[0, 1, 4])).values.ravel().tolist()
    [0.0, 2.0, 8.0]
    """
    stream = as_stream(stream)
    before, after = nearest_measured(stream.measured)
    inside = (before >= 0) & (after < len(stream)) & (stream.kinds != RowKind.RESET)[:, None]
    before, after = np.where(inside, before, 0), np.where(inside, after, 0)
    times = stream.times[..., None]
    start, end = (np.take_along_axis(times, rows, axis=-2) for rows in (before, after))
    low, high = (np.take_along_axis(stream.values, rows, axis=-2) for rows in (before, after))
    share = np.divide(times - start, end - start, out=np.zeros(low.shape), where=end > start)
    return with_values(stream, np.where(inside, low + share * (high - low), stream.values))


def rectilinear(stream: StreamLike, last_first: bool = False) -> Stream:
    """Move one channel at a time between rows.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.
    last_first : bool
        Whether the last channel moves first. After `add_time`, that holds each value until the
        next one arrives.

    Returns
    -------
    Stream of shape ((length - 1) * channels + 1, channels)
        The rows, with the corners between them.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.rectilinear([(0, 0), (2, 3)]).values.tolist()
    [[0.0, 0.0], [2.0, 0.0], [2.0, 3.0]]
    """
    stream = as_stream(stream)
    width = len(stream.channels)
    path = _subdivided(stream, width)
    row, moves_made = np.divmod(np.arange(len(path)), width)
    turn = np.arange(width)[:: -1 if last_first else 1]
    waiting = turn >= moves_made[:, None]
    return with_values(path, np.where(waiting, stream.values.take(row, axis=-2), path.values))


def cubic_spline(stream: StreamLike, pieces: int = 8) -> Stream:
    """Follow the natural cubic spline through the rows.

    The spline is a function of time, or of the row number if any rows share a time.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.
    pieces : int
        The number of straight steps from each row to the next.

    Returns
    -------
    Stream of shape ((length - 1) * pieces + 1, channels)
        Points along the spline.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.cubic_spline([0, 16, 0], pieces=2).values.ravel().round(9).tolist()
    [0.0, 11.0, 16.0, 11.0, 0.0]
    """
    from scipy.interpolate import CubicSpline  # slow to import, and seldom needed

    stream = as_stream(stream)
    pieces = whole_number("pieces", pieces, MAX_SPLINE_PIECES)
    path = _subdivided(stream, pieces)
    if len(stream) < 2:
        return path
    positions = np.arange(len(path)) / pieces
    values = stream.values.reshape(-1, *stream.values.shape[-2:])
    curves, times = np.empty((len(values), *path.values.shape[-2:])), np.empty(path.times.shape)
    clocks, clock_of = np.unique(stream.times.reshape(len(values), -1), axis=0, return_inverse=True)
    for number, clock in enumerate(clocks):
        sharing = clock_of == number
        knots = clock if (np.diff(clock) > 0).all() else np.arange(len(clock), dtype=np.float64)
        moments, knot_moments = points_at(np.column_stack([clock, knots]), positions).T
        spline = CubicSpline(knots, values[sharing], axis=1, bc_type="natural")
        curves[sharing] = spline(knot_moments)
        times.reshape(len(values), -1)[sharing] = moments
    path.times = times
    return with_values(path, curves.reshape(path.values.shape))


def _subdivided(stream: Stream, pieces: int) -> Stream:
    """The stream with `pieces - 1` copies of each row inserted on the way to it."""
    length = (len(stream) - 1) * pieces + 1
    check_growth(stream, length, len(stream.channels))
    rows = np.arange(length)
    added = rows % pieces > 0
    path = with_rows(stream, rows // pieces + added, added, RowKind.INSERTED)
    # A row inserted on the way out of a reset belongs to that leg too.
    path.kinds[added] = np.maximum(path.kinds, stream.kinds[rows // pieces])[added]
    return path
