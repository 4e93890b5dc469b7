"""Text split into a grid of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ..base.errors import InputError
from ..limits import check_cells
from .options import AmbiguityError, Options
from .table import matches

_HEAD_LINES = 400
_HEAD_BYTES = 500_000
# numpy.savetxt and many loggers write the header as the last comment above the numbers.
_COMMENTED_HEADER = re.compile(r"(?P<above>(#.*\n)*)# +(?P<names>[^\W\d].*)\n(?P<below> *[-.\d].*)")


def split_text(text: str, options: Options) -> tuple[list[pa.Array], str, dict[int, int]]:
    """The columns, with a cell for every line; the separator; and the width of each unusual row."""
    if all(re.fullmatch(r"([^;,]*,){2,}[^;]*; *", line) for line in _head(text)[1:-1] or [""]):
        text = re.sub(r"(?m); *(?=\r?$)", "", text)  # it ends each row, and separates nothing
    separator = _separator(_head(text), options)
    if marked := _COMMENTED_HEADER.match(text):
        names, below = (_cells(line.strip(), separator) for line in marked.group("names", "below"))
        if len(names) == len(below):
            text = marked["above"] + text[marked.start("names") :]
    if separator == " ":
        text = re.sub(r"(?m)^[ \t]+|[ \t]+(?=\r?$)|(?<=[ \t])[ \t]+", "", text).replace("\t", " ")
    elif f'{separator} "' in text[:_HEAD_BYTES]:  # Arrow only sees a quote that starts a cell
        text = re.sub(rf'(?:^|(?<=[{separator}\r\n])) *("[^"]*(?:""[^"]*)*")', r"\1", text)
    width = _usual_width(_head(text), separator)[0]
    content = text.encode(errors="replace")
    line_ends = int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord("\n")))
    check_cells(line_ends or text.count("\r"), width)
    odd: dict[int, list[str]] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        odd[row.number - 1] = _cells(row.text, separator)
        return "skip"

    def parse(handler: Callable[[arrow_csv.InvalidRow], str] | None) -> pa.Table:
        names = [str(n) for n in range(width)]
        return arrow_csv.read_csv(
            pa.BufferReader(content),
            arrow_csv.ReadOptions(column_names=names, use_threads=not handler, block_size=2**22),
            arrow_csv.ParseOptions(
                delimiter=separator,
                newlines_in_values='"' in text,
                ignore_empty_lines=False,
                invalid_row_handler=handler,
            ),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        )

    try:
        table = parse(None)
    except pa.ArrowInvalid:  # Some rows differ in width, and only a single thread can number them.
        table = parse(set_aside)
    columns = _with_rows([column.combine_chunks() for column in table.columns], odd)
    if '"' in text and len(columns[0]) <= line_ends - text.endswith("\n"):
        _check_quotes(columns, separator)
    return columns, separator, {row: len(cells) for row, cells in odd.items()}


def as_columns(rows: Sequence[Sequence[str]]) -> list[pa.Array]:
    """Rows of any lengths, padded with empty cells."""
    check_cells(len(rows), max(map(len, rows), default=0))
    return [pa.array(cells, pa.string()) for cells in zip_longest(*rows, fillvalue="")]


def _head(text: str) -> list[str]:
    lines = re.split("\r\n?|\n", text[:_HEAD_BYTES], maxsplit=_HEAD_LINES)[:_HEAD_LINES]
    return [line for line in lines if line.strip() and not line.startswith(("#", "%"))] or lines


def _cells(line: str, separator: str) -> list[str]:
    rows = csv.reader(io.StringIO(line, newline=""), delimiter=separator, skipinitialspace=True)
    return next(rows, [])


def _usual_width(lines: list[str], separator: str) -> tuple[int, int]:
    """The commonest number of cells among the lines that split, and how many lines have it."""
    widths = Counter(len(_cells(line, separator)) for line in lines if separator in line)
    del widths[1]
    return widths.most_common(1)[0] if widths else (1, 0)


def _separator(lines: list[str], options: Options) -> str:
    """Of the separators found on half the lines, the one that splits most of them alike."""
    if _is_one_column(lines, options):
        return "\t"
    common = [mark for mark in "\t;|," if 2 * sum(mark in line for line in lines) >= len(lines)]
    if common:
        return max(common, key=lambda mark: _usual_width(lines, mark)[1])
    spaced = sum(len(line.split()) > 1 for line in lines)
    return " " if 2 * spaced > len(lines) else ","


def _is_one_column(lines: list[str], options: Options) -> bool:
    """Whether lines such as 36,5 are one number each."""
    pairs = [line for line in lines[1:] if "," in line]
    if not pairs or not all(re.fullmatch(r"-?\d+(,\d+)?", line) for line in lines[1:]):
        return False
    if options.decimal is None and ("," not in lines[0] or len(pairs) < len(lines) - 1):
        if re.search("[^-,0-9].*,|,.*[^-,0-9]", lines[0]):  # a header of two names
            return False
        raise AmbiguityError(
            f'"{pairs[0]}" can be one number with a decimal comma, or two numbers.',
            "decimal",
            {",": "one number", ".": "two numbers"},
        )
    return options.decimal == ","


def _with_rows(columns: list[pa.Array], odd: dict[int, list[str]]) -> list[pa.Array]:
    """Put the rows of another length back in their places."""
    if not odd:
        return columns
    usual, extra = len(columns[0]), as_columns(list(odd.values()))
    check_cells(usual + len(odd), len(extra))
    is_odd = np.zeros(usual + len(odd), np.bool_)
    is_odd[list(odd)] = True
    order = np.where(is_odd, usual + is_odd.cumsum(), (~is_odd).cumsum()) - 1
    return [
        pa.concat_arrays(
            [
                pa.repeat("", usual) if top is None else top,
                pa.repeat("", len(odd)) if bottom is None else bottom,
            ]
        ).take(order)
        for top, bottom in zip_longest(columns, extra)
    ]


def _check_quotes(columns: list[pa.Array], separator: str) -> None:
    """A quote left open swallows the rows below it."""
    cells = rf"([^\r\n{separator}]*[{separator}]){{{min(len(columns) - 1, 99)}}}"
    for column in columns:
        if (
            swallowed := matches(column, rf"(?s).*\n{cells}.*") & matches(column, r"(?s).*\n.*\d.*")
        ).any():
            line = swallowed.argmax() + 1
            raise InputError(f"Line {line} opens a quotation that takes in the rows below it.")
