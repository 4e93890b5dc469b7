"""From whatever form a user gives many streams in, to `Batches`."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Floats, Indices, evenly_spaced
from ..base.errors import InputError
from ..limits import check_shape
from .batches import Batches, Group, WindowBatches
from .dataset import Dataset
from .frames import split_frame, unpadded_lengths
from .gaps import fill_gaps
from .stream import Stream, StreamLike, as_numbers, as_stream, channel_names
from .windows import Joined, Windows

Streams: TypeAlias = Batches | Dataset | Iterable[StreamLike]

_SHAPES = (
    "X must be a list of streams, an array (streams, length, channels), or an array "
    "(streams, length) of one-channel streams"
)
# An array is suspected of having its last two axes swapped only from this many channels on.
_LEAST_SWAPPED = 8
_JUDGED_STREAMS = 16
_SMOOTHER = 0.7


def as_batches(streams: Streams, channels: tuple[str, ...] | None = None) -> Batches:
    """Stack the streams. Named channels are put in the order of `channels`, or of the first."""
    if isinstance(streams, Dataset):
        streams = streams.streams
    if isinstance(streams, Windows) and streams:
        streams = WindowBatches(streams)
    if isinstance(streams, Batches):
        if channels is None or channels == streams.channels:
            return streams
        if isinstance(streams, WindowBatches):
            series = [_aligned(stream, channels, 0) for stream in streams.windows.series]
            return WindowBatches(replace(streams.windows, joined=Joined(series)))
        return _in_order(list(streams.groups), channels)
    if hasattr(streams, "toarray"):
        raise InputError("Streams cannot be sparse. Pass X.toarray().")
    if hasattr(streams, "__array__") and not isinstance(streams, Iterable):
        streams = np.asarray(streams)
    if isinstance(streams, pd.DataFrame | pd.Series) and is_long(streams):
        groups = _from_list(split_frame(streams))
    elif isinstance(streams, np.ndarray | pd.DataFrame) and streams.ndim > 1:
        groups = _from_array(as_numbers(streams), is_new=channels is None)
    elif isinstance(streams, Iterable) and not isinstance(streams, str | dict):
        groups = _from_list(list(streams), is_new=channels is None)
    else:
        raise InputError(f"{_SHAPES}; got a {type(streams).__name__}.")
    if not groups:
        raise InputError("There are no streams. Give at least one.")
    batches = _in_order(groups, channels)
    # Looking without the rests spares step-like streams a second pass.
    if all(_is_finite(batch) for _, batch in batches.without_rests.groups):
        return batches
    return Batches([(places, _filled(batch, places)) for places, batch in batches.groups])


def is_long(table: "pd.DataFrame | pd.Series[Any]") -> bool:
    """Whether a table has a row for each sample, with a MultiIndex to say whose it is and when."""
    return table.index.nlevels > 1 and (table.ndim > 1 or table.dtypes is not np.dtype(object))


def wide_columns(streams: object) -> list[Hashable] | None:
    """The column labels of a frame that has a row for each stream and a column for each sample."""
    is_wide = isinstance(streams, pd.DataFrame) and not is_long(streams)
    return list(streams.columns) if is_wide else None  # type: ignore[attr-defined]


def in_column_order(streams: Streams, fitted: list[Hashable] | None) -> Streams:
    """A wide frame with its samples in the order of the `wide_columns` that were fitted."""
    given = wide_columns(streams)
    if given is None or fitted is None or given == fitted:
        return streams
    if Counter(given) == Counter(set(fitted)) == Counter(fitted):
        return streams[fitted]  # type: ignore[index]
    if all(labels == list(range(len(labels))) for labels in (given, fitted)):
        return streams  # Columns that are merely numbered may run to any length.
    odd = [label for label in (*fitted, *given) if (label in fitted) != (label in given)]
    raise InputError(
        "X must have the columns that were fitted, each once"
        f"{f'; {odd[0]!r} is in only one of the two' if odd else ''}. "
        "To read its columns in order whatever their names, pass X.to_numpy()."
    )


def is_batch(given: object) -> bool:
    """Whether something that may be either is many streams, and not one."""
    if isinstance(given, pd.DataFrame | pd.Series):
        return is_long(given) and len(split_frame(given)) > 1
    if isinstance(given, list | tuple) and given:
        first = given[0]
        is_nested = isinstance(first, list | tuple) and any(
            isinstance(x, list | tuple) for x in first
        )
        return is_nested or isinstance(first, Stream) or getattr(first, "ndim", 0) > 1
    return isinstance(given, Batches | Dataset | Windows) or getattr(given, "ndim", 0) > 2


def _in_order(groups: list[Group], channels: tuple[str, ...] | None) -> Batches:
    named = (batch.channels for _, batch in groups if not _unnamed(batch.channels))
    channels = channels or next(named, groups[0][1].channels)
    return Batches([(places, _aligned(batch, channels, places[0])) for places, batch in groups])


def _from_array(readings: Floats, *, is_new: bool) -> list[Group]:
    """Streams of one shape. Empty rows at the end of one only pad it to the longest."""
    if readings.ndim > 3:
        raise InputError(f"{_SHAPES}; got shape {readings.shape}.")
    if not len(readings):
        return []
    if not readings.size:
        raise InputError(
            f"X has 0 feature(s) (shape={readings.shape}) while a minimum of 1 is required. "
            "A stream needs at least one row."
        )
    if is_new:
        _check_axes(readings)
    places = np.arange(len(readings))
    batch = _stack_readings(readings, places)
    if not np.isnan(batch.values[:, -1]).all(axis=1).any():
        return [(places, batch)]
    lengths = unpadded_lengths(batch.values)
    alike = ((np.flatnonzero(lengths == length), length) for length in np.unique(lengths))
    return [(at, _stack_readings(readings[at, :length], at)) for at, length in alike]


def _check_axes(readings: Floats) -> None:
    """Refuse what looks like (streams, channels, length), the order of aeon and sktime."""
    if readings.ndim < 3 or readings.shape[2] < max(readings.shape[1] + 1, _LEAST_SWAPPED):
        return
    _, length, width = readings.shape
    few = readings[evenly_spaced(len(readings), _JUDGED_STREAMS)]
    # Neighbours in time are usually more alike than neighbouring channels are.
    with np.errstate(all="ignore"):
        down, across = (np.nansum(np.abs(np.diff(few, axis=axis))) for axis in (1, 2))
    down, across = down * (width - 1) * length, across * (length - 1) * width
    is_lopsided = width >= max(3 * length, 2 * _LEAST_SWAPPED)
    if length == 1 or across < _SMOOTHER * down or (is_lopsided and down > _SMOOTHER * across):
        raise InputError(
            f"X has shape {readings.shape}, which means streams of {length} rows in {width} "
            "channels, but it looks like the order of aeon and sktime: (streams, channels, "
            "length). If it is, pass X.transpose(0, 2, 1). If it is not, pass "
            "[sc.Stream(x) for x in X]."
        )


def _from_list(items: list[Any], *, is_new: bool = False) -> list[Group]:
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for place, item in enumerate(items):
        if type(item) is np.ndarray and item.ndim in (1, 2):
            alike[item.shape, item.dtype].append(place)
        else:
            stream = items[place] = item if isinstance(item, Stream) else _read(item, place)
            # Only an augmented stream has row kinds, and asking for `kinds` would make them.
            kinds = len(stream.times) if stream._kinds is None else stream.kinds.tobytes()
            alike[stream.channels, kinds].append(place)
    # Among streams of unequal lengths, a few short ones prove nothing about the axes.
    groups, is_even = [], len({len(items[places[0]]) for places in alike.values()}) == 1
    for places in alike.values():
        members, index = [items[place] for place in places], np.array(places)
        if isinstance(members[0], Stream):
            groups.append((index, _stack_streams(members)))
        else:
            readings = as_numbers(_stacked(members))
            if is_new and is_even:
                _check_axes(readings)
            groups.append((index, _stack_readings(readings, index)))
    return groups


def _read(item: Any, place: int) -> Stream:
    if np.isscalar(item):
        raise InputError(
            f"{_SHAPES}; got a list of single values. Reshape your data: one stream goes in a list."
        )
    try:
        return as_stream(item)
    except InputError as error:
        raise type(error)(f"Stream {place + 1}: {error}") from error


def _stacked(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    # Several times quicker than np.stack on thousands of short arrays.
    return np.concatenate(arrays).reshape(len(arrays), *arrays[0].shape)


def _stack_streams(streams: Sequence[Stream]) -> Stream:
    return Stream.from_parts(
        _stacked([stream.values for stream in streams]),
        _stacked([stream.times for stream in streams]),
        streams[0].channels,
        _stacked([stream.measured for stream in streams]),
        streams[0].kinds,
    )


def _stack_readings(readings: Floats, places: Indices) -> Stream:
    if not readings.size:
        _read(readings[0], places[0])
    readings = np.atleast_3d(readings)
    count, length, width = readings.shape
    check_shape(length, width)
    times = np.broadcast_to(np.arange(length, dtype=np.float64), (count, length))
    measured = np.broadcast_to(True, readings.shape)
    return Stream.from_parts(readings, times, channel_names(None, width), measured)


def _is_finite(batch: Stream) -> bool:
    # One dot product is the quickest way to see that nothing is missing or infinite.
    return bool(np.isfinite(np.vdot(batch.values, batch.values)))


def _filled(batch: Stream, places: Indices) -> Stream:
    """A batch with its gaps filled. An infinite cell is refused."""
    count, length, width = shape = batch.values.shape
    for n in np.flatnonzero(np.isinf(batch.values).any(axis=(1, 2))):
        _read(batch.values[n], places[n])
    values, flags = fill_gaps(batch.values.reshape(-1, width), np.full(count, length))
    measured = batch.measured & flags.reshape(shape)
    return Stream.from_parts(
        values.reshape(shape), batch.times, batch.channels, measured, batch.kinds
    )


def _unnamed(channels: tuple[str, ...]) -> bool:
    return channels == channel_names(None, len(channels))


def _aligned(batch: Stream, channels: tuple[str, ...], place: int) -> Stream:
    if batch.channels == channels:
        return batch
    order: list[int] | slice = slice(None)
    if set(batch.channels) == set(channels):
        order = [batch.channels.index(name) for name in channels]
    elif len(batch.channels) != len(channels) or not (
        _unnamed(batch.channels) or _unnamed(channels)
    ):
        given, wanted = (_listed(names) for names in (batch.channels, channels))
        raise InputError(
            f"Stream {place + 1} has {given}, in place of {wanted}. "
            "Give every stream the same channels, shaped (length, channels)."
        )
    return batch.edited(
        values=batch.values[..., order], channels=channels, measured=batch.measured[..., order]
    )


def _listed(channels: tuple[str, ...]) -> str:
    count = "1 channel" if len(channels) == 1 else f"{len(channels)} channels"
    names = ", ".join(f'"{name}"' for name in channels)
    return count if _unnamed(channels) else f"{count} ({names})"
