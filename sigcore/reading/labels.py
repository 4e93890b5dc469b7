"""What belongs to a stream as a whole: its id, its target and its side of the split."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..base.arrays import Flags, Indices
from .names import words
from .numbers import read_targets
from .table import Column, Table, is_empty

_CHECKING = ("val", "valid", "validation", "dev")
SIDES = dict.fromkeys(("train", "training", *_CHECKING), False) | dict.fromkeys(
    ("test", "testing", "holdout"), True
)


def read_ids(table: Table, names: Sequence[str]) -> tuple[Indices, list[str]]:
    """Each row's stream, counted in order of appearance, and each stream's id."""
    for name in names:
        if (blank := is_empty(table[name].text)).any():
            # Merged cells leave an id on the first of its rows only.
            if blank[0] or table.distinct(name) - 1 < (~blank).sum():
                table.refuse(name, blank, "the row has no id. Fill it in, or remove the row.")
            filled = pc.fill_null_forward(pc.if_else(blank, None, table[name].text))
            table.columns[name] = Column(filled)
            table.notes.append(f'Filled the empty cells of "{name}" with the id above.')
    streams = table.groups(names)
    firsts = first_rows(streams)
    parts = [table[name].text.take(firsts) for name in names]
    return streams, pc.binary_join_element_wise(*parts, " / ").to_pylist() if parts else []


def first_rows(streams: Indices) -> Indices:
    """Where each stream first appears. They are numbered in that order."""
    highest = np.maximum.accumulate(streams)
    return np.searchsorted(highest, np.arange(highest[-1] + 1))


def changing_streams(column: Column, streams: Indices) -> int:
    """How many streams have two different cells, gaps aside. `streams` may cover the top only."""
    codes = np.asarray(column.present[: len(streams)].dictionary_encode().indices)
    return int(np.count_nonzero(np.bincount(streams[_per_stream(codes, streams)[1]])))


def stream_targets(table: Table, name: str, streams: Indices) -> NDArray[Any]:
    targets, differs = _per_stream(read_targets(table, name), streams)
    table.refuse(
        name,
        differs,
        "the target changes to {} within a stream. Give each stream one target, "
        "or cut the streams into sliding windows.",
    )
    return targets


def stream_values(table: Table, name: str, streams: Indices, role: str) -> NDArray[Any]:
    """The one value that a column has in each stream: numbers with NaN, or text with None."""
    column = table[name]
    cells = np.asarray(column.present.cast("string"), object) if role == "group" else None
    values, differs = _per_stream(read_targets(table, name) if cells is None else cells, streams)
    table.refuse(name, differs, f"the {role} changes to {{}} within a stream.")
    return values


def read_split(table: Table, name: str) -> Flags:
    """Whether each row is for testing. A yes or a 1 means test, unless the name says train."""
    yes = "train" not in words(name) or "test" in words(name)
    sides = SIDES | dict.fromkeys(("1", "true", "yes"), yes)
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
