"""Telling a row for each stream (wide) from a row for each sample (long)."""

import re
from collections import Counter

from .names import is_named, words
from .options import AmbiguityError
from .sources import FILE_COLUMN
from .table import Table

# Unnamed columns beyond this many are more often samples than channels.
_MANY = 20


def is_wide(table: Table, free: list[str], given: dict[str, list[str]]) -> bool:
    if table.options.layout:
        return table.options.layout == "wide"
    free = [name for name in free if name != FILE_COLUMN]
    if len(free) < 4 or given.get("time") or table.options.window:
        return False
    if any(is_named(name, "time") or table[name].kind in ("date", "clock") for name in free):
        return False
    ids = given.get("id", [name for name in free if is_named(name, "id")])
    if ids and table.distinct(*ids) < len(table) and table.files is None:
        return False
    if table.has_header:
        stem, numbered = Counter(re.sub(r"[\d.]+", "0", name) for name in free).most_common(1)[0]
        if numbered < max(3, 0.5 * len(free)):
            return False
        if ids and table.distinct(*ids) == len(table):
            return True
        labelled = given.get("target") or any(
            is_named(name, "target") or table[name].kind == "text" for name in free
        )
        labelled = labelled and not re.match("(?i)ch|sensor|electrode|eeg|emg", stem)
    else:
        numbered, labelled = len(free), given.get("target") or looks_like_labels(table, free[0])
        if is_archive(table):
            return True
    if numbered < _MANY and not labelled:
        return False
    if numbered >= _MANY and labelled:
        return True
    raise AmbiguityError(
        f"Each row, with its {len(free):,} cells, can be a whole stream or one sample of a stream.",
        "layout",
        {"wide": "a row is a stream", "long": "a row is a sample"},
    )


def is_archive(table: Table) -> bool:
    """Whether the file is named as in the UCR archive, where the first column is the label."""
    return bool(re.search(r" (train|test) (tsv|txt|csv)( gz)?$", words(table.name)))


def looks_like_labels(table: Table, name: str) -> bool:
    """Text, or a few whole numbers in a table that otherwise has fractions or many columns."""
    column = table[name]
    if column.kind == "text":
        return True
    inner = list(table.columns.values())[1:-1][:_MANY]
    return (
        _whole(column.sample)
        and len(set(column.sample)) <= max(2, len(column.sample) / 2)
        and not all(_whole(other.sample) and len(inner) < _MANY for other in inner)
    )


def _whole(cells: list[str]) -> bool:
    return all(re.fullmatch(r"-?\d+(\.0*)?|-?\d\.\d?0*e\+0\d", cell) for cell in cells)
