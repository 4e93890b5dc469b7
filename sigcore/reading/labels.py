"""What belongs to a stream as a whole, such as its target and its side of the split."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Flags, Indices
from .names import FILE_COLUMN, is_named, words
from .numbers import read_targets
from .options import ChangingTargetError
from .table import Column, Table

TOP_ROWS = 5000
_CHECKING = ("val", "valid", "validation", "dev")
_SIDES = dict.fromkeys(("train", "training", *_CHECKING), False) | dict.fromkeys(
    ("test", "testing", "holdout"), True
)


def first_rows(streams: Indices) -> Indices:
    """Where each stream first appears. They are numbered in that order."""
    highest = np.maximum.accumulate(streams)
    return np.searchsorted(highest, np.arange(highest[-1] + 1))


def changing_streams(column: Column, streams: Indices) -> int:
    """How many streams have two different cells, gaps aside. `streams` may cover the top only."""
    codes = np.asarray(column.present[: len(streams)].dictionary_encode().indices)
    return int(np.count_nonzero(np.bincount(streams[_per_stream(codes, streams)[1]])))


def is_constant(column: Column, streams: Indices) -> bool:
    """Whether no stream has two different cells. The top rules out most columns cheaply."""
    return not any(changing_streams(column, rows) for rows in (streams[:TOP_ROWS], streams))


def stream_values(
    table: Table, name: str, streams: Indices, role: str, owner: str = "stream"
) -> NDArray[Any]:
    """The one value that a column has in each stream: numbers with NaN, or text with None."""
    if role == "group":  # 007 and 7 are two subjects
        cells = np.asarray(table[name].present.cast("string"), object)
    else:
        cells = read_targets(table, name)
    values, differs = _per_stream(cells, streams)
    complaint = f"the {role} changes to {{}} within one {owner}. Give each {owner} one {role}"
    if (role, owner) == ("target", "stream"):
        complaint += ", or cut the streams into sliding windows."
        table.refuse(name, differs, complaint, ChangingTargetError)
    table.refuse(name, differs, complaint + ".")
    return values


def is_split(table: Table, name: str) -> bool:
    column = table[name]
    if column.content == "text" and name != FILE_COLUMN:
        sides = {cell.lower() for cell in column.sample}
        return sides <= _SIDES.keys() and (len(sides) > 1 or is_named(name, "split"))
    return bool(re.fullmatch("is (train|test)", words(name)))


def read_split(table: Table, name: str) -> Flags:
    """Whether each row is for testing. A yes or a 1 means test, unless the name says train."""
    yes = "train" not in words(name) or "test" in words(name)
    sides = _SIDES | dict.fromkeys(("1", "true", "yes"), yes)
    sides |= dict.fromkeys(("0", "false", "no"), not yes)
    codes = table[name].codes
    cells = [cell.lower() for cell in table[name].text.take(first_rows(codes)).to_pylist()]
    unknown = np.array([cell not in sides for cell in cells])
    table.refuse(name, unknown[codes], "{} is neither train nor test.")
    if set(cells) & set(_CHECKING):
        if not (has_test := any(sides[cell] for cell in cells)):
            sides |= dict.fromkeys(_CHECKING, True)
        table.notes.append(f"Counted validation rows as {'training' if has_test else 'test'} rows.")
    return np.array([sides[cell] for cell in cells])[codes]


def stream_split(table: Table, name: str, streams: Indices) -> Flags | None:
    is_test, differs = _per_stream(read_split(table, name).astype(np.float64), streams)
    if differs.any():
        table.notes.append(f'"{name}" changes within a stream, so it can only split windows.')
        return None
    return is_test.astype(np.bool_)


def _per_stream(cells: NDArray[Any], streams: Indices) -> tuple[NDArray[Any], Flags]:
    """Each stream's first cell that is not missing, and the rows that disagree with it."""
    known = ~pd.isna(cells)
    firsts = np.full(streams.max() + 1, None if cells.dtype == object else np.nan)
    rows = slice(None, None, -1) if known.all() else np.flatnonzero(known)[::-1]
    firsts[streams[rows]] = cells[rows]
    return firsts, known & (cells != firsts[streams])
