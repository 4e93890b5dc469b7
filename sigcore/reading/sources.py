"""From whatever the caller has, one file or several, to a table and perhaps its outcomes."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path, PurePath
from typing import IO, Any, TypeAlias, cast
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow as pa

from ..base.errors import InputError
from ..base.wording import counted, quoted
from ..limits import MAX_FILE_BYTES, check_file_size
from .formats import read_file, read_frame
from .names import CLASS_COLUMN, FILE_COLUMN, SPLIT_COLUMN, is_named, unique_names, words
from .notes import Note, blaming
from .options import Options
from .spelling import MONTH
from .table import Column, Table

Source: TypeAlias = str | os.PathLike[str] | IO[Any] | tuple[str, bytes] | pd.DataFrame
Sources: TypeAlias = Source | Sequence[Source]


def read_tables(
    source: Sources, outcomes: Source | None, options: Options
) -> tuple[Table, Table | None]:
    """The rows of the streams, and the outcomes from their own file, sheet or place in the list."""
    is_upload = isinstance(source, tuple) and any(isinstance(part, bytes) for part in source)
    several = isinstance(source, list | tuple) and not is_upload
    sources = cast(Sequence[Source], source if several else [source])
    if not sources:
        raise InputError("No file was given.")
    check_file_size(sum(map(_size, sources)))
    files = [one if isinstance(one, pd.DataFrame | pd.Series) else _content(one) for one in sources]
    tables = [_table(file, options, "" if len(files) > 1 else None) for file in files]
    joined = None
    if outcomes is not None or options.outcomes_sheet:
        file = files[0] if outcomes is None else outcomes
        file = file if isinstance(file, pd.DataFrame | pd.Series) else _content(file)
        own = Options(sheet=options.outcomes_sheet, decimal=options.decimal)
        joined = _table(file, own, "the outcomes file ")
    elif joined := _outcomes_among(tables):
        tables.remove(joined)
        joined.notes.append(Note.quoting("Took the file with a row for each id", [joined.name]))
    return tables[0] if len(tables) == 1 else _stacked(tables), joined


def file_id(name: str) -> str:
    return normalize("NFC", PurePath(name.removesuffix(".gz")).stem)


def _size(source: Source) -> int:
    if isinstance(source, str | os.PathLike):
        return Path(source).stat().st_size if Path(source).is_file() else 0
    return len(source[1]) if isinstance(source, tuple) else 0


def _table(file: Any, options: Options, role: str | None) -> Table:
    """A refusal names the file, after its `role`, unless that is None."""
    if isinstance(file, pd.Series):
        file = file.to_frame("x" if file.name is None else file.name)
    if isinstance(file, pd.DataFrame):
        return read_frame(file, options)
    name, content = file
    with nullcontext() if role is None else blaming(f'{role}"{name}"'):
        return replace(read_file(name, content, options), name=name)


def _content(source: Any) -> tuple[str, bytes | str]:
    if isinstance(source, tuple):
        return source
    if isinstance(source, str | os.PathLike):
        try:
            check_file_size(_size(source))
            with Path(source).expanduser().open("rb") as file:
                return os.fspath(source), file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise InputError(f"Cannot open {quoted([source])}: {error.strerror}.") from error
    if not hasattr(source, "read"):
        raise InputError(f"Give a path, an open file or a DataFrame; got {type(source).__name__}.")
    return str(getattr(source, "name", "")), source.read(MAX_FILE_BYTES + 1)


def _outcomes_among(tables: list[Table]) -> Table | None:
    """The one table that has a row for each id and no time, and shares only ids with the rest."""
    uses = Counter(name.casefold() for table in tables for name in table.columns)

    def is_apart(table: Table) -> bool:
        keys = [n for n in table.names if n == table.names[0] or is_named(n, "id")]
        return (
            table.has_header
            and len(keys) < len(table.columns)
            and all(uses[name.casefold()] == 1 for name in table.names if name not in keys)
            and not is_named(keys[0], "time", "maybe time")
            and table[keys[0]].content in ("text", "number")
            and (is_named(keys[0], "id") or table[keys[0]].content == "text" or len(keys) > 1)
            and table.distinct(*keys) == len(table)
        )

    apart = [table for table in tables if len(tables) > 1 and is_apart(table)]
    return (
        min(apart, key=lambda table: len(table.columns), default=None) if len(apart) < 3 else None
    )


def _file_classes(names: list[str]) -> list[str]:
    """What the files' names, or else their folders, say without their numbers: walk_01 is walk."""
    for labels in (map(file_id, names), (PurePath(name).parent.name for name in names)):
        worded = [re.sub(r"\d+", " ", words(label)).split() for label in labels]
        common = set.intersection(*map(set, worded)) | {"train", "test"}
        classes = [
            " ".join(w for w in some if w not in common and not re.fullmatch(MONTH, w))
            for some in worded
        ]
        if all(classes) and 1 < len(set(classes)) <= (len(names) + 1) / 2:
            return classes
    return []


def _stacked(tables: list[Table]) -> Table:
    """One under another, with columns for the file and any class or split that its name gives."""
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
    if classes := _file_classes(names):
        columns[CLASS_COLUMN] = Column(pa.array(classes).take(owner))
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
    cells = pa.concat_arrays([part.cells if alike else part.text for part in parts])
    if all(part.typed is None for part in parts):
        return Column(cells)
    typed = [np.full(len(p.cells), np.nan) if p.typed is None else p.typed for p in parts]
    return Column(cells, np.concatenate(typed))
