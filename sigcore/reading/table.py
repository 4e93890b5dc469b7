"""A table of cells, still as they were written, that knows where each row came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..base.arrays import Flags, Floats, Indices
from ..base.caching import Caching
from ..base.errors import InputError
from ..base.wording import quoted
from .names import is_named
from .options import AmbiguityError, Options
from .spelling import CLOCK, DATE, GAPS, NUMBER, only_mark

Content = Literal["number", "date", "clock", "text", "empty"]

_GAPS = pa.array(sorted(GAPS))
_SAMPLE = 500


def flags(answers: pa.Array) -> Flags:
    return np.asarray(answers.fill_null(False) if answers.null_count else answers)


def matches(cells: pa.Array, pattern: str) -> Flags:
    return flags(pc.match_substring_regex(cells, f"^(?:{pattern})$", ignore_case=True))


def rewritten(cells: pa.Array, *changes: tuple[str, str]) -> pa.Array:
    """The cells, with each pattern replaced in turn."""
    for pattern, replacement in changes:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def is_empty(cells: pa.Array) -> Flags:
    return np.asarray(np.asarray(pc.binary_length(cells)) == 0)


def tidied(cells: pa.Array) -> pa.Array:
    """Without outer white space, and in one of Unicode's equivalent spellings."""
    # Most columns need neither. As signed bytes, all that is not ASCII is below the space too.
    lowest = np.frombuffer(cells.buffers()[2] or b"0", np.int8).min()
    if lowest >= 0:
        return cells if lowest > ord(" ") else pc.ascii_trim_whitespace(cells)
    encoded = cells.dictionary_encode()
    composed = pd.Series(encoded.dictionary.to_pylist(), dtype=object).str.normalize("NFC")
    return pa.array(composed.str.strip(), pa.string()).take(encoded.indices)


class Column(Caching):
    """Text, or the numbers and dates of a format that has types.

    Where numbers stand among text, as in a workbook, `typed` holds them, with NaN elsewhere.
    Their text serves only to show them.
    """

    def __init__(self, cells: pa.Array, typed: Floats | None = None) -> None:
        self.is_text = bool(pa.types.is_string(cells.type))
        self.cells = cells.fill_null("") if self.is_text and cells.null_count else cells
        if pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type):
            typed = np.asarray(cells, np.float64)
        self.typed = typed

    @cached_property
    def text(self) -> pa.Array:
        return self.cells if self.is_text else self.cells.cast(pa.string()).fill_null("")

    @cached_property
    def present(self) -> pa.Array:
        """The cells, with null for every spelling of a gap."""
        if not self.is_text:
            return self.cells
        is_gap = pc.is_in(self.cells, _GAPS)
        return pc.if_else(is_gap, None, self.cells) if is_gap.true_count else self.cells

    @property
    def written(self) -> pa.Array:
        """The present cells, with null also for the typed numbers."""
        return self.present if self.typed is None else self.only(np.isnan(self.typed)).present

    @cached_property
    def sample(self) -> list[str]:
        """Cells from all along the column, as text and without gaps."""
        cells = self.present.drop_null()
        spread = cells.take(np.arange(0, len(cells), len(cells) // _SAMPLE + 1))
        return list(spread.cast(pa.string()).to_pylist())

    @cached_property
    def content(self) -> Content:
        """What at least half the cells are, so that a stray word is refused and not ignored."""
        shapes: dict[Content, str] = {"number": NUMBER, "date": DATE, "clock": CLOCK}
        if not self.sample:
            return "empty"
        if pa.types.is_duration(self.cells.type):
            return "clock"
        cells = pa.array(self.sample)
        return next((k for k in shapes if matches(cells, shapes[k]).mean() >= 0.5), "text")

    @cached_property
    def codes(self) -> Indices:
        """Equal cells get equal numbers, counted from 0 in order of appearance."""
        return np.asarray(self.cells.dictionary_encode("encode").indices, np.intp)

    def looks_like(self, pattern: str) -> bool:
        """Whether every cell of the sample fits a pattern."""
        return bool(self.sample) and bool(matches(pa.array(self.sample), pattern).all())

    def only(self, rows: Flags) -> "Column":
        """The column with gaps in the other rows."""
        typed = None if self.typed is None else np.where(rows, self.typed, np.nan)
        return Column(pc.if_else(rows, self.cells, None), typed)


@dataclass(eq=False)
class Table(Caching):
    columns: dict[str, Column]
    lines: Indices
    options: Options
    notes: list[str]
    has_header: bool = True
    semicolons: bool = False
    """Semicolons between cells suggest a country where 1.234 is over a thousand."""
    has_classes: bool = False
    """Whether the file declares that its targets are classes, even if they look like numbers."""
    index: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """The id and time columns that a DataFrame's index gave."""
    name: str = ""
    files: pa.Array | None = None
    """If several files were stacked, the name of each row's."""
    answers: dict[str, str] = field(default_factory=dict)
    """The date order and decimal mark that this file, or one read before it, has shown."""

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    @property
    def names(self) -> list[str]:
        return list(self.columns)

    def holding(self, names: Sequence[str], *contents: Content) -> list[str]:
        return [name for name in names if self[name].content in contents]

    def place(self, row: int, name: str) -> str:
        file = "" if self.files is None else f' of "{self.files[row]}"'
        return f'Line {self.lines[row]}{file}, column "{name}"'

    def refuse(
        self, name: str, bad: Flags, complaint: str, error: type[InputError] = InputError
    ) -> None:
        """Raise for the first bad cell, if any. {} in the complaint stands for its text."""
        if bad.any():
            row = int(bad.argmax())
            cell = quoted([self[name].text[row]])
            raise error(f"{self.place(row, name)}: {complaint.format(cell)}")

    def ask(self, question: str, option: str, choices: dict[str, str]) -> str:
        """The answer that is already known, or else a question for the caller."""
        if self.answers.get(option) not in choices:
            raise AmbiguityError(question, option, choices)
        return self.answers[option]

    def codes(self, *names: str) -> Indices:
        """Like `Column.codes`, for the cells of several columns together."""
        codes = self[names[0]].codes if names else np.zeros(len(self), np.intp)
        for name in names[1:]:
            codes = pd.factorize(codes * len(self) + self[name].codes)[0]
        return codes

    def distinct(self, *names: str) -> int:
        if len(names) < 2:
            return int(self.codes(*names).max()) + 1
        # Sorting is several times quicker than the hashing that `codes` needs.
        pairs = np.sort(self.codes(*names[:-1]) * len(self) + self[names[-1]].codes)
        return int(np.count_nonzero(np.diff(pairs))) + 1

    def in_runs(self, *names: str) -> bool:
        """Whether the rows of each value stand together."""
        return bool((np.diff(self.codes(*names)) >= 0).all())

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark, if the numbers at the top of the table show just one."""
        rows = 10 * _SAMPLE // len(self.columns) + 1
        names = [n for n in self.names if self[n].is_text and not is_named(n, "remark", "id")]
        tops = [self[name].written[:rows] for name in self.holding(names, "number")]
        return only_mark(pa.chunked_array(tops, pa.string()))

    def preview(self, rows: int = 20) -> pd.DataFrame:
        """The first rows as written, indexed by line."""
        shown = self.columns.items()
        cells = {name: Column(column.cells[:rows]).text.to_pylist() for name, column in shown}
        return pd.DataFrame(cells, index=pd.Index(self.lines[:rows], name="line"))
