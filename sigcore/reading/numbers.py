"""A column as numbers, strictly: every cell is a number or a gap, with one decimal mark."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..base.arrays import Floats
from .spelling import NO, NOT_AVAILABLE, NUMBER_WITH, SPACERS, UNITS, YES, only_mark
from .table import Table, flags, matches, rewritten

# More different numbers than this are measurements, so a word among them is a slip and no class.
_MOST_NUMBERED_CLASSES = 20


def read_numbers(table: Table, name: str) -> Floats:
    """float64, with NaN for gaps."""
    column = table[name]
    if column.is_text or column.typed is None:
        numbers = _plain(table, name)
        values = np.asarray(_respelled(table, name) if numbers is None else numbers, np.float64)
        if column.typed is not None:
            values = np.where(np.isnan(column.typed), values, column.typed)
    else:
        values = column.typed
    table.refuse(name, np.isinf(values), "{} is infinite. Give a number, or leave the cell empty.")
    return values


def read_targets(table: Table, name: str) -> NDArray[Any]:
    """Numbers with NaN for gaps or, for labels, text with None."""
    column = table[name]
    is_worded = table.has_classes or re.fullmatch(f"(?i){YES}|{NO}", "".join(column.sample[:1]))
    if column.content in ("number", "empty") and not is_worded:
        spellings = column.present.unique().drop_null().cast(pa.string())
        is_number = matches(spellings, "|".join([*NUMBER_WITH.values(), "-?nan|-?inf"]))
        if is_number.all() or is_number.sum() > _MOST_NUMBERED_CLASSES:
            return read_numbers(table, name)
    # Among labels, "none" and "-" are classes as often as they are gaps.
    is_gap = matches(column.text, rf"|n/?a|<na>|nan|null|\?|{NOT_AVAILABLE.replace(' ', '|')}")
    return np.asarray(pc.if_else(is_gap, None, column.text), object)


def _plain(table: Table, name: str) -> pa.Array | None:
    """The quick way, for numbers written as a program would."""
    column = table[name]
    mark = table.options.decimal or table.decimal or ("," if table.semicolons else ".")
    if mark == "." or not column.is_text:
        with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
            return column.written.cast(pa.float64(), safe=False)
    return None


def _respelled(table: Table, name: str) -> pa.Array:
    encoded = table[name].written.cast(pa.string()).dictionary_encode()
    cells = encoded.dictionary
    for pattern, digit in ((YES, "1"), (NO, "0"), ("[+-]?inf(inity)?", "1e999")):
        cells = pc.if_else(matches(cells, pattern), digit, cells)
    mark = table.options.decimal or _mark(table, name, cells)
    unreadable = pa.array(~matches(cells, NUMBER_WITH[mark]))
    table.refuse(name, flags(unreadable.take(encoded.indices)), "cannot read {} as a number.")
    if matches(cells, f".*[{UNITS}].*").any():
        table.notes.append(f'Dropped the currency or per cent signs in "{name}".')
    thousands = "," if mark == "." else "."
    cells = rewritten(
        cells,
        (f"[{thousands}{SPACERS}{UNITS})]", ""),
        (r"^[+\-−–(]*[\-−–(]", "-"),
        (r"^(.+)-$", r"-\1"),
        (",", "."),
    )
    return cells.cast(pa.float64()).take(encoded.indices)


def _mark(table: Table, name: str, cells: pa.Array) -> str:
    if mark := only_mark(cells) or table.decimal:
        return mark
    point, comma = (matches(cells, NUMBER_WITH[mark]) for mark in ".,")
    doubtful = point & comma & matches(cells, ".*[.,].*")
    if (point != comma).any() or not doubtful.any():
        return "." if point.sum() >= comma.sum() else ","
    cell = cells[int(doubtful.argmax())].as_py()
    place = table.place(pc.index(table[name].text, cell).as_py(), name)
    return table.ask(
        f'{place}: "{cell}" can be read with a decimal point or a decimal comma.',
        "decimal",
        {".": cell.replace(",", ""), ",": cell.replace(".", "").replace(",", ".")},
    )
