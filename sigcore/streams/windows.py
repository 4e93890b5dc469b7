"""Windows: pieces of longer series, held as row numbers and cut out only when asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..base.arrays import Flags, Floats, Indices
from ..base.caching import Caching
from ..base.errors import InputError
from ..limits import MAX_ROWS, whole_number
from .clock import Duration, real_times
from .stream import Stream

# A number of rows, or a length of time.
Extent: TypeAlias = int | Duration

# Times that differ by less than this share of their size differ only by rounding.
_ROUNDING = 4 * np.finfo(np.float64).eps


class Joined(Caching):
    """Series that share their channels, laid end to end as the one stream `rows`."""

    def __init__(self, series: Sequence[Stream]) -> None:
        if len({stream.channels for stream in series}) != 1:
            raise InputError("Windows need one or more series, all with the same channels.")
        self.series = list(series)
        self.offsets: Indices = np.cumsum([0, *map(len, series)])
        parts = zip(*((s.values, s.times, _known(s)) for s in series), strict=True)
        values, times, known = (np.concatenate(part) if part[1:] else part[0] for part in parts)
        self.rows = Stream.from_parts(values, times, series[0].channels, known)
        self.has_gaps = not known.all()

    @cached_property
    def next_measured(self) -> Indices:
        """For each cell, the first row from there on in which its channel was measured."""
        count = len(self.rows)
        rows = np.where(self.rows.measured, np.arange(count)[:, None], count)
        return np.minimum.accumulate(rows[::-1], axis=0)[::-1]


@dataclass(frozen=True, eq=False, repr=False)
class Windows(Caching, Sequence[Stream]):
    """A sequence of streams, each of them some consecutive rows of a longer series.

    A window's gaps are filled from its own rows alone, as if they were all that had been read.
    Build one with `sliding` or `of`. An int picks a Stream, and any other index picks Windows.
    """

    joined: Joined
    owners: Indices
    """Which of the `series` each window lies in."""
    starts: Floats
    """Its first row there. A fraction of a row is a point on the way to the next."""
    ends: Indices
    """Its last row there."""
    from_zero: bool = False
    """Whether each window's times count from its own start."""

    @classmethod
    def of(
        cls,
        series: Sequence[Stream],
        owners: ArrayLike,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        from_zero: bool = False,
    ) -> "Windows":
        """The rows from `starts` to `ends`, both included, of the series at `owners`."""
        joined = Joined(series)
        owner, start, end = np.broadcast_arrays(
            np.asarray(owners, np.intp), np.asarray(starts, np.float64), np.asarray(ends, np.intp)
        )
        if not ((start >= 0) & (start <= end) & (end < np.diff(joined.offsets)[owner])).all():
            raise InputError("A window must lie within its series, and start before it ends.")
        return cls(joined, owner, start, end, from_zero)

    @classmethod
    def sliding(
        cls, series: Sequence[Stream], window: Extent | None, step: Extent = 1
    ) -> "Windows":
        """Every full window of so many rows or so long a time, a `step` apart, series by series.

        With no `window`, each runs from the start of its series.
        """
        starts, ends = zip(*(_slide(stream, window, step) for stream in series), strict=True)
        owners = np.arange(len(series)).repeat([len(rows) for rows in ends])
        bounds = np.concatenate(starts), np.concatenate(ends)
        return cls.of(series, owners, *bounds, from_zero=window is not None)

    @property
    def series(self) -> list[Stream]:
        return self.joined.series

    @property
    def channels(self) -> tuple[str, ...]:
        return self.joined.rows.channels

    @cached_property
    def firsts(self) -> Indices:
        """The first row that each window touches, among the joined rows."""
        return self.joined.offsets[self.owners] + self.starts.astype(np.intp)

    @cached_property
    def lasts(self) -> Indices:
        """The last row of each window, among the joined rows."""
        return self.joined.offsets[self.owners] + self.ends

    @property
    def lengths(self) -> Indices:
        return self.lasts - self.firsts + 1

    @property
    def start_times(self) -> Floats:
        """When each window starts, in the times of its series."""
        times = self.joined.rows.times
        first, second = times[self.firsts], times[np.minimum(self.firsts + 1, self.lasts)]
        return first + self.starts % 1 * (second - first)

    @property
    def end_times(self) -> Floats:
        """When each window ends, in the times of its series."""
        return self.joined.rows.times[self.lasts]

    @property
    def index(self) -> "pd.Index[Any]":  # type: ignore[override]
        """The real time at which each window ends."""
        return real_times([stream.clock for stream in self.series], self.owners, self.end_times)

    def take(self, chosen: slice | ArrayLike) -> "Windows":
        """The windows at these positions, in this slice, or under this mask."""
        at: Any = chosen if isinstance(chosen, slice) else np.asarray(chosen)
        return replace(self, owners=self.owners[at], starts=self.starts[at], ends=self.ends[at])

    def cut(self, rows: Indices) -> Stream:
        """A batch of some rows of each window: (windows, count) or (count,), rising from 0.

        A cell is flagged if its channel was measured since the row that was picked before it.
        """
        source, picked = self.joined.rows, self.firsts[:, None] + rows
        values, times = self._filled(picked), source.times.take(picked)
        if (shares := self.starts % 1).any():
            second = np.minimum(self.firsts + 1, self.lasts)[:, None]
            values[:, 0] += shares[:, None] * (self._filled(second)[:, 0] - values[:, 0])
            times[:, 0] = self.start_times
        measured: Flags = np.broadcast_to(True, values.shape)
        if self.joined.has_gaps:
            since = np.minimum(np.c_[picked[:, :1], picked[:, :-1] + 1], picked)
            measured = self.joined.next_measured[since] <= picked[..., None]
        times = times - times[:, :1] if self.from_zero else times
        return Stream.from_parts(values, times, self.channels, measured)

    def _filled(self, picked: Indices) -> Floats:
        values = self.joined.rows.values
        if not self.joined.has_gaps:
            return values.take(picked, axis=0)
        earliest = self.joined.next_measured[self.firsts][:, None]
        rows = np.minimum(np.maximum(picked[..., None], earliest), len(values) - 1)
        is_measured = earliest <= self.lasts[:, None, None]
        return np.where(is_measured, values[rows, np.arange(values.shape[1])], 0.0)

    @overload
    def __getitem__(self, index: int) -> Stream: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> "Windows": ...
    def __getitem__(self, index: Any) -> "Stream | Windows":
        if not isinstance(index, int | np.integer):
            return self.take(index)
        one = self.take([int(index)])
        batch, clock = one.cut(np.arange(one.lengths[0])), self.series[one.owners[0]].clock
        clock = clock.moved(one.start_times[0]) if self.from_zero else clock
        return Stream.from_parts(
            batch.values[0], batch.times[0], self.channels, batch.measured[0], clock=clock
        )

    def __iter__(self) -> Iterator[Stream]:
        return (self[position] for position in range(len(self)))

    def __len__(self) -> int:
        return len(self.owners)

    def __repr__(self) -> str:
        return f"<Windows: {len(self):,} in {len(self.series):,} series>"


