"""Reading a column of times, with one order of day and month for the whole column."""

import re
import warnings
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..errors import AmbiguityError, InputError
from .numbers import holds_numbers, numbers
from .table import Options, Table, flags, is_gap, sample, text, words_of

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY_OR_MONTH = (
    r"^(?P<first>\d{1,2})[./-] ?(?P<second>\d{1,2})[./-] ?(?P<year>\d{4}|\d\d)\b,?(?P<rest>.*)$"
)
_CLOCK = r"^(?P<h>\d+):(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d(?:[.,]\d+)?))? ?(?P<half>[AaPp][Mm])?$"
_DATE = (
    r"\d{4}([./-]\d\d?[./-]\d|-\d\d$|-?Q\d$)|\d{8}T\d|\d\d?[./-] ?\d\d?[./-] ?(\d{4}|\d\d)\b(?![.,]\d)"
    rf"|(\w+,? )?(\d\d?\w*[ .-]*{_MONTH}[ .,-]*|{_MONTH}[ .-]+)\d"
)
_MOMENT = re.compile(rf"{_DATE}|\d+:[0-5]\d|\d+ days?\b", re.IGNORECASE)
_ZONE = r"\d:\d\d(:[\d.]+)? ?([AP]M )?(Z|UTC|GMT|[+-]\d\d(:?\d\d)?)$"


class Clock(NamedTuple):
    """A time for each row. Whole-number ticks lose no precision until a stream's start is gone."""

    ticks: NDArray[Any]
    per_unit: float = 1
    from_start: bool = False
    """Whether each stream's times count from its first row."""
    unit: str | None = None


def is_moment(cell: str) -> bool:
    return bool(_MOMENT.match(cell))


def holds_moments(cells: pa.Array) -> bool:
    """Whether a column holds dates, times of day or durations."""
    if not pa.types.is_string(cells.type):
        return bool(pa.types.is_temporal(cells.type))
    found = sample(cells)
    return 2 * sum(map(is_moment, found)) > len(found)


def holds_times_of_day(cells: pa.Array) -> bool:
    found = sample(cells)
    return bool(found) and all(re.match(_CLOCK, cell) for cell in found)


def read_clock(table: Table, name: str, options: Options) -> Clock:
    cells = table.columns[name]
    if not holds_moments(cells) and holds_numbers(cells) and not _holds_packed_dates(name, cells):
        return _numeric_clock(table, name, options)
    _require_all(
        table, name, flags(is_gap(text(cells)) if cells.type == pa.string() else cells.is_null())
    )
    if pa.types.is_timestamp(cells.type) or pa.types.is_duration(cells.type):
        index = pd.Index(cells.to_pandas())
        ticks, unit = index.asi8, index.unit  # type: ignore[attr-defined]
    else:
        ticks, unit = _ticks(table, name, options)
    per_unit = pd.Timedelta(f"1{options.time_unit}") / pd.Timedelta(f"1{unit}")
    return Clock(ticks, per_unit, from_start=True, unit=options.time_unit)


def _numeric_clock(table: Table, name: str, options: Options) -> Clock:
    values = numbers(table, name, options)
    _require_all(table, name, np.isnan(values))
    # Unix times in nanoseconds, or in seconds with a fraction, have more digits than a float64.
    largest = np.abs(values).max()
    if largest > 2**53 or (largest > 1e9 and (values % 1).any()):
        with suppress(pa.ArrowInvalid):
            scale = 1 if largest > 9e9 else 10**9
            exact = text(table.columns[name]).cast(pa.decimal128(28, 9))
            ticks = pc.multiply(exact.cast(pa.decimal256(28, 9)), scale).cast(pa.int64())
            options.note(f'Counted "{name}" from each stream\'s start, to keep every digit.')
            return Clock(ticks.to_numpy(), scale, from_start=True)
    return Clock(values)


def _require_all(table: Table, name: str, missing: np.ndarray) -> None:
    if missing.any():
        place = table.place(missing.argmax(), name)
        raise InputError(f"{place}: the time is missing. Fill it in, or delete the row.")


