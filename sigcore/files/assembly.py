"""Gathering a long table's rows into streams."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Flags, Floats, Indices
from ..errors import InputError
from ..gaps import fill_gaps
from ..limits import check_shape
from ..stream import Stream
from .roles import Roles
from .table import Options, Table, codes, counted, listed
from .times import Clock, read_clock


@dataclass(frozen=True)
class Samples:
    """The rows of every stream, end to end and in time order, with NaN for gaps."""

    readings: Floats
    channels: tuple[str, ...]
    clock: Clock
    lengths: Indices
    rows: Indices
    """The row of the table that each came from."""

    def take(self, chosen: Indices, lengths: Indices) -> "Samples":
        clock = self.clock._replace(ticks=self.clock.ticks[chosen])
        return Samples(self.readings[chosen], self.channels, clock, lengths, self.rows[chosen])

    def streams(self, options: Options) -> list[Stream]:
        check_shape(int(self.lengths.max()), len(self.channels))
        ends = np.cumsum(self.lengths)
        starts, ticks = ends - self.lengths, self.clock.ticks
        if self.clock.from_start:
            ticks = ticks - np.repeat(ticks[starts], self.lengths)
        times = ticks / self.clock.per_unit
        values, measured = fill_gaps(self.readings, self.lengths)
        _note_gaps(self.channels, measured, options)
        spans = map(slice, starts.tolist(), ends.tolist())
        return [Stream.from_parts(values[s], times[s], self.channels, measured[s]) for s in spans]


def gather(table: Table, roles: Roles, options: Options) -> Samples:
    owner, time, variable = roles.groups.owner, roles.column("time"), roles.column("variable")
    names = codes(table.columns[variable]) if variable else None
    if time:
        clock = read_clock(table, time, options)
    else:
        clock = Clock(_occurrences(owner if names is None else owner * len(names[1]) + names[0]))
    if clock.unit:
        options.note(f'Turned "{time}" into {UNITS[clock.unit]} since each stream\'s first row.')

    rows, ticks = np.arange(len(table)), clock.ticks
    readings = np.column_stack(list(roles.readings.values()))
    samples = Samples(readings, tuple(roles.readings), clock, np.bincount(owner), rows)
    changes = np.diff(owner)
    if ((changes < 0) | ((changes == 0) & (ticks[1:] < ticks[:-1]))).any():
        samples = samples.take(np.lexsort((ticks, owner)), samples.lengths)  # which keeps ties
        if time and ((np.diff(samples.rows) < 0) & (np.diff(owner[samples.rows]) == 0)).any():
            options.note(f'Sorted the rows of each stream by "{time}".')
    if variable and names:
        if "" in names[1]:
            place = table.place((names[0] == names[1].index("")).argmax(), variable)
            raise InputError(f"{place}: the measurement has no name. Fill it in.")
        return _pivoted(samples, owner[samples.rows], names[0][samples.rows], names[1], options)
    return samples


UNITS = {"ms": "milliseconds", "s": "seconds", "min": "minutes", "h": "hours", "D": "days"}


def _pivoted(
    samples: Samples, owner: Indices, channel: Indices, names: list[str], options: Options
) -> Samples:
    """Measurements made at one time share a row. A channel's second one starts another."""
    ticks = samples.clock.ticks
    moment = np.cumsum(np.append(True, (np.diff(owner) != 0) | (ticks[1:] != ticks[:-1])))
    repeat = _occurrences(moment * len(names) + channel)
    _, firsts, row = np.unique(
        moment * (repeat.max() + 1) + repeat, return_index=True, return_inverse=True
    )
    wanted = list(options.channels or names)
    if unknown := [name for name in wanted if name not in names]:
        raise InputError(f"There is no measurement called {listed(unknown)}, only {listed(names)}.")
    check_shape(len(firsts), len(wanted))
    column = np.array([wanted.index(name) if name in wanted else -1 for name in names])[channel]
    readings = np.full((len(firsts), len(wanted)), np.nan)
    readings[row[column >= 0], column[column >= 0]] = samples.readings[column >= 0, 0]
    options.note(f"Gathered {counted(len(row), 'measurement')} into {counted(len(firsts), 'row')}.")
    pivoted = samples.take(firsts, np.bincount(owner[firsts]))
    return replace(pivoted, readings=readings, channels=tuple(wanted))


def _occurrences(keys: Indices) -> Indices:
    """How many times each key has come before."""
    order = np.argsort(keys, kind="stable")
    counts = np.empty_like(keys)
    counts[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return counts


def _note_gaps(channels: tuple[str, ...], measured: Flags, options: Options) -> None:
    if not measured.all():
        gappy = [name for name, flags in zip(channels, measured.T, strict=True) if not flags.all()]
        gaps = counted(measured.size - int(np.count_nonzero(measured)), "gap")
        options.note(f"Filled {gaps} in {listed(gappy)} by carrying values forward.")
