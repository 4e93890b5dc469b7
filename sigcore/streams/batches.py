"""Many streams, stacked by length, so that one call serves all those of a length."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np

from ..base.arrays import Indices
from ..base.caching import Caching
from ..limits import MAX_ROWS
from .chunking import similar_lengths
from .rests import without_rests
from .stream import Stream
from .windows import Windows

# A batch of streams of one length, and where they stand among all the streams.
Group: TypeAlias = tuple[Indices, Stream]


@dataclass(frozen=True, eq=False)
class Batches(Caching):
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


def part(batch: Stream, index: Any) -> Stream:
    """Some of a batch's streams, or one of them."""
    return Stream.from_parts(
        batch.values[index], batch.times[index], batch.channels, batch.measured[index], batch.kinds
    )
