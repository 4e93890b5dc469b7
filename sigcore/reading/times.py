"""A column as times. Dates stay whole numbers until each stream's start has been taken off."""

import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.tseries.api import guess_datetime_format

from ..base.arrays import Indices
from ..base.errors import InputError
from .names import words
from .numbers import read_numbers
from .options import AmbiguityError, quoted
from .spelling import CLOCK, DATE, YEAR_LAST
from .table import Column, Table, flags, matches

_COMPACT_DATE = r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-2]\d|3[01])"
_ZONED = r".*\d:\d\d.*(z|utc|gmt|[+-]\d\d:?(\d\d)?)"
# Times that all lie past this count from a distant origin, as Unix times do from 1973 on.
_DISTANT = 1e8
_DAY_AND_HOUR = len("31/12/2024 8:")
_SERIALS = (25_569, 55_000)  # 1970 to 2050
_NO_TIME = "the row has no time. Fill it in, or remove the row."


@dataclass(frozen=True)
class Times:
    ticks: NDArray[Any]
    from_first_row: bool = False
    unit: str | None = None
    ticks_per_unit: float = 1


def read_times(table: Table, names: Sequence[str], streams: Indices) -> Times:
    """The time of each row: from no column, one, or a date and a time of day."""
    if not names:
        return Times(np.arange(len(table)), from_first_row=True)
    for name in names:
        table.refuse(name, flags(table[name].present.is_null(nan_is_null=True)), _NO_TIME)
    name, column = names[0], table[names[0]]
    if len(names) > 1:
        if [table[name].kind for name in names[1:]] != ["clock"]:
            raise InputError(f"Time is one column, or a date and a time of day: {quoted(names)}.")
        moments = pd.Index(_dates(table, name)) + pd.Index(_clock(table, names[1]))
        return _counted(table, moments.to_numpy())
    if pa.types.is_duration(column.cells.type):
        return _counted(table, np.asarray(column.cells))
    if column.kind == "clock":
        return _counted(table, _past_midnight(table, _clock(table, name), streams))
    is_compact = (
        table.options.dates != "none" and matches(pa.array(column.sample), _COMPACT_DATE).all()
    )
    if column.kind != "number" or is_compact:
        return _counted(table, _dates(table, name))
    numbers = read_numbers(table, name)
    if _are_serials(table, name, numbers):
        table.notes.append(f'Read the numbers in "{name}" as spreadsheet dates.')
        return _counted(table, np.round(numbers * 86_400_000).astype("timedelta64[ms]"))
    if numbers.min() < _DISTANT:
        return Times(numbers)
    table.notes.append(f'Counted "{name}" from the first row of each stream, in its own unit.')
    return Times(_exactly(column, numbers), from_first_row=True)


def _are_serials(table: Table, name: str, numbers: NDArray[Any]) -> bool:
    """Whether the numbers are dates that lost their format: days since the end of 1899."""
    if not _SERIALS[0] < numbers.min() <= numbers.max() < _SERIALS[1]:
        return False
    if table.options.dates is None and words(name) in ("time", "timestamp"):
        raise AmbiguityError(
            f'In column "{name}", "{table[name].text[0]}" can be a spreadsheet date or a number.',
            "dates",
            {"serial": "a date", "none": "a plain number"},
        )
    return table.options.dates == "serial" or (not table.options.dates and "date" in words(name))


def _counted(table: Table, moments: NDArray[Any]) -> Times:
    unit, tick = table.options.time_unit or "s", np.datetime_data(moments.dtype)[0]
    per_unit = pd.Timedelta(f"1{unit}") / pd.Timedelta(f"1{tick}")
    return Times(moments.view(np.int64), True, unit, per_unit)


def _exactly(column: Column, numbers: NDArray[Any]) -> NDArray[Any]:
    """Unix times can have more digits than float64 holds."""
    with suppress(pa.ArrowInvalid):
        return np.asarray(column.cells.cast(pa.int64()))
    if not column.is_text or not matches(column.cells, r"\d{1,18}([.,]\d*)?").all():
        return numbers
    whole = np.asarray(pc.replace_substring_regex(column.cells, r"\D.*", "").cast(pa.int64()))
    fraction = pc.replace_substring_regex(column.cells, r"^\d+\D?", "0.").cast(pa.float64())
    return np.asarray(whole - whole.min() + np.asarray(fraction))


def _clock(table: Table, name: str) -> NDArray[Any]:
    complaint = "cannot read {} as a time of day."
    cells = table[name].text
    table.refuse(name, ~matches(cells, CLOCK), complaint)
    for old, new in (
        (r"(?i)^12(:.*m)$", r"0\1"),
        (r"^(\d+:\d\d)([^:]|$)", r"\1:00\2"),
        (r"(\d),(\d)", r"\1.\2"),
        (r"(?i) ?[ap]m$", ""),
    ):
        cells = pc.replace_substring_regex(cells, old, new)
    spans = pd.to_timedelta(cells.to_pandas(), errors="coerce").to_numpy()
    table.refuse(name, np.isnat(spans), complaint)
    return np.asarray(spans + matches(table[name].text, ".*pm") * np.timedelta64(12, "h"))


