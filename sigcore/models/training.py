"""What a model learns from besides its features: targets, their weights, and how cases relate."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..base.arrays import Floats, Indices, evenly_spaced
from ..base.caching import Caching
from ..base.errors import InputError
from .folds import Cases, Folds

# A held-out error from this many cases is steady enough to choose a penalty and to calibrate.
# With many classes each case says more and costs more, so half as many are scored.
_MOST_SCORED = 2_000
_MANY_CLASSES = 50
# Each inner fold costs a fit, so only the last few are used if they hold out this many.
_ENOUGH_HELD_OUT = 600
_LEAST_INNER_FOLDS = 2


@dataclass(frozen=True, eq=False)
class Targets:
    values: NDArray[Any]
    """The quantity, or the position of each case's class."""
    classes: int
    """How many there are, or 0 for a quantity."""
    weights: Floats
    cases: Cases

    @classmethod
    def of(
        cls,
        values: ArrayLike,
        classes: int = 0,
        sample_weight: ArrayLike | None = None,
        cases: Cases | None = None,
    ) -> "Targets":
        values = np.asarray(values, np.intp if classes else np.float64)
        weights = as_weights(sample_weight, len(values))
        return cls(
            values, classes, weights / weights[weights > 0].mean(), cases or Cases(len(values))
        )

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: Indices) -> "Targets":
        return Targets(self.values[rows], self.classes, self.weights[rows], self.cases.take(rows))

    @property
    def matrix(self) -> Floats:
        """(cases, k): the quantity, or the classes one-hot."""
        return np.eye(self.classes)[self.values] if self.classes else self.values[:, None]

    def spread(self, size: int) -> tuple[Indices, Floats]:
        """About `size` rows in order, and how many rows each one stands for.

        They are spread over a quantity's range or over time. A rare class gets as many as any.
        """
        if len(self) <= size:
            return np.arange(len(self)), np.ones(len(self))
        spans = self.cases.spans
        order = np.argsort(self.values if spans is None else spans[:, 1], kind="stable")
        if not self.classes:
            return np.sort(order[evenly_spaced(len(self), size)]), np.full(size, len(self) / size)
        order = order[np.argsort(self.values[order], kind="stable")]
        sizes = np.bincount(self.values)
        reached = np.cumsum(1 / sizes[self.values[order]])
        rows = np.unique(order[reached.searchsorted((np.arange(size) + 0.5) / size * reached[-1])])
        picked = self.values[rows]
        return rows, sizes[picked] / np.bincount(picked)[picked]


@dataclass(frozen=True, eq=False)
class Validation(Caching):
    """How one training set is held out from itself. Rows count within that set."""

    folds: Folds | None
    """None leaves one case out at a time."""
    scored: Indices
    """The rows that get a held-out score, fold after fold."""
    targets: Floats
    weights: Floats

    @classmethod
    def of(cls, targets: Targets, leave_one_out: bool) -> "Validation":
        folds = None
        most = _MOST_SCORED // (2 if targets.classes > _MANY_CLASSES else 1)
        scored, stands_for = targets.spread(most)
        if not leave_one_out:
            folds = targets.cases.folds(targets.values)
            enough = int(np.ceil(_ENOUGH_HELD_OUT / len(folds[-1][1])))
            folds = folds[-max(enough, _LEAST_INNER_FOLDS) :]
            picks = [targets.take(test).spread(most // len(folds)) for _, test in folds]
            folds = [(a, b[rows]) for (a, b), (rows, _) in zip(folds, picks, strict=True)]
            scored = np.concatenate([test for _, test in folds])
            stands_for = np.concatenate([counts for _, counts in picks])
        held = targets.take(scored)
        weights = held.weights * stands_for
        return cls(folds, scored, held.matrix, weights / weights.mean())

    def errors(self, outputs: Floats) -> Floats:
        """The squared errors of (scored, penalties, k), as shares of that of guessing the mean."""
        misses = outputs - self.targets[:, None]
        return np.asarray(
            self.weights @ np.einsum("npk,npk->np", misses, misses) / self._blind_error
        )

    @cached_property
    def _blind_error(self) -> float:
        mean = self.weights @ self.targets / len(self.weights)
        return float((self.weights @ (self.targets - mean) ** 2).sum()) or 1.0


@dataclass(frozen=True, eq=False)
class Training(Caching):
    """One fold's training rows in order, among those of all the folds fitted together."""

    rows: Indices
    targets: Targets

    def thinned(self, size: int) -> "Training":
        """About so many of the rows, weighted to keep the balance of the classes."""
        kept, stands_for = self.targets.spread(size)
        targets = self.targets.take(kept)
        weights = targets.weights * stands_for
        return Training(self.rows[kept], replace(targets, weights=weights / weights.mean()))

    @cached_property
    def quick_validation(self) -> Validation:
        """For ridge, which gives leave-one-out scores with no refit, where those are honest."""
        if self.targets.cases.are_independent:
            return Validation.of(self.targets, leave_one_out=True)
        return self.fold_validation

    @cached_property
    def fold_validation(self) -> Validation:
        return Validation.of(self.targets, leave_one_out=False)


def as_weights(sample_weight: ArrayLike | None, count: int) -> Floats:
    if sample_weight is None:
        return np.ones(count)
    rule = f"sample_weight must give a finite weight, 0 or more, to each of the {count:,} streams"
    try:
        weights = np.asarray(sample_weight, np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"{rule}; got values that are not numbers.") from error
    if weights.shape != (count,) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError(f"{rule}.")
    if not weights.any():
        raise InputError("Every weight is zero. Give some streams a weight above 0.")
    return weights
