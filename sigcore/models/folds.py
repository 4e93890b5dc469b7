"""Which cases may train a model that is scored on which others.

Every split is built from `Cases`: an evaluation's, and those by which a model chooses its recipe
and its penalty. No held-out case shares a group or a moment with a training case.
"""

from collections.abc import Sized
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..base.arrays import Flags, Floats, Indices
from ..base.errors import InputError
from ..limits import MAX_ROWS, whole_number
from ..streams.dataset import Dataset
from .relations import relations

# The training rows and the held-out rows of each fold.
Folds: TypeAlias = list[tuple[Indices, Indices]]

FOLDS = 5
_LEAST_GROUPS = 3


@dataclass(frozen=True, eq=False)
class Cases:
    """Whose each case is and when it happened."""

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
            if not (overlap := overlap or X.overlap):
                return cls(count, *relations(X))
            groups = X.groups or X.sources
        if groups is not None and np.shape(groups) != (count,):
            raise InputError(f"groups must give one label for each of the {count:,} streams.")
        codes = None if groups is None else pd.factorize(np.asarray(groups))[0]
        if not overlap or (codes is not None and codes.max() + 1 >= _LEAST_GROUPS):
            return cls(count, codes)
        places = np.arange(count) if codes is None else _ranks(codes)
        return cls(count, spans=np.column_stack([places, places + overlap]).astype(np.float64))

    @property
    def group_numbers(self) -> Indices:
        """Each case's group, numbered from 0 with none missing."""
        if self.groups is None:
            return np.arange(self.count)
        return np.unique(self.groups, return_inverse=True)[1]

    @property
    def group_count(self) -> int:
        return self.count if self.groups is None else len(np.unique(self.groups))

    @property
    def are_independent(self) -> bool:
        """Whether leaving one case out is an honest test."""
        return self.spans is None and self.group_count == self.count

    def take(self, rows: Indices) -> "Cases":
        groups = None if self.groups is None else self.groups[rows]
        return Cases(len(rows), groups, None if self.spans is None else self.spans[rows])

    def hands(self, strata: ArrayLike, hands: int, seed: int | None = None) -> list[Flags]:
        """Whole groups, dealt out like cards so that each hand gets its share of every stratum."""
        numbers = self.group_numbers
        firsts = np.unique(numbers, return_index=True)[1]
        luck = firsts if seed is None else np.random.default_rng(seed).random(len(firsts))
        hand = (np.argsort(np.lexsort((luck, np.asarray(strata)[firsts]))) % hands)[numbers]
        return [hand == n for n in range(min(hands, len(firsts)))]

    def periods(self, count: int, start: float = 0) -> list[Flags]:
        """Equal runs in time, from the share `start` on. Cases of one moment stay together."""
        known = _ranks(self.group_numbers) if self.spans is None else self.spans[:, 1]
        cuts = np.quantile(known, np.linspace(start, 1, count + 1)[:-1], method="higher")
        period = np.searchsorted(cuts, known, "right")
        return [period == n for n in np.unique(period[period > 0])]

    def clear_of(self, test: Flags, past_only: bool = False) -> Flags:
        """The cases that share no group and no moment with these or, if asked, no future."""
        clear = ~test if self.groups is None else ~np.isin(self.groups, self.groups[test])
        if self.spans is None:
            return clear
        first, known = self.spans.T
        if past_only:
            return np.asarray(clear & (known < first[test].min()))
        begun = np.searchsorted(np.sort(first[test]), known, "right")
        over = np.searchsorted(np.sort(known[test]), first, "left")
        return np.asarray(clear & (begun == over))

    def folds(self, targets: ArrayLike) -> Folds:
        """Folds for a model's own choices. Each case is held out exactly once."""
        cases = self if self.group_count >= _LEAST_GROUPS else replace(self, groups=None)
        if self.spans is None and cases is self:
            tests = self.hands(targets, FOLDS)
        elif cases.groups is None:
            tests = self.periods(FOLDS)
        else:
            tests = [hand & period for hand in self.hands(targets, 2) for period in self.periods(3)]
        folds = [(np.flatnonzero(cases.clear_of(t)), np.flatnonzero(t)) for t in tests if t.any()]
        if self.spans is not None and min(len(train) for train, _ in folds) < 2:
            raise InputError(
                "The windows overlap too much to hold any out. Use shorter ones or a longer series."
            )
        return folds


def _ranks(values: Indices) -> Indices:
    return np.argsort(np.argsort(values, kind="stable"))
