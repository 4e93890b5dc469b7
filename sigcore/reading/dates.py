"""A column as dates or as times of day, strictly, with one order of day and month throughout."""

import warnings
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.tseries.api import guess_datetime_format

from ..base.arrays import Indices
from .rules import Rule
from .spelling import CLOCK, DATE, MONTH, THREE_NUMBERS
from .table import Table, matches, rewritten

COMPACT_DATE = r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-2]\d|3[01])"
_ZONED = r".*\d:\d\d.*(z|utc|gmt|[+-]\d\d:?(\d\d)?)"
_DAY_AND_HOUR = len("31/12/2024 8:")
# Where the year, the month and the day stand.
_ORDERS = {"day-first": (2, 1, 0), "month-first": (2, 0, 1), "year-first": (0, 1, 2)}
_ZONES = {
    **{"CET|MEZ|BST": "+01", "CEST|MESZ|EET": "+02", "EEST": "+03", "EDT": "-04"},
    **{"EST|CDT": "-05", "CST|MDT": "-06", "MST|PDT": "-07", "PST": "-08"},
}
# Forms that pandas refuses or misreads, and how it wants them.
_RESPELLINGS = (
    (f"^{COMPACT_DATE}[ _]?(\\d\\d)$", r"\1-\2-\3 \4:00"),
    (f"^{COMPACT_DATE}[ _]?(\\d{{4}}|\\d{{6}})$", r"\1\2\3T\4"),
    (r"(?i)^(Q\d)-(\d\d)$", r"\1-20\2"),
    (r"(?i)^(Q\d|\d\d?)[ /-]?(\d{4})$", r"\2-\1"),
    *((rf"(?i)^(\d{{4}})[ :/-]?Q{n + 1}$", rf"\1-{3 * n + 1}") for n in range(4)),
    (r"(?i)^(\d{4})[ /-]?M(\d\d?)$", r"\1-\2"),
    (rf"(?i)^({MONTH})-(\d\d)$", r"01-\1-\2"),
    (r"(?i)^(\d{4})[ -]?W(\d\d?)$", r"\1-W\2-1"),
    (r"(?i)^(\d\d[a-z]{3}\d+):", r"\1 "),
    (r" (\d\d?)\.(\d\d)\.(\d\d)", r" \1:\2:\3"),
    (r" (\d\d?)\.(\d\d)\b", r" \1:\2"),
    (r"(:\d\d:\d\d):(\d{3})$", r"\1.\2"),
    (r" (Uhr|\(.*\))$", ""),
    *((f" (?:{names})$", offset) for names, offset in _ZONES.items()),
    # As in POSIX, pandas would take UTC+1 for an hour behind.
    (r"(?i) ?(?:UTC|GMT) ?([+-])(\d)\b", r"\1 0\2"),
    (r"(?i) ?(?:UTC|GMT) ?([+-])|([+-]) (0)", r"\1\2\3"),
)


def read_dates(table: Table, name: str, streams: Indices) -> pd.DatetimeIndex:
    """Dates with several offsets are all given in the first one."""
    column = table[name]
    if pa.types.is_timestamp(column.cells.type):
        return pd.DatetimeIndex(column.cells.to_pandas())
    if (moments := _iso(column.text)) is not None:
        return moments
    # The day is rewritten once for each different beginning, of which there are few.
    starts = pc.utf8_slice_codeunits(column.text, 0, _DAY_AND_HOUR).dictionary_encode()
    rests = pc.utf8_slice_codeunits(column.text, _DAY_AND_HOUR)
    days = _as_iso_days(table, name, starts.dictionary, np.asarray(starts.indices), streams)
    days = rewritten(
        days,
        (f"^{COMPACT_DATE}$", r"\1-\2-\3"),
        (r"^((?:19|20)\d\d)(\d\d)$", r"\1-\2"),
        (r" (\d):", r" 0\1:"),
    )
    cells = pc.binary_join_element_wise(days.take(starts.indices), rests, "")
    if (moments := _iso(cells)) is not None:
        return moments
    # A rewrite that no cell at the top, in the middle or at the end needs is not worth a pass.
    some = cells.take(np.linspace(0, len(cells) - 1, min(len(cells), 5000)).astype(np.intp))
    for change in _RESPELLINGS:
        if not (changed := rewritten(some, change)).equals(some):
            some, cells = changed, rewritten(cells, change)
    complaint = 'cannot read {} as a date or a number. To go by the order of rows, set time to "".'
    table.refuse(name, ~matches(cells, rf"{DATE}|\d{{4}}-W\d+-1"), complaint)
    zoned = matches(cells, _ZONED)
    table.refuse(name, ~zoned & zoned.any(), "{} has no time zone, but other rows have one.")
    moments = _any_form(cells.to_pandas())
    table.refuse(name, pd.isna(moments), complaint)
    return moments.tz_convert(pd.Timestamp(cells[0].as_py()).tz if zoned.any() else None)


