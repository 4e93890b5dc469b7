"""From probabilities to decisions: a threshold, what it finds, and whether the risks are true."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import betaincinv
from sklearn.metrics import precision_recall_curve

from ..base.arrays import Flags, Floats, Indices, evenly_spaced

_MOST_BINS = 10
_LEAST_IN_A_BIN = 15
_MOST_POINTS = 200


@dataclass(frozen=True)
class Detection:
    """How the held-out decisions fare on one class."""

    positive: str
    threshold: float | None
    """The probability from which that class is predicted, or None if the likeliest class is."""
    found: int
    missed: int
    false_alarms: int
    noun: str
    target_name: str

    @property
    def recall(self) -> float:
        """The share of the class that is found."""
        return self.found / (self.found + self.missed) if self.found + self.missed else np.nan

    @property
    def precision(self) -> float:
        """The share of the alarms that are right."""
        return self.found / alarms if (alarms := self.found + self.false_alarms) else np.nan

    def __str__(self) -> str:
        rule = "Predicting the likeliest class"
        if self.threshold is not None:
            rule = f"A threshold of {self.threshold:.3g}"
        actual, alarms = self.found + self.missed, self.found + self.false_alarms
        label = f'"{self.target_name}" is "{self.positive}"'
        if not actual:
            return f"There is no held-out {self.noun} where {label}."
        right = f"{self.precision:.0%} of its {alarms:,} alarms are right"
        if alarms < 2:
            right = f"its one alarm is {'right' if self.found else 'wrong'}"
        return (
            f"{rule} finds {self.recall:.0%} ({self.found:,} of {actual:,}) of the held-out "
            f"{self.noun}s where {label}, and {right if alarms else 'raises no alarm'}."
        )


def decide(chances: Floats, positive: int, threshold: float | None) -> Indices:
    """The likeliest class, unless a threshold decides between `positive` and the next best."""
    if threshold is None:
        return np.asarray(chances.argmax(axis=1))
    others = np.where(np.arange(chances.shape[1]) == positive, -1, chances).argmax(axis=1)
    return np.where(chances[:, positive] >= threshold, positive, others)


def calibration_table(is_positive: Flags, risks: Floats) -> pd.DataFrame:
    """Cases in equal bins by risk: the mean `predicted`, and the share `observed` in each."""
    count = min(max(len(risks) // _LEAST_IN_A_BIN, 2), _MOST_BINS)
    bins = np.searchsorted(np.quantile(risks, np.arange(1, count) / count), risks)
    cases = pd.DataFrame({"predicted": risks, "observed": is_positive}).groupby(bins)
    table = cases.mean().assign(cases=cases.size()).reset_index(drop=True)
    hits, sizes = cases["observed"].sum().to_numpy(), table["cases"].to_numpy()
    # The Clopper-Pearson interval, which is open at an end that the count has reached.
    low = np.nan_to_num(betaincinv(hits, sizes - hits + 1, 0.025), nan=0)
    high = np.nan_to_num(betaincinv(hits + 1, sizes - hits, 0.975), nan=1)
    return table.assign(low=low, high=high)


def precision_recall_table(is_positive: Flags, risks: Floats) -> pd.DataFrame:
    """The `precision` and `recall` at up to 200 values of the `threshold`, rising."""
    if not is_positive.any():
        return pd.DataFrame(columns=["threshold", "precision", "recall"], dtype=np.float64)
    precision, recall, thresholds = precision_recall_curve(is_positive, risks)
    kept = evenly_spaced(len(thresholds), _MOST_POINTS)
    columns = {"threshold": thresholds, "precision": precision, "recall": recall}
    return pd.DataFrame({name: values[kept] for name, values in columns.items()})
