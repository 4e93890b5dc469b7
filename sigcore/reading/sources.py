"""From whatever the caller has, one file or several, to one table."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import IO, Any, TypeAlias, cast

import numpy as np
import pandas as pd
import pyarrow as pa

from ..base.errors import InputError
from ..limits import MAX_FILE_BYTES, check_file_size
from .formats import read_file, read_frame
from .names import unique_names, words
from .notes import Note, counted, quoted
from .options import Options
from .table import Column, Table

Source: TypeAlias = str | os.PathLike[str] | IO[Any] | tuple[str, bytes] | pd.DataFrame
Sources: TypeAlias = Source | Sequence[Source]

FILE_COLUMN, SPLIT_COLUMN = "(file)", "(split)"


def read_table(source: Sources, options: Options) -> Table:
    is_upload = isinstance(source, tuple) and any(isinstance(part, bytes) for part in source)
    several = isinstance(source, list | tuple) and not is_upload
    sources = cast(Sequence[Source], source if several else [source])
    if not sources:
        raise InputError("No file was given.")
    if len(sources) == 1:
        return _one(sources[0], options)
    check_file_size(sum(map(_size, sources)))
    return _stacked([_one(one, options, among_others=True) for one in sources])


def file_id(name: str) -> str:
    return PurePath(name.removesuffix(".gz")).stem


def _size(source: Source) -> int:
    if isinstance(source, str | os.PathLike):
        return Path(source).stat().st_size if Path(source).is_file() else 0
    return len(source[1]) if isinstance(source, tuple) else 0


def _one(source: Source, options: Options, among_others: bool = False) -> Table:
    if isinstance(source, pd.DataFrame):
        return read_frame(source, options)
    name, content = _content(source)
    try:
        table = read_file(name, content, options)
    except InputError as error:
        if among_others:
            error.args = (f'In "{name}": {error.args[0]}', *error.args[1:])
        raise
    table.name = name
    return table


def _content(source: Source) -> tuple[str, bytes | str]:
    if isinstance(source, tuple):
        return source
    if isinstance(source, str | os.PathLike):
        try:
            check_file_size(_size(source))
            with Path(source).expanduser().open("rb") as file:
                return os.fspath(source), file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise InputError(f"Cannot open {quoted([source])}: {error.strerror}.") from error
    if isinstance(source, pd.DataFrame) or not hasattr(source, "read"):
        raise InputError(f"Give a path, an open file or a DataFrame; got {type(source).__name__}.")
    return str(getattr(source, "name", "")), source.read(MAX_FILE_BYTES + 1)


def _stacked(tables: list[Table]) -> Table:
    """One under another, with a column for the file and, for TRAIN and TEST files, the split."""
    first = tables[0]
    names = [table.name or str(n) for n, table in enumerate(tables, 1)]
    spelling: dict[str, str] = {}
    for table in tables:
        table.columns = {
            spelling.setdefault(name.casefold(), name)
            if name not in first.columns
            else name: column
            for name, column in table.columns.items()
        }
        spelling |= {name.casefold(): name for name in table.columns}
        if not first.columns.keys() & table.columns.keys():
            raise InputError(f'"{table.name}" has none of the columns of "{first.name}".')
    every = dict.fromkeys(name for table in tables for name in table.columns)
    columns = {name: _joined(tables, name) for name in every}
    owner = np.repeat(np.arange(len(tables)), list(map(len, tables)))
    ids = list(map(file_id, names))
    if len(set(ids)) < len(ids):
        ids = unique_names(names)
    columns[FILE_COLUMN] = Column(pa.array(ids).take(owner))
    sides = [{"train", "test"} & set(words(file_id(name)).split()) for name in names]
    if all(len(side) == 1 for side in sides) and len(set.union(*sides)) == 2:
        columns[SPLIT_COLUMN] = Column(pa.array([min(side) for side in sides]).take(owner))
    noted: dict[str, list[str]] = {}
    for table in tables:
        for note in table.notes:
            noted.setdefault(note, []).append(table.name)
    notes: list[str] = [
        Note.within(f"In {quoted(files, 2)}", f"In {counted(len(files), 'file')}", note)
        for note, files in noted.items()
    ]
    if first.has_header and (some := [n for n in every if any(n not in t.columns for t in tables)]):
        notes.append(f"Only some files have {quoted(some)}; the others have gaps there.")
    lines = np.concatenate([table.lines for table in tables])
    return replace(
        first, columns=columns, lines=lines, notes=notes, files=pa.array(names).take(owner)
    )


def _joined(tables: list[Table], name: str) -> Column:
    parts = [table.columns.get(name) or Column(pa.repeat("", len(table))) for table in tables]
    alike = len({part.cells.type for part in parts}) == 1
    return Column(pa.concat_arrays([part.cells if alike else part.text for part in parts]))
