"""The samples of every stream, end to end and in time order, from a table in any layout."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from ..base.arrays import Floats, Indices
from ..base.wording import counted, quoted
from ..limits import check_cells, check_shape
from ..streams.clock import Clock
from ..streams.frames import unpadded_lengths
from ..streams.stream import channel_names
from .identity import spellings
from .layout import dated_columns, numbered_columns
from .names import find_all, is_named
from .numbers import read_numbers
from .roles import Roles
from .table import Column, Table, is_empty
from .times import Times, read_times


@dataclass(frozen=True)
class Samples:
    readings: Floats
    """(samples, channels), with NaN for gaps."""
    channels: tuple[str, ...]
    lengths: Indices
    rows: Indices
    """The row of the table that each sample came from."""
    times: Floats
    clocks: list[Clock]
    """One for each stream."""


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
        rows, owners, ticks = rows[kept], owners[kept], ticks[kept]
    else:
        channels = roles.channels if table.has_header else channel_names(None, len(roles.channels))
        check_shape(len(rows), len(channels))
        readings = np.stack([read_numbers(table, name)[rows] for name in roles.channels], axis=1)
    lengths = np.bincount(owners)
    if ties := int(((ticks[1:] == ticks[:-1]) & (owners[1:] == owners[:-1])).sum()):
        table.notes.append(f"Kept {counted(ties, 'row')} with the same time as the row before.")
    places = rows if roles.time else np.arange(len(rows))
    return Samples(readings, channels, lengths, rows, *_clocked(times, places, lengths))


def _stable_order(codes: Indices) -> Indices:
    """A stable argsort. Sorting the codes with their positions attached is several times faster."""
    return np.sort(codes << 32 | np.arange(len(codes))) & (2**32 - 1)


def _clocked(times: Times, places: Indices, lengths: Indices) -> tuple[Floats, list[Clock]]:
    """The times at these places, which are streams end to end, and each stream's clock."""
    ticks, starts = times.ticks[places], np.cumsum(lengths) - lengths
    if times.real is None:
        return np.asarray(ticks, np.float64), [Clock(0, times.unit)] * len(lengths)
    ticks = ticks - ticks[starts].repeat(lengths)
    if ticks.dtype.kind == "i":
        ticks = ticks.view(np.uint64)  # a span of over 292 years overflows signed nanoseconds
    codes, origins = pd.factorize(times.real(places[starts]))
    clocks = [Clock(origin, times.unit) for origin in origins.tolist()]
    return ticks / times.ticks_per_unit, [clocks[code] for code in codes]


def _wide(table: Table, roles: Roles) -> Samples:
    """Empty cells at the end of a row only pad it to the longest, so they are dropped."""
    dated, runs = dated_columns(roles.channels), numbered_columns(roles.channels)
    if dated or len(runs) < 2 or sum(map(len, runs.values())) < len(roles.channels):
        runs = {"x": list(dated or roles.channels)}
    cells = np.array([[read_numbers(table, name) for name in run] for run in runs.values()]).T
    times = Times(np.arange(cells.shape[1]))
    if dated:
        header = {"header": Column(pa.array(dated.values()))}
        across = replace(table, columns=header, lines=np.ones(len(dated), np.intp), files=None)
        times = read_times(across, ["header"], across.codes())
    order = np.argsort(times.ticks, kind="stable")
    cells = cells[:, order]
    lengths = unpadded_lengths(cells)
    rows, steps = np.nonzero(np.arange(cells.shape[1]) < lengths[:, None])
    table.notes.append(
        f"Read each row as one stream{', with the header as its times' * bool(dated)}."
    )
    clocked = _clocked(times, order[steps], lengths)
    return Samples(cells[rows, steps], tuple(runs), lengths, rows, *clocked)


def _pivoted(
    table: Table, roles: Roles, rows: Indices, moment: Indices
) -> tuple[Floats, tuple[str, ...], Indices]:
    """Gather the measurements of each moment into one sample. A repeat starts another.

    Returns the readings, the channels, and for each sample a position in `rows`.
    """
    variable = table[roles.variable]
    table.refuse(roles.variable, is_empty(variable.text), "the variable has no name.")
    written, meant = spellings(variable)
    table.notes += [f'Read "{a}" as "{b}".' for a, b in zip(written, meant, strict=True) if a != b]
    names = list(dict.fromkeys(meant))
    harmless = [name for name in names if not is_named(name, "id", "target")]
    channels = find_all(table.options.channels or harmless or names, names, "variable")
    check_shape(1, len(channels))
    if others := [name for name in names if name not in channels]:
        table.notes.append(f"Left out the measurements of {quoted(others)}.")
    channel = pd.Index(channels).get_indexer(pd.Index(meant))[variable.codes]
    wanted = table[roles.value].only(channel >= 0)
    values = read_numbers(
        replace(table, columns=table.columns | {roles.value: wanted}), roles.value
    )
    # A stream with none of the wanted variables keeps one empty sample, and so its place.
    streams = table.codes(*roles.id)[rows]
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
