"""A table of cells, still as they were written, that knows where each row came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..base.arrays import Flags, Indices
from ..base.errors import InputError
from .options import Options, quoted
from .spelling import CLOCK, DATE, GAPS, NUMBER, only_mark

Kind = Literal["number", "date", "clock", "text", "empty"]

_GAPS = pa.array(sorted(GAPS))
_SAMPLE = 500


def flags(answers: pa.Array) -> Flags:
    return np.asarray(answers.fill_null(False) if answers.null_count else answers)


def matches(cells: pa.Array, pattern: str) -> Flags:
    return flags(pc.match_substring_regex(cells, f"^(?:{pattern})$", ignore_case=True))


def is_empty(cells: pa.Array) -> Flags:
    return np.asarray(np.asarray(pc.binary_length(cells)) == 0)


def trimmed(cells: pa.Array) -> pa.Array:
    """Without outer white space. Most columns have none, and looking is quicker than trimming."""
    letters = _bytes(cells)[0]
    # As signed bytes, everything outside ASCII is below the space too.
    return pc.utf8_trim_whitespace(cells) if letters.min() <= ord(" ") else cells


def _bytes(cells: pa.Array) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
    """The text of the cells end to end, and where each cell ends."""
    _, offsets, content = cells.buffers()
    ends = np.frombuffer(offsets, np.int32, len(cells), 4 * (cells.offset + 1))
    return np.frombuffer(content or b"0", np.int8), ends


class Column:
    """Text, or the numbers and dates of a format that has types."""

    def __init__(self, cells: pa.Array) -> None:
        self.is_text = bool(pa.types.is_string(cells.type))
        self.cells = cells.fill_null("") if self.is_text and cells.null_count else cells

    @cached_property
    def text(self) -> pa.Array:
        return self.cells if self.is_text else self.cells.cast(pa.string()).fill_null("")

    @cached_property
    def present(self) -> pa.Array:
        """The cells, with null for every spelling of a gap."""
        if not self.is_text:
            return self.cells
        is_gap = is_empty(self.cells)
        # No gap ends in a digit, which spares a column of numbers the slow look-up.
        letters, ends = _bytes(self.cells)
        last = letters.take(ends - 1, mode="clip")
        others = np.flatnonzero(~is_gap & ((last < ord("0")) | (last > ord("9"))))
        is_gap[others] = flags(pc.is_in(self.cells.take(others), _GAPS))
        return pc.if_else(is_gap, None, self.cells) if is_gap.any() else self.cells

    @cached_property
    def sample(self) -> list[str]:
        """Cells from all along the column, as text and without gaps."""
        cells = self.present.drop_null()
        spread = cells.take(np.arange(0, len(cells), len(cells) // _SAMPLE + 1))
        return list(spread.cast(pa.string()).to_pylist())

    @cached_property
    def kind(self) -> Kind:
        """What at least half the cells are, so that a stray word is refused and not ignored."""
        shapes: dict[Kind, str] = {"number": NUMBER, "date": DATE, "clock": CLOCK}
        if not self.sample:
            return "empty"
        cells = pa.array(self.sample)
        return next((k for k in shapes if matches(cells, shapes[k]).mean() >= 0.5), "text")

    @cached_property
    def codes(self) -> Indices:
        """Equal cells get equal numbers, counted from 0 in order of appearance."""
        return np.asarray(self.cells.dictionary_encode("encode").indices, np.intp)


@dataclass(eq=False)
class Table:
    columns: dict[str, Column]
    lines: Indices
    options: Options
    notes: list[str]
    has_header: bool = True
    semicolons: bool = False
    """Semicolons between cells suggest a country where 1.234 is over a thousand."""
    name: str = ""
    files: pa.Array | None = None
    """If several files were stacked, the name of each row's."""
    answers: dict[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    def place(self, row: int, name: str) -> str:
        file = "" if self.files is None else f' of "{self.files[row]}"'
        return f'Line {self.lines[row]}{file}, column "{name}"'

    def refuse(self, name: str, bad: Flags, complaint: str) -> None:
        """Raise for the first bad cell, if any. {} in the complaint stands for its text."""
        if bad.any():
            row = int(bad.argmax())
            cell = quoted([self[name].text[row]])
            raise InputError(f"{self.place(row, name)}: {complaint.format(cell)}")

    def groups(self, names: Sequence[str]) -> Indices:
        """Like `Column.codes`, for the cells of several columns together."""
        codes = self[names[0]].codes if names else np.zeros(len(self), np.intp)
        for name in names[1:]:
            codes = pd.factorize(codes * len(self) + self[name].codes)[0]
        return codes

    def distinct(self, *names: str) -> int:
        return int(self.groups(names).max()) + 1

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark, if the top of the table shows just one."""
        rows = 10 * _SAMPLE // len(self.columns) + 1
        tops = [column.cells[:rows] for column in self.columns.values() if column.is_text]
        return only_mark(pa.chunked_array(tops, pa.string()))

    def preview(self, rows: int = 20) -> pd.DataFrame:
        """The first rows as written, indexed by line."""
        shown = self.columns.items()
        cells = {name: Column(column.cells[:rows]).text.to_pylist() for name, column in shown}
        return pd.DataFrame(cells, index=pd.Index(self.lines[:rows], name="line"))


def find(wanted: str, names: Sequence[str], what: str = "column") -> str:
    """The name meant, forgiving case and outer spaces."""
    close = [name for name in names if name.casefold() == str(wanted).strip().casefold()]
    if not close:
        raise InputError(f'There is no {what} "{wanted}". Choose from {quoted(names, 20)}.')
    return wanted if wanted in close else close[0]


def find_all(wanted: str | Sequence[str], names: Sequence[str], what: str = "column") -> list[str]:
    """The names meant by a list, or by one string with commas."""
    if isinstance(wanted, str):
        wanted = [wanted] if wanted in names else re.findall("[^,]+", wanted)
    return list(
        dict.fromkeys(name if name in names else find(name, names, what) for name in wanted)
    )
