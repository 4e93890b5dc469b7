"""Which cases an evaluation holds out. `Cases` then says which are left to train on."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Flags, Floats, Indices
from ..base.caching import Caching
from ..base.errors import InputError
from ..models.folds import FOLDS, Cases, Folds
from ..models.relations import alike_within
from ..models.targets import LEAST_STREAMS

# With fewer cases than this, a model cannot spare a fifth of them.
_MOST_LEFT_OUT_SINGLY = 19
# With more than this, one held-out quarter gives a narrow enough interval.
_MOST_CROSS_VALIDATED = 2_000
# Each step of a walk is a whole fit, and past this many cases another adds little to learn from.
_MOST_REFITTED = 20_000
_LEAST_UNITS = 8
# The file's own split stands while this share of its training side is clear of its test side.
_LEAST_CLEAR = 0.5


@dataclass(frozen=True, eq=False)
class Split(Caching):
    folds: Folds
    """The training and held-out positions of each fold."""
    training: Indices
    """What the final model learns from."""
    units: Indices
    """For each case, a number that it shares with the cases it is not independent of."""
    description: str
    """Finishes "Scored by …"."""

    @cached_property
    def held_out(self) -> Indices:
        return np.concatenate([test for _, test in self.folds])

    @cached_property
    def held_out_units(self) -> Indices:
        """The unit of each held-out case, numbered afresh from 0."""
        return np.unique(self.units[self.held_out], return_inverse=True)[1]

    @property
    def is_singly(self) -> bool:
        """Whether it leaves one case out at a time."""
        return len(self.folds) == len(self.held_out)

    def among(self, owners: Indices) -> "Split":
        """The same split for cases that are each a part of the one at its place in `owners`."""

        def parts(rows: Indices) -> Indices:
            return np.flatnonzero(np.isin(owners, rows))

        folds = [(parts(train), parts(test)) for train, test in self.folds]
        return Split(folds, parts(self.training), self.units[owners], self.description)


def own_split(cases: Cases, targets: NDArray[Any], is_test: Flags) -> Split | None:
    """The file's split, less any training case tied to a test case. None if too many are."""
    if is_test.all() or not is_test.any():
        raise InputError(
            "The file's split leaves no streams with a target on one side. Mark some as "
            "train and some as test, or choose no split column."
        )
    train = np.flatnonzero(cases.clear_of(is_test))
    if len(train) < _LEAST_CLEAR * np.count_nonzero(~is_test):
        return None
    folds = [(train, np.flatnonzero(is_test))]
    return Split(folds, train, _units(cases, targets, is_test), "the file's own test split")


def derived_split(cases: Cases, targets: NDArray[Any], are_classes: bool, seed: int) -> Split:
    """The honest split for these cases. Classes are spread evenly over any random folds."""
    strata = targets if are_classes else np.zeros(cases.count)
    is_large, everything = cases.count > _MOST_CROSS_VALIDATED, np.arange(cases.count)
    once = is_large and cases.spans is None and cases.group_count >= 4 * _LEAST_UNITS
    if cases.spans is not None:
        steps = 2 if cases.count <= _MOST_REFITTED else 1
        tests = cases.periods(steps, 0.75) if is_large else cases.periods(FOLDS, 0.5)
        if cases.groups is not None:
            tests = [hand & np.any(tests, axis=0) for hand in cases.hands(strata, FOLDS, seed)]
        description = "walking forward in time"
    elif once:
        tests, description = cases.hands(strata, 4, seed)[:1], "a random quarter"
    elif cases.count <= _MOST_LEFT_OUT_SINGLY:
        tests, description = cases.hands(strata, cases.count, seed), "leaving one out at a time"
    else:
        tests = cases.hands(strata, FOLDS, seed)
        description = f"{len(tests)}-fold cross-validation"
    folds = [
        (np.flatnonzero(cases.clear_of(test, past_only=True)), np.flatnonzero(test))
        for test in tests
        if test.any()
    ]
    if cases.spans is not None:  # The walk starts once there is something to learn from.
        folds = [fold for fold in folds if _can_start(cases, targets, fold[0])] or folds[-1:]
    training = folds[0][0] if once else everything
    return Split(folds, training, _units(cases, targets, np.any(tests, axis=0)), description)


def can_learn(targets: NDArray[Any]) -> bool:
    return len(targets) >= LEAST_STREAMS and np.ptp(targets) > 0


def _can_start(cases: Cases, targets: NDArray[Any], train: Indices) -> bool:
    with suppress(InputError):  # from a model that has too few cases to hold any out
        return can_learn(targets[train]) and bool(cases.take(train).folds(targets[train]))
    return False


def _units(cases: Cases, targets: NDArray[Any], held_out: Flags) -> Indices:
    """Whole groups if there are enough of them, and otherwise long runs of cases."""
    groups = cases.group_numbers
    if cases.spans is not None:
        return _runs(cases.spans, held_out)
    is_enough = len(np.unique(groups[held_out])) >= _LEAST_UNITS
    if is_enough or cases.are_independent or alike_within(groups, targets):
        return groups
    places = np.argsort(np.argsort(groups, kind="stable")).astype(np.float64)
    return _runs(np.column_stack([places, places]), held_out)


def _runs(spans: Floats, held_out: Flags) -> Indices:
    """Runs of moments that are long beside one case's span, and still enough to count."""
    moments, places = np.unique(spans[:, 1], return_inverse=True)
    overlap = int(np.median(places - np.searchsorted(moments, spans[:, 0])))
    held = len(np.unique(places[held_out]))
    return places // max(min(max(2 * overlap, int(held**0.5)), held // _LEAST_UNITS), 1)
