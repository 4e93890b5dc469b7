"""A forecast's interval, from held-out errors, and a check of how often it holds the outcome."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from ..models.folds import FOLDS, Cases

# The share of outcomes that an interval should hold.
LEVEL = 0.9

_LEAST_ERRORS = round(2 / (1 - LEVEL)) - 1
_UPDATES = 20


@dataclass(frozen=True)
class Coverage:
    """The `share` of so many held-out outcomes that lay inside an interval meant for `level`."""

    share: float
    checked: int
    level: float = LEVEL

    @classmethod
    def of(cls, errors: Floats, bounds: Floats) -> "Coverage | None":
        low, high = bounds.T
        checked = int(np.count_nonzero(~np.isnan(low)))
        inside = int(np.count_nonzero((low <= errors) & (errors <= high)))
        return cls(inside / checked, checked) if checked else None

    def __str__(self) -> str:
        return (
            f"The {self.level:.0%} interval held {self.share:.0%} of the {self.checked:,} "
            "held-out outcomes that it was checked on."
        )


def error_bounds(errors: Floats) -> tuple[float, float]:
    """What to add to a forecast for each end of its interval: split conformal prediction."""
    if len(errors) < _LEAST_ERRORS:
        return np.nan, np.nan
    rank = int((len(errors) + 1) * (1 - LEVEL) / 2 + 1e-9)
    low, high = np.partition(errors, [rank - 1, len(errors) - rank])[[rank - 1, -rank]]
    # Errors that all fall one way would put a forecast outside its own interval.
    return min(float(low), 0), max(float(high), 0)


def checked_bounds(errors: Floats, cases: Cases) -> Floats:
    """Bounds (cases, 2), each from errors that were known before it, or from other series.

    No interval has seen its own outcome, so the share that they hold is a fair check.
    """
    bounds = np.empty((len(errors), 2))
    runs = (
        cases.hands(np.zeros(len(errors)), FOLDS)
        if cases.spans is None
        else cases.periods(_UPDATES)
    )
    for run in runs:
        bounds[run] = error_bounds(errors[cases.clear_of(run, past_only=True)])
    return bounds
