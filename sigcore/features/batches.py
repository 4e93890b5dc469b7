"""Many streams, stacked by length, so that one call serves all those of a length."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Floats, Indices
from ..base.errors import InputError
from ..limits import MAX_ROWS, check_shape
from ..signatures.backend import similar_lengths
from ..streams.dataset import Dataset
from ..streams.gaps import fill_gaps
from ..streams.stream import Stream, StreamLike, as_numbers, as_stream, channel_names
from ..streams.windows import Joined, Windows
from .rests import without_rests

_SHAPES = (
    "X must be a list of streams, an array (streams, length, channels), or an array "
    "(streams, length) of one-channel streams"
)

# A batch of streams of one length, and where they stand among all the streams.
Group: TypeAlias = tuple[Indices, Stream]


@dataclass(frozen=True, eq=False)
class Batches:
    """Streams that share their channels."""

    groups: Iterable[Group]

    @property
    def channels(self) -> tuple[str, ...]:
        return next(iter(self.groups))[1].channels

    @cached_property
    def lengths(self) -> Indices:
        """The number of rows in each stream."""
        places, lengths = zip(*((at, len(batch)) for at, batch in self.groups), strict=True)
        return np.repeat(lengths, [len(at) for at in places])[np.argsort(np.concatenate(places))]

    @property
    def rows(self) -> int:
        """The number of rows in all the streams together."""
        return int(self.lengths.sum())

    @property
    def has_gaps(self) -> bool:
        return not all(batch.measured.all() for _, batch in self.groups)

    def thinned(self, most_rows: int) -> "Batches":
        """Up to so many evenly spaced rows of each stream, from its first to its last.

        A cell is flagged if its channel was measured since the row that was kept before it.
        """
        return self.map(partial(_thinned, most_rows=most_rows))

    @cached_property
    def without_rests(self) -> "Batches":
        """The same paths and the same values, in fewer rows if the streams are step-like."""
        return self.map(without_rests)

    def __len__(self) -> int:
        return len(self.lengths)

    def map(self, function: Callable[[Stream], Stream]) -> "Batches":
        """The result of a function that takes a whole batch."""
        return Batches([(places, function(batch)) for places, batch in self.groups])

    def take(self, chosen: Indices) -> "Batches":
        """The streams at these places, in that order. No place may be given twice."""
        renumbered = np.full(len(self), -1)
        renumbered[chosen] = np.arange(len(chosen))
        groups = ((renumbered[places], batch) for places, batch in self.groups)
        return Batches(
            [(new[new >= 0], part(batch, new >= 0)) for new, batch in groups if new.max() >= 0]
        )

    def streams(self) -> list[Stream]:
        """The streams one by one, in their first order."""
        found = {
            place: part(batch, n) for places, batch in self.groups for n, place in enumerate(places)
        }
        return [found[place] for place in sorted(found)]

    def chunks(self, most_rows: float) -> Iterator[Group]:
        """The groups, cut to about `most_rows` rows each, but never within a stream."""
        for places, batch in self.groups:
            stride = max(int(most_rows // len(batch)), 1)
            for first in range(0, len(places), stride):
                yield places[first : first + stride], part(batch, slice(first, first + stride))


class WindowBatches(Batches):
    """Windows of longer series. Their `groups` are cut out afresh, a chunk at a time."""

    def __init__(self, windows: Windows) -> None:
        super().__init__(_Cuttings(windows, MAX_ROWS))
        self.windows = windows

    @property
    def channels(self) -> tuple[str, ...]:
        return self.windows.channels

    @cached_property
    def lengths(self) -> Indices:
        return self.windows.lengths

    @property
    def has_gaps(self) -> bool:
        return self.windows.joined.has_gaps

    def thinned(self, most_rows: int) -> Batches:
        return Batches(_Cuttings(self.windows, most_rows))

    def take(self, chosen: Indices) -> Batches:
        return WindowBatches(self.windows.take(chosen))


@dataclass(frozen=True)
class _Cuttings:
    windows: Windows
    most_rows: int

    def __iter__(self) -> Iterator[Group]:
        lengths = self.windows.lengths
        kept = np.minimum(lengths, self.most_rows)
        for places in similar_lengths(kept, len(self.windows.channels), exact=True):
            rows = _spaced(lengths[places, None], kept[places[0]])
            yield places, self.windows.take(places).cut(rows)


def _spaced(length: int | Indices, count: int) -> Indices:
    return np.arange(count) * (length - 1) // max(count - 1, 1)


def _thinned(batch: Stream, most_rows: int) -> Stream:
    if len(batch) <= most_rows:
        return batch
    rows = _spaced(len(batch), most_rows)
    measured = batch.measured[:, rows]
    if not measured.all():
        measured = np.logical_or.reduceat(batch.measured, np.r_[0, rows[:-1] + 1], axis=1)
    values, times = batch.values.take(rows, axis=1), batch.times[:, rows]
    return batch.edited(values=values, times=times, measured=measured, kinds=batch.kinds[rows])


Streams: TypeAlias = Batches | Dataset | Iterable[StreamLike]


def part(batch: Stream, index: Any) -> Stream:
    """Some of a batch's streams, or one of them."""
    return Stream.from_parts(
        batch.values[index], batch.times[index], batch.channels, batch.measured[index], batch.kinds
    )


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
    if isinstance(streams, np.ndarray | pd.DataFrame) and streams.ndim > 1:
        groups = _from_array(as_numbers(streams))
    elif isinstance(streams, Iterable) and not isinstance(streams, str | dict):
        groups = _from_list(list(streams))
    else:
        raise InputError(f"{_SHAPES}; got a {type(streams).__name__}.")
    if not groups:
        raise InputError("There are no streams. Give at least one.")
    batches = _in_order(groups, channels)
    # Looking without the rests spares step-like streams a second pass.
    if all(_is_finite(batch) for _, batch in batches.without_rests.groups):
        return batches
    return Batches([(places, _filled(batch, places)) for places, batch in batches.groups])


def _in_order(groups: list[Group], channels: tuple[str, ...] | None) -> Batches:
    named = (batch.channels for _, batch in groups if not _unnamed(batch.channels))
    channels = channels or next(named, groups[0][1].channels)
    return Batches([(places, _aligned(batch, channels, places[0])) for places, batch in groups])


def _from_array(readings: Floats) -> list[Group]:
    if readings.ndim > 3:
        raise InputError(f"{_SHAPES}; got shape {readings.shape}.")
    places = np.arange(len(readings))
    return [(places, _stack_readings(readings, places))] if len(readings) else []


def _from_list(items: list[Any]) -> list[Group]:
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for place, item in enumerate(items):
        if type(item) is np.ndarray and item.ndim in (1, 2):
            alike[item.shape, item.dtype].append(place)
        else:
            stream = items[place] = item if isinstance(item, Stream) else _read(item, place)
            # Only an augmented stream has row kinds, and asking for `kinds` would make them.
            kinds = len(stream.times) if stream._kinds is None else stream.kinds.tobytes()
            alike[stream.channels, kinds].append(place)
    groups = []
    for places in alike.values():
        members, index = [items[place] for place in places], np.array(places)
        if isinstance(members[0], Stream):
            groups.append((index, _stack_streams(members)))
        else:
            groups.append((index, _stack_readings(as_numbers(_stacked(members)), index)))
    return groups


def _read(item: Any, place: int) -> Stream:
    if np.isscalar(item):
        raise InputError(f"{_SHAPES}; got a list of single values. Put one stream in a list.")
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
