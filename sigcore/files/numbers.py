"""Reading a column of numbers strictly, with one decimal mark for the whole column."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Floats
from ..errors import AmbiguityError
from .table import Options, Table, flags, sample, text, without_gaps

_GROUPING = " \u00a0\u202f\u2009'’"
_SIGNS = r"[$£€¥%]"
_UNIT = re.compile(r"(?<=[\d.])\s*((?:°|µ|[a-zA-Z])[a-zA-Zµ°/]*)$")
_TRUTHS = {"true": "1", "false": "0"}


def _pattern(decimal: str) -> str:
    group = f"[{_GROUPING}{'.' if decimal == ',' else ','}]"
    whole = rf"(\d+|[1-9]\d{{0,2}}({group}\d{{2,3}})*{group}\d{{3}})"
    return rf"^[-+]?({whole}(\{decimal}\d*)?|\{decimal}\d+)([eE][-+]?\d+)?$"


PATTERNS = {decimal: _pattern(decimal) for decimal in ".,"}
# Applied in order, these leave a bare number.
_TIDYING = (
    (r"[−–]", "-"),
    (rf"\s*{_SIGNS}\s*|^'", ""),
    (r"^\((.+)\)$", r"-\1"),
    (r"^([\d.,]+)-$", r"-\1"),
)
_NUMBER = re.compile("|".join([*PATTERNS.values(), r"^[-+]?(?i:inf|infinity)$"]), re.ASCII)


def is_number(cell: str) -> bool:
    if _NUMBER.match(cell):
        return True
    for pattern, replacement in _TIDYING:
        cell = re.sub(pattern, replacement, cell)
    return bool(_NUMBER.match(cell))


def holds_numbers(cells: pa.Array) -> bool:
    """Whether most cells are numbers. The others are then mistakes, which `numbers` reports."""
    if not pa.types.is_string(cells.type):
        kinds = (
            pa.types.is_integer,
            pa.types.is_floating,
            pa.types.is_decimal,
            pa.types.is_boolean,
        )
        return any(kind(cells.type) for kind in kinds)
    found = sample(cells)
    if _shared_unit(found) or {cell.lower() for cell in found} <= _TRUTHS.keys():
        return True
    return 2 * sum(map(is_number, found)) >= len(found)


def numbers(table: Table, name: str, options: Options) -> Floats:
    """A column as float64, with NaN for gaps."""
    cells = table.columns[name]
    if pa.types.is_string(cells.type) or not holds_numbers(cells):
        cells = _parsed(table, name, options)
    values = np.asarray(cells.cast(pa.float64(), safe=False), dtype=np.float64)
    if np.isinf(values).any():
        raise table.refusal(np.isinf(values).argmax(), name, "a finite number")
    return values


def _parsed(table: Table, name: str, options: Options) -> pa.Array:
    cells = text(table.columns[name])
    found = sample(cells)
    if options.decimal != "," and (table.separator not in (";", "\t") or _proves(found) == "."):
        for attempt in (
            lambda: pc.if_else(pc.equal(cells, ""), None, cells),
            lambda: without_gaps(cells),
        ):
            with suppress(pa.ArrowInvalid):
                return attempt().cast(pa.float64())

    encoded = without_gaps(cells).dictionary_encode()
    texts = encoded.dictionary
    if unit := _shared_unit(found):
        texts = pc.replace_substring_regex(texts, rf"\s*{re.escape(unit)}$", "")
        options.note(f'Dropped the unit "{unit}" from "{name}".')
    if pc.any(pc.match_substring(texts, "%")).as_py():
        options.note(f'Read "{name}" in per cent, so 50% is 50.')
    truths = ((f"(?i)^{word}$", digit) for word, digit in _TRUTHS.items())
    for pattern, replacement in (*_TIDYING, *truths):
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    fits = {mark: flags(pc.match_substring_regex(texts, PATTERNS[mark])) for mark in ".,"}
    decimal = options.decimal or _decimal_mark(table, name, texts, fits)
    if not fits[decimal].all():
        row = pc.index(encoded.indices, int(fits[decimal].argmin())).as_py()
        raise table.refusal(
            row, name, "a finite number" if "inf" in cells[row].as_py().lower() else "a number"
        )
    bare = pc.replace_substring_regex(texts, rf"^\+|[^\d{decimal}eE+\-]", "")
    return pc.replace_substring(bare, ",", ".").cast(pa.float64()).take(encoded.indices)


def _decimal_mark(table: Table, name: str, texts: pa.Array, fits: dict[str, np.ndarray]) -> str:
    if (fits["."] != fits[","]).any():
        return "." if fits["."].sum() >= fits[","].sum() else ","
    marked = texts.filter(pc.match_substring_regex(texts, "[.,]"))
    if not len(marked) or not fits["."].all():
        return "."
    # Every mark here has three digits after it, as in 1.234. Another column may settle it.
    strings = (cells for cells in table.columns.values() if pa.types.is_string(cells.type))
    proofs = {_proves(sample(cells)) for cells in strings} - {None}
    if len(proofs) == 1:
        return str(proofs.pop())
    example = marked[0].as_py()
    if (
        "." in example
        and table.separator != ";"
        and (table.separator != "\t" or len(marked) == len(texts))
    ):
        return "."
    small, large = example.replace(",", "."), re.sub("[.,]", "", example)
    readings = {".": small, ",": large} if "." in example else {",": small, ".": large}
    raise AmbiguityError(
        f'In column "{name}", "{example}" may be {small} or {large}.', "decimal", readings
    )


def _proves(cells: list[str]) -> str | None:
    """The decimal mark, if some cell is a number with only one of the two."""
    for cell in cells:
        marks = [mark for mark in ".," if re.match(PATTERNS[mark], cell)]
        if len(marks) == 1:
            return marks[0]
    return None


def _shared_unit(cells: list[str]) -> str | None:
    """The unit, if every cell is a number followed by the same one."""
    units = {match[1] if (match := _UNIT.search(cell)) else None for cell in cells}
    unit = units.pop() if len(units) == 1 else None
    return unit if unit and all(is_number(_UNIT.sub("", cell)) for cell in cells) else None
