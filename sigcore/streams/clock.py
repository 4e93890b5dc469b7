"""Real time: how the numbers in `Stream.times` stand for dates, and how durations are written."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..base.arrays import Floats
from ..base.errors import InputError
from .frames import as_dates

Duration: TypeAlias = str | timedelta | np.timedelta64
Moment: TypeAlias = float | date | np.datetime64 | Duration

TIME_UNITS = ("ns", "us", "ms", "s", "min", "h", "D")

# From the longest down: each unit's name, its seconds, and its short spellings.
_UNITS = (
    ("week", 604_800, "w wk"),
    ("day", 86_400, "d"),
    ("hour", 3_600, "h hr"),
    ("minute", 60, "m min"),
    ("second", 1, "s sec"),
    ("millisecond", 1e-3, "ms"),
    ("microsecond", 1e-6, "us µs"),
    ("nanosecond", 1e-9, "ns"),
)
_SECONDS = {
    spelling: seconds
    for name, seconds, short in _UNITS
    for word in (name, *short.split())
    for spelling in ([word, f"{word}s"] if len(word) > 1 else [word])
}
_NUMBERS = (int, float, np.integer, np.floating)
_PART = r"\s*(\d+\.?\d*|\.\d+)\s*([^\W\d]+)\s*"
# A float64 count of ticks is still exact after a change of unit while it stays under this.
_EXACT_TICKS = 2**50
# Past this, a float64 no longer holds every whole number.
_EXACT_INTEGERS = 2**53


def parse_duration(duration: Duration, name: str = "A duration") -> pd.Timedelta:
    """A length of time such as "6h", "90 min", "1h30m" or "2 days". `name` is for the error.

    >>> parse_duration("1.5 days") == parse_duration("36h")
    True
    """
    if isinstance(duration, timedelta | np.timedelta64) and not pd.isna(duration):
        return pd.Timedelta(duration)
    if isinstance(duration, str) and re.fullmatch(f"(?:{_PART})+", duration):
        parts = re.findall(_PART, duration)
        # pandas writes a month as "M" or "MS", which must not pass for minutes or milliseconds.
        if all(unit.lower() in _SECONDS and unit not in ("M", "MS") for _, unit in parts):
            seconds = sum(float(count) * _SECONDS[unit.lower()] for count, unit in parts)
            if seconds < pd.Timedelta.max.total_seconds():
                return pd.Timedelta(round(seconds * 1e9), "ns")
    raise InputError(
        f'{name} must be a length of time such as "30s", "15min", "6h", "2d" or "1w", '
        f"of at most 290 years; got {duration!r}."
    )


@dataclass(frozen=True)
class Clock:
    """What a stream's times count: so many `unit`s since `origin`.

    The origin is a Timestamp for dates, and a Timedelta for durations. Plain numbers have no unit,
    and an origin of 0 unless they are counted from some row.
    """

    origin: pd.Timestamp | pd.Timedelta | float = 0
    unit: str | None = None

    def real(self, times: ArrayLike) -> "pd.Index[Any]":
        """The dates, durations or numbers that these times stand for."""
        elapsed = np.asarray(times, np.float64)
        if not isinstance(self.origin, pd.Timestamp | pd.Timedelta):
            # Only whole numbers can keep every digit of a Unix time in nanoseconds.
            is_whole = self._is_distant and not (elapsed % 1).any()
            numbers: pd.Index[Any] = pd.Index(elapsed.astype(np.int64 if is_whole else float))
            return numbers + self.origin
        seconds = elapsed * self._seconds
        span = np.abs(seconds).max(initial=0)
        unit = next((u for u in ("ns", "us") if span < _EXACT_TICKS * _SECONDS[u]), "ms")
        ticks = np.rint(seconds / _SECONDS[unit]).astype(f"timedelta64[{unit}]")
        coarse = ticks.astype(f"timedelta64[{self.origin.unit}]")
        offsets = pd.TimedeltaIndex(coarse if (coarse == ticks).all() else ticks)
        real: pd.Index[Any] = offsets + self.origin
        return real

    def time_of(self, moment: Moment, name: str = "A time") -> float:
        """A date as one of the stream's times. A number is one already, and "6h" counts from 0."""
        if isinstance(moment, _NUMBERS) and not isinstance(moment, np.timedelta64):
            # Beside so distant an origin, a real time cannot be mistaken for an elapsed one.
            is_real = self._is_distant and abs(moment) > _EXACT_TICKS
            return float(moment - self.origin if is_real else moment)  # type: ignore[operator]
        is_date = isinstance(moment, date | np.datetime64) or re.match(r"\s*\d{4}-\d", str(moment))
        if not is_date:
            if isinstance(moment, str) and not re.fullmatch(f"(?:{_PART})+", moment):
                raise InputError(
                    f'{name} must be a number, a date such as "2024-03-01 08:00" or a duration '
                    f'such as "6h"; got "{moment}".'
                )
            return self.span(moment, name)  # type: ignore[arg-type]
        if not isinstance(self.origin, pd.Timestamp):
            raise InputError(f"{name} is the date {moment}, but this stream's times are not dates.")
        try:
            stamp = pd.Timestamp(moment)  # type: ignore[arg-type]
            stamp = stamp if stamp.tz else stamp.tz_localize(self.origin.tz)
            return (stamp - self.origin) / self._tick
        except (TypeError, ValueError) as error:
            raise InputError(f"{name} cannot be placed among the dates: {error}") from error

    def span(self, duration: float | Duration, name: str = "A duration") -> float:
        """A length of time in the stream's units. A number is in those units already."""
        if isinstance(duration, _NUMBERS) and not isinstance(duration, np.timedelta64):
            return float(duration)
        length = parse_duration(duration, name)
        if self.unit is None:
            raise InputError(
                f'{name} is "{duration}", but the times are plain numbers with no unit. '
                "Give a number, or say what the times count with time_unit."
            )
        return length / self._tick

    def describe(self, span: float) -> str:
        """A length of time in the stream's units, as a person would say it.

        >>> Clock(unit="s").describe(160_410), Clock().describe(1_500)
        ('44.6 hours', '1,500')
        """
        if self.unit is None:
            return f"{span:,.6g}" if abs(span) < 1e5 else f"{span:,.0f}"
        seconds = span * self._seconds
        fitting = ((name, size) for name, size, _ in _UNITS[1:] if abs(seconds) >= 2 * size)
        name, size = next(fitting, ("second", 1))
        for longer, length, _ in _UNITS[2:5]:
            if seconds == length:
                name, size = longer, length
        count = f"{seconds / size:,.1f}".removesuffix(".0")
        return f"{count} {name}{'' if count == '1' else 's'}"

    def axis_unit(self, longest: float) -> tuple[float, str]:
        """The length and the name of a unit that suits an axis of times up to `longest`.

        >>> Clock(unit="s").axis_unit(1e6), Clock().axis_unit(1e6)
        ((86400.0, 'days'), (1, 'time'))
        """
        if self.unit is None:
            return 1, "time"
        sizes = {name: self.span(f"1 {name}") for name in ("days", "hours", "minutes", "seconds")}
        name = next((name for name, size in sizes.items() if longest > 4 * size), "seconds")
        return sizes[name], name

    def moved(self, time: float) -> "Clock":
        """The clock that reads 0 when this one reads `time`."""
        return Clock(self.real([time]).tolist()[0], self.unit)

    @property
    def _is_distant(self) -> bool:
        return isinstance(self.origin, _NUMBERS) and abs(self.origin) > _EXACT_TICKS

    @property
    def _seconds(self) -> float:
        return self._tick / pd.Timedelta("1s")

    @property
    def _tick(self) -> pd.Timedelta:
        return parse_duration(f"1{self.unit}", "time_unit")


