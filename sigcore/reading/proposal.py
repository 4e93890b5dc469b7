"""A first reading of a table, from its columns' names and contents: the layout, id and time."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..base.errors import InputError
from .labels import is_split
from .layout import has_id_and_counter, is_wide, wide_ids
from .names import (
    CLASS_COLUMN,
    FILE_COLUMN,
    RUN_COLUMN,
    SPLIT_COLUMN,
    find,
    find_all,
    find_present,
    is_named,
    words,
)
from .numbers import read_numbers
from .roles import Roles, named
from .spelling import DISTANT_TIME, MONTH, QUARTER, WEEKDAY, WHOLE
from .table import Column, Table, is_empty, rewritten
from .times import is_compact, restarts, trial_ticks


def propose(table: Table) -> Roles:
    options = table.options
    _fill_merged_cells(table)
    _respell_clocks(table)
    roles = Roles(time=tuple(find_all(options.time, table.names)))
    if find_present(options.id, [RUN_COLUMN]):
        times = roles.time or guess_time(table, roles.spare(table), ())
        streams = table.codes(*find_present(options.id, table.names))
        runs = pd.Series(restarts(table, times, streams)).groupby(streams).cumsum()
        table.columns[RUN_COLUMN] = Column(pa.array(runs))
    roles = _with_variable(table, replace(roles, id=tuple(find_all(options.id, table.names))))
    names = [name for name in roles.spare(table) if not is_split(table, name)]
    asked = find_present(options.channels, table.names)
    if not roles.variable and is_wide(table, roles, names + asked):
        return replace(roles, layout="wide", time=()).guessing(table, id=wide_ids(table, names))
    roles = roles.guessing(table, time=_sure_time(table, names))
    if options.id is None:
        roles = replace(roles, id=_among_files(table, roles, _guess_ids(table, roles)))
    return roles.guessing(table, time=roles.time or guess_time(table, roles.spare(table), roles.id))


def value_column(table: Table, names: list[str]) -> str:
    """The column named as a value, or else the only column of numbers."""
    numbers = [n for n in table.holding(names, "number") if not is_named(n, "id", "target")]
    values = named(numbers, "value") or named(names, "value")
    return next(iter(values), numbers[0] if len(numbers) == 1 else "")


def _with_variable(table: Table, roles: Roles) -> Roles:
    variable, value = table.options.variable, table.options.value
    names = roles.spare(table)
    variables = table.holding(named(names, "variable"), "text")
    # "name" and "type" say less than "variable" does.
    variables.sort(key=lambda name: words(name) in ("name", "type"))
    variable = next(iter(variables), "") if variable is None else variable and find(variable, names)
    if value is None:
        others = [name for name in names if not is_named(name, "time", "maybe time")]
        is_asked = table.options.variable or named(names, "value")
        value = value_column(table, [name for name in others if name != variable and is_asked])
    if variable and value:
        return replace(roles, variable=variable, value=find(value, table.names))
    if table.options.variable or table.options.value:
        raise InputError("For one measurement a row, name both the variable and the value column.")
    return roles


def _sure_time(table: Table, names: list[str]) -> tuple[str, ...]:
    """A column that is named as a time or holds dates, with any parts that stand apart."""
    names = sorted(
        (name for name in names if not is_named(name, "birth")),
        key=lambda name: (not is_named(name, "time"), -len(set(table[name].sample))),
    )
    times = named(names, "time")
    coded = [n for n in names if not is_named(n, "id") and is_compact(table, n)]
    dates, clocks = table.holding(names, "date") or coded, table.holding(names, "clock")
    if dates and table[dates[0]].looks_like(r"[^:]*(00:00:00.*)?"):
        hours = _parts(table, names, ("hour",), ("minute",), ("second",))
        is_hourly = hours and table[hours[0]].looks_like(r"[01]?\d|2[0-4]")
        if clocks or (is_hourly and table.distinct(dates[0]) < len(table)):
            return dates[0], *(clocks[:1] or hours)
    # Without a header, a Unix time shows by its size, and differs from an id by changing.
    distant = [
        name
        for name in table.names
        if not table.has_header
        and name in names
        and table[name].looks_like(DISTANT_TIME)
        and 2 * table.distinct(name) > len(table)
    ]
    readable = table.holding(times, "number", "date", "clock")
    found = readable or dates or clocks or table.holding(times, "text") or distant
    return table.index[1] or tuple(found[:1])


def guess_time(table: Table, names: list[str], ids: tuple[str, ...]) -> tuple[str, ...]:
    """A sure time, a year and its parts, or a column such as "day" that may be the time."""
    if sure := _sure_time(table, names):
        return sure
    seasons = ("month", "quarter", "day of year")
    parts = _parts(table, names, ("year",), seasons, ("day",), ("hour",), ("minute",), ("second",))
    if len(parts) > 1 and table[parts[0]].looks_like(r"\d\d|\d{4}"):
        return parts
    if not table.has_header and len(ids) == 1 and table.names[1:2] == names[:1]:
        return tuple(names[:1]) if names and has_id_and_counter(table) else ()
    likely = [
        name
        for name in names
        if table[name].looks_like(f"{MONTH}|{QUARTER}")
        or (is_named(name, "maybe time") and _may_order(table, name, ids))
    ]
    return tuple(sorted(likely, key=lambda name: -table.distinct(*ids, name))[:1])


def _parts(table: Table, names: list[str], *meanings: tuple[str, ...]) -> tuple[str, ...]:
    """A different column for each meaning in turn, for as long as there is one."""
    parts: list[str] = []
    for meaning in meanings:
        found = [n for n in named(names, *meaning) if n not in parts]
        # Heart rate and a minimum are no parts of a date.
        if not found or (
            parts and not table[found[0]].looks_like(r"\D.*|[0-5]?\d(\.0)?|[0-3]\d\d")
        ):
            break
        parts.append(found[0])
    return tuple(parts)


def _may_order(table: Table, name: str, ids: tuple[str, ...]) -> bool:
    """Numbers without gaps, unless they are measurements or go round, as hours of the day do."""
    column = table[name]
    if column.content != "number" or column.present.null_count:
        return False
    if is_named(name, "hour", "minute", "month") or not column.looks_like(WHOLE):
        streams = table.codes(*ids)
        steps = np.diff(read_numbers(table, name)[np.argsort(streams, kind="stable")])
        steps = steps[np.diff(np.sort(streams)) == 0]
        falls, is_unique = (steps < 0).sum(), table.distinct(*ids, name) == len(table)
        goes_round = is_unique and falls and set(steps[steps < 0]) <= {-11, -23, -59}
        return not goes_round and (is_unique or not falls or column.looks_like(WHOLE))
    return True


def _guess_ids(table: Table, roles: Roles) -> tuple[str, ...]:
    """Columns named as ids or, failing those, a leading one that sorts the rows into streams."""
    if table.index[0]:
        return table.index[0]
    names = [
        n for n in roles.spare(table) if table[n].content != "empty" and not is_split(table, n)
    ]
    every = [name for name in named(names, "id") if not is_named(name, "row number")]
    repeating = [name for name in every if table.distinct(name) < len(table)]
    repeating.sort(key=lambda name: table.distinct(name) == 1)
    ids = repeating[:1]
    for name in repeating[1:]:  # such as a trial, numbered afresh for each subject
        is_finer = roles.moments(table, *ids, name) > 1.1 * roles.moments(table, *ids)
        is_own = words(name) == "id" and table.distinct(*ids) < table.distinct(name)
        if is_own or (is_finer and (roles.time or table.in_runs(*ids, name))):
            ids.append(name)
    if ids or table.files is not None:
        return tuple(ids)
    if every and roles.time and 1.1 * roles.moments(table) < len(table):
        return tuple(every[:1])  # streams of one row each
    before = table.names[: table.names.index(roles.time[0]) if roles.time else 1]
    return next(((n,) for n in before if n in names and _sorts_rows(table, n, roles)), ())


def _sorts_rows(table: Table, name: str, roles: Roles) -> bool:
    column = table[name]
    if is_named(name, "target", "maybe time") or column.looks_like(f"{WEEKDAY}|{MONTH}|{QUARTER}"):
        return False
    if table.distinct(name) == len(table) or len(table.columns) < 2:
        return False
    if roles.variable and 1 < table.distinct(name) == table.distinct(name, roles.variable):
        return False  # it only numbers the variables
    is_code = column.looks_like(r"\d+") and (
        roles.time or has_id_and_counter(table) or table[table.names[1]].content == "text"
    )
    if column.content != "text" and not is_code:
        return False
    if table.in_runs(name) or not roles.time or table[roles.time[0]].content == "number":
        return table.in_runs(name)
    # Streams that share no time still show in times that jump back and forth.
    steps = np.diff(trial_ticks(table, roles.time, column.codes))
    return bool((steps < 0).any() and (steps > 0).any())


def _among_files(table: Table, roles: Roles, ids: tuple[str, ...]) -> tuple[str, ...]:
    """A stream for each file, unless an id column divides the files or runs through them."""
    if table.files is None or not ids:
        return ids or (FILE_COLUMN,) * (table.files is not None)
    streams, pieces = table.distinct(*ids), table.distinct(*ids, FILE_COLUMN)
    if pieces == streams:
        return ids
    is_apart = (
        SPLIT_COLUMN in table.columns
        or roles.moments(table, *ids, FILE_COLUMN) > roles.moments(table, *ids)
        or (CLASS_COLUMN in table.columns and table.distinct(*ids, CLASS_COLUMN) > streams)
        or (streams == 1 and is_named(ids[0], "equipment"))
    )
    if not is_apart:
        table.notes.append("Joined the rows that have the same id in different files.")
        return ids
    table.notes.append("The files use the same ids, so each file's streams were kept apart.")
    return (FILE_COLUMN,) if pieces == table.distinct(FILE_COLUMN) else (FILE_COLUMN, *ids)


def _fill_merged_cells(table: Table) -> None:
    """Merged cells leave an id on the first of its rows only."""
    first = table.holding(table.names[:1], "text")
    ids = {*first, *named(table.names, "id"), *find_present(table.options.id, table.names)}
    is_merged = False
    for name in sorted(ids, key=table.names.index):
        blank = is_empty(table[name].text)
        if blank[0] or not blank.any():
            continue
        if is_merged or table.distinct(name) - 1 == (~blank).sum():
            filled = pc.fill_null_forward(pc.if_else(blank, None, table[name].text))
            table.columns[name], is_merged = Column(filled), True
            table.notes.append(f'Filled the empty cells of "{name}" with the id above.')


def _respell_clocks(table: Table) -> None:
    """Beside a date, a time such as 21.30 or 2130 is a time of day. So is 21.30 beside 36,5."""
    dates = table.holding(table.names, "date") or [n for n in table.names if words(n) == "date"]
    for name in named(table.names, "time"):
        column, cells = table[name], " ".join(table[name].sample)
        is_dotted = column.looks_like(r"([01]?\d|2[0-3])\.[0-5]\d(\.[0-5]\d)?") and (
            dates
            or table.semicolons * any("," in "".join(c.sample) for c in table.columns.values())
        )
        is_packed = dates and column.looks_like(r"(([01]?\d|2[0-3])?[0-5])?\d")
        if is_dotted and column.typed is None:
            table.columns[name] = Column(rewritten(column.text, (r"\.", ":")))
        elif is_packed and re.search(r"\d{4}", cells):
            padded = pc.utf8_lpad(column.text, 4, "0")
            table.columns[name] = Column(rewritten(padded, (r"^(\d\d)", r"\1:")))
