"""Finding the table among a sheet's cells: its header, and the rows that are not data."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Flags, Indices
from ..augment.editing import distinct
from ..errors import InputError
from ..stream import channel_names
from .numbers import is_number
from .table import GAP_MARKERS, Options, Table, counted, flags
from .times import is_moment
from .vocabulary import names_a_role

_HEAD = 100
_TOTAL = r"(?i)^(grand |sub-?)?(totals?|totale?|sum|summe|gesamt|average|avg|mean)\b[^0-9]*$"


def is_value(cell: str) -> bool:
    return is_number(cell) or is_moment(cell)


def frame_table(cells: list[pa.Array], options: Options, widths: Indices | None = None) -> Table:
    """`cells` has a text column for each of the sheet's, and `widths` each line's cell count."""
    cells = [pc.utf8_trim_whitespace(column) for column in cells]
    filled = np.array([flags(pc.not_equal(column, "")) for column in cells])
    counts = filled.sum(axis=0)
    rows = np.flatnonzero(counts)
    if not len(rows):
        raise InputError("The file has no rows.")
    head = list(zip(*(column.take(rows[:_HEAD]).to_pylist() for column in cells), strict=True))
    header, first = _find_header(head)
    names = [re.sub(r"^# *(?=\w)", "", name) for name in head[header]] if header >= 0 else None
    _note_skipped(options, np.setdiff1d(rows[:first], rows[header : header + 1]), "title or unit")

    # In a single column, a blank line is an empty cell.
    body = np.arange(len(counts)) >= (rows[first] if first < len(rows) else len(counts))
    used = filled[:, body].any(axis=1) | np.array(
        [bool(name) for name in names or [""] * len(cells)]
    )
    body[rows[-1] + 1 :] = False
    if used.sum() > 1:
        _note_skipped(options, np.flatnonzero(body & (counts == 0)), "blank")
        body &= counts > 0
    own = np.flatnonzero(used)
    if body.any():
        leading = [cells[n] for n in own[:2]]
        for kind, found in _other_rows(leading, counts, body, names and [names[n] for n in own]):
            _note_skipped(options, np.flatnonzero(found & body), kind)
            body &= ~found
    if not body.any():
        raise InputError("The file has no rows of data, only a header.")

    if widths is not None:
        _check_widths(filled, widths, body, names, options)
    own = np.flatnonzero(
        filled[:, body].any(axis=1) | [bool(n) for n in names or [""] * len(cells)]
    )
    titles = channel_names(None, len(own))
    if names:
        titles = distinct(" ".join(names[n].split()) or f"unnamed {n + 1}" for n in own)
    kept = np.flatnonzero(body)
    whole = len(kept) == kept[-1] - kept[0] + 1
    columns = [cells[n][kept[0] : kept[-1] + 1] if whole else cells[n].take(kept) for n in own]
    return Table(dict(zip(titles, columns, strict=True)), kept + 1, has_header=bool(names))


def _find_header(head: list[tuple[str, ...]]) -> tuple[int, int]:
    """Among the first rows that are not blank: the header's place or -1, and the data's start."""
    values = np.array([[is_value(cell) for cell in row] for row in head])
    marks = np.array([[cell.lower() in GAP_MARKERS for cell in row] for row in head])
    words, sizes = ~values & ~marks, np.array([sum(map(bool, row)) for row in head])
    if not values.any():
        return int(sizes.argmax()), int(sizes.argmax()) + 1
    tail = slice(values.any(axis=1).argmax(), None)
    numeric = values[tail].sum(axis=0) >= np.maximum(words[tail].sum(axis=0), 1)
    misplaced = (words & numeric).sum(axis=1)
    typical = np.median(sizes[len(sizes) // 2 :])
    is_data = (values.any(axis=1) & (2 * misplaced < max(numeric.sum(), 1))) & (sizes >= typical)
    start = int(is_data.argmax()) if is_data.any() else len(head)
    # Wide tables are headed by numbers or dates, after a corner that is empty or names a role.
    if start < len(head) - 1 and _heads_wide_table(head[start], head[start + 1]):
        return start, start + 1
    candidates = [
        n for n in range(start) if 2 * misplaced[n] >= numeric.sum() and 2 * sizes[n] >= typical
    ]
    if not candidates:
        return -1, int(values.any(axis=1).argmax())
    header = max(candidates, key=lambda n: (sizes[n], sum(map(names_a_role, head[n])), -n))
    units = (n for n in range(header + 1, len(head)) if values[n].any() or not misplaced[n])
    return header, min(next(units, len(head)), header + 1 + (len(head[0]) > 1))


def _heads_wide_table(row: tuple[str, ...], below: tuple[str, ...]) -> bool:
    counting = [str(n) for n in range(len(row))]
    return (
        (names_a_role(row[0]) and row[0] != below[0])
        or (names_a_role(row[-1]) and row[-1] != below[-1])
        or (len(row) > 2 and list(row) == ["", *counting[:-1]])
        or (len(row) > 3 and list(row) == counting)
    )


def _other_rows(
    leading: list[pa.Array], counts: Indices, body: Flags, names: list[str] | None
) -> list[tuple[str, Flags]]:
    """The rows that are comments, totals, footnotes or the header again."""
    first, second = leading[0], leading[-1]
    bare = flags(pc.equal(second, ""))
    labels = pc.if_else(pc.equal(first, ""), second, first)
    comments, totals = np.zeros((2, len(body)), np.bool_)
    # Such rows are rare, so the patterns are tried only on labels that start like them.
    suspects = np.flatnonzero(body & flags(pc.match_substring_regex(labels, r"^[#A-Za-z]")))
    texts, beside = labels.take(suspects), second.take(suspects)
    worded = ~flags(pc.match_substring_regex(beside, r"^[-+]?\.?\d"))
    comments[suspects] = flags(pc.starts_with(texts, "#")) & worded & (len(leading) > 1)
    totals[suspects] = flags(pc.match_substring_regex(texts, _TOTAL))
    if totals.sum() > 4:  # perhaps a stream's id, if its rows have times
        totals &= bare | flags(pc.equal(first, ""))
    footnotes = np.zeros(len(body), np.bool_)
    for row in np.flatnonzero(body)[:-10:-1] if len(leading) > 1 else ():
        if counts[row] > 1 or not (label := first[row].as_py()) or is_value(label):
            break
        footnotes[row] = True
    repeats = np.zeros(len(body), np.bool_)
    if names:
        repeats = flags(
            pc.and_(pc.equal(first, names[0]), pc.equal(second, names[len(leading) - 1]))
        )
    return [
        ("comment", comments),
        ("totals", totals),
        ("footnote", footnotes),
        ("repeated header", repeats),
    ]


def _check_widths(
    filled: Flags, widths: Indices, body: Flags, names: list[str] | None, options: Options
) -> None:
    """A stray separator shifts the cells after it, which must not pass for data."""
    usual = int(np.bincount(widths[body]).argmax())
    named = max((n + 1 for n, name in enumerate(names or ()) if name), default=0)
    if not named and usual > 8:  # a row for each stream, which may differ in length
        return
    width = named or usual
    long = body & filled[width:].any(axis=0)
    if long.any():
        row = int(long.argmax())
        raise InputError(
            f"Line {row + 1} has {counted(widths[row], 'cell')}, but the table has "
            f"{counted(width, 'column')}. Look for a decimal comma, or a separator inside a cell."
        )
    if (short := np.flatnonzero(body & (widths < width))).size:
        options.note(f"Read the missing cells of {_lines(short, 'short')} as gaps.")


def _note_skipped(options: Options, rows: Indices, kind: str) -> None:
    if len(rows):
        options.note(f"Skipped {_lines(rows, kind)}.")


def _lines(rows: Indices, kind: str) -> str:
    numbers = ", ".join(map(str, rows[:5] + 1)) + ", …" * (len(rows) > 5)
    return f"{counted(len(rows), f'{kind} line')} ({numbers})"
