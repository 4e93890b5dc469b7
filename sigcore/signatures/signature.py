"""Signatures and log-signatures of one stream, with their terms named."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..base.arrays import Floats
from ..base.counting import term_count
from ..base.errors import InputError
from ..base.progress import Progress, silent
from ..limits import check_bytes, check_terms, whole_number
from ..streams.clock import Moment
from ..streams.intervals import between
from ..streams.stream import StreamLike, as_stream
from . import algebra, backend
from .words import Word, is_lyndon, term_names, word_index, words

Letter = int | str


@dataclass(frozen=True, eq=False, repr=False)
class Terms:
    """What signatures and log-signatures share: float64 `values`, by level and then by word.

    Index by letters, which count from 1, or by channel names: `sig[1, 2] == sig["hr", "temp"]`.
    """

    values: Floats
    channels: tuple[str, ...]
    depth: int
    log: ClassVar[bool] = False

    @property
    def words(self) -> list[Word]:
        return words(len(self.channels), self.depth, log=self.log)

    @property
    def names(self) -> list[str]:
        return term_names(self.channels, self.depth, log=self.log)

    @property
    def levels(self) -> list[Floats]:
        """The terms of each level from 1 up, flat."""
        return algebra.split_levels(self.values, len(self.channels), self.depth, log=self.log)

    def to_series(self) -> "pd.Series[float]":
        """The values, indexed by term name."""
        return pd.Series(self.values, index=pd.Index(self.names, name="term"), name="value")

    def position(self, *letters: Letter) -> int:
        """Where a word's term stands in `values`."""
        word = tuple(map(self._letter, letters))
        if not 1 <= len(word) <= self.depth:
            raise InputError(f"A word here has 1 to {self.depth} letters; got {len(word)}.")
        if not self.log:
            return word_index(word, len(self.channels))
        if not is_lyndon(word):
            raise InputError(f"Log terms are indexed by Lyndon words, and {word} is not one.")
        return self.words.index(word)

    def __getitem__(self, word: Letter | tuple[Letter, ...]) -> float:
        letters = word if isinstance(word, tuple) else (word,)
        if not letters:
            return 0.0 if self.log else 1.0
        return float(self.values[self.position(*letters)])

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: None = None, copy: bool | None = None) -> Floats:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        title = f"{type(self).__name__} of {', '.join(self.channels)} to depth {self.depth}"
        return f"{title}\n{self.to_series().rename_axis(None).to_string(max_rows=20)}"

    def _letter(self, letter: Letter) -> int:
        if not isinstance(letter, str):
            return whole_number("A letter", letter, len(self.channels))
        if letter not in self.channels:
            raise InputError(f'There is no channel "{letter}" among {list(self.channels)}.')
        return self.channels.index(letter) + 1


class Signature(Terms):
    """The iterated integrals of a path. `a * b` is the signature of path a followed by path b."""

    def level(self, level: int) -> Floats:
        """One level as a tensor, with an axis for each letter."""
        level = whole_number("level", level, self.depth)
        return self.levels[level - 1].reshape((len(self.channels),) * level)

    def area(self, first: Letter = 1, second: Letter = 2) -> float:
        """The signed area between two channels: positive when `first` moves before `second`."""
        return (self[first, second] - self[second, first]) / 2

    def inverse(self) -> "Signature":
        """The signature of the same path run backwards."""
        return replace(self, values=algebra.inverse(self.values, len(self.channels), self.depth))

    def __mul__(self, other: "Signature") -> "Signature":
        if not isinstance(other, Signature):
            return NotImplemented
        if (self.channels, self.depth) != (other.channels, other.depth):
            raise InputError(
                f"Chen's product needs the same channels and depth; got {list(self.channels)} at "
                f"depth {self.depth} and {list(other.channels)} at depth {other.depth}."
            )
        joined = algebra.chen_product(self.values, other.values, len(self.channels), self.depth)
        return replace(self, values=joined)


class LogSignature(Terms):
    """A signature's logarithm in the Lyndon bracket basis. `log[1, 1, 2]` is [1, [1, 2]]."""

    log = True


def signature(
    stream: StreamLike, depth: int = 2, *, start: Moment | None = None, end: Moment | None = None
) -> Signature:
    """The signature of a stream's path, or of the piece between two times.

    S(1, 2) integrates channel 1 against channel 2, so it is large when 1 moves before 2.

    >>> signature([(0, 0), (2, 0), (2, 3)]).values.tolist()
    [2.0, 3.0, 2.0, 6.0, 0.0, 4.5]
    """
    path = as_stream(stream) if start is None and end is None else between(stream, start, end)
    return Signature(backend.signatures(path.values, depth), path.channels, depth)


def log_signature(
    stream: StreamLike, depth: int = 2, *, start: Moment | None = None, end: Moment | None = None
) -> LogSignature:
    """The log-signature: the same information as `signature`, in the fewest terms.

    >>> log_signature([(0, 0), (2, 0), (2, 3)]).values.tolist()
    [2.0, 3.0, 3.0]
    """
    path = as_stream(stream) if start is None and end is None else between(stream, start, end)
    return LogSignature(backend.signatures(path.values, depth, log=True), path.channels, depth)


def prefix_signatures(
    stream: StreamLike,
    depth: int = 2,
    *,
    rows: ArrayLike | None = None,
    columns: ArrayLike | None = None,
    progress: Progress = silent,
) -> Floats:
    """The signature from the start up to each row: (length, terms), beginning with zeros.

    `rows` and `columns` keep only that part of the result. Every step of the path still counts.
    """
    path = as_stream(stream).values
    length, channels = path.shape
    check_terms(channels, depth)
    terms = term_count(channels, depth)
    wanted = np.arange(length) if rows is None else np.arange(length)[np.asarray(rows)]
    shown = np.arange(terms) if columns is None else np.asarray(columns)
    check_bytes("The prefixes", len(wanted) * len(shown), "Lower the depth, or keep fewer rows.")
    prefixes = np.zeros((len(wanted), len(shown)))
    done = 0
    for chosen, found in backend.prefixes_at(path[None], np.zeros_like(wanted), wanted, depth):
        progress(done / len(wanted), "Following the path")
        prefixes[chosen], done = found[:, shown], done + len(chosen)
    return prefixes
