"""The second stage of a model, once it is fitted: from features to predictions."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import softmax

from ..base.arrays import Floats
from ..base.errors import InputError
from ..base.progress import Progress, silent
from .bases import Basis
from .calibration import calibrate
from .solvers import Solution
from .table import Model, find_model
from .training import Validation

# A basis is computed for about this many numbers at a time.
_CHUNK = 1_000_000


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    """One model's fits at several penalties, and how well each did on held-out training cases."""

    penalties: Floats
    errors: Floats
    """Each as a share of the error of guessing the mean."""
    solution: Solution
    held_out: Floats
    """(scored cases, penalties, k)"""
    validation: Validation
    class_sizes: Floats | None
    """None unless the scores are to be calibrated."""

    @property
    def best(self) -> int:
        # Errors that differ by rounding tie, and the stronger penalty takes the tie.
        return int(np.flatnonzero(self.errors <= self.errors.min() * (1 + 1e-9))[-1])

    def fields_at(self, at: int) -> dict[str, Any]:
        """The fields of a Head that depend on the penalty."""
        intercepts = self.solution.intercepts[at].copy()
        slope, offsets = 1.0, np.zeros(len(intercepts))
        if self.class_sizes is not None:
            labels, weights = self.validation.targets, self.validation.weights
            slope, offsets = calibrate(self.held_out[:, at], labels, weights, self.class_sizes)
        return {
            "penalty": float(self.penalties[at]),
            "coefficients": self.solution.weights(at),
            "intercepts": intercepts,
            "slope": slope,
            "offsets": offsets,
        }


@dataclass(frozen=True, eq=False)
class Head:
    """A fitted model: scores = basis(features) @ coefficients + intercepts.

    For classes, the probabilities are softmax(slope × scores + offsets). If the `path` was kept,
    `at` picks another place in `penalties`.
    """

    name: Any
    """The model's name, or a fitted scikit-learn estimator, which then does the predicting."""
    basis: Basis
    classes: int
    """How many there are, or 0 for a quantity."""
    penalty: float
    coefficients: Floats
    intercepts: Floats
    slope: float
    offsets: Floats
    path: PenaltyPath | None = None

    @property
    def model(self) -> Model:
        return find_model(self.name)

    @property
    def penalties(self) -> Floats:
        return np.array([self.penalty]) if self.path is None else self.path.penalties

    @property
    def best(self) -> int:
        """The place of `penalty` in `penalties`."""
        return int(self.penalties.searchsorted(self.penalty))

    @property
    def errors(self) -> Floats:
        """The held-out error at each penalty, as a share of the error of guessing the mean."""
        if self.path is None:
            raise InputError("Only the chosen penalty was kept. Fit with keep_path=True.")
        return self.path.errors

    def at(self, at: int | None = None) -> "Head":
        """The fit at one place in `penalties`, by default the chosen one, without the path."""
        if at is not None and not -len(self.penalties) <= at < len(self.penalties):
            raise InputError(f"There is no penalty at place {at}. Fit with keep_path=True.")
        if self.path is None or at is None or at == self.best:
            return replace(self, path=None)
        return replace(self, path=None, **self.path.fields_at(at))

    def weights(self, at: int | None = None) -> tuple[Floats, Floats]:
        """The coefficients (columns, k) and the intercepts (k)."""
        head = self.at(at)
        return head.coefficients, head.intercepts

    def predict(
        self, features: Floats, at: int | None = None, progress: Progress = silent
    ) -> Floats:
        """The quantity (streams,), or the probabilities (streams, classes)."""
        head, stride = self.at(at), max(_CHUNK // max(len(self.coefficients), 1), 1)
        chunks = np.split(features, range(stride, len(features), stride))
        with np.errstate(over="ignore", invalid="ignore"):
            return np.concatenate([head.from_basis(self.basis(c, progress)) for c in chunks])

    def predict_path(self, features: Floats, progress: Progress = silent) -> Floats:
        """The predictions at every penalty: (penalties, streams) or (…, classes)."""
        return self.path_from_basis(self.basis(features, progress))

    def path_from_basis(self, rows: Floats) -> Floats:
        shape = (len(rows), self.classes) if self.classes else (len(rows),)
        outputs = np.empty((len(self.penalties), *shape))
        for at in range(len(outputs)):
            outputs[at] = self.at(at).from_basis(rows)
        return outputs

    def from_basis(self, rows: Floats) -> Floats:
        if not isinstance(self.name, str):
            return self._ask_estimator(rows)
        scores = rows @ self.coefficients + self.intercepts
        if not np.isfinite(scores).all():
            raise InputError("A stream is too far from the training data. Check its units.")
        if not self.classes:
            return scores[:, 0]
        return np.asarray(softmax(self.slope * scores + self.offsets, axis=1))

    def _ask_estimator(self, rows: Floats) -> Floats:
        if not self.classes:
            return np.ravel(self.name.predict(rows)).astype(np.float64)
        chances = np.zeros((len(rows), self.classes))
        chances[:, self.name.classes_] = self.name.predict_proba(rows)
        return chances
