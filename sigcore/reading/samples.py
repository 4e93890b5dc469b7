"""The samples of every stream, end to end and in time order, from a table in any layout."""

from dataclasses import dataclass, replace
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..base.arrays import Floats, Indices
from ..limits import check_cells, check_shape
from .labels import first_rows
from .names import is_named
from .numbers import read_numbers
from .options import counted, quoted
from .roles import Roles
from .table import Column, Table, find_all, is_empty
from .times import read_times


@dataclass(frozen=True)
class Samples:
    readings: Floats
    """(samples, channels), with NaN for gaps."""
    channels: tuple[str, ...]
    times: Floats
    lengths: Indices
    rows: Indices
    """The row of the table that each sample came from."""
    time_unit: str | None = None


def read_samples(table: Table, roles: Roles, streams: Indices) -> Samples:
    if roles.layout == "wide":
        return _wide(table, roles)
    times = read_times(table, roles.time, streams)
    rows, owners, ticks = np.arange(len(table)), streams, times.ticks
    same = owners[1:] == owners[:-1]
    if (owners[1:] < owners[:-1]).any() or (same & (ticks[1:] < ticks[:-1])).any():
        rows = _stable_order(np.unique(ticks, return_inverse=True)[1])
        rows = rows[_stable_order(streams[rows])]
        owners, ticks = streams[rows], ticks[rows]
        moved = owners[1:][(owners[1:] == owners[:-1]) & (rows[1:] < rows[:-1])]
        if disordered := int(np.count_nonzero(np.bincount(moved))):
            table.notes.append(f"Sorted the rows of {counted(disordered, 'stream')} by time.")
    if roles.variable:
        moment = np.cumsum(np.r_[False, (owners[1:] != owners[:-1])])
        if roles.time:
            moment += np.cumsum(np.r_[False, ticks[1:] != ticks[:-1]])
        readings, channels, kept = _pivoted(table, roles, rows, moment)
        rows, owners = rows[kept], owners[kept]
        ticks = ticks[kept]
    else:
        channels = roles.channels
        check_shape(len(rows), len(channels))
        readings = np.stack([read_numbers(table, name) for name in channels], axis=1)
        if owners is not streams:
            readings = readings.take(rows, axis=0)
    lengths = np.bincount(owners)
    if not roles.time:
        ticks = np.arange(len(rows))
    elif ties := int(((ticks[1:] == ticks[:-1]) & (owners[1:] == owners[:-1])).sum()):
        table.notes.append(f"Kept {counted(ties, 'row')} with the same time as the row before.")
    if times.from_first_row:
        origins = ticks[np.cumsum(lengths) - lengths].repeat(lengths)
        ticks = ticks - origins
        if ticks.dtype.kind == "i":
            ticks = ticks.view(np.uint64)  # a span of over 292 years overflows signed nanoseconds
    elapsed = ticks / times.ticks_per_unit
    return Samples(readings, channels, elapsed, lengths, rows, times.unit)


def _stable_order(codes: Indices) -> Indices:
    """A stable argsort. Sorting the codes with their positions attached is several times faster."""
    return np.sort(codes << 32 | np.arange(len(codes))) & (2**32 - 1)


def _wide(table: Table, roles: Roles) -> Samples:
    """Empty cells at the end of a row only pad it to the longest, so they are dropped."""
    cells = np.stack([read_numbers(table, name) for name in roles.channels], axis=1)
    lengths = cells.shape[1] - np.isnan(cells)[:, ::-1].argmin(axis=1)
    rows, steps = np.nonzero(np.arange(cells.shape[1]) < lengths[:, None])
    table.notes.append("Read each row as one stream.")
    return Samples(cells[rows, steps][:, None], ("x",), steps.astype(np.float64), lengths, rows)


def _one_spelling(names: list[str], notes: list[str]) -> list[str]:
    """Each name as it was first written, so that "HR" and "hr." are one channel.

    Single letters keep their case: v and V are often different quantities.
    """
    firsts: dict[str, str] = {}
    keys = (normalize("NFKC", n).casefold().rstrip(".") if len(n) > 1 else n for n in names)
    meant = [firsts.setdefault(key, name) for key, name in zip(keys, names, strict=True)]
    notes += [f'Read "{a}" as "{b}".' for a, b in zip(names, meant, strict=True) if a != b]
    return meant


def _pivoted(
    table: Table, roles: Roles, rows: Indices, moment: Indices
) -> tuple[Floats, tuple[str, ...], Indices]:
    """Gather the measurements of each moment into one sample. A repeat starts another.

    Returns the readings, the channels, and for each sample a position in `rows`.
    """
    variable = table[roles.variable]
    table.refuse(roles.variable, is_empty(variable.text), "the variable has no name.")
    spellings = variable.text.take(first_rows(variable.codes)).to_pylist()
    meant = _one_spelling(spellings, table.notes)
    names = list(dict.fromkeys(meant))
    harmless = [name for name in names if not (is_named(name, "id") or is_named(name, "target"))]
    channels = find_all(table.options.channels or harmless or names, names, "variable")
    check_shape(1, len(channels))
    if others := [name for name in names if name not in channels]:
        table.notes.append(f"Left out the measurements of {quoted(others)}.")
    channel = pd.Index(channels).get_indexer(pd.Index(meant))[variable.codes]
    wanted = Column(pc.if_else(channel >= 0, table[roles.value].cells, None))
    values = read_numbers(
        replace(table, columns=table.columns | {roles.value: wanted}), roles.value
    )
    # A stream with none of the wanted variables keeps one empty sample, and so its place.
    streams = table.groups(roles.id)[rows]
    channel, values = channel[rows], values[rows]
    unseen = np.bincount(streams, channel >= 0) == 0
    used = np.flatnonzero((channel >= 0) | (unseen[streams] & (np.diff(streams, prepend=-1) > 0)))
    channel, moment = channel[used].clip(0), moment[used]
    repeat = pd.Series(moment).groupby(moment * len(channels) + channel).cumcount().to_numpy()
    _, firsts, sample = np.unique(moment * len(table) + repeat, True, True)
    check_cells(len(firsts), len(channels))
    readings = np.full((len(firsts), len(channels)), np.nan)
    readings[sample, channel] = values[used]
    return readings, tuple(channels), used[firsts]
