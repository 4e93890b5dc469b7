"""How a model holds streams out from itself, to choose its penalty and its recipe."""

from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..base.arrays import Indices
from ..base.errors import InputError
from ..limits import MAX_ROWS, whole_number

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
