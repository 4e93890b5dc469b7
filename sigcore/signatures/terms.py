"""Signatures and log-signatures as objects: their named terms, and their algebra."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from ..base.arrays import Floats
from ..base.counting import term_count
from ..base.errors import InputError
from ..limits import MAX_DEPTH, check_terms, whole_number
from ..streams.display import html_card
from ..streams.stream import NotAStream
from . import algebra
from .words import Word, is_lyndon, term_names, word_index, words

Letter = int | str

# Terms are equal if they differ by less than this share of their level's size.
_ROUNDING = 1e-12
_SHOWN_TERMS = 20


@dataclass(frozen=True, eq=False, repr=False)
class Terms(NotAStream):
    """What signatures and log-signatures share: float64 `values`, by level and then by word.

    For a batch, `values` is (streams, terms), and whatever gives a number gives one a stream.
    """

    values: Floats
    channels: tuple[str, ...]
    depth: int
    log: ClassVar[bool] = False

    @property
    def words(self) -> list[Word]:
        """The word of each term. Letters count from 1."""
        return words(len(self.channels), self.depth, log=self.log)

    @property
    def names(self) -> list[str]:
        """The name of each term, such as "hr, temp"."""
        return term_names(self.channels, self.depth, log=self.log)

    @property
    def levels(self) -> list[Floats]:
        """The terms of each level from 1 up, flat."""
        return algebra.split_levels(self.values, len(self.channels), self.depth, log=self.log)

    def to_series(self) -> "pd.Series[float]":
        """One stream's values, indexed by term name."""
        if self.values.ndim > 1:
            raise InputError("These are the terms of many streams. Use to_frame().")
        return pd.Series(self.values, index=pd.Index(self.names, name="term"), name="value")

    def to_frame(self) -> pd.DataFrame:
        """A row for each stream, and a column for each term."""
        return pd.DataFrame(np.atleast_2d(self.values), columns=self.names)

    def to_signature(self) -> "Signature":
        """The signature of the same path, to the same depth."""
        values = self.values
        if self.log:
            values = algebra.exponential(values, len(self.channels), self.depth)
        return Signature(values, self.channels, self.depth)

    def to_log_signature(self) -> "LogSignature":
        """The log-signature of the same path, to the same depth."""
        values = self.values
        if not self.log:
            check_terms(len(self.channels), self.depth, log=True)
            values = algebra.logarithm(values, len(self.channels), self.depth)
        return LogSignature(values, self.channels, self.depth)

    def truncate(self, depth: int) -> Self:
        """Only the levels up to `depth`."""
        if whole_number("depth", depth, MAX_DEPTH) > self.depth:
            raise InputError(f"These terms stop at depth {self.depth}; got {depth}.")
        count = term_count(len(self.channels), depth, log=self.log)
        return replace(self, values=self.values[..., :count], depth=depth)

    def dot(self, other: "Terms") -> Any:
        """The truncated signature kernel: the inner product of the two signatures, with the 1."""
        self._check_alike(other, "An inner product")
        return _plain(1 + np.vecdot(self.to_signature().values, other.to_signature().values))

    def inverse(self) -> Self:
        """The terms of the same path run backwards."""
        if self.log:
            return replace(self, values=-self.values)
        return replace(self, values=algebra.inverse(self.values, len(self.channels), self.depth))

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

    def __getitem__(self, word: Letter | tuple[Letter, ...]) -> Any:
        letters = word if isinstance(word, tuple) else (word,)
        if not letters:
            return 0.0 if self.log else 1.0
        return _plain(self.values[..., self.position(*letters)])

    def __mul__(self, other: Self) -> Self:
        if type(other) is not type(self):
            return NotImplemented
        self._check_alike(other, "Chen's product")
        width, first, second = len(self.channels), self.to_signature(), other.to_signature()
        joined = algebra.chen_product(first.values, second.values, width, self.depth)
        values = algebra.logarithm(joined, width, self.depth) if self.log else joined
        return replace(self, values=values)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        if (self._shape, self.values.shape) != (other._shape, other.values.shape):
            return False
        pairs = list(enumerate(zip(self.levels, other.levels, strict=True), start=1))
        # Level n grows as the nth power of a path's size, even where its terms cancel to nothing.
        sizes = [np.abs(pair).max(axis=(0, -1), initial=0) ** (1 / n) for n, pair in pairs]
        size = np.max(sizes, axis=0)[..., None]
        return all((np.abs(a - b) <= _ROUNDING * size**n).all() for n, (a, b) in pairs)

    def __hash__(self) -> int:
        return hash(self._shape)

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        if self.values.ndim == 1:
            return map(float, self.values)
        return (replace(self, values=row) for row in self.values)

    def __array__(self, dtype: None = None, copy: bool | None = None) -> Floats:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        is_batch = self.values.ndim > 1
        table = self.to_frame() if is_batch else self.to_series().rename_axis(None)
        return f"{self._title}\n{table if is_batch else table.to_string(max_rows=_SHOWN_TERMS)}"

    def _repr_html_(self) -> str:
        if self.values.ndim > 1:
            return html_card(self._title, self.to_frame())
        series = self.to_series()
        series = series if self.log else pd.concat([pd.Series({"constant": 1.0}), series])
        spelled = [""] * (not self.log) + [",".join(map(str, word)) for word in self.words]
        table = pd.DataFrame({"word": spelled, "value": series})
        return html_card(self._title, table, rows=_SHOWN_TERMS)

    @property
    def _title(self) -> str:
        return f"{type(self).__name__} of {', '.join(self.channels)} to depth {self.depth}"

    @property
    def _shape(self) -> tuple[tuple[str, ...], int]:
        return self.channels, self.depth

    def _check_alike(self, other: "Terms", operation: str) -> None:
        if not isinstance(other, Terms):
            raise InputError(f"{operation} needs two signatures; got a {type(other).__name__}.")
        if self._shape != other._shape:
            raise InputError(
                f"{operation} needs the same channels and depth; got {list(self.channels)} at "
                f"depth {self.depth} and {list(other.channels)} at depth {other.depth}."
            )
        if self.values.ndim == other.values.ndim and len(self) != len(other):
            raise InputError(
                f"{operation} needs batches of one size; got {len(self)}, {len(other)}."
            )

    def _letter(self, letter: Letter) -> int:
        if not isinstance(letter, str):
            return whole_number("A letter", letter, len(self.channels))
        if letter not in self.channels:
            raise InputError(f'There is no channel "{letter}" among {list(self.channels)}.')
        return self.channels.index(letter) + 1


