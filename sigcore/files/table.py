"""A file's cells, before anything is decided about them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Indices
from ..errors import InputError

GAP_MARKERS = (
    *("", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "none", "nil", "missing"),
    *("-", "--", "---", "–", "—", "?", ".", "..", "\\n"),
)
_SAMPLE = 200


@dataclass(frozen=True)
class Options:
    """The arguments of `read_streams`, and the notes taken while it runs."""

    id: str | None = None
    time: str | None = None
    channels: Sequence[str] | None = None
    target: str | None = None
    split: str | None = None
    layout: str | None = None
    decimal: str | None = None
    dates: str | None = None
    time_unit: str = "s"
    sheet: str | None = None
    slide: int | None = None
    ahead: int = 1
    stride: int = 1
    notes: list[str] = field(default_factory=list)

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)


@dataclass
class Table:
    """Columns of text, or of typed values where the format has types."""

    columns: dict[str, pa.Array]
    lines: Indices
    """The line of its file that each row came from."""
    separator: str | None = None
    has_header: bool = True
    files: list[tuple[str, int]] = field(default_factory=list)
    """For rows from several files: each file's name, and the row after its last."""

    def __len__(self) -> int:
        return len(self.lines)

    def place(self, row: int, column: str) -> str:
        """Where a cell is, to begin a message."""
        file = next((f'In "{name}", line' for name, end in self.files if row < end), "Line")
        return f'{file} {self.lines[row]}, column "{column}"'

    def refusal(self, row: int, column: str, wanted: str) -> InputError:
        cell = str(self.columns[column][int(row)].as_py())[:60]
        return InputError(f'{self.place(row, column)}: cannot read "{cell}" as {wanted}.')

    def find(self, name: str) -> str:
        """The column that a user means by this name, whatever its case."""
        alike = [own for own in self.columns if own.casefold() == str(name).strip().casefold()]
        if name not in self.columns and len(alike) != 1:
            raise InputError(
                f'There is no column "{name}". The columns are {listed(self.columns)}.'
            )
        return name if name in self.columns else alike[0]

    def preview(self) -> pd.DataFrame:
        return pd.DataFrame(
            {name: text(cells[:6]).to_pylist() for name, cells in self.columns.items()}
        )


def text(cells: pa.Array) -> pa.Array:
    """Cells as text, with "" for null."""
    return pc.fill_null(cells.cast(pa.string()), "")


def is_gap(cells: pa.Array) -> pa.Array:
    return pc.is_in(pc.ascii_lower(cells), pa.array(GAP_MARKERS))


def without_gaps(cells: pa.Array) -> pa.Array:
    """Text cells, with null for every spelling of a gap."""
    return pc.if_else(is_gap(cells), None, cells)


def sample(cells: pa.Array) -> list[str]:
    """Some cells that are not gaps, from all along a column."""
    found = without_gaps(text(cells.take(_spread(len(cells))))).drop_null()
    if len(found) < min(len(cells), _SAMPLE) / 10:  # a sparse column
        found = without_gaps(text(cells)).drop_null()
        found = found.take(_spread(len(found)))
    return list(found.to_pylist())


def codes(cells: pa.Array) -> tuple[Indices, list[str]]:
    """The distinct texts in order of appearance, and each cell's place among them."""
    encoded = text(cells).dictionary_encode()
    return encoded.indices.to_numpy().astype(np.intp), encoded.dictionary.to_pylist()


def flags(condition: pa.Array) -> np.ndarray:
    return np.asarray(pc.fill_null(condition, False))


def words_of(name: str) -> list[str]:
    """The words of a column's name, in lower case: "PatientID" gives patient and id."""
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def listed(names: "Sequence[object] | dict[str, object]", most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(f'"{name}"' for name in list(names)[:most]) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _spread(length: int) -> Indices:
    return np.linspace(0, length - 1, min(length, _SAMPLE)).astype(np.intp)
