"""What only a forecast has: the last value, the season, and the time that it is for."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Floats
from ..streams.clock import real_times
from ..streams.horizons import last_known, rows_ahead, rows_near, typical_step, values_at
from ..streams.stream import Stream
from ..streams.windows import Windows

LAST_VALUE = "the last value"

_SEASONS = {"a day": "1d", "a week": "1w", "a year": "365.25d"}
_RECENT_ROWS = 30
# Dates go round weekly if this share were there a week before too, which allows for holidays.
_WEEKLY = 0.7


def naive_forecasts(
    windows: Windows, history: NDArray[Any], horizon: int | str
) -> dict[str, NDArray[Any]]:
    """The last known value and, if the dates allow it, the value at the same time a season ago.

    The season is the one that forecast the first half of the windows best.
    """
    last, clock = values_at(history, last_known(windows, history)), windows.series[0].clock
    if not isinstance(clock.origin, pd.Timestamp):
        return {LAST_VALUE: last}
    ahead = rows_ahead(windows, horizon)
    due, actual = windows.joined.rows.times[ahead], history[ahead]
    early, seasons, errors = due <= np.median(due), {}, {}
    for name, length in _SEASONS.items():
        season = clock.span(length)
        back = season * np.ceil((due - windows.end_times) / season - 1e-9).clip(1)
        rows = rows_near(windows, due - back)
        then = values_at(history, np.where(rows <= windows.lasts, rows, -1))
        if season > 1.5 * typical_step(windows) and pd.isna(then).mean() < 0.5:
            known = early & ~pd.isna(then)
            seasons[name] = np.where(pd.isna(then), last, then)
            misses = then != actual if history.dtype == object else (then - actual) ** 2
            errors[name] = misses[known].mean() if known.any() else np.inf
    best = sorted(errors, key=errors.__getitem__)[:1]
    return {LAST_VALUE: last} | {f"the same time {name} ago": seasons[name] for name in best}


def last_values(windows: Windows, channel: int) -> Floats:
    """The latest measurement of a channel by each window's end, or NaN before the first."""
    history = windows.joined.rows.readings[:, channel]
    return values_at(history, last_known(windows, history))


def forecast_times(windows: Windows, horizon: int | str) -> "pd.Index[Any]":
    """The real time that each window's forecast is for, which may lie past the last row."""
    rows, clocks = rows_ahead(windows, horizon), [stream.clock for stream in windows.series]
    times = windows.joined.rows.times[rows]
    if isinstance(horizon, str):
        times[rows < 0] = windows.end_times[rows < 0] + clocks[0].span(horizon)
    else:
        step = typical_step(windows)
        for owner in np.unique(windows.owners[rows < 0]):
            stream, late = windows.series[owner], (windows.owners == owner) & (rows < 0)
            beyond = windows.ends[late] + horizon - len(stream)
            times[late] = _times_to_come(stream, horizon, step)[beyond]
    return real_times(clocks, windows.owners, times)


def _times_to_come(stream: Stream, count: int, step: float) -> Floats:
    """Dates keep to their calendar, such as months or working days. Other times take `step`."""
    times, clock = stream.times, stream.clock
    if isinstance(clock.origin, pd.Timestamp):
        rows = max(len(times) - times.searchsorted(times[-1] - clock.span("4w")), _RECENT_ROWS)
        recent = pd.DatetimeIndex(clock.real(times[-rows:])).unique()
        if len(recent) > 2 and (dates := _dates_to_come(recent, count)) is not None:
            return np.array([clock.time_of(date) for date in dates])
    return np.asarray(times[-1] + step * np.arange(1, count + 1), np.float64)


def _dates_to_come(recent: pd.DatetimeIndex, count: int) -> pd.DatetimeIndex | None:
    """By a regular frequency, or else by a weekly round such as trading hours."""
    with warnings.catch_warnings(action="ignore"):  # that its text will become an offset
        if frequency := pd.infer_freq(recent):
            return pd.date_range(recent[-1], periods=count + 1, freq=frequency)[1:]
    local, week = recent.tz_localize(None), pd.Timedelta("7D")
    repeats = (local[local >= local[0] + week] - week).isin(local)
    if not len(repeats) or repeats.mean() < _WEEKLY:
        return None
    waits = (week - (local[-1] - local) % week).unique().sort_values()
    laps, places = np.divmod(np.arange(count), len(waits))
    dates = pd.DatetimeIndex(local[-1] + waits[places] + week * laps)
    return dates.tz_localize(recent.tz, np.ones(count, np.bool_), "shift_forward")
