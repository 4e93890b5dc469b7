"""From a grid of text to a table: find the header, and set aside what is not data."""

import re
from statistics import median

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..base.arrays import Flags, Indices
from ..base.errors import InputError
from .names import role_by_name, unique_names
from .notes import Note, counted
from .options import Options
from .spelling import CLOCK, DATE, GAPS, NUMBER
from .table import Column, Table, flags, is_empty, matches, trimmed

_HEAD_ROWS = 60
_VALUE = re.compile(f"{NUMBER}|{DATE}|{CLOCK}", re.IGNORECASE)
_SUMMARY = re.compile(r"(?i)(grand |sub)?(totals?|sum|summe|gesamt|mean|average|count)\b[^\d]*")

Row = list[str]


def table_from_grid(grid: list[pa.Array], options: Options, notes: list[str]) -> Table:
    """`grid` has a cell in every column for every line."""
    used = [(column, ~is_empty(column)) for column in map(trimmed, grid)]
    used = [(column, is_filled) for column, is_filled in used if is_filled.any()]
    if not used:
        raise InputError("There are no rows: the file is empty.")
    grid, filled = [column for column, _ in used], np.array([is_filled for _, is_filled in used])
    rows = np.flatnonzero(filled.any(axis=0))
    head = _rows(grid, rows[:_HEAD_ROWS])
    start, has_header = _start(head, rows, options.header)
    header = head[start] if has_header else [""] * len(grid)
    body = rows[start + has_header :]

    def skip(what: str, lines: Indices) -> None:
        nonlocal body
        if len(lines):
            body = body[~np.isin(body, lines)]
            first = ", ".join(filter(None, _rows(grid, lines[:1])[0]))
            more = f" and {len(lines) - 1:,} more" if len(lines) > 1 else ""
            notes.append(Note.quoting(f"Skipped {what} on line {lines[0] + 1}{more}", [first]))

    skip("a title", rows[:start])
    if has_header and _are_units(head[start + 1 : start + 3]):
        skip("the units", body[:1])
    skip("a comment", body[_comments(grid, filled)[body]])
    if has_header:
        skip("a repeated header", body[_equal_to(header, grid, body)])
    skip("a total", _subtotals(grid, filled, body))
    skip("a total or a footnote", body[len(body) - _footer(_rows(grid, body[-10:])) :])
    if not len(body):
        raise InputError("There are no rows of data, only a header or a title.")
    if len(grid) == 1:  # in a lone column, an empty line is a gap
        body = np.union1d(body, np.setdiff1d(np.arange(body[0], body[-1]), rows))
    elif blank := int(rows[-1] - rows[start] + 1 - len(rows[start:])):
        notes.append(f"Skipped {counted(blank, 'empty line')}.")
    if has_header:
        _check_width(header, filled, body)
    kept = [n for n in range(len(grid)) if header[n] or filled[n, body].any()]
    names = unique_names([header[n] for n in kept])
    whole = body[-1] - body[0] + 1 == len(body)
    cells = (grid[n][body[0] : body[-1] + 1] if whole else grid[n].take(body) for n in kept)
    columns = dict(zip(names, map(Column, cells), strict=True))
    return Table(columns, body + 1, options, notes, has_header)


def _rows(grid: list[pa.Array], rows: Indices) -> list[Row]:
    places = pa.array(rows)
    return [list(row) for row in zip(*(c.take(places).to_pylist() for c in grid), strict=True)]


def _fill(row: Row) -> int:
    return len(row) - row.count("")


def _is_word(cell: str) -> bool:
    return cell not in GAPS and (not _VALUE.fullmatch(cell) or cell.lower() == "no")


def _is_wordy(row: Row) -> bool:
    return all(_is_word(cell) or cell in GAPS for cell in row) and any(map(_is_word, row))


def _start(head: list[Row], lines: Indices, header: bool | None) -> tuple[int, bool]:
    """The first row of the table proper, and whether it names the columns."""
    fills = [0 if row[0].startswith("# ") and len(head) > 1 else _fill(row) for row in head]
    usual = median(fills[len(fills) // 2 :])
    apart = [*(np.diff(lines[: len(head)]) > 1), False]
    wordy = [n for n, row in enumerate(head) if _is_wordy(row)]
    if wordy and header is not False:
        best = max(wordy, key=lambda n: (fills[n], any(map(role_by_name, head[n])), not apart[n]))
        above = all(n in wordy or fills[n] < fills[best] for n in range(best))
        if above and (2 * fills[best] > usual or (not head[best][0] and usual <= 2)):
            return best, True
    start = next(
        (n for n, row in enumerate(head) if 2 * fills[n] > usual or not any(map(_is_word, row))), 0
    )
    return start, _names_columns(head[start], head[start + 1 :]) if header is None else header


def _names_columns(row: Row, below: list[Row]) -> bool:
    """Whether a row with numbers in it is a header, as in id, 2023, 2024."""
    if not below:
        return False
    counting = [str(n) for n in range(len(row))]
    if len(row) > 1 and row in (counting, ["", *counting[:-1]]):  # as pandas names columns
        return not row[0] or all("." in cell for cell in below[0])
    return any(
        _is_word(cell) and not any(_is_word(other[n]) for other in below)
        if n == 0 and not role_by_name(cell)
        else bool(role_by_name(cell)) and all(other[n] != cell for other in below)
        for n, cell in enumerate(row)
        if cell
    )


def _are_units(rows: list[Row]) -> bool:
    """Whether the first of two rows has words where the second has all its numbers."""
    if len(rows) < 2 or len(rows[0]) < 2 or any(map(_VALUE.fullmatch, rows[0])):
        return False
    above_values = [unit for unit, cell in zip(*rows, strict=True) if _VALUE.fullmatch(cell)]
    lacks_first = not rows[0][0] and bool(rows[1][0])
    return lacks_first or (len(above_values) > 1 and any(map(_is_word, above_values)))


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
        is_alone = _fill(row) == 1 < _fill(tail[0]) and row[0]
        is_remark = is_alone and _is_word(first) and not re.fullmatch(r"[\w-]+", first)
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
