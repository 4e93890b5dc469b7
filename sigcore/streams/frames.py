"""What the index of a pandas object says about streams, and where padded streams end."""

from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Indices
from ..base.errors import InputError


def as_dates(index: "pd.Index[Any]") -> pd.DatetimeIndex | None:
    """Timestamps, date objects or periods as dates. A period stands at its start."""
    if isinstance(index, pd.PeriodIndex):
        return index.to_timestamp()
    if isinstance(index, pd.DatetimeIndex):
        return index
    if index.inferred_type in ("date", "datetime", "datetime64"):
        has_zones = any(getattr(moment, "tzinfo", None) for moment in index)
        return pd.to_datetime(index, utc=has_zones)
    return None


def index_parts(
    frame: "pd.DataFrame | pd.Series[Any]",
) -> tuple[list["pd.Index[Any]"], "pd.Index[Any] | None"]:
    """The levels of an index that tell streams apart, and the level that holds the times.

    Dates or durations are the times, at whichever level, and so is a level called "time". Failing
    those, the last level of a MultiIndex is. Its other levels are the id, named or not.
    """
    levels = [frame.index.get_level_values(n) for n in range(frame.index.nlevels)]
    dated = [level if (dates := as_dates(level)) is None else dates for level in levels]
    clocks = [n for n, level in enumerate(dated) if str(level.name).lower() == "time"] or [
        n for n, level in enumerate(dated) if level.dtype.kind in "mM"
    ]
    if len(levels) == 1:
        return [], dated[0] if clocks else None
    # Keys that are dates, over frames with plain row numbers, name the streams: one for each day.
    is_numbered = levels[-1].name is None and levels[-1].dtype.kind in "iuf"
    time = clocks[-1] if clocks and not is_numbered else len(levels) - 1
    return levels[:time] + levels[time + 1 :], dated[time]


def index_times(frame: pd.DataFrame) -> "pd.Index[Any] | None":
    """The times of a frame that holds one stream, if its index gives them."""
    ids, times = index_parts(frame)
    if any(level.nunique(dropna=False) > 1 for level in ids):
        raise InputError(
            "This frame's index tells several streams apart, and one is wanted. Pick one with "
            "`.loc`, or give the frame to `read_streams` or to an estimator."
        )
    # The last level of a MultiIndex may hold mere labels, which only number the rows.
    return None if ids and times is not None and times.dtype.kind not in "iufmM" else times


def split_frame(table: "pd.DataFrame | pd.Series[Any]") -> list["pd.DataFrame | pd.Series[Any]"]:
    """The streams of a table with a MultiIndex, in order of appearance and each in time order."""
    ids, times = index_parts(table)
    owners = pd.MultiIndex.from_arrays(ids).factorize()[0]
    is_timed = times is not None and times.dtype.kind in "iufmM"
    order = np.argsort(times, kind="stable") if is_timed else np.arange(len(table))  # type: ignore[arg-type]
    order = order[np.argsort(owners[order], kind="stable")]
    return [table.iloc[rows] for rows in np.split(order, np.cumsum(np.bincount(owners))[:-1])]


def unpadded_lengths(readings: Floats) -> Indices:
    """The lengths of streams (streams, length, channels), less the empty rows that end each.

    A stream with nothing in it keeps one row.
    """
    is_filled = np.asarray(~np.isnan(readings).all(axis=2))
    is_filled[:, 0] = True
    return np.asarray(readings.shape[1] - is_filled[:, ::-1].argmax(axis=1))
