"""A permutation test that two sets of points have the same mean, when some points are related."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtrc, ndtri
from scipy.stats import monte_carlo_test

from ..base.arrays import Flags, Floats, Indices

_RESAMPLES = 999
_NUMBERS_AT_ONCE = 2_000_000
_ROUNDING = 1e-9


class Test(NamedTuple):
    p_value: float
    scores: Floats
    """For each column, the first set's mean less the second's, in standard errors."""
    p_values: Floats
    """For each column, allowing for all the others."""


def permutation_test(points: Floats, in_first: Flags, units: Indices, seed: int) -> Test:
    """Points (rows, columns) of one unit move together.

    Units that lie in one set are dealt out afresh between the two. A unit with points in both, such
    as a patient seen before and after, has its two parts swapped or not.
    """
    first, second = (
        pd.DataFrame(points[side]).groupby(units[side]).mean() for side in (in_first, ~in_first)
    )
    both = first.index.intersection(second.index)
    paired = (first.loc[both] - second.loc[both]).to_numpy()
    single = np.vstack([first.drop(both), second.drop(both)])
    sides = np.repeat([1.0, -1.0], [len(first) - len(both), len(second) - len(both)])
    if len(single):
        single -= single.mean(axis=0)
    # What dealing out the signs leaves of each single unit's variance.
    kept = sides.var(ddof=1) if len(sides) > 1 else 0
    rows = np.vstack([single, paired])
    spreads = np.vstack([np.sqrt(kept) * single, paired])
    errors = np.linalg.norm(spreads, axis=0)
    factors = np.divide(1, errors, out=np.zeros(len(errors)), where=errors > _ROUNDING)
    rows, spreads, columns = rows * factors, spreads * factors, max(int((factors > 0).sum()), 1)
    # How many independent columns these correlated ones are worth.
    freedom = columns**2 / max(((spreads.T @ spreads) ** 2).sum(), 1)

    def largest(signs: Floats, axis: int) -> Floats:
        return np.asarray(np.abs(signs @ rows).max(axis=-1).round(9))

    def largest_or_total(signs: Floats, axis: int) -> Floats:
        """The largest score or, on a like scale, their total: few large differences, or many."""
        chance = chdtrc(freedom, freedom * ((signs @ rows) ** 2).sum(axis=-1) / columns)
        total = -ndtri(np.maximum(chance, 1e-300) / (2 * columns))
        return np.asarray(np.maximum(largest(signs, axis), total.round(9)))

    random = np.random.default_rng(seed)

    def regrouped(size: tuple[int, int]) -> Floats:
        dealt = random.permuted(np.tile(sides, (size[0], 1)), axis=1)
        return np.hstack([dealt, random.choice([1.0, -1.0], (size[0], len(paired)))])

    observed = np.append(sides, np.ones(len(paired)))
    batch = max(_NUMBERS_AT_ONCE // len(rows), 1)
    options = {"vectorized": True, "n_resamples": _RESAMPLES, "alternative": "greater"}
    overall, singly = (
        monte_carlo_test(observed, regrouped, statistic, batch=batch, **options)
        for statistic in (largest_or_total, largest)
    )
    scores, p_value = observed @ rows, float(overall.pvalue)
    beaten = (singly.null_distribution[:, None] >= np.abs(scores) - _ROUNDING).sum(axis=0)
    return Test(p_value, scores, np.maximum((beaten + 1) / (_RESAMPLES + 1), p_value))
