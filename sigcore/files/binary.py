"""Formats whose cells have types: workbooks, Parquet, NumPy arrays and DataFrames."""

import datetime
import io
import re
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa

from ..augment.editing import distinct
from ..errors import InputError
from ..limits import check_bytes, check_file_size, check_shape
from ..stream import as_numbers, channel_names
from .framing import frame_table
from .table import Options, Table, listed, text


def read_workbook(data: bytes, options: Options) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
            check_file_size("The workbook", sum(part.file_size for part in parts))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if options.sheet is not None and options.sheet not in book.sheet_names:
            raise InputError(
                f'There is no sheet "{options.sheet}", only {listed(book.sheet_names)}.'
            )
        names = book.sheet_names if options.sheet is None else [options.sheet]
        sheet = max(map(book.get_sheet_by_name, names), key=lambda s: s.height * s.width)
        rows = sheet.to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"This is not a workbook that can be read ({error}).") from error
    if others := [name for name in names if name != sheet.name]:
        options.note(f'Read the largest sheet, "{sheet.name}", and not {listed(others)}.')
    columns = [pa.array(map(_written, cells), pa.string()) for cells in zip(*rows, strict=True)]
    return frame_table(columns or [pa.array([""])], options)


def read_parquet(data: bytes, options: Options) -> Table:
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(pa.BufferReader(data))
        about = file.metadata
        groups = map(about.row_group, range(about.num_row_groups))
        check_file_size("The Parquet file", sum(group.total_byte_size for group in groups))
        check_bytes("The table", about.num_rows * about.num_columns, "Use fewer rows or columns.")
        return read_frame(file.read().to_pandas(), options)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"This Parquet file is damaged ({error}).") from error


def read_array(data: bytes, options: Options) -> Table:
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except (ValueError, EOFError, MemoryError, SyntaxError) as error:
        raise InputError(f"This .npy file does not hold an array of numbers ({error}).") from error
    if array.dtype.names or array.ndim in (1, 2):
        return read_frame(pd.DataFrame(array if array.dtype.names else as_numbers(array)), options)
    if array.ndim != 3 or not array.size:
        raise InputError(f"An array of streams is (streams, length, channels); got {array.shape}.")
    count, length, width = array.shape
    check_shape(length, width, count)
    options.note(f"Read the array as {count:,} streams of {length:,} rows and {width} channels.")
    frame = pd.DataFrame(as_numbers(array).reshape(-1, width), columns=channel_names(None, width))
    stream, row = np.divmod(np.arange(len(frame)), length)
    return read_frame(frame.assign(id=stream + 1, time=row), options)


def read_frame(frame: pd.DataFrame, options: Options) -> Table:
    if frame.empty:
        raise InputError("The table has no rows.")
    has_header = list(frame.columns) != list(range(frame.shape[1]))
    names = list(map(str, frame.columns) if has_header else channel_names(None, frame.shape[1]))
    columns = [column for _, column in frame.items()]
    for level in reversed(range(frame.index.nlevels)):
        index = frame.index.get_level_values(level)
        if index.name is not None or index.dtype.kind not in "iu":
            unnamed = "id" if index.dtype.kind == "O" else "time"
            if str(index.name or unnamed) not in names:
                names.insert(0, str(index.name or unnamed))
                columns.insert(0, index.to_series())
    cells = dict(zip(distinct(name.strip() for name in names), map(_cells, columns), strict=True))
    return Table(cells, np.arange(1, len(frame) + 1), has_header=has_header)


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype.kind not in "fiubmM" and column.dtype != "str":
        column = column.astype(object).map(_written, na_action="ignore").astype("str")
    cells = pa.Table.from_pandas(column.to_frame("cells"), preserve_index=False)[0].combine_chunks()
    return cells if column.dtype.kind in "fiubmM" else text(cells)


def _written(cell: object) -> str:
    """A cell as text that reads back as the same value, whatever the decimal mark of its file."""
    if isinstance(cell, float):
        # A trailing 0 keeps 1.234 from passing for a number with a thousands mark.
        number = repr(float(cell))
        return number.removesuffix(".0") + "0" * bool(re.search(r"\.\d{3}$", number))
    return cell.isoformat() if isinstance(cell, datetime.date | datetime.time) else str(cell)
