"""Which of a grid's first rows name its columns, and what the names are."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..base.arrays import Flags, Indices
from .names import is_named
from .spelling import CLOCK, DATE, GAPS, NUMBER, YEAR
from .table import matches

# Such as 1/2 or 2pi: a number that we cannot read is still no name.
_MISTYPED = r"[-+.]?\d[^a-z]*[a-z]{0,2}"


class Header(NamedTuple):
    """Rows before `start` are a title, those from `start` to `units` give the names, and those
    from there to `stop` are units."""

    start: int
    units: int
    stop: int
    names: list[str] | None


class _Head:
    """The first rows, with each cell marked as a value, a word or neither."""

    def __init__(self, cells: NDArray[Any]) -> None:
        flat = pa.array(cells.ravel(), pa.string())

        def like(pattern: str) -> Flags:
            return matches(flat, pattern).reshape(cells.shape)

        self.cells, self.filled = cells, cells != ""
        self.gaps = np.asarray(pc.is_in(flat, pa.array(GAPS))).reshape(cells.shape)
        neither = self.gaps | like("no")  # "No" names columns too
        self.values = like(f"{NUMBER}|{DATE}|{CLOCK}") & ~neither
        self.values[_times_across(cells, self.values, like(YEAR), like(DATE))] = False
        self.words = ~(self.values | neither | (like(_MISTYPED) & ~like(f"{YEAR}|{DATE}")))
        self.remarks = like(r"[#%] ?[a-z].*|.*[:=]")[:, 0]
        counts = np.where(self.remarks, 0, self.values.sum(axis=1))
        data = 2 * counts >= counts.max()
        used = self.filled[data].any(axis=0)
        # The later rows decide, as a long preamble has numbers too.
        data &= 2 * data.cumsum() > data.sum()
        self.numeric = 2 * self.values[data].sum(axis=0) > (self.words | self.values)[data].sum(0)
        comments = like("# .*")[:, 0] & (len(cells) > 1)
        self.fills = np.where(comments, 0, self.filled[:, used].sum(axis=1))
        self.usual = np.median(self.fills[data])


def find_header(cells: NDArray[Any], lines: Indices, given: bool | None) -> Header:
    """`cells` are the first rows that are not empty, and `lines` where they stand."""
    head = _Head(cells)
    is_full = 2 * head.fills > head.usual
    if given is not False and (header := _worded(head, is_full, lines)):
        return header
    start = int((is_full | ~head.words.any(axis=1)).argmax())
    if _names_columns(head, start) if given is None else given:
        return Header(start, start + 1, start + 1, cells[start].tolist())
    return Header(start, start, start, None)


def _times_across(cells: NDArray[Any], values: Flags, years: Flags, dates: Flags) -> list[int]:
    """The row, if any, whose values are all dates or successive years, unlike the next row's."""
    is_times = ((years | dates) == values).all(axis=1) & (
        values.sum(axis=1) >= np.where(values[:, 0], 3, 2)
    )
    for row in np.flatnonzero(is_times[:-1] & ~is_times[1:])[:1]:
        steps = np.diff(cells[row, years[row]].astype(int))
        is_run = set(steps) <= set(range(1, 11)) or set(-steps) <= set(range(1, 11))
        if is_run and not is_times[:row].any() and not dates[row + 1, dates[row]].any():
            return [int(row)]
    return []


