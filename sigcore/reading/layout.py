"""Telling a row for each stream (wide) from a row for each sample (long)."""

import re
from collections.abc import Sequence

import numpy as np

from .names import is_named, words
from .numbers import read_numbers
from .roles import Roles, named
from .spelling import DATE, MONTH, WHOLE, YEAR
from .table import Table

# Unnamed columns beyond this many are more often samples than channels.
_MANY = 20
_FEWEST_SAMPLES = 3


def is_wide(table: Table, roles: Roles, names: list[str]) -> bool:
    options = table.options
    if options.layout:
        return options.layout == "wide"
    if dated_columns(names):  # unless the rows have times too, as with a column for each year
        is_timed = named(names, "time") or table[names[0]].looks_like(f"{DATE}|{MONTH}")
        return not (roles.time or is_timed)
    if len(names) < 4 or roles.time or options.window or has_id_and_counter(table):
        return False
    if named(names, "time") or table.holding(names, "date", "clock"):
        return False
    ids = roles.id if options.id is not None else named(names, "id")
    if ids and table.distinct(*ids) < len(table) and table.files is None:
        return False
    if table.has_header:
        runs = numbered_columns(names)
        samples = sum(map(len, runs.values()))
        if 2 * samples < len(names):
            return False
        if ids and table.distinct(*ids) == len(table):
            return True
        is_labelled = bool(options.target or named(names, "target") or table.holding(names, "text"))
        # Three columns each for acc and gyro are axes.
        if len(runs) > 1 and samples == 3 * len(runs):
            return False
        is_labelled &= not re.match("(?i)(exg |eeg )?ch|sensor|electrode|eeg|emg", min(runs))
    elif is_archive(table):
        return True
    elif table.holding(names[1:-1], "text"):  # labels stand at the ends of a wide row
        return False
    else:
        samples, is_labelled = len(names), bool(options.target or is_label(table, names[0]))
    if is_labelled == (samples >= _MANY):
        return is_labelled
    question = f"Each row, with its {len(names):,} cells, can be a whole stream or one sample."
    choices = {"wide": "a row is a stream", "long": "a row is a sample"}
    return table.ask(question, "layout", choices) == "wide"


def dated_columns(names: Sequence[str]) -> dict[str, str]:
    """The columns that are named by a year, a month or a date, each with that time."""
    pattern = rf"(?i)(?:[xy]|yr ?)?({YEAR})(?: \[.*\])?|({DATE}|{MONTH})"
    found = {name: match[1] or match[2] for name in names if (match := re.fullmatch(pattern, name))}
    # Years stand alone. Among x1 to x2500 they are just numbers.
    is_numbered = any(re.fullmatch(r"(?i)[xy]?(\d{1,3}|1[0-7]\d\d)", name) for name in names)
    return found if len(found) > 1 and not is_numbered else {}


def numbered_columns(names: Sequence[str]) -> dict[str, list[str]]:
    """The longest runs of names such as hr_1, hr_2, hr_3, by what they have in common."""
    runs: dict[str, list[str]] = {}
    for name in names:
        if match := re.fullmatch(r"(.*?)[ _.-]*\d[\d.]*(\D*)", name):
            runs.setdefault(match[1] + match[2], []).append(name)
    longest = max([_FEWEST_SAMPLES, *map(len, runs.values())])
    return {stem: run for stem, run in runs.items() if len(run) == longest}


def wide_ids(table: Table, names: list[str]) -> tuple[str, ...]:
    """A column named as an id. Beside dates, as many labels as tell the rows apart."""
    ids, dated = named(names, "id")[:1], dated_columns(names)
    if not dated:
        texts = [n for n in table.holding(names[:1], "text") if not is_named(n, "target")]
        is_unique = table.has_header and table.distinct(*texts) == len(table) > 3
        return tuple(ids or texts * is_unique)
    labels = table.holding(names, "text") or [name for name in names[:1] if name not in dated]
    labels = [name for name in labels if not is_named(name, "target")]
    for name in sorted(labels, key=lambda name: table[name].present.null_count > 0):
        if not ids or table.distinct(*ids, name) > table.distinct(*ids):
            ids.append(name)
    return tuple(ids)


def wide_targets(table: Table, names: list[str]) -> list[str]:
    texts = table.holding(names, "text")
    if table.has_header:
        sure = named(names, "target") or [name for name in names if words(name) == "y"]
        return sure if sure or dated_columns(names) else [n for n in texts if not is_named(n, "id")]
    ends = [name for name in names[:1] + names[-1:] if is_label(table, name)]
    return texts or (names[:1] if is_archive(table) else ends)


def is_archive(table: Table) -> bool:
    """Whether the file is named as in the UCR archive, where the first column is the label."""
    return bool(re.search(r" (train|test) (tsv|txt|csv)( gz)?$", words(table.name)))


def is_label(table: Table, name: str) -> bool:
    """Text, or a few whole numbers in a table that otherwise has fractions or many columns."""
    column, inner = table[name], list(table.columns.values())[1:-1][:_MANY]
    return column.content == "text" or (
        column.looks_like(WHOLE)
        and len(set(column.sample)) <= max(2, len(column.sample) / 2)
        and not all(other.looks_like(WHOLE) and len(inner) < _MANY for other in inner)
    )


def has_id_and_counter(table: Table) -> bool:
    """Whether the second column counts 1, 2, 3, … afresh for each value of the first."""
    first, second, *others = table.names
    return len(others) > 1 and table.distinct(first) > 1 and counts_rows(table, second, [first])


def counts_rows(table: Table, name: str, ids: Sequence[str]) -> bool:
    """Whether a column goes up by one on each row of each stream, mostly from 0 or 1."""
    streams = table.codes(*ids)
    if not table[name].looks_like(r"\d+") or len(table) < 3 * (streams.max() + 1):
        return False
    numbers = read_numbers(table, name)
    order = np.argsort(streams, kind="stable")
    is_first = np.diff(streams[order], prepend=-1) > 0
    steps = np.diff(numbers[order])[~is_first[1:]]
    return bool((steps == 1).all() and np.median(numbers[order][is_first]) <= 1)
