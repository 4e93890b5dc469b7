"""From the bytes of each kind of file, or a DataFrame, to a table."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from numbers import Real
from pathlib import PurePath
from tokenize import TokenError
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from ..base.errors import InputError
from ..base.wording import counted, quoted
from ..limits import MAX_FILE_BYTES, check_cells, check_file_size, check_shape
from ..streams.frames import as_dates, index_parts, unpadded_lengths
from ..streams.stream import channel_names
from .archive import read_ts
from .delimited import as_columns, split_text
from .grid import table_from_grid
from .names import find, find_present, is_named, unique_names
from .notes import Note
from .options import Options
from .table import Column, Table, tidied

_DAMAGE = (
    *(OSError, EOFError, ValueError, zlib.error, zipfile.BadZipFile),
    *(SyntaxError, TokenError, MemoryError),  # from the header of an array
    *(csv.Error, pa.ArrowException, CalamineError),
)
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# Formats that are not read, by how they begin or by their ending. Some pass for rows of text.
_BEGINNINGS = {
    "a GPX track": r"(<\?xml[^>]*>\s*)?<gpx",
    "HTML": r"(<\?xml[^>]*>\s*)?<(!doctype html|html|head|meta|body|table)\b",
    "XML": r"<\?xml",
    "JSON": r'(\[\s*)?\{\s*"|\[\s*\[',
    "a .tsf file": r"([#@].*\n\s*)*@frequency",
    "an ARFF file": r"([%#].*\n\s*)*@relation",
    "a PDF": "%PDF-",
}
_ENDINGS = ".json .jsonl .arff .tsf .zip .npz .mat .h5 .hdf5 .nc .pkl .feather .rds .sav .dta .edf"


def read_file(name: str, content: bytes | str, options: Options) -> Table:
    """The name's ending says what the format is. Any other ending is delimited text."""
    suffix = PurePath(name.lower()).suffix
    check_file_size(len(content))
    _check_format(suffix, content)
    try:
        if isinstance(content, str):
            content = content.lstrip("\ufeff")
            if suffix == ".ts":
                return read_ts(PurePath(name).stem, content, options)
            return _text(content, options)
        if suffix == ".gz":
            return read_file(name[:-3], _gunzipped(content), options)
        if suffix in _WORKBOOKS:
            return _workbook(content, options)
        if suffix in (".parquet", ".pq"):
            return _parquet(content, options)
        if suffix == ".npy":
            return _array(np.lib.format.read_array(io.BytesIO(content)), options)
        return read_file(name, _decoded(content), options)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f'Cannot read "{name}": it is damaged, or is not what its ending says '
            f"({quoted([error])})."
        ) from error


def _check_format(suffix: str, content: bytes | str) -> None:
    start = content[:5000] if isinstance(content, str) else content[:5000].decode("latin-1")
    known = [what for what, begins in _BEGINNINGS.items() if re.match(begins, start.lstrip(), re.I)]
    if suffix != ".ts" and (known or suffix in _ENDINGS.split()):
        raise InputError(
            f"This is {known[0] if known else f'a {suffix} file'}, a format that is not supported. "
            "Save the table as CSV, Excel or Parquet."
        )


def read_frame(frame: pd.DataFrame, options: Options) -> Table:
    """The index gives the id and the time, where it has them and the options name no others."""
    check_cells(*frame.shape)
    if frame.empty:
        raise InputError("There are no rows of data.")
    has_header = not isinstance(frame.columns, pd.RangeIndex)
    keys, times = index_parts(frame)
    header = [" ".join(map(str, n)) if isinstance(n, tuple) else str(n) for n in frame.columns]
    if times is None:
        index = [(frame.index.name, frame.index)] if frame.index.name else []
    else:
        index = [(key.name or "id", key) for key in keys] + [(times.name or "time", times)]
    # Row numbers under the keys of `pd.concat` only order the rows, if a column has the time.
    has_time = any(
        cells.dtype.kind in "mM" or is_named(str(n), "time") for n, cells in frame.items()
    )
    if keys and times is not None and not times.name and times.dtype.kind in "iu" and has_time:
        index.pop()
    own = (
        header if has_header else channel_names(None, len(header)) if index else [""] * len(header)
    )
    names = unique_names([*own, *(str(name) for name, _ in index)])
    names = names[len(own) :] + names[: len(own)]
    cells = [*(pd.Series(level) for _, level in index), *(cells for _, cells in frame.items())]
    columns = dict(zip(names, map(_column, cells), strict=True))
    roles = (
        tuple(names[: len(keys)]),
        tuple(names[len(keys) : len(index)] if times is not None else ()),
    )
    lines = np.arange(1, len(frame) + 1)
    return Table(columns, lines, options, [], has_header or bool(index), index=roles)


