"""The labelled streams that a search works on, and the folds that it fits together."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Indices
from ..features import Batches
from .training import Targets, Training


@dataclass(frozen=True, eq=False)
class Labelled:
    """Streams, with their covariates and their targets."""

    streams: Batches
    covariates: pd.DataFrame
    targets: Targets
    n_jobs: int | None = None


@dataclass(frozen=True, eq=False)
class Pool:
    """Folds that may share whatever does not look at a target, such as scaling and kernels."""

    rows: Indices
    """Every row that one of them trains on, in order."""
    targets: Targets
    trainings: dict[int, Training]
    """By the fold's number. Their rows count within the pool's."""

    def of(self, features: Floats) -> Floats:
        """The pool's rows of a matrix, with no copy if they are consecutive."""
        first, last = self.rows[0], self.rows[-1]
        return features[first : last + 1] if last - first < len(self.rows) else features[self.rows]


def pools(targets: Targets, trains: list[Indices]) -> list[Pool]:
    """One pool for cross-validation, or one for each fold, smallest first, if they are nested.

    Nested folds walk forward in time, and an earlier one must share nothing with a later one.
    """
    trains = [np.sort(train[targets.weights[train] > 0]) for train in trains]
    order = sorted(range(len(trains)), key=lambda n: len(trains[n]))
    are_nested = all(np.isin(trains[order[0]], trains[n]).all() for n in order[1:])
    found = []
    for folds in [[n] for n in order] if are_nested else [list(range(len(trains)))]:
        rows = trains[folds[0]] if are_nested else np.unique(np.concatenate(trains))
        trainings = {
            n: Training(rows.searchsorted(trains[n]), targets.take(trains[n])) for n in folds
        }
        found.append(Pool(rows, targets.take(rows), trainings))
    return found


def take(streams: Batches, rows: Indices) -> Batches:
    """The streams at rows that are in order, with no copy if that is all of them."""
    return streams if len(rows) == len(streams) else streams.take(rows)
