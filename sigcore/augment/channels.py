"""Augmentations that add channels or change values, and keep the rows."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..base.arrays import Floats
from ..base.errors import InputError
from ..streams.clock import Clock
from ..streams.stream import Stream, StreamLike, as_numbers, as_stream, channel_names, increments
from .editing import with_channels, with_values

NAMED_MAPS: dict[str, Callable[[Floats], Floats]] = {
    "log": np.log,
    "asinh": np.arcsinh,
    "abs": np.abs,
    "square": np.square,
    "tanh": np.tanh,
}


def add_time(stream: StreamLike) -> Stream:
    """Add each row's time as a channel, so that the signature sees speed.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.

    Returns
    -------
    Stream of shape (length, channels + 1)
        The last channel is "time".

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.add_time(sc.Stream([1, 5], times=[0, 3])).values.tolist()
    [[1.0, 0.0], [5.0, 3.0]]
    """
    stream = as_stream(stream)
    return with_channels(stream, stream.times[..., None], ["time"])


def add_time_difference(stream: StreamLike) -> Stream:
    """Add the time since the previous row as a channel. It starts at 0.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.

    Returns
    -------
    Stream of shape (length, channels + 1)
        The last channel is "time difference".

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.add_time_difference(sc.Stream([1, 5, 2], times=[4, 5, 7])).values[:, 1].tolist()
    [0.0, 1.0, 2.0]
    """
    stream = as_stream(stream)
    waits = np.diff(stream.times, axis=-1, prepend=stream.times[..., :1])
    return with_channels(stream, waits[..., None], ["time difference"])


def add_counts(stream: StreamLike) -> Stream:
    """Add, for each channel, how many times it has been measured so far.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.

    Returns
    -------
    Stream of shape (length, 2 * channels)
        The channels, and then their counts.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.add_counts([36.5, None, 38]).values.tolist()
    [[36.5, 1.0], [36.5, 1.0], [38.0, 2.0]]
    """
    stream = as_stream(stream)
    counts = np.cumsum(stream.measured, axis=-2, dtype=np.float64)
    return with_channels(stream, counts, (f"{name} count" for name in stream.channels))


def cumulative_sum(stream: StreamLike) -> Stream:
    """Replace each value by the total so far, which reads the rows as increments.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.

    Returns
    -------
    Stream of shape (length, channels)
        The totals. A gap adds the value that it carries.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.cumulative_sum([1, 2, 3]).values.ravel().tolist()
    [1.0, 3.0, 6.0]
    """
    stream = as_stream(stream)
    with np.errstate(over="ignore"):
        return with_values(stream, np.cumsum(stream.values, axis=-2))


def rescale(stream: StreamLike, keep_shape: bool = False) -> Stream:
    """Centre each channel on 0 and scale it to a range of 1. A constant channel becomes 0.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.
    keep_shape : bool
        Whether all channels share the scale of the widest, as a drawing needs.

    Returns
    -------
    Stream of shape (length, channels)
        Its values lie between -0.5 and 0.5. Each depends on the whole stream.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.rescale([10, 20, 30]).values.ravel().tolist()
    [-0.5, 0.0, 0.5]
    """
    stream = as_stream(stream)
    low, high = stream.values.min(-2, keepdims=True), stream.values.max(-2, keepdims=True)
    span = (high - low).max(-1, keepdims=True) if keep_shape else high - low
    return with_values(stream, (stream.values - (low + high) / 2) / np.where(span > 0, span, 1))


def time_by_length(stream: StreamLike) -> Stream:
    """Re-time the rows by the share of the path's length travelled, from 0 to 1.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.

    Returns
    -------
    Stream of shape (length, channels)
        The same values, at the new times.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.time_by_length([0, 1, 4]).times.tolist()
    [0.0, 0.25, 1.0]
    """
    stream = as_stream(stream)
    travelled = np.zeros(stream.times.shape)
    np.cumsum(np.linalg.norm(increments(stream), axis=-1), axis=-1, out=travelled[..., 1:])
    times = travelled / np.where(travelled[..., -1:] > 0, travelled[..., -1:], 1)
    return stream.edited(times=times, clock=Clock(), onsets=())


def map_rows(
    stream: StreamLike,
    function: Callable[[Floats], ArrayLike] | str = "asinh",
    channels: Sequence[str] | None = None,
) -> Stream:
    """Apply a function to each row.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.
    function : callable or {"log", "asinh", "abs", "square", "tanh"}
        A function from one row to any number of values, or the name of one for every value.
    channels : list of str, optional
        Names for what it returns.

    Returns
    -------
    Stream of shape (length, new channels)
        The mapped rows, at the same times.

    Examples
    --------
    >>> import numpy as np, sigcore as sc
    >>> sc.map_rows([(3, 4), (6, 8)], np.linalg.norm, ["radius"]).values.tolist()
    [[5.0], [10.0]]
    """
    stream = as_stream(stream)
    with np.errstate(all="ignore"):
        if callable(function):
            rows = stream.values.reshape(-1, len(stream.channels)).copy()
            values = as_numbers([function(row) for row in rows]).reshape(*stream.times.shape, -1)
        elif function in NAMED_MAPS:
            values = NAMED_MAPS[function](stream.values)
            channels = channels or [f"{name} {function}" for name in stream.channels]
        else:
            raise InputError(f"function must be callable or one of {list(NAMED_MAPS)}.")
    if (failed := np.argwhere(~np.isfinite(values))).size:
        raise InputError(
            f"The map has no finite value at row {failed[0][-2] + 1}. "
            "A logarithm, for one, needs values above 0."
        )
    if values.shape == stream.values.shape:
        channels, measured, onsets = channels or stream.channels, stream.measured, stream.onsets
    else:
        onsets = ()
        measured = np.repeat(stream.measured.any(-1, keepdims=True), values.shape[-1], axis=-1)
    names = channel_names(channels, values.shape[-1])
    return stream.edited(values=values, channels=names, measured=measured, onsets=onsets)
