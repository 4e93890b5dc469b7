"""Tables as CSV, and files written safely, for every download and command."""

import io
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
from pyarrow import csv

# A spreadsheet runs a cell that starts like this, quoted or not, unless it is a plain number.
_FORMULA = re.compile(r"(?![+-]\d+(\.\d+)?\Z)(\s*[=+\-@]|[\t\r])")


def to_csv(table: pd.DataFrame) -> bytes:
    """The columns as UTF-8 CSV, with every digit of each number and without the index.

    Text that a spreadsheet would take for a formula gets an apostrophe in front.
    """
    columns = [
        pa.array(column if column.dtype.kind in "fiub" else column.map(_inert, na_action="ignore"))
        for _, column in table.items()
    ]
    written = io.BytesIO()
    csv.write_csv(pa.table(columns, names=list(map(_inert, table.columns))), written)
    return written.getvalue()


def _inert(cell: object) -> str:
    text = str(cell)
    return f"'{text}" if _FORMULA.match(text) else text


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is complete."""
    given = Path(path)
    if given.exists() and not given.is_file():  # a pipe or a device cannot be replaced
        with given.open("wb") as file:
            yield file
        return
    target = given.resolve()
    draft = target.with_name(f".sigcore-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    except OSError as error:
        raise OSError(f"Cannot write {given}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)
