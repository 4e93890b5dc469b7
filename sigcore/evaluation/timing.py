"""When predictions are made, and so which rows each may see. Training and predicting share it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..base.arrays import Flags, Floats, Indices
from ..base.errors import InputError
from ..limits import check_cases
from ..reading.windows import too_short
from ..streams.clock import Clock, Duration, parse_duration, real_times
from ..streams.dataset import Dataset
from ..streams.stream import Stream
from ..streams.windows import Windows

Design = Literal["whole", "cutoff", "moments", "forecast"]

# The covariate that tells a model for every moment which moment it is.
ELAPSED = "time so far"
# A row this near to a moment, as a share of the wait, stands at it but for rounding.
_SLACK = 1e-9


@dataclass(frozen=True, eq=False)
class Snapshots:
    """Streams as they stand at the moments of prediction."""

    streams: Sequence[Stream]
    owners: Indices
    """The position of the whole stream that each is part of."""
    times: "pd.Index[Any] | None" = None
    """The real time of each moment, if a stream has several."""
    elapsed: Floats | None = None
    """The same, counted from the stream's first row."""

    def covariates(self, whole: pd.DataFrame | None) -> pd.DataFrame | None:
        """A row for each snapshot, from a row for each whole stream."""
        table = None if whole is None else whole.iloc[self.owners].reset_index(drop=True)
        if self.elapsed is not None:
            table = (pd.DataFrame() if table is None else table).assign(**{ELAPSED: self.elapsed})
        return table if table is not None and table.shape[1] else None


@dataclass(frozen=True)
class Timing:
    """`cutoff` and `every` are in the `unit` of the times. The rest are as `read_streams` has."""

    unit: str | None = None
    cutoff: float | None = None
    every: float | None = None
    window: int | str | None = None
    step: int | str = 1
    horizon: int | str | None = None
    """Given only for a forecast."""

    @classmethod
    def of(
        cls, data: Dataset, cutoff: float | Duration | None, every: float | Duration | None
    ) -> "Timing":
        clock, windowing = data.streams[0].clock, data.windowing
        clock = Clock(unit=clock.unit or data.time_unit)
        if windowing:
            if cutoff is not None or every is not None:
                raise InputError(
                    "Sliding windows already say when each prediction is made. Use either a "
                    "window, or cutoff and every."
                )
            is_forecast = windowing.history is not None and windowing.horizon
            horizon = windowing.horizon if is_forecast else None
            return cls(clock.unit, None, None, windowing.window, windowing.step, horizon)
        limit = None if cutoff is None else clock.span(cutoff, "The cut-off")
        wait = None if every is None else clock.span(every, "every")
        if limit is not None and not 0 <= limit < np.inf:
            raise InputError(f"The cut-off is a length of time, 0 or more; got {cutoff!r}.")
        if wait is not None and not 0 < wait <= (np.finfo(float).max if limit is None else limit):
            raise InputError(
                f"every is a length of time, above 0 and within any cut-off; got {every!r}."
            )
        return cls(clock.unit, limit, wait)

    @property
    def design(self) -> Design:
        if self.horizon is not None:
            return "forecast"
        return "moments" if self.every else "whole" if self.cutoff is None else "cutoff"

    def describe(self, span: float) -> str:
        return Clock(unit=self.unit).describe(span)

    def has_ended(self, streams: Sequence[Stream]) -> Flags:
        """Which streams have no row at or after the first moment of prediction."""
        return durations(streams) < (self.every or self.cutoff or 0) * (1 - _SLACK)

    def rows_seen(self, streams: Sequence[Stream]) -> Indices:
        """How many rows of each stream come up to the cut-off."""
        limit = np.inf if self.cutoff is None else self.cutoff
        return np.array([_rows_by(stream, limit) for stream in streams])

    def apply(self, streams: Sequence[Stream]) -> Snapshots:
        """Each snapshot's gaps are filled from its own rows, so no later value reaches back."""
        streams, places = [self._in_unit(stream) for stream in streams], np.arange(len(streams))
        if self.window is not None:
            windows = self._windows(streams, self.window)
            return Snapshots(windows, windows.owners, windows.index)
        if self.every:
            return self._moments(streams, self.every)
        if self.cutoff is None:
            return Snapshots(streams, places)
        return Snapshots(Windows.of(streams, places, 0, self.rows_seen(streams) - 1), places)

    def _windows(self, series: list[Stream], window: int | str) -> Windows:
        """Those a step apart, and the newest of each series, which is the one that matters."""
        every = Windows.sliding(series, window)
        if not len(every):
            raise too_short(series, window)
        stepped = every if self.step == 1 else Windows.sliding(series, window, self.step)
        is_newest = np.diff(every.owners, append=-1) != 0
        return every.take(np.isin(every.lasts, stepped.lasts) | is_newest)

    def _moments(self, streams: list[Stream], every: float) -> Snapshots:
        lasting = durations(streams).clip(max=self.cutoff or np.inf)
        counts = np.floor(lasting / every + _SLACK)
        if not counts.any():
            raise InputError(
                f"The first prediction is due after {self.describe(every)}, and the longest "
                f"stream lasts {self.describe(lasting.max())}. Predict sooner, or give more rows."
            )
        advice = f"Predict less often than every {self.describe(every)}, or set a cut-off."
        check_cases("moments", int(min(counts.sum(), 1e18)), advice)
        waits = [every * np.arange(1, count + 1) for count in counts]
        owners, elapsed = np.arange(len(streams)).repeat(counts.astype(int)), np.concatenate(waits)
        seen = np.concatenate([_rows_by(*pair) for pair in zip(streams, waits, strict=True)])
        times = np.array([stream.times[0] for stream in streams])[owners] + elapsed
        real = real_times([stream.clock for stream in streams], owners, times)
        return Snapshots(Windows.of(streams, owners, 0, seen - 1), owners, real, elapsed)

    def _in_unit(self, stream: Stream) -> Stream:
        """New dates may have been read in seconds for a model that was trained in hours."""
        clock = stream.clock
        if clock.unit == self.unit or None in (clock.unit, self.unit):
            return stream
        ratio = parse_duration(f"1{self.unit}") / parse_duration(f"1{clock.unit}")
        return stream.edited(times=stream.times / ratio, clock=replace(clock, unit=self.unit))


def durations(streams: Sequence[Stream]) -> Floats:
    """How long each stream lasts, in the units of its times."""
    return np.array([stream.times[-1] - stream.times[0] for stream in streams])


def _rows_by(stream: Stream, elapsed: Any) -> Any:
    return np.searchsorted(stream.times - stream.times[0], elapsed * (1 + _SLACK), "right")
