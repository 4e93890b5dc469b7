"""A chain taken one step at a time, to show what each step does to the rows."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..base.arrays import Flags
from ..streams.stream import RowKind, Stream, increments
from .chain import Step
from .editing import distinct


@dataclass(frozen=True)
class Stage:
    label: str
    summary: str
    path: Stream
    added: Flags
    """The rows that this step added."""

    def table(self, *, steps: bool = False, most: int | None = None) -> pd.DataFrame:
        """The first `most` rows, or the steps between them, with the new ones marked."""
        numbers, new, rows = self.path.values, self.added, np.arange(1, len(self.path) + 1)
        if steps:
            numbers, new, rows = increments(self.path), new[:-1] | new[1:], rows[:-1]
        columns = [rows, np.where(new, "● new", ""), *numbers.T]
        names = distinct(["step" if steps else "row", " ", *self.path.channels])
        return pd.DataFrame(
            {name: column[:most] for name, column in zip(names, columns, strict=True)}
        )


def stages(stream: Stream, steps: Iterable[Step]) -> list[Stage]:
    """The stream itself, and then the path after each step."""
    chain = [Stage("Stream", "The stream as given.", stream, np.zeros(len(stream), np.bool_))]
    for step in steps:
        last = chain[-1].path
        # With the earlier row kinds wiped, any that remain were made by this step.
        kinds = step(Stream.from_parts(last.values, last.times, last.channels, last.measured)).kinds
        entry = step.augmentation
        chain.append(Stage(entry.label, entry.summary, step(last), kinds != RowKind.DATA))
    return chain