def _worded(head: _Head, is_full: Flags, lines: Indices) -> Header | None:
    """The header among the last run of rows without values above the data."""
    has_values, has_numbers = head.values.any(axis=1), head.numeric.any()
    is_misfit = head.words[:, head.numeric if has_numbers else slice(None)].any(axis=1)
    is_data = is_full & has_values & ~is_misfit & ~head.remarks
    data = int(is_data.argmax()) if is_data.any() else len(lines)
    has_unnamed_index = ~head.filled[:, 0] & (head.usual <= 2)
    could_name = np.flatnonzero((~has_values & is_misfit & (is_full | has_unnamed_index))[:data])
    if not could_name.size:
        return None
    top = int(np.flatnonzero(has_values[: could_name[-1]]).max(initial=-1)) + 1
    could_name, cells = could_name[could_name >= top], head.cells.copy()
    # pandas writes the names of its levels down the first column, and the index's name below them.
    index = data - 1
    if has_numbers and index - top >= 2 and head.fills[index] == 1 == head.words[index, 0]:
        cells[top:index, 0] = ""
    is_apart = np.append(np.diff(lines) > 1, False)

    def merit(row: int) -> tuple[bool, int, int, bool]:
        is_varied = len(set(cells[row, head.numeric][1:])) > 1 or head.numeric.sum() < 3
        roles = sum(map(_has_role, cells[row]))
        return is_varied, head.fills[row], roles if has_numbers else 0, not is_apart[row]

    best: int = max(could_name.tolist(), key=merit)
    stop = best + 1
    while stop < data < len(lines) and _are_units(head, stop, data):
        stop += 1
    names, rows = _joined(cells[top:stop], best - top)
    # Without an index's name, the levels' names stand above plain row numbers.
    is_numbered = head.cells[stop : stop + 2, 0].tolist() == ["0", "1"]
    if is_numbered and len(rows) > 1 and all(cells[top:stop, 0]) and not _has_role(names[0]):
        names[0] = ""
    return Header(top + min(rows), top + max(rows) + 1, stop, names)


def _has_role(name: str) -> bool:
    return is_named(name, "id", "time", "target", "quarter")


def _are_units(head: _Head, row: int, data: int) -> bool:
    """Whether a row has no values, and has words where the first row of data has values."""
    above_values = ~head.gaps[row, head.values[data]]
    lacks_first = head.gaps[row, 0] and not head.gaps[data, 0]
    return not head.values[row].any() and bool(
        lacks_first or (above_values.size > 1 and above_values.any())
    )


def _joined(block: NDArray[Any], best: int) -> tuple[list[str], list[int]]:
    """The names in row `best`, completed from the others where they are missing or repeated.

    Also returns the rows that were used.
    """
    names, used = block[best].tolist(), {best}
    # A merged cell leaves its name in the first of its columns only.
    levels = pd.DataFrame(block).replace("", None).ffill(axis=1).fillna("").to_numpy(copy=True)
    levels[-1] = block[-1]
    telling = [n for n, level in enumerate(levels) if len(set(level[1:])) > 1]
    telling = telling if len(telling) > 1 else sorted({*telling, best})
    is_used = block.any(axis=0).astype(bool)
    has_repeats = pd.Series(levels[best, is_used]).duplicated().any()
    for column in np.flatnonzero(is_used):
        is_index = not column and names.count(names[0]) == 1
        if names[column] and (not has_repeats or is_index or _has_role(names[column])):
            continue
        rows = range(best, len(block)) if column == 0 and not levels[telling, 0].any() else telling
        rows = [n for n in rows if levels[n, column] not in GAPS]
        names[column] = " ".join(levels[rows, column])
        used.update(rows)
    return names, sorted(used)


def _names_columns(head: _Head, row: int) -> bool:
    """Whether a row with numbers in it is a header, as in id, 1, 2, 3."""
    cells, below = head.cells[row].tolist(), head.cells[row + 1 :]
    if not len(below):
        return False
    counting = [str(n) for n in range(len(cells))]
    if len(cells) > 1 and cells in (counting, ["", *counting[:-1]]):  # as pandas names columns
        return not cells[0] or all("." in cell for cell in below[0])
    over_numbers = head.words[row] & ~head.words[row + 1 :].any(axis=0) & head.numeric
    return bool(over_numbers[0] or 2 * over_numbers.sum() > len(cells)) or any(
        _has_role(cell) and cell not in below[:, n] for n, cell in enumerate(cells)
    )
