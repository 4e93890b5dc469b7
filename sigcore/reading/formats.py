"""From the bytes of each kind of file, or a DataFrame, to a table."""

import csv
import gzip
import io
import zipfile
import zlib
from dataclasses import replace
from pathlib import PurePath
from tokenize import TokenError
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook

from ..base.errors import InputError
from ..limits import MAX_FILE_BYTES, check_cells, check_file_size, check_shape
from ..streams.stream import channel_names
from .archive import ts_columns
from .delimited import as_columns, split_text
from .grid import table_from_grid
from .names import unique_names
from .options import Options, counted, quoted
from .table import Column, Table, find

_DAMAGE = (
    *(OSError, EOFError, ValueError, zlib.error, zipfile.BadZipFile),
    *(SyntaxError, TokenError, MemoryError),  # from the header of an array
    *(csv.Error, pa.ArrowException, CalamineError),
)


def read_file(name: str, content: bytes | str, options: Options) -> Table:
    """The name's ending says what the format is. Any other ending is delimited text."""
    suffix = PurePath(name.lower()).suffix
    check_file_size(len(content))
    try:
        if isinstance(content, str):
            return _ts(name, content, options) if suffix == ".ts" else _text(content, options)
        if suffix == ".gz":
            return read_file(name[:-3], _gunzipped(content), options)
        if suffix in (".xlsx", ".xlsm", ".xls", ".ods"):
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


def read_frame(frame: pd.DataFrame, options: Options) -> Table:
    has_header = not isinstance(frame.columns, pd.RangeIndex)
    if any(frame.index.names) or frame.index.dtype.kind in "mM":
        unnamed = frame.index.names == [None]
        frame = frame.reset_index(names="time" if unnamed else None, allow_duplicates=True)
        has_header = True
    check_cells(*frame.shape)
    if frame.empty:
        raise InputError("There are no rows of data.")
    names = unique_names([str(name) if has_header else "" for name in frame.columns])
    columns = {name: _column(cells) for name, (_, cells) in zip(names, frame.items(), strict=True)}
    return Table(columns, np.arange(1, len(frame) + 1), options, [], has_header)


def _column(cells: "pd.Series[Any]") -> Column:
    is_typed = cells.dtype.kind in "iufbmM"
    array = pa.table({"": cells if is_typed else cells.astype("str")})[0].combine_chunks()
    if is_typed:
        return Column(array.cast(pa.float64()) if cells.dtype.kind == "f" else array)
    return Column(pc.utf8_trim_whitespace(array.cast(pa.string())))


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
    grid, separator, widths = split_text(text.lstrip("\ufeff") or "\n", options)
    table = table_from_grid(grid, options, [])
    short = [row + 1 for row, width in widths.items() if width < len(table.columns)]
    if (lines := table.lines[np.isin(table.lines, short)]).size:
        problem = f"{counted(len(lines), 'short line')}, first on line {lines[0]}"
        if separator == " ":
            raise InputError(f"The table has {problem}. Between spaces, write a gap as NA.")
        table.notes.append(f"Took the last cells to be empty in {problem}.")
    table.semicolons = separator == ";"
    return table


def _ts(name: str, text: str, options: Options) -> Table:
    columns, lines = ts_columns(PurePath(name).stem, text)
    return Table({name: Column(cells) for name, cells in columns.items()}, lines, options, [])


def _workbook(content: bytes, options: Options) -> Table:
    if zipfile.is_zipfile(file := io.BytesIO(content)):
        check_file_size(sum(part.file_size for part in zipfile.ZipFile(file).filelist))
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = book.sheet_names
    wanted = [find(options.sheet, names, "sheet")] if options.sheet else names
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
    sheet = max(sheets, key=lambda one: one.height * one.width)
    notes = [f'Read the sheet "{sheet.name}", the largest of {quoted(names)}.'] * (len(wanted) > 1)
    rows = [
        [str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    return table_from_grid(as_columns(rows), options, notes)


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
    return read_frame(frame, replace(options, target=options.target or ""))