def read_clock(table: Table, name: str) -> pd.TimedeltaIndex:
    """Times of day, or durations."""
    if pa.types.is_duration(table[name].cells.type):
        return pd.TimedeltaIndex(table[name].cells.to_pandas())
    complaint = "cannot read {} as a time of day."
    encoded = table[name].text.dictionary_encode()
    cells, rows = encoded.dictionary, np.asarray(encoded.indices)
    table.refuse(name, ~matches(cells, CLOCK)[rows], complaint)
    plain = rewritten(
        cells,
        (r"(?i)^12(:.*m)$", r"0\1"),
        (r"(\d),(\d)", r"\1.\2"),
        (r"^(\d+:\d\d\.)", r"0:\1"),  # with a fraction, these are minutes and seconds
        (r"^(\d+:\d\d)([^:]|$)", r"\1:00\2"),
        (r"(?i) ?[ap]m$", ""),
    )
    spans = pd.to_timedelta(plain.to_pandas(), errors="coerce").to_numpy()
    table.refuse(name, np.isnat(spans)[rows], complaint)
    return pd.TimedeltaIndex((spans + matches(cells, ".*pm") * np.timedelta64(12, "h"))[rows])


def _iso(cells: pa.Array) -> pd.DatetimeIndex | None:
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            # A failing cast is slow, as it words an error for every cell. One cell tells first.
            cells[:1].cast(pa.timestamp("ns", zone))
            moments = pd.DatetimeIndex(cells.cast(pa.timestamp("ns", zone)).to_pandas())
            return moments.tz_convert(pd.Timestamp(cells[0].as_py()).tz) if zone else moments
    return None


def _any_form(cells: "pd.Series[str]") -> pd.DatetimeIndex:
    """Dates whose day and month cannot be confused, with NaT for any that cannot be read."""
    with warnings.catch_warnings(action="ignore"):
        form = "%G-W%V-%u" if "-W" in cells.iloc[0] else guess_datetime_format(cells.iloc[0])
        moments = pd.to_datetime(cells, format=form or "ISO8601", utc=True, errors="coerce")
        if moments.isna().any():  # spreadsheets drop the seconds, or the time at midnight
            moments = pd.to_datetime(cells, format="mixed", utc=True, errors="coerce")
    return pd.DatetimeIndex(moments)


def _as_iso_days(
    table: Table, name: str, cells: pa.Array, rows: Indices, streams: Indices
) -> pa.Array:
    """Rewrite beginnings such as 13/03/2024. `rows` says which of the cells each row has."""
    parts = pc.extract_regex(cells, f"^{THREE_NUMBERS}")
    if parts.null_count == len(parts):
        return cells
    numbers = [np.asarray(part.cast(pa.float64())) for part in parts.flatten()]
    readings = {order: _days(*(numbers[n] for n in at)) for order, at in _ORDERS.items()}
    order = table.options.dates
    if order not in readings:
        order = _order(table, name, readings, rows, streams)
    table.notes.append(f'Read the dates in "{name}" as {order.replace("-", " ")}.')
    days = pa.array(np.datetime_as_string(readings[order]))
    dates = pc.binary_join_element_wise(days, rewritten(cells, (f"^{THREE_NUMBERS},?", "")), "")
    return pc.if_else(parts.is_valid(), dates, cells)


def _days(year: NDArray[Any], month: NDArray[Any], day: NDArray[Any]) -> NDArray[Any]:
    """NaT where there is no such day."""
    year = year + np.select([year < 69, year < 100], [2000, 1900])
    parts = pd.DataFrame({"year": year, "month": month, "day": np.where(day > 31, np.nan, day)})
    return pd.to_datetime(parts, errors="coerce").to_numpy("datetime64[D]")


def _order(
    table: Table, name: str, readings: dict[str, NDArray[Any]], rows: Indices, streams: Indices
) -> str:
    """Of the orders that read the most rows, the one that the file or an earlier one bears out."""
    read = {order: (~np.isnat(days))[rows].mean() for order, days in readings.items()}
    if not any(read.values()):
        return "day-first"
    numbers = {
        order: np.where(np.isnat(d), np.nan, d.astype(float)) for order, d in readings.items()
    }

    def span(order: str) -> float:
        return float(np.nanmax(numbers[order]) - np.nanmin(numbers[order]))

    def is_sorted(order: str) -> bool:
        steps = pd.Series(numbers[order][rows]).groupby(streams).diff()
        return not ((steps < 0).any() and (steps > 0).any())

    # Most dates such as 13/03/24 can be read year first, so that needs something in its favour.
    usual = [order for order in ("day-first", "month-first") if read[order] > 0.5]
    is_rival = read["year-first"] and (
        table.answers.get("dates") == "year-first"
        or all(span("year-first") < span(order) for order in usual)
        or (is_sorted("year-first") and not any(map(is_sorted, usual)))
    )
    rivals = [order for order in readings if order != "year-first" or is_rival]
    orders = [order for order in rivals if read[order] == max(map(read.__getitem__, rivals))]
    differs = np.nan_to_num(np.ptp([numbers[order] for order in orders], axis=0))[rows] > 0
    if len(orders) > 1 and not differs.any():
        return orders[0]
    if len(orders) > 1 and table.answers.get("dates") not in orders:
        is_telling = len(np.unique(readings[orders[0]])) >= Rule.DATE_ORDER.limit
        orders = [order for order in orders if is_telling and is_sorted(order)] or orders
    if len(orders) > 1:
        row = int(differs.argmax())
        days = {order: pd.Timestamp(readings[order][rows[row]]) for order in orders}
        form = "%B %Y" if "year-first" in orders else "%B"
        ways = " or ".join(order.replace("-", " ") for order in orders)
        return table.ask(
            f'In column "{name}", "{table[name].text[row]}" can be read {ways}.',
            "dates",
            {order: f"{day.day} {day:{form}}" for order, day in days.items()},
        )
    table.answers["dates"] = orders[0]
    return orders[0]
