"""Held-out scores with 95% intervals.

Every metric here is a mean over cases, or a function of one. So the influence of each case on the
score gives its standard error, and that of the gap between two models, with no resampling.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from scipy.special import stdtrit

from ..base.arrays import Flags, Floats, Indices
from .study import Study


@dataclass(frozen=True, eq=False)
class Score:
    metric: str
    value: float
    low: float
    high: float
    merit: float = field(repr=False)
    """The mean behind the score, signed so that more is better."""
    influences: Floats = field(repr=False)
    """How far each independent unit moves `merit`."""

    def beats(self, other: "Score") -> bool:
        """Whether this is the better of two scores on one split, by more than chance."""
        apart = self.low > other.high or self.high < other.low
        return self.merit - other.merit > (
            0 if apart else _margin(self.influences - other.influences)
        )

    def __str__(self) -> str:
        return f"{self.metric} {shown(self.value)} (95% interval {self.interval})"

    @property
    def direction(self) -> str:
        return f"{self.metric} ({'lower' if self.metric == 'RMSE' else 'higher'} is better)"

    @property
    def interval(self) -> str:
        return f"{shown(self.low)} to {shown(self.high)}"


def shown(number: float) -> str:
    """A score or a prediction, with as many digits as are worth reading."""
    if math.isnan(size := abs(number)):  # as AUC is, when one class alone is held out
        return "undefined"
    text = f"{number:,.0f}" if 100 <= size < 1e9 else f"{number:.3f}" if 0.1 <= size < 10 else ""
    return (text or f"{number + 0.0:.3g}").replace("-", "−")


def score(study: Study, outputs: Floats, metric: str | None = None) -> Score:
    """Score the held-out predictions: (streams,) for a quantity, or (streams, classes)."""
    metric, rows = metric or study.metrics[0], study.split.held_out
    actual, units = study.targets[rows], study.split.held_out_units
    if metric == "AUC":
        value, influences = _auc(actual, outputs)
        count = min(np.unique(actual, return_counts=True)[1].min(), units.max() + 1)
    else:
        each = outputs.argmax(axis=1) == actual if study.classes else -((outputs - actual) ** 2)
        value, count = float(each.mean()), units.max() + 1
        influences = (each - value) / len(rows)
    influences = np.asarray(np.bincount(units, influences), np.float64)
    margin = _margin(influences)
    if study.classes:
        return Score(metric, value, *_wilson(value, margin, int(count)), value, influences)
    # Squared errors are skewed, so their interval is symmetric on a log scale.
    stretch = math.exp(min(margin / -value, 50)) if value else 1
    errors = -value * np.array([1, 1 / stretch, stretch])
    if metric == "RMSE":
        middle, low, high = np.sqrt(np.abs(errors)).tolist()
    else:
        middle, high, low = (1 - errors / (actual.var() or np.nan)).tolist()
    return Score(metric, middle, low, high, value, influences)


def roc_curve(positive: Flags, outputs: Floats) -> Floats:
    """Up to 200 points (false positive rate, true positive rate) for one class against the rest."""
    levels = np.sort(outputs)[np.linspace(len(outputs) - 1, 0, 199).round().astype(np.intp)]
    sides = [np.sort(outputs[positive == side]) for side in (0, 1)]
    rates = [1 - side.searchsorted(np.append(np.inf, levels)) / max(len(side), 1) for side in sides]
    return np.column_stack(rates)


def _auc(actual: Indices, outputs: Floats) -> tuple[float, Floats]:
    """The mean AUC of each class against the rest, with DeLong's influence for each stream."""
    present, influences, areas = np.unique(actual), np.zeros(len(actual)), []
    if len(present) == 1:
        return math.nan, influences
    for number in present:
        inside = actual == number
        ours, rest = outputs[inside, number], outputs[~inside, number]
        wins, losses = _share_below(ours, rest), 1 - _share_below(rest, ours)
        areas.append(wins.mean())
        influences[inside] += (wins - areas[-1]) / len(ours)
        influences[~inside] += (losses - areas[-1]) / len(rest)
    return float(np.mean(areas)), influences / len(present)


def _share_below(values: Floats, others: Floats) -> Floats:
    others = np.sort(others)
    ranks = np.searchsorted(others, values, "left") + np.searchsorted(others, values, "right")
    return ranks / (2 * len(others))


def _margin(influences: Floats) -> float:
    count = len(influences)
    if count < 2:
        return math.inf
    return float(
        stdtrit(count - 1, 0.975) * math.hypot(*influences) * math.sqrt(count / (count - 1))
    )


def _wilson(share: float, margin: float, count: int) -> tuple[float, float]:
    """An interval that stays within 0 to 1, and has width even when every stream is right."""
    spread = share * (1 - share)
    if margin == math.inf:
        return 0.0, 1.0
    weight = margin**2 / spread if spread > 0 and margin > 0 else 1.96**2 / count
    centre, reach = share + weight / 2, math.sqrt(weight * spread + weight**2 / 4)
    return max((centre - reach) / (1 + weight), 0.0), min((centre + reach) / (1 + weight), 1.0)
