"""Tables as CSV, for every download and command."""

import io
import re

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