def _known(stream: Stream) -> Flags:
    """The cells that are no gaps. An augmentation may have given a gap a value of its own."""
    if stream.measured.all():
        return stream.measured
    if stream.is_augmented:
        return np.ones_like(stream.measured)
    steps = np.diff(stream.values, axis=0, prepend=stream.values[:1])
    return np.asarray(stream.measured | (steps != 0))


def _slide(stream: Stream, window: Extent | None, step: Extent) -> tuple[Floats, Indices]:
    """Where each full window of one series starts and ends."""
    times = stream.times
    slack = _ROUNDING * np.maximum(np.abs(times), abs(times[0]))
    if window is None:
        ends = _stepped(stream, np.arange(len(stream)), step, slack)
        return np.zeros(len(ends)), ends
    if not isinstance(window, Duration):
        steps = whole_number("window", window, MAX_ROWS, least=2) - 1
        ends = _stepped(stream, np.arange(steps, len(stream)), step, slack)
        return (ends - steps).astype(np.float64), ends
    span = _span(stream, window, "window")
    ends = _stepped(stream, np.flatnonzero(times - span + slack >= times[0]), step, slack)
    moments, slack = times[ends] - span, slack[ends]
    # As in `between`, rows that share the starting time are passed, except at the very start.
    rows = np.searchsorted(times, moments + slack, "right").clip(1, np.maximum(ends, 1)) - 1
    ahead, wait = moments - times[rows], times[np.minimum(rows + 1, ends)] - times[rows]
    shares = np.divide(ahead, wait, out=np.zeros(len(ends)), where=ahead > slack)
    return np.where(moments <= times[0] + slack, 0.0, rows + shares), ends


def _stepped(stream: Stream, rows: Indices, step: Extent, slack: Floats) -> Indices:
    """Every so many of the rows or, for a duration, the first at or after each multiple of it."""
    if not isinstance(step, Duration):
        return rows[:: whole_number("step", step, MAX_ROWS)]
    times = stream.times[rows]
    laps = (times + slack[rows] - times[:1]) // _span(stream, step, "step")
    return rows[np.diff(laps, prepend=-1) > 0]


def _span(stream: Stream, duration: Duration, name: str) -> float:
    span = stream.clock.span(duration, name)
    if span <= 0:
        raise InputError(f'{name} must be longer than no time at all; got "{duration}".')
    return span
