"""Splitting text into cells. Every cell stays text, so the ids 007, 7 and NA stay three ids."""

import csv
import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from ..errors import AmbiguityError, InputError
from .framing import frame_table, is_value
from .table import Options, Table, counted

_HEAD = 200_000  # characters that decide the separator
_BLOCK = 4_000_000
_DECIMAL = re.compile(r"\s*-?\d+(,\d+)?\s*")


def read_delimited(content: str, options: Options) -> Table:
    content = content.rstrip("\x1a")  # the end mark of old Windows programs
    head = [line for line in re.split(r"\r\n|\r|\n", content[:_HEAD]) if line.strip()]
    head = head[: min(len(head) - (len(content) > _HEAD), 100) or 1]
    if not head:
        raise InputError("The file has no rows.")
    separator = _separator(head, options)
    if separator == " ":
        content = re.sub(r"(?m)^[ \t]+|[ \t]+(?=\r?$)", "", content)
        content = re.sub(r'("[^"\n]*")|[ \t]+', lambda match: match[1] or " ", content)
    elif f'{separator} "' in content[:_HEAD]:
        content = re.sub(f'({re.escape(separator)}) +"', r'\1"', content)
    widths = Counter(len(_cells(line, separator)) for line in head)
    columns, widths_found = _split(content, separator, widths.most_common(1)[0][0])
    table = frame_table(columns, options, widths_found)
    table.separator = separator
    return table


def _separator(head: list[str], options: Options) -> str:
    body = [line for line in head if not line.startswith("#")] or head
    body = body[len(body) // 3 :]  # past any title
    # A comma comes last, because it may be a decimal mark.
    for separator in "\t;|,":
        if 2 * sum(len(_cells(line, separator)) > 1 for line in body) > len(body):
            break
    else:
        spaced = [_cells(line, " ") for line in body]
        apart = all(len(cells) > 1 and any(map(is_value, cells)) for cells in spaced)
        dated = all(is_value(line.strip()) for line in body)
        return " " if apart and not dated else "," if "," in head[0] else "\t"
    if separator == "," and "," not in head[0] and all(map(_DECIMAL.fullmatch, head[1:])):
        if options.decimal is None:
            raise AmbiguityError(
                f'"{body[-1]}" may be one number with a decimal comma, or two columns.',
                "decimal",
                {",": "One number", ".": "Two columns"},
            )
        return "\t" if options.decimal == "," else ","
    return separator


def _cells(line: str, separator: str) -> list[str]:
    line = " ".join(line.split()) if separator == " " else line
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line]


def _split(content: str, separator: str, width: int) -> tuple[list[pa.Array], np.ndarray]:
    """The columns, with a row for every line, and how many cells each line had."""
    ragged: dict[int, str] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    names, quoted = [str(n) for n in range(width)], '"' in content
    try:
        regular = arrow_csv.read_csv(
            pa.py_buffer(content.encode() + b"\n" * (content[-1] not in "\r\n")),
            # Only a single thread knows the numbers of the lines.
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=_BLOCK),
            arrow_csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=quoted,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid as error:
        raise InputError("A line is too long to read. Look for a quote left open.") from error
    columns = [column.combine_chunks() for column in regular.columns]
    widths = np.full(len(regular) + len(ragged), width)
    if ragged:
        rows = [_cells(line, separator) for line in ragged.values()]
        widths[list(ragged)] = [len(row) for row in rows]
        if widths.max() * len(widths) > 20 * len(content) + 10_000:
            raise InputError(
                f"Line {widths.argmax() + 1} has {counted(widths.max(), 'cell')}, and most have "
                f"{width}. Give every line the same number."
            )
        order = np.argsort(np.append(np.delete(np.arange(len(widths)), list(ragged)), list(ragged)))
        columns += [pa.repeat("", len(regular))] * (widths.max() - width)
        for n, column in enumerate(columns):
            extra = pa.array([row[n] if n < len(row) else "" for row in rows], pa.string())
            columns[n] = pa.concat_arrays([column, extra]).take(order)
    if quoted:
        _check_quotes(columns, separator, width)
    return columns, widths


def _check_quotes(columns: list[pa.Array], separator: str, width: int) -> None:
    """A quote left open swallows the following lines into one cell."""
    cell = f"[^\n{re.escape(separator)}]*"
    swallowed = f"[\r\n]({cell}{re.escape(separator)}){{{min(width - 1, 20)}}}"
    for column in columns:
        row = pc.index(pc.match_substring_regex(column, swallowed), True).as_py()
        if row >= 0:
            raise InputError(f"Line {row + 1} opens a quote and does not close it.")
