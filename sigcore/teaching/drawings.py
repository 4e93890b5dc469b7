"""A small data set of drawings, sorted into named classes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from ..base.errors import InputError, LimitError
from ..streams.stream import Stream

MOST_CLASSES = 6
MOST_EACH = 20
LONGEST_NAME = 20
CHANNELS = ("x", "y")


@dataclass(frozen=True, eq=False)
class Drawings:
    """Streams of x and y, by class. Each edit gives a new set, so it is easy to undo.

    Parameters
    ----------
    classes : mapping of str to tuple of Stream
        A class may be empty.

    Examples
    --------
    >>> upright = Stream([(0, 0), (0, 1)], channels=["x", "y"])
    >>> drawings = Drawings({}).with_class("up").with_class("across").with_drawing("up", upright)
    >>> drawings.counts
    {'up': 1, 'across': 0}
    """

    classes: Mapping[str, tuple[Stream, ...]]

    @property
    def counts(self) -> dict[str, int]:
        return {name: len(drawings) for name, drawings in self.classes.items()}

    def wanted(self, each: int) -> dict[str, int]:
        """How many more drawings it takes to have `each` of two classes, and of any other begun."""
        counts = self.counts
        fullest = sorted(counts, key=counts.__getitem__, reverse=True)[:2]
        begun = {name: count for name, count in counts.items() if count or name in fullest}
        return {name: each - count for name, count in begun.items() if count < each}

    def with_class(self, name: str) -> Self:
        name = " ".join(name.split())
        if name.casefold() in map(str.casefold, self.classes):
            raise InputError(f'There is a class called "{name}" already.')
        if len(self.classes) >= MOST_CLASSES:
            raise LimitError(f"The limit is {MOST_CLASSES} classes. Remove one first.")
        return type(self)({**self.classes, name: ()})

    def without_class(self, name: str) -> Self:
        return type(self)({other: kept for other, kept in self.classes.items() if other != name})

    def with_drawing(self, name: str, drawing: Stream) -> Self:
        check_drawing(drawing)
        if len(self._of(name)) >= MOST_EACH:
            raise LimitError(f'"{name}" has the limit of {MOST_EACH} drawings. Remove one first.')
        return type(self)({**self.classes, name: (*self.classes[name], drawing)})

    def without_drawing(self, name: str, position: int) -> Self:
        drawings = self._of(name)
        return type(self)({**self.classes, name: drawings[:position] + drawings[position + 1 :]})

    def to_frame(self) -> pd.DataFrame:
        """A row for each point, with columns that `read_streams` recognises."""
        labelled = ((name, one) for name, drawings in self.classes.items() for one in drawings)
        frames = [
            pd.DataFrame(drawing.values, columns=list(CHANNELS)).assign(
                id=number, time=drawing.times, label=name
            )
            for number, (name, drawing) in enumerate(labelled, 1)
        ]
        columns = ["id", "time", *CHANNELS, "label"]
        return pd.concat(frames)[columns] if frames else pd.DataFrame(columns=columns)

    def to_lists(self) -> list[Any]:
        """Plain data for JSON: each class's name with its drawings, as rows of time, x and y."""
        return [
            [name, [np.column_stack([one.times, one.values]).tolist() for one in drawings]]
            for name, drawings in self.classes.items()
        ]

    @classmethod
    def from_lists(cls, lists: list[Any]) -> Self:
        return cls({name: tuple(map(_from_rows, drawings)) for name, drawings in lists})

    def _of(self, name: str) -> tuple[Stream, ...]:
        if name not in self.classes:
            raise InputError(f'There is no class called "{name}".')
        return self.classes[name]


def has_shape(drawing: Stream) -> bool:
    """Whether the pen has moved."""
    return bool(np.ptp(drawing.values, axis=0).any())


def check_drawing(drawing: Stream) -> None:
    if len(drawing.channels) != len(CHANNELS):
        raise InputError(f"A drawing has two channels, x and y; got {len(drawing.channels)}.")
    if not has_shape(drawing):
        raise InputError("A dot has no shape. Draw a line.")


def turning_example() -> tuple[Drawings, Stream]:
    """Three wobbly loops each way round, each begun at a different place, and a new one to read.

    Returns
    -------
    Drawings, Stream

    Examples
    --------
    >>> turning_example()[0].counts
    {'clockwise': 3, 'anticlockwise': 3}
    """
    random = np.random.default_rng(0)
    share = np.linspace(0, 1, 40)

    def loop(direction: int, start: float) -> Stream:
        angle = 2 * np.pi * (start + direction * random.uniform(0.88, 0.97) * share)
        wobble = 1 + 0.07 * np.sin(3 * angle + random.uniform(0, 2 * np.pi))
        points = np.column_stack([np.cos(angle), np.sin(angle)]) * wobble[:, None]
        points = (5, 3.5) + points * random.uniform(1.8, 2.6, 2)
        return Stream(points.round(3), share.round(3), CHANNELS)

    ways = {"clockwise": -1, "anticlockwise": 1}
    starts = np.array([3, 7, 11]) / 12
    classes = {name: tuple(loop(way, at) for at in starts) for name, way in ways.items()}
    return Drawings(classes), loop(1, 0.1)


def _from_rows(rows: list[list[float]]) -> Stream:
    table = np.array(rows)
    return Stream(table[:, 1:], table[:, 0], CHANNELS)
