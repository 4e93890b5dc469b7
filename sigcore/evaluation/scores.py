"""Held-out scores with 95% intervals.

Every metric here is a mean over cases, or a function of one. So the influence of each case on the
score gives its standard error, and that of the gap between two models, with no resampling.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import stdtrit

from ..base.arrays import Flags, Floats, Indices, evenly_spaced
from ..base.errors import InputError
from .study import Study

BRIER = "Brier score"
# With fewer independent units, all could fall one way by chance more than one time in 20.
LEAST_UNITS = 5
_MOST_MOMENTS = 50
_LEAST_SHARE_LEFT = 0.05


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
    outputs: Floats = field(repr=False)
    """The held-out predictions."""

    def beats(self, other: "Score") -> bool:
        """Whether this is the better of two scores on one split, by more than chance."""
        apart = self.low > other.high or self.high < other.low
        return self.merit - other.merit > (
            0 if apart else _margin(self.influences - other.influences)
        )

    def __str__(self) -> str:
        return f"{self.brief} (95% interval {self.interval})"

    @property
    def brief(self) -> str:
        return f"{self.metric} {shown(self.value)}"

    @property
    def direction(self) -> str:
        return (
            f"{self.metric} ({'lower' if self.metric in ('RMSE', BRIER) else 'higher'} is better)"
        )

    @property
    def interval(self) -> str:
        return f"{shown(self.low)} to {shown(self.high)}"


def shown(number: float) -> str:
    """A score or a prediction, with as many digits as are worth reading."""
    if math.isnan(size := abs(number)):  # as AUC is, when one class alone is held out
        return "undefined"
    if math.isinf(size):
        return "∞" if number > 0 else "−∞"
    text = f"{number:,.0f}" if 100 <= size < 1e9 else f"{number:.3f}" if 0.1 <= size < 10 else ""
    return (text or f"{number + 0.0:.3g}").replace("-", "−")


def score(
    study: Study, outputs: Floats, metric: str | None = None, among: Flags | None = None
) -> Score:
    """Score the held-out predictions, or those `among` them: (cases,), or (cases, classes)."""
    metric, chosen = metric or study.metrics[0], slice(None) if among is None else among
    actual, answers = study.targets[study.split.held_out][chosen], outputs[chosen]
    units = study.split.held_out_units
    if among is not None:
        units = np.unique(units[among], return_inverse=True)[1]
    count = units.max() + 1
    if metric == "AUC":
        merit, influences = _auc(actual, answers)
        count = min(np.unique(actual, return_counts=True)[1].min(), count)
    else:
        each = _merits(metric, actual, answers)
        merit = float(each.mean())
        influences = (each - merit) / len(each)
    influences = np.asarray(np.bincount(units, influences), np.float64)
    margin = _margin(influences)
    if metric in ("AUC", "accuracy"):
        return Score(metric, merit, *_wilson(merit, margin, int(count)), merit, influences, outputs)
    # Squared errors are skewed, so their interval is symmetric on a log scale.
    stretch = math.exp(min(margin / -merit, 50)) if merit else 1
    errors = np.abs(merit * np.array([1, 1 / stretch, stretch]))
    if metric == "R²":
        middle, high, low = (1 - errors / (actual.var() or np.nan)).tolist()
    else:
        middle, low, high = (np.sqrt(errors) if metric == "RMSE" else errors).tolist()
    if margin == math.inf:
        low, high = (-math.inf, 1.0) if metric == "R²" else (0.0, math.inf)
    return Score(metric, middle, low, high, merit, influences, outputs)


def scores_over_time(study: Study, scores: Mapping[str, Score]) -> pd.DataFrame:
    """Each model's score among the held-out streams of each moment, or of 50 of the moments."""
    if study.elapsed is None:
        raise InputError(
            'A score over time needs a prediction at every moment, such as every="6h".'
        )
    elapsed, rows = study.elapsed[study.split.held_out], []
    moments, counts = np.unique(elapsed, return_counts=True)
    # The score of the last few streams to end is mostly noise.
    moments = moments[counts >= _LEAST_SHARE_LEFT * counts.max()]
    for moment in moments[evenly_spaced(len(moments), _MOST_MOMENTS)]:
        among = elapsed == moment
        for name, whole in scores.items():
            part = score(study, _comparable(study, whole.outputs, among), among=among)
            rows.append((moment, name, part.value, part.low, part.high, int(among.sum())))
    return pd.DataFrame(rows, columns=["time", "model", "value", "low", "high", "streams"])


def _comparable(study: Study, outputs: Floats, among: Flags) -> Floats:
    """For AUC, ranks within each fold. A fold with more of a class trains on less of it.

    At one moment the risks can differ by little else, and would then rank far below chance.
    """
    if study.metrics[0] != "AUC":
        return outputs
    sizes = [len(test) for _, test in study.split.folds]
    folds = pd.DataFrame(outputs[among]).groupby(np.arange(len(sizes)).repeat(sizes)[among])
    ranks = np.zeros(outputs.shape)
    ranks[among] = (folds.rank() - 0.5) / folds.transform("count")
    return ranks


def _merits(metric: str, actual: NDArray[Any], outputs: Floats) -> Floats:
    if metric == "accuracy":
        return np.asarray(outputs.argmax(axis=1) == actual, np.float64)
    if metric != BRIER:
        return np.asarray(-((outputs - actual) ** 2))
    misses = outputs - (actual[:, None] == range(outputs.shape[1]))
    # With two classes both miss alike, and by custom just one is counted.
    return np.asarray(-(misses**2).sum(axis=1) / (2 if outputs.shape[1] == 2 else 1))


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
    if count < LEAST_UNITS:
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
