"""Guessing the columns that say which stream a row belongs to, and when."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from .names import is_named
from .numbers import read_numbers
from .sources import FILE_COLUMN, SPLIT_COLUMN
from .table import Table


def guess_times(table: Table, free: list[str]) -> list[str]:
    """A column that is named as a time or holds dates, with its time of day if that is apart."""

    def of_kind(*kinds: str) -> list[str]:
        found = [name for name in free if table[name].kind in kinds]
        # A date of birth or of admission varies less than the time of each row.
        return sorted(
            found,
            key=lambda n: (
                not is_named(n, "time"),
                -len(set(table[n].sample)),
                not is_named(n, "maybe time"),
            ),
        )

    dates, clocks = of_kind("date"), of_kind("clock")
    if dates and clocks and all(":" not in c or "00:00:00" in c for c in table[dates[0]].sample):
        return [dates[0], clocks[0]]
    named = [name for name in of_kind("number", "date", "clock") if is_named(name, "time")]
    unreadable = [name for name in of_kind("text") if is_named(name, "time")]
    return (named or dates or clocks or unreadable)[:1]


def guess_ids(table: Table, free: list[str], times: list[str], variable: list[str]) -> list[str]:
    """Columns named as ids or, failing those, one that sorts the rows into streams."""

    def moments(*ids: str) -> int:
        return table.distinct(*ids, *times, *variable)

    free = [name for name in free if name != FILE_COLUMN and table[name].kind != "empty"]
    repeating = (name for name in free if table.distinct(name) < len(table))
    named = [n for n in free if is_named(n, "id") and not is_named(n, "row number")]
    ids = [name for name in named if table.distinct(name) < len(table)]
    if len(ids) > 1:
        ids.sort(key=lambda name: table.distinct(name) == 1)
        ids, others = ids[:1], ids[1:]
        for name in others:  # such as a trial, numbered afresh for each subject
            if moments(*ids, name) > moments(*ids) * 1.1 and (times or _in_runs(table, *ids, name)):
                ids.append(name)
    if not ids and table.files is None and times and moments() * 1.1 < len(table):
        ids = named[:1]  # streams of one row each
    if not ids and table.files is None:
        ids = next(([n] for n in repeating if _sorts_rows(table, n, times, variable)), [])
    if table.files is None or not ids:
        return ids or ([] if table.files is None else [FILE_COLUMN])
    clash = table.distinct(*ids, FILE_COLUMN) > table.distinct(*ids)
    if clash and (SPLIT_COLUMN in table.columns or moments(*ids, FILE_COLUMN) > moments(*ids)):
        table.notes.append("The files use the same ids, so each file's streams were kept apart.")
        return [FILE_COLUMN, *ids]
    return ids


def rises_in_streams(table: Table, name: str, ids: list[str]) -> bool:
    return bool(
        (pd.Series(read_numbers(table, name)).groupby(table.groups(ids)).diff() < 0).sum() == 0
    )


def _sorts_rows(table: Table, name: str, times: list[str], variable: list[str]) -> bool:
    column, order = table[name], list(table.columns)
    is_text = column.kind == "text"
    leads = order.index(name) < (order.index(times[0]) if times else 1)
    if is_named(name, "target") or is_named(name, "maybe time"):
        return False
    if not times:
        return is_text and leads and _in_runs(table, name)
    if not is_text and not (leads and all(cell.isdecimal() for cell in column.sample)):
        return False
    moments = table.distinct(*times, *variable)
    if table.distinct(name, *times, *variable) > moments * 1.1:
        return True
    # Streams that share no time still show in times that jump back and forth.
    ticks = np.asarray(pc.rank(table[times[0]].cells, tiebreaker="dense"), np.intp)
    steps = np.diff(ticks)
    mixed = table[times[0]].kind != "number" and (steps < 0).any() and (steps > 0).any()
    return leads and bool(mixed or _in_runs(table, name))


def _in_runs(table: Table, *names: str) -> bool:
    """Whether the rows of each value stand together."""
    return bool((np.diff(table.groups(names)) >= 0).all())