def counted_times(times: ArrayLike | None, length: int, unit: str | None) -> tuple[Floats, Clock]:
    """The times of so many rows as float64, and the clock that turns them back."""
    if unit not in (None, *TIME_UNITS):
        raise InputError(f"time_unit must be one of {', '.join(TIME_UNITS)}; got {unit!r}.")
    if times is None:
        return np.arange(length, dtype=np.float64), Clock(0, unit)
    if np.shape(times) != (length,):
        raise InputError(f"times must give one time for each of the {length} rows.")
    index: Any = pd.Index(times)  # type: ignore[arg-type]
    index = index if (dates := as_dates(index)) is None else dates
    kind = index.dtype.kind
    if kind not in "iufmM" or index.hasnans or (kind == "f" and np.isinf(index).any()):
        raise InputError("times must all be finite numbers, or all be dates.")
    if (falls := np.flatnonzero(index[1:] < index[:-1])).size:
        raise InputError(f"Time runs backwards at row {falls[0] + 2}. Sort the rows by time.")
    # Subtracting the origin first keeps the nanoseconds that a float64 would round away.
    if kind in "mM":
        clock = Clock(index[0] if kind == "M" else index[0] * 0, unit or "s")
        elapsed = (index - clock.origin) / pd.Timedelta(f"1{clock.unit}")
    else:
        is_distant = kind != "f" and max(-int(index[0]), int(index[-1])) > _EXACT_INTEGERS
        clock = Clock(int(index[0]) if is_distant else 0, unit)
        elapsed = index - clock.origin
    return elapsed.to_numpy(np.float64, copy=True), clock


def real_times(clocks: list[Clock], owners: ArrayLike, times: Floats) -> "pd.Index[Any]":
    """The real times of rows of several streams: `times[n]` is read on `clocks[owners[n]]`."""
    origins, unit = pd.Index([clock.origin for clock in clocks]), clocks[0].unit
    if isinstance(origins, pd.DatetimeIndex) and all(clock.unit == unit for clock in clocks):
        # Thousands of stays may each begin at another date, so those are added all at once.
        elapsed = Clock(origins[0] - origins[0], unit).real(times)
        return (origins[np.asarray(owners)] + pd.TimedeltaIndex(elapsed)).rename("time")
    kinds, distinct = pd.factorize(pd.Series(clocks, dtype=object))
    kinds = kinds[np.asarray(owners)]
    order = np.argsort(kinds, kind="stable")
    pieces = np.split(times[order], np.searchsorted(kinds[order], np.arange(1, len(distinct))))
    first, *others = (clock.real(piece) for clock, piece in zip(distinct, pieces, strict=True))
    real: pd.Index[Any] = first.append(others)[np.argsort(order)]
    return real.rename("time")
