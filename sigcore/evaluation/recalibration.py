"""Risks that are right on average at every moment, and not only over all the moments together.

A model is calibrated once, so its early risks, which all lie near the middle, come out too low for
a rare class. Each class's log odds are therefore shifted, moment by moment, until the mean risk of
the training cases is their true rate.
"""

import numpy as np
from scipy.special import softmax

from ..base.arrays import Floats, Indices

_MOST_KNOTS = 20
_LEAST_AT_A_KNOT = 30
_ROUNDS = 30
_TINY = 1e-12


def learn_shifts(chances: Floats, classes: Indices, elapsed: Floats) -> tuple[Floats, Floats]:
    """Some moments, and the shifts (..., moments, classes) there for (..., cases, classes)."""
    count = min(_MOST_KNOTS, max(len(elapsed) // _LEAST_AT_A_KNOT, 1))
    edges = np.unique(np.quantile(elapsed, np.arange(count) / count, method="lower"))
    bins = np.searchsorted(edges, elapsed, "right") - 1
    members = [np.flatnonzero(bins == n) for n in range(len(edges))]
    shifts = [_shift(chances.take(rows, axis=-2), classes[rows]) for rows in members]
    return np.array([elapsed[rows].mean() for rows in members]), np.stack(shifts, axis=-2)


def _shift(chances: Floats, classes: Indices) -> Floats:
    """What to add to the log odds (..., classes) for the risks to sum to each class's count."""
    # One case of each class that needs no shift keeps a bin without that class from ruling it out.
    wanted = np.bincount(classes, minlength=chances.shape[-1]) + 1
    by_class = np.ascontiguousarray(chances.swapaxes(-1, -2))
    factors = np.ones((*chances.shape[:-2], 1, len(wanted)))
    for _ in range(_ROUNDS):
        factors = wanted / (np.vecdot(by_class, 1 / (factors @ by_class))[..., None, :] + 1)
    return np.log(factors[..., 0, :])


def shifted(chances: Floats, elapsed: Floats, moments: Floats, shifts: Floats) -> Floats:
    """The chances at these times, with the shifts interpolated between their moments."""
    shares = np.column_stack([np.interp(elapsed, moments, row) for row in np.eye(len(moments))])
    return np.asarray(softmax(np.log(chances + _TINY) + shares @ shifts, axis=-1))