def _column(cells: "pd.Series[Any]") -> Column:
    if cells.dtype.kind == "O" and (dates := as_dates(pd.Index(cells))) is not None:
        cells = pd.Series(dates)
    is_typed = cells.dtype.kind in "iufbmM"
    array = pa.table({"": cells if is_typed else cells.astype("str")})[0].combine_chunks()
    if is_typed:
        return Column(array.cast(pa.float64()) if cells.dtype.kind == "f" else array)
    is_text = isinstance(cells.dtype, pd.StringDtype)
    typed = None if is_text else np.array(list(map(_typed, cells)))
    return Column(tidied(array.cast(pa.string())), typed)


def _typed(cell: object) -> float:
    return float(cell) if isinstance(cell, float | Real | Decimal) else np.nan


def _gunzipped(content: bytes) -> bytes:
    """Stops just past the limit, so that a huge file is refused without being unpacked."""
    # The last four bytes state the size, unless the file was cut short. Nothing packs by more
    # than about a thousand to one.
    if (stated := int.from_bytes(content[-4:], "little")) < 1_040 * len(content):
        check_file_size(stated)
    return gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_FILE_BYTES + 1)


def _decoded(content: bytes) -> str:
    # Judging by the look of the text takes a true minus sign for cp1252, so it is kept short.
    encodings = ["utf_8", "utf_16", "cp1252"]
    best = from_bytes(content, steps=1, chunk_size=1, threshold=1.0, cp_isolation=encodings).best()
    if best is None or "\0" in (text := str(best)):
        raise InputError(
            "This is not a text file. Use CSV, TSV, .ts, .xlsx, .parquet or .npy, "
            "with the matching ending."
        )
    return text


def _text(text: str, options: Options) -> Table:
    grid, separator, widths = split_text(text or "\n", options)
    table = table_from_grid(grid, options, [])
    short = [row + 1 for row, width in widths.items() if width < len(table.columns)]
    if (lines := table.lines[np.isin(table.lines, short)]).size:
        problem = f"{counted(len(lines), 'short line')}, first on line {lines[0]}"
        if separator == " ":
            raise InputError(f"The table has {problem}. Between spaces, write a gap as NA.")
        table.notes.append(f"Took the last cells to be empty in {problem}.")
    table.semicolons = separator == ";"
    return table


def sheet_names(name: str, content: bytes) -> list[str]:
    """The sheets that a workbook shows. Any other file, or a damaged one, has none."""
    with suppress(InputError, *_DAMAGE):
        if PurePath(name.lower()).suffix in _WORKBOOKS:
            return _visible(_opened(content))
    return []


def _opened(content: bytes) -> CalamineWorkbook:
    if zipfile.is_zipfile(file := io.BytesIO(content)):
        check_file_size(sum(part.file_size for part in zipfile.ZipFile(file).filelist))
    return CalamineWorkbook.from_filelike(io.BytesIO(content))


def _visible(book: CalamineWorkbook) -> list[str]:
    return [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]


def _workbook(content: bytes, options: Options) -> Table:
    book = _opened(content)
    names = [find(options.sheet, book.sheet_names, "sheet")] if options.sheet else _visible(book)
    names = [n for n in names if not find_present(options.outcomes_sheet, [n])] or names
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    sheet = max(sheets, key=lambda one: one.height * one.width)
    notes: list[str] = []
    if len(names) > 1:
        notes.append(Note.quoting(f"Read the largest of {len(names)} sheets", [sheet.name]))
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    grid = as_columns([list(map(_shown, row)) for row in rows])
    return table_from_grid(grid, options, notes, np.array([list(map(_typed, r)) for r in rows]))


def _shown(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _parquet(content: bytes, options: Options) -> Table:
    from pyarrow.parquet import ParquetFile  # slow to import

    file = ParquetFile(pa.BufferReader(content))
    check_cells(file.metadata.num_rows, file.metadata.num_columns)
    return read_frame(file.read().to_pandas(), options)


def _array(array: np.ndarray[Any, Any], options: Options) -> Table:
    if array.ndim not in (1, 2, 3):
        raise InputError(
            f"An array must be (streams, length, channels) or less; got {array.shape}."
        )
    if array.ndim < 3:
        return read_frame(pd.DataFrame(array), options)
    streams, length, width = array.shape
    check_shape(length, width, streams)
    frame = pd.DataFrame(array.reshape(-1, width), columns=channel_names(None, width))
    frame.insert(0, "id", np.arange(1, streams + 1).repeat(length))
    frame.insert(1, "time", np.tile(np.arange(length), streams))
    is_row = np.arange(length) < unpadded_lengths(np.where(pd.isna(array), np.nan, 0))[:, None]
    return read_frame(frame[is_row.ravel()], replace(options, target=options.target or ""))
