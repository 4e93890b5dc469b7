"""Which streams train a model, and which are held out to score it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..base.arrays import Flags, Indices
from ..base.errors import InputError

FOLDS = 5
# With more streams than this, one held-out quarter gives a narrow enough interval.
_MOST_CROSS_VALIDATED = 2_000
_LEAST_BLOCKS = 8


@dataclass(frozen=True, eq=False)
class Split:
    folds: list[tuple[Indices, Indices]]
    """The training and held-out positions of each fold."""
    units: Indices
    """For each stream, a number that it shares with the streams it is not independent of."""
    description: str

    @cached_property
    def held_out(self) -> Indices:
        return np.concatenate([test for _, test in self.folds])

    @cached_property
    def held_out_units(self) -> Indices:
        """The unit of each held-out stream, numbered afresh from 0."""
        return np.unique(self.units[self.held_out], return_inverse=True)[1]

    @property
    def training(self) -> Indices:
        """What the final model learns from. After cross-validation, that is every stream."""
        return self.folds[0][0] if len(self.folds) == 1 else np.arange(len(self.units))


def split_streams(
    strata: Indices, is_test: Flags | None, sources: list[str] | None, overlap: int, seed: int
) -> Split:
    """The honest split for these streams. `strata` are spread evenly over any random folds."""
    count = len(strata)
    groups = np.arange(count) if sources is None else pd.factorize(np.array(sources))[0]
    series = int(groups.max()) + 1
    if is_test is not None:
        if is_test.all() or not is_test.any():
            raise InputError(
                "The file's split leaves no streams with a target on one side. Mark some as "
                "train and some as test, or choose no split column."
            )
        tests, description = [is_test], "the file's own test split"
    elif series == 1:
        tests, description = [np.arange(count) >= 0.75 * count], "the last quarter, in time order"
    else:
        once = count > _MOST_CROSS_VALIDATED and series >= 4 * _LEAST_BLOCKS
        fold = _deal(groups, strata, seed, 4 if once else FOLDS)
        tests = [fold == n for n in ([0] if once else np.unique(fold))]
        description = "a random quarter" if once else f"{len(tests)}-fold cross-validation"
        description += ", series by series" if series < count else ""
    folds = [(_clear_of(test, groups, overlap), np.flatnonzero(test)) for test in tests]
    if any(len(train) + len(test) < count for train, test in folds):
        description += ", after a gap"
    return Split(folds, _units(groups, np.any(tests, axis=0), overlap), description)


def _deal(groups: Indices, strata: Indices, seed: int, hands: int) -> Indices:
    """Shuffle the groups, sort them by stratum, and deal them out like cards."""
    firsts = np.unique(groups, return_index=True)[1]
    order = np.lexsort((np.random.default_rng(seed).random(len(firsts)), strata[firsts]))
    return (np.argsort(order) % hands)[groups]


def _clear_of(test: Flags, groups: Indices, overlap: int) -> Indices:
    """The streams that share no row with a held-out window."""
    if not overlap:
        return np.flatnonzero(~test)
    # Spacing the series out keeps the end of one from touching the start of the next.
    places = np.argsort(np.argsort(groups, kind="stable")) + groups * overlap
    held = np.sort(places[test])
    clear = np.searchsorted(held, places - overlap) == np.searchsorted(held, places + overlap + 1)
    return np.flatnonzero(clear)


def _units(groups: Indices, held_out: Flags, overlap: int) -> Indices:
    """Whole series if there are enough of them, and otherwise long runs of windows."""
    if len(np.unique(groups[held_out])) >= _LEAST_BLOCKS or groups.max() + 1 == len(groups):
        return groups
    held = int(held_out.sum())
    run = max(min(max(2 * overlap, int(held**0.5)), held // _LEAST_BLOCKS), 1)
    return np.argsort(np.argsort(groups, kind="stable")) // run
