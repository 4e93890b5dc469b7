"""What is kept out of a study, so that one slip in a file cannot decide its verdict."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Flags, Floats, Indices
from ..models.folds import FOLDS
from ..models.units import fences
from ..reading.notes import counted, quoted
from ..streams.dataset import Dataset
from ..streams.gaps import fill_gaps
from ..streams.horizons import rows_ahead, values_at
from ..streams.stream import Stream
from ..streams.windows import Windows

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
    streams, offsets, found = list(series.streams), np.r_[0, np.cumsum(rows_seen)], []
    seen = list(zip(streams, rows_seen, strict=True))
    cells = np.concatenate([stream.values[:rows] for stream, rows in seen])
    cells[~np.concatenate([stream.measured[:rows] for stream, rows in seen])] = np.nan

    def name(cell: int, column: object, value: float) -> tuple[int, int]:
        owner = int(np.searchsorted(offsets, cell, "right")) - 1
        stream, row = streams[owner], cell - offsets[owner]
        time = stream.clock.real(stream.times[[row]])[0]
        found.append(
            f'"{column}" is {value:g} in stream {quoted([series.ids[owner]])} at time '
            f"{format(time, '.15g') if isinstance(time, float) else time}"
        )
        return owner, row

    for channel, column in enumerate(cells.T):
        for cell in wild(column, len(data)):
            owner, row = name(cell, data.channels[channel], column[cell])
            streams[owner] = _with_gap(streams[owner], row, channel)
    if data.windowing and isinstance(windows := data.streams, Windows):
        history, targets = data.windowing.history, data.targets
        if (
            history is not None
            and history.dtype.kind == "f"
            and len(slips := wild(history, len(data)))
        ):
            for cell in slips:
                name(cell, data.target_name, history[cell])
            history = np.where(np.isin(np.arange(len(history)), slips), np.nan, history)
            targets = values_at(history, rows_ahead(windows, data.windowing.horizon))
        if found:
            windows = Windows.of(streams, windows.owners, windows.starts, windows.ends)
            windowing = replace(
                data.windowing, series=replace(series, streams=streams), history=history
            )
            streams_now = replace(windows, from_zero=True)
            data = replace(data, streams=streams_now, targets=targets, windowing=windowing)
    elif found:
        data = replace(data, streams=streams)
    found = list(dict.fromkeys(found))
    return data, [Omission(counted(len(found), "wild cell"), ", and ".join(found))] * bool(found)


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
