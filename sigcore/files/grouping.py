"""Which stream each row belongs to, and the columns that hold one value for each stream."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ..arrays import Flags, Floats, Indices
from ..errors import InputError
from .numbers import holds_numbers, is_number, numbers
from .table import GAP_MARKERS, Options, Table, codes, listed, sample
from .vocabulary import TESTING, TRAINING, VALIDATION, phrase

_MOST_CLASSES = 20


@dataclass(frozen=True)
class Groups:
    owner: Indices
    """The stream of each row."""
    ids: list[str]

    @classmethod
    def by(cls, table: Table, names: list[str], options: Options) -> "Groups":
        owner, ids = _id_codes(table, names[0], options)
        for name in names[1:]:
            inner, labels = _id_codes(table, name, options)
            owner, pairs = pd.factorize(owner * len(labels) + inner)
            ids = [f"{ids[pair // len(labels)]}/{labels[pair % len(labels)]}" for pair in pairs]
        return cls(owner, ids)

    def repeats(self, keys: NDArray[Any]) -> float:
        """The share of rows whose key has already occurred in their stream."""
        places, distinct = pd.factorize(keys, use_na_sentinel=False)
        return 1 - len(pd.unique(self.owner * len(distinct) + places)) / len(keys)

    def single_values(self, values: Floats) -> tuple[Floats, int | None]:
        """Each stream's first value that is not a gap, and a row that differs, if any does."""
        firsts = np.full(len(self.ids), np.nan)
        known = np.flatnonzero(~np.isnan(values))[::-1]
        firsts[self.owner[known]] = values[known]
        differing = known[values[known] != firsts[self.owner[known]]]
        return firsts, int(differing[-1]) if len(differing) else None


def _id_codes(table: Table, name: str, options: Options) -> tuple[Indices, list[str]]:
    owner, ids = codes(table.columns[name])
    if "" not in ids:
        return owner, ids
    blank = owner == ids.index("")
    # Merged cells in a spreadsheet give each id once, at the top of its rows.
    if blank[0] or (~blank).sum() != len(ids) - 1:
        raise InputError(f"{table.place(blank.argmax(), name)}: the id is missing. Fill it in.")
    options.note(f'Repeated each "{name}" down the empty cells below it.')
    return np.cumsum(~blank) - 1, [label for label in ids if label]


def outcome_values(table: Table, name: str, options: Options) -> tuple[Floats, list[str] | None]:
    """A target column as numbers, or as places among its labels. NaN stands for a gap."""
    cells = table.columns[name]
    found = set(sample(cells))
    few_with_words = len(found) <= _MOST_CLASSES and not all(map(is_number, found))
    if holds_numbers(cells) and not few_with_words:
        return numbers(table, name, options), None
    places, labels = codes(cells)
    # "None" and "nil" are gaps among numbers, but among words they are fair answers.
    gaps = [
        label.lower() in GAP_MARKERS and label.lower() not in ("none", "nil") for label in labels
    ]
    return np.where(np.array(gaps)[places], np.nan, places), labels


def as_targets(values: Floats, labels: list[str] | None) -> NDArray[Any]:
    if labels is None:
        return values
    return np.array([*labels, None], dtype=object)[np.nan_to_num(values, nan=-1).astype(np.intp)]


def holds_split(cells: pa.Array) -> bool:
    found = {cell.lower() for cell in sample(cells)}
    return bool(found & (TRAINING | TESTING)) and found <= TRAINING | TESTING | VALIDATION


def held_out_rows(table: Table, name: str, options: Options) -> Flags:
    places, labels = codes(table.columns[name])
    words = [label.lower() for label in labels]
    if set(words) <= {"0", "1", "true", "false"} and {*phrase(name).split()} & {"test", "train"}:
        truths = np.array([word in ("1", "true") for word in words])
        return np.asarray((truths == ("test" in phrase(name).split()))[places])
    for place, word in enumerate(words):
        if word not in TRAINING | TESTING | VALIDATION:
            raise table.refusal((places == place).argmax(), name, "train or test")
    held_out = TESTING if TESTING & set(words) else VALIDATION
    if checks := [label for label in labels if label.lower() in VALIDATION]:
        options.note(
            f"Counted {listed(checks)} as {'training' if held_out is TESTING else 'test'} data."
        )
    return np.array([word in held_out for word in words])[places]