def _holds_packed_dates(name: str, cells: pa.Array) -> bool:
    packed = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d")
    return bool({"date", "day", "datum"} & set(words_of(name))) and all(
        map(packed.fullmatch, sample(cells))
    )


def _ticks(table: Table, name: str, options: Options) -> tuple[NDArray[np.int64], str]:
    cells = text(table.columns[name])
    clock = pc.extract_regex(cells, _CLOCK) if holds_times_of_day(cells) else None
    if clock is not None:
        if clock.null_count:
            raise table.refusal(flags(clock.is_null()).argmax(), name, "a time")
        return _seconds(clock), "ns"
    cells = _year_first(table, name, cells, options)
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            return cells.cast(pa.timestamp("ns", zone)).cast(pa.int64()).to_numpy(), "ns"

    encoded = cells.dictionary_encode()
    texts, rows = encoded.dictionary, encoded.indices.to_numpy()
    zoned = flags(pc.match_substring_regex(texts, _ZONE))
    if zoned.any() and not zoned.all():
        place = table.place((~zoned)[rows].argmax(), name)
        raise InputError(f"{place}: this time has no time zone, and others do. Give all or none.")
    with warnings.catch_warnings(action="ignore"):
        if "day" in texts[0].as_py().partition(" ")[2][:3]:
            index = pd.to_timedelta(texts.to_pylist(), errors="coerce")
        else:
            index = pd.to_datetime(texts.to_pylist(), format="mixed", utc=True, errors="coerce")
    unread = index.isna() | ~flags(pc.match_substring_regex(texts, r"\d"))
    if unread.any():
        raise table.refusal(unread[rows].argmax(), name, "a date or a time")
    return index.asi8[rows], index.unit


def _seconds(clock: pa.StructArray) -> NDArray[np.int64]:
    padded = (pc.binary_join_element_wise("0", clock.field(part), "") for part in "hms")
    h, m, s = (np.asarray(pc.replace_substring(x, ",", ".").cast(pa.float64())) for x in padded)
    half = np.asarray(pc.ascii_lower(clock.field("half")))
    h = np.where(half == "", h, h % 12 + 12 * (half == "pm"))
    return np.asarray(np.rint((3600 * h + 60 * m + s) * 1e9), dtype=np.int64)


def _year_first(table: Table, name: str, cells: pa.Array, options: Options) -> pa.Array:
    """Dates such as 13/03/2024 rewritten as 2024-03-13, so that no parser can swap them."""
    parts = pc.extract_regex(cells, _DAY_OR_MONTH)
    if parts.null_count == len(parts):
        return cells
    first, second, year, rest = parts.flatten()
    a, b = (np.asarray(pc.fill_null(part.cast(pa.int32()), 1)) for part in (first, second))
    order = options.dates or ("day-first" if (a > 12).sum() >= (b > 12).sum() else "month-first")
    if not options.dates and max(a.max(), b.max()) <= 12 and (a != b).any():
        row = int((a != b).argmax())
        one, other = (
            f"{d} {pd.Timestamp(2000, max(m, 1), 1):%B}"
            for d, m in ((a[row], b[row]), (b[row], a[row]))
        )
        raise AmbiguityError(
            f'{table.place(row, name)}: "{cells[row]}" may be {one} or {other}.',
            "dates",
            {"day-first": f"{one} (day first)", "month-first": f"{other} (month first)"},
        )
    day, month = (first, second) if order == "day-first" else (second, first)
    if (impossible := (b if order == "day-first" else a) > 12).any():
        raise table.refusal(impossible.argmax(), name, f"a {order} date, as the others are")
    options.note(f'Read the dates in "{name}" as {order}.')
    for pattern, century in ((r"^([0-5]\d|6[0-8])$", "20"), (r"^(\d\d)$", "19")):
        year = pc.replace_substring_regex(year, pattern, century + r"\1")
    date = pc.binary_join_element_wise(year, *(pc.utf8_lpad(x, 2, "0") for x in (month, day)), "-")
    rest = pc.replace_substring_regex(rest, r"^ +(\d:)", r" 0\1")
    return pc.coalesce(pc.binary_join_element_wise(date, rest, ""), cells)
