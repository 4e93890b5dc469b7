"""The time of each row. Dates stay whole numbers until each stream's start has been taken off."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..base.arrays import Flags, Floats, Indices
from ..base.errors import InputError
from ..base.wording import quoted
from .dates import COMPACT_DATE, read_clock, read_dates
from .names import is_named, words
from .numbers import read_numbers
from .spelling import MONTH, MONTHS, QUARTER
from .table import Column, Table, flags, matches, rewritten

# Times that all lie past this count from a distant origin, as Unix times do from 1973 on.
_DISTANT = 1e8
_SERIALS = (25_569, 55_000)  # 1970 to 2050
_UNIX_SECONDS = (_DISTANT, 4e9)
_NO_TIME = "the row has no time. Fill it in, or remove the row."


@dataclass(frozen=True)
class Times:
    ticks: NDArray[Any]
    unit: str | None = None
    ticks_per_unit: float = 1
    real: Callable[[Indices], Any] | None = None
    """The real times of some rows, if each stream is to count from its first."""


def read_times(table: Table, names: Sequence[str], streams: Indices) -> Times:
    """From no column, one, or several that go from a date or a year down to seconds."""
    if not names:
        return Times(np.arange(len(table)), real=np.zeros_like)
    for name in names:
        table.refuse(name, flags(table[name].present.is_null(nan_is_null=True)), _NO_TIME)
    name, column = names[0], table[names[0]]
    if len(names) > 1:
        return _counted(table, _assembled(table, names, streams))
    if column.content == "clock":
        return _counted(table, _past_midnight(table, read_clock(table, name), streams))
    if column.looks_like(f"{MONTH}|{QUARTER}"):
        return Times(_past_new_year(_months(table, name), streams))
    if column.content != "number" or is_compact(table, name):
        return _counted(table, read_dates(table, name, streams))
    numbers = read_numbers(table, name)
    if _are_serials(table, name, numbers):
        table.notes.append(f'Read the numbers in "{name}" as spreadsheet dates.')
        days = np.round(numbers * 86_400_000).astype("timedelta64[ms]")
        return _counted(table, pd.DatetimeIndex(np.datetime64("1899-12-30") + days))
    if numbers.min() < _DISTANT:
        return Times(numbers, table.options.time_unit)
    return _distant(table, name, numbers)


def trial_ticks(table: Table, names: Sequence[str], streams: Indices) -> Floats:
    """The times for a check to look at. Unlike `read_times`, it leaves no note and asks nothing."""
    trial = replace(table, notes=[], answers={"dates": "day-first"} | table.answers)
    ticks = read_times(trial, names, streams).ticks
    return np.asarray(ticks - ticks[0], np.float64)


def _counted(table: Table, moments: pd.DatetimeIndex | pd.TimedeltaIndex) -> Times:
    unit = table.options.time_unit or "s"
    per_unit = pd.Timedelta(f"1{unit}") / pd.Timedelta(f"1{moments.unit}")
    return Times(np.asarray(moments.array.view(np.int64)), unit, per_unit, moments.take)


def is_compact(table: Table, name: str) -> bool:
    """Whether numbers are dates such as 20240301, with or without a time, or months as 202403."""
    if table.options.dates == "none":
        return False
    is_month = bool({"date", "month", "period", "yyyymm", "column"} & set(words(name).split()))
    days = rf"{COMPACT_DATE}(([01]\d|2[0-3])([0-5]\d){{0,2}})?"
    return table[name].looks_like(days + is_month * r"|(19|20)\d\d(0[1-9]|1[0-2])")


def _are_serials(table: Table, name: str, numbers: Floats) -> bool:
    """Whether the numbers are dates that lost their format: days since the end of 1899."""
    if not _SERIALS[0] < numbers.min() <= numbers.max() < _SERIALS[1]:
        return False
    if table.options.dates is None and words(name) in ("time", "timestamp"):
        question = f'"{table[name].text[0]}" can be a spreadsheet date or a number.'
        choices = {"serial": "a date", "none": "a plain number"}
        return table.ask(f'In column "{name}", {question}', "dates", choices) == "serial"
    return table.options.dates == "serial" or (not table.options.dates and "date" in words(name))


def _distant(table: Table, name: str, numbers: Floats) -> Times:
    """Unix times, which can have more digits than float64 holds."""
    column, unit = table[name], table.options.time_unit
    ticks = real = numbers
    with suppress(pa.ArrowInvalid):
        ticks = real = np.asarray(column.cells.cast(pa.int64()))
    if ticks is numbers and column.is_text and matches(column.cells, r"\d{1,18}([.,]\d*)?").all():
        whole = np.asarray(rewritten(column.cells, (r"\D.*", "")).cast(pa.int64()))
        fraction = np.asarray(rewritten(column.cells, (r"^\d+\D?", "0.")).cast(pa.float64()))
        ticks = whole - whole.min() + fraction
    low, high = _UNIX_SECONDS
    per_second = next((n for n in (1, 1e3, 1e6, 1e9) if low < numbers.max() / n < high), None)
    if unit and per_second:
        table.notes.append(f'Read the numbers in "{name}" as Unix times.')
        dates = pd.DatetimeIndex(pd.to_datetime(real * int(1e9 / per_second)))
        return Times(ticks, unit, per_second * pd.Timedelta(f"1{unit}").total_seconds(), dates.take)
    table.notes.append(f'Counted "{name}" from the first row of each stream, in its own unit.')
    return Times(ticks, unit, real=real.take)


def _assembled(table: Table, names: Sequence[str], streams: Indices) -> pd.DatetimeIndex:
    """A date, or a year and its parts; then a time of day, or an hour and its parts."""
    first, *rest = names
    if table[first].content == "date" or is_compact(table, first):
        moments = read_dates(table, first, streams)
    elif is_named(first, "year") or table[first].looks_like(r"\d{4}"):
        year, part = read_numbers(table, first), rest.pop(0)
        is_yearly = is_named(part, "day of year")
        month = 1 if is_yearly else _months(table, part)
        day = 1 if is_yearly or not rest else read_numbers(table, rest.pop(0))
        year = year + np.select([year < 69, year < 100], [2000, 1900])
        parts = pd.DataFrame({"year": year, "month": month, "day": day})
        moments = pd.DatetimeIndex(pd.to_datetime(parts, errors="coerce"))
        table.refuse(first, pd.isna(moments), "there is no such month or day in {}.")
        if is_yearly:
            moments += _spans(table, part, "D") - pd.Timedelta("1D")
    else:
        raise InputError(f"Time is one column, or a date or a year and its parts: {quoted(names)}.")
    for name, unit in zip(rest, ("h", "min", "s"), strict=False):
        is_clock = table[name].content != "number"
        moments += read_clock(table, name) if is_clock else _spans(table, name, unit)
    return moments


def _spans(table: Table, name: str, unit: Any) -> pd.TimedeltaIndex:
    numbers = read_numbers(table, name)
    table.refuse(name, np.abs(numbers) > 10_000, "{} is too large for part of a date.")
    return pd.TimedeltaIndex(pd.to_timedelta(numbers, unit))


def _months(table: Table, name: str) -> Floats:
    """Months from 1 to 12, given by name or number. A quarter stands at its first month."""
    cells = pc.utf8_lower(table[name].text)
    is_quarter = is_named(name, "quarter") or table[name].looks_like(QUARTER)
    names = ((f"^{month}.*", str(n)) for n, month in enumerate(MONTHS, 1))
    encoded = cells.dictionary_encode()
    digits = rewritten(encoded.dictionary, ("^[qm](\\d)", r"\1"), *names).take(encoded.indices)
    numbers = read_numbers(replace(table, columns={name: Column(digits)}), name)
    return 3 * numbers - 2 if is_quarter else numbers


def _past_new_year(months: Floats, streams: Indices) -> Floats:
    """Months without a year that step one way, by little, go on into the next or the last year."""
    steps = pd.Series(months).groupby(streams).diff().fillna(0)
    short = (steps + 6) % 12 - 6
    if (short < 0).any() and (short > 0).any():
        return months
    return np.asarray(months + (short - steps).groupby(streams).cumsum())


def _past_midnight(table: Table, clock: pd.TimedeltaIndex, streams: Indices) -> pd.TimedeltaIndex:
    """Times of day that only ever go back by most of a day have gone on into the next."""
    hours = pd.Series(clock / pd.Timedelta("1h"))
    steps = hours.groupby(streams).diff()
    if hours.max() >= 24 or not (steps < 0).any() or steps.between(-12, 0, "neither").any():
        return clock
    table.notes.append("Started a new day wherever the time of day passes midnight.")
    return clock + pd.to_timedelta((steps < 0).groupby(streams).cumsum().to_numpy(), "D")


def restarts(table: Table, names: Sequence[str], streams: Indices) -> Flags:
    """The rows that begin a stream, or where the time goes back to where the stream began."""
    ticks = pd.Series(trial_ticks(table, names, streams)).groupby(streams)
    steps, first = ticks.diff(), ticks.transform("first")
    if (steps == 0).any() or ((steps < 0) & (ticks.obj != first)).any():
        return np.asarray(steps.isna())
    return np.asarray(~(steps > 0))
