"""Checking a proposed reading against the rules, and taking the one that passes or asking."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..base.wording import quoted
from .labels import is_constant, is_split
from .layout import counts_rows
from .names import RUN_COLUMN, find_present, is_named, words
from .numbers import read_numbers
from .proposal import guess_time, value_column
from .roles import Roles, named
from .rules import Rule
from .spelling import MONTH, QUARTER, WEEKDAY, YEAR
from .table import Table
from .times import restarts, trial_ticks

_MOST_LABELS = 6
_LONG_LAP = 100


class Doubt(NamedTuple):
    """Why a reading is suspect, and the readings that pass. It may be one of them itself."""

    problem: str
    readings: list[Roles]


def check(table: Table, roles: Roles) -> Roles:
    """Apply each rule in turn. No rule overrides a role that the caller named."""
    for test in _TESTS.values() if roles.layout == "long" else ():
        if doubt := test(table, roles):
            given = [role for role in vars(roles) if role in table.options.given]
            allowed = [
                reading
                for reading in doubt.readings
                if all(getattr(reading, role) == getattr(roles, role) for role in given)
            ]
            roles = _settle(table, roles, doubt.problem, allowed or [roles])
    return roles


def _settle(table: Table, roles: Roles, problem: str, readings: list[Roles]) -> Roles:
    def spelled(reading: Roles, role: str) -> tuple[str, str]:
        chosen = getattr(reading, role)
        names = [chosen] * bool(chosen) if isinstance(chosen, str) else chosen
        if role == "id":
            return ",".join(names), f"a stream for each {quoted(names)}" if names else "one stream"
        if role == "time":
            return ",".join(names), f"{quoted(names)} as the time" if names else "the order of rows"
        return chosen, f"a channel for each {quoted(names)}" if names else "separate streams"

    def differing(*some: Roles) -> list[str]:
        return [r for r in ("variable", "id", "time") if len({getattr(s, r) for s in some}) > 1]

    if len(readings) > 1:
        role = differing(*readings)[0]
        table.ask(f"{problem}.", role, dict(spelled(reading, role) for reading in readings))
    if changes := [spelled(readings[0], role)[1] for role in differing(roles, readings[0])]:
        table.notes.append(f"{problem}, so took {' and '.join(changes)}.")
    return readings[0]


def _wrapping_id(table: Table, roles: Roles) -> Doubt | None:
    for name in roles.id:
        is_sure = _is_surely_a_counter(table, name)
        is_thing = is_named(name, "id") and words(name) != "id"
        if (is_sure or not is_thing) and wraps(table, roles, name):
            without = replace(roles, id=tuple(other for other in roles.id if other != name))
            return Doubt(
                f'"{name}" goes up by one and wraps', [without] if is_sure else [without, roles]
            )
    return None


def wraps(table: Table, roles: Roles, name: str) -> bool:
    """Whether a column counts and starts again. Streams listed by time do too, but share a time."""
    if not table[name].looks_like(r"\d+") or table.in_runs(name):
        return False
    steps = np.diff(read_numbers(table, name))
    if ((steps == 1) | (steps < 0)).mean() < Rule.WRAPPING_ID.limit or (steps == 1).mean() < 0.5:
        return False
    if not roles.time:
        return is_named(name, "counter")
    elapsed = np.diff(trial_ticks(table, roles.time, table.codes()))
    return bool((elapsed >= 0).all() and elapsed[steps == 1].any())


def _is_surely_a_counter(table: Table, name: str) -> bool:
    is_long = table.distinct(name) >= _LONG_LAP and not is_named(name, "id")
    return is_long or is_named(name, "counter", "row number")


def _fixed_time(table: Table, roles: Roles) -> Doubt | None:
    streams = table.codes(*roles.id)
    if len(roles.time) != 1 or roles.variable or streams.max() + 1 == len(table):
        return None
    if not is_constant(table[roles.time[0]], streams):
        return None
    other = replace(roles, time=guess_time(table, roles.spare(table), roles.id))
    if not other.time and table[roles.time[0]].content == "number":
        return None
    return Doubt(f'"{roles.time[0]}" never changes within a stream', [other])


def _one_row(table: Table, roles: Roles) -> Doubt | None:
    if len(roles.id) < 2 or table.distinct(*roles.id) < len(table) or table.index[0]:
        return None
    *others, last = roles.id
    time = roles.time or tuple(table.holding([last], "number"))
    return Doubt("Every stream had one row", [replace(roles, id=tuple(others), time=time)])


def _repeated_times(table: Table, roles: Roles) -> Doubt | None:
    if not _repeats(table, roles):
        return None
    problem = f"The times in {quoted(roles.time)} repeat"
    is_sure = bool(table.holding(roles.time, "date", "clock") or named(roles.time, "time"))
    unchanged = roles if is_sure or len(roles.time) > 1 else replace(roles, time=())
    sets = _separating_labels(table, roles)
    is_complete = bool(sets) and not _repeats(table, roles, *sets[0])
    if not sets or not (is_sure or is_complete):
        return Doubt(problem, [unchanged])
    readings = [reading for labels in sets for reading in _using(table, roles, labels)]
    are_keys = all(_is_key(table, roles, name) for name in sets[0])
    is_plain = (are_keys or not roles.id) if is_complete else (are_keys and not roles.id)
    return Doubt(problem, readings if is_plain else [*readings, unchanged])


def _repeats(table: Table, roles: Roles, *labels: str) -> bool:
    limit = 1 - Rule.REPEATED_TIMES.limit
    return bool(roles.time) and roles.moments(table, *labels) < limit * len(table)


def _labels(table: Table, roles: Roles) -> list[str]:
    """The unused columns that could tell streams apart: text, dates, or codes in whole numbers."""
    names = roles.spare(table) + find_present(table.options.target, table.names)
    numbers, sharing = table.holding(names, "number"), len(table) / roles.moments(table)

    def is_code(name: str) -> bool:
        # Counts that are measured have more values than there are rows at each time.
        is_few = name != numbers[-1] and table.distinct(name) <= 1.5 * sharing and sharing >= 1.5
        is_likely = table[name].looks_like(r"\d+") and (_is_key(table, roles, name) or is_few)
        return is_likely and not (_is_surely_a_counter(table, name) and wraps(table, roles, name))

    labels = [
        name
        for name in names
        if (is_code(name) if name in numbers else table[name].content in ("text", "date"))
        and not table[name].looks_like(f"{WEEKDAY}|{MONTH}|{QUARTER}")
        and not is_named(name, "remark")
        and table.distinct(*roles.id) < table.distinct(*roles.id, name) <= len(table) / 1.5
    ]
    return sorted(labels, key=lambda name: not _is_key(table, roles, name))[:_MOST_LABELS]


def _is_key(table: Table, roles: Roles, name: str) -> bool:
    """Whether a column is named as a key, or stands where keys do: before any measurement."""
    before = [n for n in table.names[: table.names.index(name) + 1] if n in roles.spare(table)]
    is_early = table.names.index(name) < table.names.index(roles.time[0]) or (
        table[name].content == "text" and not table.holding(before, "number")
    )
    return is_early or is_named(name, "id", "variable") or is_split(table, name)


def _separating_labels(table: Table, roles: Roles) -> list[tuple[str, ...]]:
    """The smallest sets of labels that separate the rows as well as all of them do."""
    labels = _labels(table, roles)
    most = roles.moments(table, *labels)
    if most * (1 - Rule.REPEATED_TIMES.limit) < roles.moments(table):
        return []
    for size in range(1, len(labels) + 1):
        sets = [s for s in combinations(labels, size) if roles.moments(table, *s) >= 0.99 * most]
        if sets := [s for s in sets if all(_is_key(table, roles, name) for name in s)] or sets:
            break
    # A name and its code are one reading.
    alike = {table.codes(*roles.id, *some).tobytes(): some for some in reversed(sets)}
    return list(alike.values())[::-1]


def _using(table: Table, roles: Roles, labels: tuple[str, ...]) -> list[Roles]:
    """The labels as part of the id or, beside a lone column of values, the last as the variable."""
    labels = tuple(sorted(labels, key=table.names.index))
    *others, last = labels
    as_id = replace(roles, id=(*roles.id, *labels))
    value = value_column(table, as_id.spare(table))
    if roles.variable or not value or is_named(last, "target") or is_split(table, last):
        return [as_id]
    as_variable = replace(roles, id=(*roles.id, *others), variable=last, value=value)
    clues = is_named(last, "variable") + is_named(value, "value")
    if clues == 2 and table.options.variable is None:
        return [as_variable]
    # A label that leads every row alike was only proposed for want of a better id.
    ids = [name for name in roles.id if is_named(name, "id") or table.distinct(name) > 1]
    if ids and (clues or (named(ids, "subject") and table[last].content == "text")):
        return [as_variable, as_id]
    return [replace(roles, id=(*ids, *labels))]


def _restarting_time(table: Table, roles: Roles) -> Doubt | None:
    if not _repeats(table, roles) or roles.variable or table.files is not None:
        return None
    runs = int(restarts(table, roles.time, table.codes(*roles.id)).sum())
    if not table.distinct(*roles.id) < runs <= len(table) / Rule.RESTARTING_TIME.limit:
        return None
    problem = f"The time starts again from the beginning, making {runs:,} runs"
    return Doubt(problem, [replace(roles, id=(*roles.id, RUN_COLUMN)), roles])


def _taking_turns(table: Table, roles: Roles) -> Doubt | None:
    for name in _labels(table, roles) if roles.time and not roles.id else ():
        changes = np.diff(table[name].codes) != 0
        is_long = len(table) >= 4 * table.distinct(name) and _is_key(table, roles, name)
        if is_long and changes.mean() >= Rule.TAKING_TURNS.limit and not is_named(name, "target"):
            return Doubt(f'The values of "{name}" take turns', [replace(roles, id=(name,)), roles])
    return None


def _changing_target(table: Table, roles: Roles) -> Doubt | None:
    names = roles.spare(table)
    targets = find_present(table.options.target, table.names) or named(names, "target")
    if not (targets and roles.id) or table.options.window:
        return None
    for name in named(names, "id", "maybe id"):
        finer, target = replace(roles, id=(*roles.id, name)), table[targets[0]]
        if (
            2 * table.distinct(*finer.id) <= len(table)
            and not is_constant(target, table.codes(*roles.id))
            and is_constant(target, table.codes(*finer.id))
        ):
            return Doubt(f'"{targets[0]}" changes within {quoted(roles.id)}', [finer])
    return None


def _unused_time(table: Table, roles: Roles) -> Doubt | None:
    names = [n for n in roles.spare(table) if not is_named(n, "id", "birth", "remark", "target")]
    if roles.time or not table.has_header or len(names) < 2:
        return None
    for name in names:
        is_dated = table[name].content == "text" and table[name].looks_like(
            rf".{{0,15}}(\b|[a-z]){YEAR}\b.{{0,15}}"
        )
        if is_dated and table.distinct(*roles.id, name) == len(table):
            return Doubt(f'"{name}" has a year in every cell', [replace(roles, time=(name,))])
        is_axis = re.fullmatch(r"[a-z]\d*", words(name))
        if table.distinct(*roles.id) > 1 and not is_axis and counts_rows(table, name, roles.id):
            return Doubt(f'"{name}" counts the rows of each stream', [replace(roles, time=(name,))])
    return None


_TESTS: dict[Rule, Callable[[Table, Roles], Doubt | None]] = {
    Rule.FIXED_TIME: _fixed_time,
    Rule.ONE_ROW: _one_row,
    Rule.REPEATED_TIMES: _repeated_times,
    Rule.WRAPPING_ID: _wrapping_id,
    Rule.RESTARTING_TIME: _restarting_time,
    Rule.TAKING_TURNS: _taking_turns,
    Rule.CHANGING_TARGET: _changing_target,
    Rule.UNUSED_TIME: _unused_time,
}
