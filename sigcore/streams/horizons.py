"""Looking along a series from the end of a window: ahead to its target, and back to the last."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Flags, Floats, Indices
from ..base.errors import InputError
from ..limits import MAX_ROWS, whole_number
from .clock import Duration
from .windows import Extent, Windows

# Times that differ by less than this share of a step differ by rounding.
_SLACK = 1e-6


def rows_ahead(windows: Windows, horizon: Extent) -> Indices:
    """For each window, the joined row that lies `horizon` after its last, or -1 if none does."""
    if not isinstance(horizon, Duration):
        rows = windows.lasts + whole_number("horizon", horizon, MAX_ROWS, least=0)
        return np.where(rows < windows.joined.offsets[windows.owners + 1], rows, -1)
    if not (span := windows.series[0].clock.span(horizon, "horizon")) > 0:
        raise InputError(f'horizon must be longer than no time at all; got "{horizon}".')
    rows = rows_near(windows, windows.end_times + span)
    return np.where(rows > windows.lasts, rows, -1)


def is_past_the_end(windows: Windows, horizon: int | str) -> Flags:
    """Which windows' forecasts are for a time after the last row of their series."""
    beyond = rows_ahead(windows, horizon) < 0
    if not isinstance(horizon, str):
        return beyond
    ends = windows.joined.rows.times[windows.joined.offsets[windows.owners + 1] - 1]
    return beyond & (windows.end_times + windows.series[0].clock.span(horizon) > ends)


def rows_near(windows: Windows, times: Floats) -> Indices:
    """The joined row of each window's series nearest to a time, or -1 if none is within a step."""
    joined, step = windows.joined, typical_step(windows)
    rows = np.empty(len(windows), np.intp)
    order = np.argsort(windows.owners, kind="stable")
    for part in np.split(order, np.flatnonzero(np.diff(windows.owners[order])) + 1):
        for owner in windows.owners[part[:1]]:
            own = joined.series[owner].times
            rows[part] = joined.offsets[owner] + np.searchsorted(
                (own[1:] + own[:-1]) / 2, times[part], "right"
            )
    return np.where(np.abs(joined.rows.times[rows] - times) < step * (1 - _SLACK), rows, -1)


def typical_step(windows: Windows) -> float:
    """The median time from one row of a series to the next."""
    steps = np.delete(np.diff(windows.joined.rows.times), windows.joined.offsets[1:-1] - 1)
    return float(np.median(steps[steps > 0])) if (steps > 0).any() else 1.0


def last_known(windows: Windows, history: NDArray[Any]) -> Indices:
    """The latest joined row, up to each window's end, that has a value in `history`, or -1."""
    latest = np.maximum.accumulate(np.where(pd.isna(history), -1, np.arange(len(history))))
    rows = latest[windows.lasts]
    return np.where(rows >= windows.joined.offsets[windows.owners], rows, -1)


def values_at(history: NDArray[Any], rows: Indices) -> NDArray[Any]:
    """The values at joined rows, missing where a row is -1."""
    return np.where(rows >= 0, history[rows], None if history.dtype == object else np.nan)  # type: ignore[arg-type]
