"""Augmentations that tie a path to the origin, so that its signature sees where it lies."""

import numpy as np

from ..base.errors import InputError
from ..streams.stream import Stream, StreamLike, as_stream
from .editing import with_channels, with_reset_rows

# How many rows the measurement loop adds before and after the stream.
LOOP_ENDS = {"both": (2, 2), "start": (2, 0), "end": (0, 2), "neither": (0, 0)}


def add_basepoint(stream: StreamLike) -> Stream:
    """Put the origin before the first row, so that the signature sees where the stream starts.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.

    Returns
    -------
    Stream of shape (length + 1, channels)
        The new row shares the first row's time.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.add_basepoint([8, 9]).values.ravel().tolist()
    [0.0, 8.0, 9.0]
    """
    path = with_reset_rows(as_stream(stream), before=1, after=0)
    path.values[..., 0, :] = 0
    return path


def invisibility_reset(stream: StreamLike) -> Stream:
    """Add a visibility channel of 1s, then the last row with visibility 0, then the origin.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.

    Returns
    -------
    Stream of shape (length + 2, channels + 1)
        The last channel is "visibility".

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.invisibility_reset([8, 9]).values.tolist()
    [[8.0, 1.0], [9.0, 1.0], [9.0, 0.0], [0.0, 0.0]]
    """
    stream = as_stream(stream)
    visible = with_channels(stream, np.ones((*stream.times.shape, 1)), ["visibility"])
    path = with_reset_rows(visible, before=0, after=2)
    path.values[..., -2, -1] = 0
    path.values[..., -1, :] = 0
    return path


def measurement_loop(stream: StreamLike, ends: str = "both") -> Stream:
    """Add each channel's measured flag, and lead the path out from the origin and back to it.

    The rows lose nothing, but their signature cannot see a flag that drops and rises again. Add
    time or counts first if the signature is to see when a channel was measured.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.
    ends : {"both", "start", "end", "neither"}
        Which of the two legs to keep. Each adds two rows.

    Returns
    -------
    Stream of shape (length + 4, 2 * channels)
        The values, and then their flags.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.measurement_loop([36.5, None, 38]).values.T.tolist()
    [[0.0, 36.5, 36.5, 36.5, 38.0, 38.0, 0.0], [0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0]]
    """
    stream = as_stream(stream)
    before, after = _loop_rows(ends)
    names = (f"{name} measured" for name in stream.channels)
    flagged = with_channels(stream, stream.measured.astype(np.float64), names)
    path = with_reset_rows(flagged, before, after)
    for rows, origin, corner in ((before, 0, 1), (after, -1, -2)):
        if rows:
            path.values[..., origin, :] = 0
            path.values[..., corner, len(stream.channels) :] = 0
    return path


def undo_measurement_loop(loop: StreamLike, ends: str = "both") -> Stream:
    """Recover the stream, gaps and all, from its measurement loop.

    To recover it from the loop's increments, pass `from_increments(steps)`. That needs at least
    one end, which fixes where the origin is.

    Parameters
    ----------
    loop : Stream or array of shape (length + 4, 2 * channels)
        What `measurement_loop` gave.
    ends : {"both", "start", "end", "neither"}
        The legs that the loop has.

    Returns
    -------
    Stream of shape (length, channels)
        The stream that the loop was made from.

    Examples
    --------
    >>> import sigcore as sc
    >>> loop = sc.measurement_loop([36.5, None, 38])
    >>> sc.undo_measurement_loop(loop).readings.ravel().tolist()
    [36.5, nan, 38.0]
    """
    loop = as_stream(loop)
    before, after = _loop_rows(ends)
    width, odd = divmod(len(loop.channels), 2)
    origin = loop.values[0] if before else loop.values[-1] if after else 0
    rows = slice(before, len(loop) - after)
    values, flags = np.split(loop.values[rows] - origin, [width], axis=-1)
    measured = np.isclose(flags, 1)
    if odd or not len(values) or not (measured | np.isclose(flags, 0)).all():
        raise InputError(f'These rows are not a measurement loop with ends="{ends}".')
    return Stream.from_parts(
        values, loop.times[rows], loop.channels[:width], measured, clock=loop.clock
    )


def _loop_rows(ends: str) -> tuple[int, int]:
    if ends not in LOOP_ENDS:
        raise InputError(f"ends must be one of {list(LOOP_ENDS)}; got {ends!r}.")
    return LOOP_ENDS[ends]
