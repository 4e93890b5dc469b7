"""What is kept out of a study, so that one slip in a file cannot decide its verdict."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Flags, Floats, Indices
from ..base.wording import counted, quoted
from ..models.folds import FOLDS
from ..models.targets import are_classes
from ..models.units import fences
from ..streams.dataset import Dataset
from ..streams.gaps import fill_gaps
from ..streams.horizons import rows_ahead, values_at
from ..streams.stream import Stream
from ..streams.windows import Joined, Windows

_LEAST_TO_JUDGE = 20
# A class too small for each fold to hold one is a slip if two others are this many times its size.
_DWARFED = 10


class Omission(NamedTuple):
    what: str
    """A count and a reason, fit for a report that must quote no data."""
    which: str = ""
    """The ids, labels or values."""


def without_wild_cells(data: Dataset, rows_seen: Indices) -> tuple[Dataset, list[Omission]]:
    """The data with a gap for each wild cell among the first `rows_seen` rows of each series."""
    series = data.windowing.series if data.windowing else data
    streams, found = _tame_streams(series, rows_seen, len(data))
    covariates, more = _tame_covariates(series)
    series, found = replace(series, streams=streams, covariates=covariates), found + more
    if (windowing := data.windowing) and isinstance(windows := data.streams, Windows):
        history, more = _tame_history(series, data, windowing.history)
        if more:
            ahead = rows_ahead(windows, windowing.horizon)
            data = replace(data, targets=values_at(np.asarray(history), ahead))
        # A target that is also a channel has been found twice.
        if found := list(dict.fromkeys(found + more)):
            data = replace(
                data,
                streams=replace(windows, joined=Joined(streams)),
                covariates=None if covariates is None else series[windows.owners].covariates,
                windowing=replace(windowing, series=series, history=history),
            )
    else:
        data = series
    return data, [Omission(counted(len(found), "wild cell"), ", and ".join(found))] * bool(found)


def _tame_streams(data: Dataset, rows_seen: Indices, cases: int) -> tuple[list[Stream], list[str]]:
    streams, found = list(data.streams), []
    seen = list(zip(streams, rows_seen, strict=True))
    cells = np.concatenate([stream.values[:rows] for stream, rows in seen])
    cells[~np.concatenate([stream.measured[:rows] for stream, rows in seen])] = np.nan
    for channel, column in enumerate(cells.T):
        for cell in wild(column, cases):
            owner, row, place = _locate(data, rows_seen, cell)
            found.append(f'"{data.channels[channel]}" is {column[cell]:g} {place}')
            streams[owner] = _with_gap(streams[owner], row, channel)
    return streams, found


def _tame_covariates(data: Dataset) -> tuple[pd.DataFrame | None, list[str]]:
    if data.covariates is None:
        return None, []
    table, found = data.covariates.reset_index(drop=True), []
    for name in table.select_dtypes("float").columns:
        for row in wild(values := table[name].to_numpy(copy=True), len(data)):
            found.append(f'"{name}" is {values[row]:g} in stream {quoted([data.ids[row]])}')
            table[name] = table[name].mask(table.index == row)
    return table, found


def _tame_history(
    series: Dataset, windows: Dataset, history: NDArray[Any] | None
) -> tuple[NDArray[Any] | None, list[str]]:
    if history is None or are_classes(history):
        return history, []
    slips, name = wild(history, len(windows)), windows.target_name
    lengths = np.array([len(stream) for stream in series])
    found = [f'"{name}" is {history[n]:g} {_locate(series, lengths, n)[2]}' for n in slips]
    return np.where(np.isin(np.arange(len(history)), slips), np.nan, history), found


def _locate(data: Dataset, lengths: Indices, cell: int) -> tuple[int, int, str]:
    """The stream and the row at a position among rows laid end to end, and those in words."""
    owner = int(np.searchsorted(np.cumsum(lengths), cell, "right"))
    row = cell - int(lengths[:owner].sum())
    time = data[owner].index[row]
    when = f"{time:.15g}" if isinstance(time, float) else time
    return owner, row, f"in stream {quoted([data.ids[owner]])} at time {when}"


def wild(values: Floats, cases: int) -> Indices:
    """The positions of the very few values, if any, that lie far beyond all the rest."""
    if np.count_nonzero(~np.isnan(values)) < _LEAST_TO_JUDGE:
        return np.empty(0, np.intp)
    low, high = fences(values[None], cases, least_values=2)
    return np.flatnonzero((values < low) | (values > high))


def wild_targets(targets: Floats, ids: Sequence[str], name: str) -> tuple[Flags, str, str]:
    """Which streams have one, why they are left out, and their particulars."""
    slips = wild(targets, len(targets))
    which = ", and ".join(f"{targets[n]:g} in stream {quoted([ids[n]])}" for n in slips)
    return np.isin(np.arange(len(targets)), slips), f'with a wild "{name}"', which


def stray_classes(labels: NDArray[Any]) -> tuple[Flags, str, str]:
    """The same for any class that is too small to be both learnt and tested, such as a typo."""
    sizes = pd.Series(labels).value_counts()
    strays = sizes[(sizes == 1) | ((sizes < FOLDS) & (_DWARFED * sizes <= sizes.iloc[:2].min()))]
    if len(sizes) - len(strays) < 2 or strays.sum() > len(labels) / 4:
        strays = strays.iloc[:0]
    why = f"of {'a class' if len(strays) == 1 else 'classes'} too small to learn"
    names = [f"{label:g}" if isinstance(label, float) else label for label in strays.index]
    return pd.Series(labels).isin(strays.index).to_numpy(), why, quoted(names)


def _with_gap(stream: Stream, row: int, channel: int) -> Stream:
    readings = stream.readings
    readings[row, channel] = np.nan
    values, measured = fill_gaps(readings, np.array([len(stream)]))
    return stream.edited(values=values, measured=measured)
