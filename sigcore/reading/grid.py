"""From a grid of text to a table: name the columns, and set aside the rows that are not data."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..base.arrays import Flags, Floats, Indices
from ..base.errors import InputError
from ..base.wording import counted
from .header import find_header
from .names import unique_names
from .notes import Note
from .options import Options
from .spelling import CLOCK, DATE, NUMBER
from .table import Column, Table, flags, is_empty, matches, tidied

_HEAD_ROWS, _HEAD_CELLS = 200, 100_000
_SUMMARY = re.compile(r"(?i)(grand |sub)?(totals?|sum|summe|gesamt|mean|average|count)\b[^\d]*")

Row = list[str]


def table_from_grid(
    grid: list[pa.Array], options: Options, notes: list[str], typed: Floats | None = None
) -> Table:
    """`grid` has a cell in every column for every line. `typed` has a workbook's numbers."""
    grid = list(map(tidied, grid))
    filled = np.array([~is_empty(column) for column in grid])
    if not filled.any():
        raise InputError("There are no rows: the file is empty.")
    used = np.flatnonzero(filled.any(axis=1))
    grid, filled, rows = [grid[n] for n in used], filled[used], np.flatnonzero(filled.any(axis=0))
    head = rows[: min(_HEAD_ROWS, _HEAD_CELLS // len(grid))]
    start, units, stop, header = find_header(
        np.array(_rows(grid, head), object), head, options.header
    )
    body = rows[stop:]

    def skip(what: str, lines: Indices) -> None:
        nonlocal body
        if len(lines):
            body = body[~np.isin(body, lines)]
            first = ", ".join(filter(None, _rows(grid, lines[:1])[0]))
            more = f" and {len(lines) - 1:,} more" if len(lines) > 1 else ""
            notes.append(Note.quoting(f"Skipped {what} on line {lines[0] + 1}{more}", [first]))

    skip("a title", rows[:start])
    if units - start > 1:
        notes.append(f"Joined the names on lines {rows[start] + 1} to {rows[units - 1] + 1}.")
    skip("the units", rows[units:stop])
    skip("a comment", body[_comments(grid, filled)[body]])
    for row in _rows(grid, rows[start:stop]):
        skip("a repeated header", body[_equal_to(row, grid, body)])
    skip("a total", _subtotals(grid, filled, body))
    skip("a total or a footnote", body[len(body) - _footer(_rows(grid, body[-10:])) :])
    if not len(body):
        raise InputError("There are no rows of data, only a header or a title.")
    if len(grid) == 1:  # in a lone column, an empty line is a gap
        body = np.union1d(body, np.setdiff1d(np.arange(body[0], body[-1]), rows))
    elif blank := int(rows[-1] - rows[start] + 1 - len(rows[start:])):
        notes.append(f"Skipped {counted(blank, 'empty line')}.")
    names = header or [""] * len(grid)
    if any(names):
        _check_width(names, filled, body)
    kept = [n for n in range(len(grid)) if names[n] or filled[n, body].any()]
    is_whole = body[-1] - body[0] + 1 == len(body)
    grid = [cells[body[0] : body[-1] + 1] if is_whole else cells.take(body) for cells in grid]
    columns = {
        name: Column(grid[n], None if typed is None else typed[body, used[n]])
        for n, name in zip(kept, unique_names([names[n] for n in kept]), strict=True)
    }
    return Table(columns, body + 1, options, notes, header is not None)


def _rows(grid: list[pa.Array], rows: Indices) -> list[Row]:
    places = pa.array(rows)
    return [list(row) for row in zip(*(c.take(places).to_pylist() for c in grid), strict=True)]


def _comments(grid: list[pa.Array], filled: Flags) -> Flags:
    marked = flags(pc.starts_with(grid[0], "#"))
    if marked.any() and len(grid) > 1:
        return marked & (~filled[1:].any(axis=0) | flags(pc.starts_with(grid[0], "# ")))
    return flags(pc.starts_with(grid[0], "# "))


def _subtotals(grid: list[pa.Array], filled: Flags, body: Indices) -> Indices:
    """Rows among the data that are labelled as a total in place of an id and a time."""
    if len(grid) < 3:
        return body[:0]
    lone = body[(filled[0] != filled[1])[body]]
    labels = pc.binary_join_element_wise(grid[0].take(lone), grid[1].take(lone), "")
    return np.compress(matches(labels, r"(.* )?(sub-?)?total"), lone)


def _equal_to(header: Row, grid: list[pa.Array], body: Indices) -> Flags:
    same = np.ones(len(body), np.bool_)
    for name, column in zip(header, grid, strict=True):
        if same.any():
            same &= flags(pc.equal(column, name))[body]
    return same


def _footer(tail: list[Row]) -> int:
    """How many of the last rows are totals, or a lone remark."""
    for count, row in enumerate(reversed(tail)):
        first = next(filter(None, row))
        is_total = _SUMMARY.fullmatch(first) and sum(first in other for other in tail) == 1
        is_alone = not any(row[1:]) and sum(map(bool, tail[0])) > 1
        is_remark = is_alone and not re.fullmatch(rf"(?i)[\w-]+|{NUMBER}|{DATE}|{CLOCK}", first)
        if not (is_total or is_remark):
            return count
    return 0


def _check_width(header: Row, filled: Flags, body: Indices) -> None:
    width = max(n for n, name in enumerate(header) if name) + 1
    if (too_long := body[filled[width:, body].any(axis=0)]).size:
        cells = np.flatnonzero(filled[:, too_long[0]])[-1] + 1
        raise InputError(
            f"Line {too_long[0] + 1} has {cells} cells, but the header names {width} columns. "
            "Look for a stray separator or a decimal comma, or name every column."
        )