class Signature(Terms):
    """The iterated integrals of a path, as `signature` returns them.

    Index it by letters, which count from 1, or by channel names. `a * b` is the signature of path
    a followed by path b, and `a == b` holds if they differ only by rounding. Iterating over a
    batch gives each stream's Signature.

    Parameters
    ----------
    values : array of shape (terms,) or (streams, terms)
        By level and then by word, without the constant 1.
    channels : tuple of str
        The name of each letter.
    depth : int
        The longest word.

    Examples
    --------
    >>> import sigcore as sc
    >>> right, up = sc.signature([(0, 0), (2, 0)]), sc.signature([(0, 0), (0, 3)])
    >>> corner = right * up
    >>> corner[1, 2], corner["x2", "x1"], corner.area(), corner.dot(right)
    (6.0, 0.0, 3.0, 9.0)
    >>> corner == up * right, corner.truncate(1) == (up * right).truncate(1)
    (False, True)
    """

    def level(self, level: int) -> Floats:
        """One level as a tensor, with an axis for each letter."""
        level = whole_number("level", level, self.depth)
        return self.levels[level - 1].reshape(
            self.values.shape[:-1] + (len(self.channels),) * level
        )

    def area(self, first: Letter = 1, second: Letter = 2) -> Any:
        """The signed area between two channels.

        If `first` moves before `second`, it is positive when they go the same way, and negative
        when one rises and the other falls.
        """
        return (self[first, second] - self[second, first]) / 2


class LogSignature(Terms):
    """A signature's logarithm in the Lyndon bracket basis, as `log_signature` returns it.

    Index it by Lyndon words: `log[1, 1, 2]` is the coefficient of [1, [1, 2]]. `a * b` is the
    log-signature of path a followed by path b.

    Parameters
    ----------
    values : array of shape (terms,) or (streams, terms)
        By level and then by Lyndon word.
    channels : tuple of str
        The name of each letter.
    depth : int
        The longest word.

    Examples
    --------
    >>> import sigcore as sc
    >>> corner = sc.log_signature([(0, 0), (2, 0)]) * sc.log_signature([(0, 0), (0, 3)])
    >>> corner.values.tolist(), corner.to_signature()[1, 2]
    ([2.0, 3.0, 3.0], 6.0)
    """

    log = True


def _plain(numbers: Any) -> Any:
    """A Python float for one stream, and the array for a batch."""
    return numbers if np.ndim(numbers) else float(numbers)
