"""How a model holds streams out from itself, to choose its penalty and its recipe."""

from collections.abc import Sized
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..base.arrays import Floats, Indices
from ..base.errors import InputError
from ..limits import MAX_ROWS, whole_number
from ..streams.dataset import Dataset

# The training rows and the held-out rows of each fold.
Folds: TypeAlias = list[tuple[Indices, Indices]]

_FOLDS = 5
_LEAST_GROUPS = 3


def dependent_folds(count: int, groups: ArrayLike | None, overlap: int) -> Folds | None:
    """Training and held-out rows that keep related streams apart, or None if none are related.

    Whole groups are held out if there are enough. Otherwise runs of rows are, and the `overlap`
    rows on either side of a run are not trained on.
    """
    overlap = whole_number("overlap", overlap, MAX_ROWS, 0)
    if groups is None and not overlap:
        return None
    if groups is not None and np.shape(groups) != (count,):
        raise InputError(f"groups must give one label for each of the {count:,} streams.")
    codes = np.zeros(count, np.intp) if groups is None else pd.factorize(np.asarray(groups))[0]
    distinct = len(np.unique(codes))
    if distinct == count:
        return None
    if distinct >= _LEAST_GROUPS:
        return _dealt(codes % _FOLDS)
    order, folds = np.argsort(codes, kind="stable"), []
    for run in np.array_split(np.arange(count), min(_FOLDS, count)):
        clear = np.append(order[: max(run[0] - overlap, 0)], order[run[-1] + overlap + 1 :])
        if len(clear) < 2:
            raise InputError(
                f"These {count:,} windows overlap too much to hold any out. Use shorter windows, "
                "a longer stride or a longer series."
            )
        folds.append((clear, order[run]))
    return folds


def even_folds(strata: ArrayLike) -> Folds:
    """Folds that each get an even share of every class, or of every range of a quantity."""
    return _dealt(np.argsort(np.argsort(strata, kind="stable")) % _FOLDS)


def _dealt(hands: Indices) -> Folds:
    return [(np.flatnonzero(hands != n), np.flatnonzero(hands == n)) for n in np.unique(hands)]


@dataclass(frozen=True, eq=False)
class Cases:
    """Whose each case is and when it happened. Every split follows from these two facts."""

    count: int
    groups: Indices | None = None
    """Cases that share a number are never split between training and testing."""
    spans: Floats | None = None
    """(cases, 2), on a clock that all share: the first row, and when the target became known."""

    @classmethod
    def of(cls, X: Sized, groups: ArrayLike | None = None, overlap: int = 0) -> "Cases":
        """From an estimator's arguments. A Dataset brings its own groups and times."""
        count, overlap = len(X), whole_number("overlap", overlap, MAX_ROWS, 0)
        if isinstance(X, Dataset) and groups is None:
            groups, overlap = X.groups or X.sources, overlap or X.overlap
        if groups is not None and np.shape(groups) != (count,):
            raise InputError(f"groups must give one label for each of the {count:,} streams.")
        codes = np.zeros(count, np.intp) if groups is None else pd.factorize(np.asarray(groups))[0]
        if len(np.unique(codes)) >= _LEAST_GROUPS:
            return cls(count, codes)
        if groups is None and not overlap:
            return cls(count)
        places = np.argsort(np.argsort(codes, kind="stable")).astype(np.float64)
        return cls(count, spans=np.column_stack([places, places + overlap]))

    @property
    def are_independent(self) -> bool:
        """Whether leaving one case out is an honest test."""
        alone = self.groups is None or len(np.unique(self.groups)) == self.count
        return alone and self.spans is None

    def take(self, rows: Indices) -> "Cases":
        facts = (None if fact is None else fact[rows] for fact in (self.groups, self.spans))
        return Cases(len(rows), *facts)  # type: ignore[arg-type]

    def folds(self, targets: ArrayLike) -> Folds:
        """Folds for a model's own choices. Each case is held out exactly once."""
        if self.spans is None:
            if self.are_independent or self.groups is None:
                return even_folds(targets)
            return _dealt(np.unique(self.groups, return_inverse=True)[1] % _FOLDS)
        first, known = self.spans.T
        folds = []
        for run in np.array_split(np.argsort(known, kind="stable"), min(_FOLDS, self.count)):
            clear = np.flatnonzero((known < first[run].min()) | (first > known[run].max()))
            if len(clear) < 2:
                raise InputError(
                    f"These {self.count:,} windows overlap too much to hold any out. Use shorter "
                    "windows, a longer stride or a longer series."
                )
            folds.append((clear, run))
        return folds