def _past_midnight(table: Table, clock: NDArray[Any], streams: Indices) -> NDArray[Any]:
    """Times of day that only ever go back by most of a day have gone on into the next."""
    hours = pd.Series(clock / np.timedelta64(1, "h"))
    steps = hours.groupby(streams).diff()
    if hours.max() >= 24 or not (steps < 0).any() or steps.between(-12, 0, "neither").any():
        return clock
    table.notes.append("Started a new day wherever the time of day passes midnight.")
    return np.asarray(
        clock + (steps < 0).groupby(streams).cumsum().to_numpy() * np.timedelta64(1, "D")
    )


def _dates(table: Table, name: str) -> NDArray[Any]:
    column = table[name]
    if pa.types.is_timestamp(column.cells.type):
        return np.asarray(column.cells)
    if (moments := _iso(column.text)) is not None:
        return moments
    # The day is rewritten once for each different beginning, of which there are few.
    starts = pc.utf8_slice_codeunits(column.text, 0, _DAY_AND_HOUR).dictionary_encode()
    rests = pc.utf8_slice_codeunits(column.text, _DAY_AND_HOUR)
    days = pc.replace_substring_regex(starts.dictionary, f"^{_COMPACT_DATE}$", r"\1-\2-\3")
    days = pc.replace_substring_regex(_year_first(table, name, days), r" (\d):", r" 0\1:")
    cells = pc.binary_join_element_wise(days.take(starts.indices), rests, "")
    if (moments := _iso(cells)) is None:
        complaint = "cannot read {} as a date or a number."
        table.refuse(name, ~matches(cells, DATE), complaint)
        zoned = matches(cells, _ZONED)
        table.refuse(name, ~zoned & zoned.any(), "{} has no time zone, but other rows have one.")
        moments = _any_form(cells.to_pandas())
        table.refuse(name, np.isnat(moments), complaint)
    return moments


def _iso(cells: pa.Array) -> NDArray[Any] | None:
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            # A failing cast is slow, as it words an error for every cell. One cell tells first.
            cells[:1].cast(pa.timestamp("ns", zone))
            return np.asarray(cells.cast(pa.timestamp("ns", zone)))
    return None


def _any_form(cells: "pd.Series[str]") -> NDArray[Any]:
    """Dates whose day and month cannot be confused, with NaT for any that cannot be read."""
    with warnings.catch_warnings(action="ignore"):
        form = guess_datetime_format(cells.iloc[0])
        moments = pd.to_datetime(cells, format=form or "ISO8601", utc=True, errors="coerce")
        if moments.isna().any():  # spreadsheets drop the seconds, or the time at midnight
            moments = pd.to_datetime(cells, format="mixed", utc=True, errors="coerce")
    return moments.dt.tz_localize(None).to_numpy()


def _year_first(table: Table, name: str, cells: pa.Array) -> pa.Array:
    """Rewrite dates such as 13/03/2024, with one order of day and month for the whole column."""
    parts = pc.extract_regex(cells, f"^{YEAR_LAST}")
    if parts.null_count == len(parts):
        return cells
    first, second, year = (part.cast(pa.int64()) for part in parts.flatten())
    order = table.options.dates
    if order not in ("day-first", "month-first"):
        order = _order(name, cells, np.asarray(first), np.asarray(second))
    table.answers["dates"] = order
    table.notes.append(f'Read the dates in "{name}" as {order.replace("-", " ")}.')
    day, month = (first, second) if order == "day-first" else (second, first)
    years = np.asarray(year.fill_null(0))
    year = pa.array(years + np.select([years < 69, years < 100], [2000, 1900]))
    padded = (pc.utf8_lpad(part.cast(pa.string()), 2, "0") for part in (year, month, day))
    rest = pc.replace_substring_regex(cells, f"^{YEAR_LAST},?", "")
    dates = pc.binary_join_element_wise(pc.binary_join_element_wise(*padded, "-"), rest, "")
    # pandas would swap a thirteenth month with the day, so it is made unreadable.
    return pc.coalesce(pc.if_else(pc.greater(month, 12), "?", dates), cells)


def _order(name: str, cells: pa.Array, first: NDArray[Any], second: NDArray[Any]) -> str:
    days_first, days_second = (first > 12).sum(), (second > 12).sum()
    differ = np.abs(first - second) > 0
    if days_first or days_second or not differ.any():
        return "day-first" if days_first >= days_second else "month-first"
    row = int(differ.argmax())
    one, other = int(first[row]), int(second[row])
    date = re.findall(f"^({YEAR_LAST})", cells[row].as_py())[0][0]
    raise AmbiguityError(
        f'In column "{name}", "{date}" can be read day first or month first.',
        "dates",
        {"day-first": _day(one, other), "month-first": _day(other, one)},
    )


def _day(day: int, month: int) -> str:
    return f"{day} {pd.Timestamp(2000, max(month, 1), 1).month_name()}"
