"""The second stage of a model: from features and targets to predictions, at every penalty."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax

from ..base.arrays import Floats
from ..base.errors import InputError, LimitError
from ..base.progress import Progress, silent
from ..features import Layout
from ..limits import MAX_SOLVED, check_bytes
from .bases import LANDMARKS, GaussianKernel, Terms
from .calibration import calibrate
from .folds import dependent_folds, even_folds
from .solvers import Solution, kernel_ridge
from .table import Model, find_model

_PENALTY_RANGE = (1e-10, 1e10)


@dataclass(frozen=True, eq=False)
class Head:
    """A fitted model. `at` is a place in `penalties`, and defaults to `best`."""

    model: Model
    basis: Terms
    solution: Solution
    penalties: Floats
    classes: int
    """How many there are, or 0 for a quantity."""
    targets: Floats
    """(streams, k): the quantity, or a 0/1 mark for each class."""
    held_out: Floats
    """(streams, penalties, k): each training stream's score from a fit that did not see it."""
    errors: Floats
    """The held-out error at each penalty, as a share of the error of guessing the mean."""
    gram: Floats | None
    """The kernel between the training streams, if the model solves for it."""

    @property
    def best(self) -> int:
        # Errors that differ by rounding tie, and the stronger penalty takes the tie.
        return int(np.flatnonzero(self.errors <= self.errors.min() * (1 + 1e-9))[-1])

    @property
    def penalty(self) -> float:
        return float(self.penalties[self.best])

    def weights(self, at: int | None = None) -> tuple[Floats, Floats]:
        """The weights (columns, k) and intercepts (k): scores = basis(features) @ w + b."""
        at = self.best if at is None else at
        return self.solution.weights(at), self.solution.intercepts[at]

    def predict(self, features: Floats, at: int | None = None) -> Floats:
        """The quantity (streams,), or the probabilities (streams, classes)."""
        weights, intercepts = self.weights(at)
        return self.from_scores(self.basis(features) @ weights + intercepts, at)

    def predict_path(self, features: Floats, progress: Progress = silent) -> Floats:
        """The predictions at every penalty: (penalties, streams) or (…, classes)."""
        scores = self.solution.scores(self.basis(features, progress)).swapaxes(0, 1)
        return np.array([self.from_scores(one, at) for at, one in enumerate(scores)])

    def from_scores(self, scores: Floats, at: int | None = None) -> Floats:
        if not np.isfinite(scores).all():
            raise InputError("A stream is too far from the training data. Check its units.")
        if not self.classes:
            return scores[:, 0]
        slope, offsets = self.calibration(at)
        return np.asarray(softmax(slope * scores + offsets, axis=1))

    def calibration(self, at: int | None = None) -> tuple[float, Floats]:
        """Probabilities are softmax(slope × scores + offsets)."""
        if self.model.gives_log_odds:
            return 1.0, np.zeros(self.classes)
        return calibrate(self.held_out[:, self.best if at is None else at], self.targets)


def fit_head(
    features: Floats,
    targets: NDArray[Any],
    model: str = "ridge",
    *,
    classes: int = 0,
    layout: Layout | None = None,
    penalty: float | str = "auto",
    groups: ArrayLike | None = None,
    overlap: int = 0,
    progress: Progress = silent,
) -> Head:
    """Scale the features, and fit the model at each of its penalties, or at the one given.

    `targets` are numbers or, if there are `classes`, positions among them. Without a `layout`,
    the features may be any matrix. Streams that share a label in `groups` are held out together.
    An `overlap` says that the streams are windows in time order, each touching that many more.
    """
    entry = find_model(model)
    penalties = check_head(entry, len(features), features[0:1].size, classes, penalty)
    folds = dependent_folds(len(features), groups, overlap)
    wanted = np.eye(classes)[targets] if classes else np.asarray(targets, np.float64)[:, None]
    basis = entry.basis()
    rows = basis.learn(features, layout, progress)
    solve = kernel_ridge if basis.is_gram else entry.solver
    progress(0, "Fitting")
    solution = solve(rows, wanted, penalties)
    held_out = solution.left_out
    if folds or held_out is None:
        folds = folds or even_folds(targets)
        held_out = np.empty((len(rows), *solution.intercepts.shape))
        for n, (train, test) in enumerate(folds, start=1):
            progress(n / (len(folds) + 1), "Choosing the penalty")
            seen = rows[:, train] if basis.is_gram else rows
            held_out[test] = solve(seen[train], wanted[train], penalties).scores(seen[test])
    errors = _errors(entry, held_out, wanted, classes)
    gram = rows if basis.is_gram else None
    return Head(entry, basis, solution, penalties, classes, wanted, held_out, errors, gram)


def check_head(model: Model, streams: int, width: int, classes: int, penalty: object) -> Floats:
    """The penalties to fit, unless the fit is impossible or too large."""
    if model.gives_log_odds and not classes:
        raise InputError(f"{model.label} regression predicts classes. For a quantity, use ridge.")
    if model.basis is GaussianKernel:
        width = min(streams, LANDMARKS)
        check_bytes("The kernel", streams * width, "Use ridge, or fewer streams.")
    elif model.basis.is_gram and streams > MAX_SOLVED:
        raise LimitError(
            f"This kernel would compare every pair of {streams:,} streams, and the limit is "
            f"{MAX_SOLVED:,}. Use ridge or the Gaussian kernel, or fewer streams."
        )
    elif min(streams, width) > MAX_SOLVED:
        raise LimitError(
            f"There are {streams:,} streams and {width:,} terms, and one of the two must be at "
            f"most {MAX_SOLVED:,}. Use a lower depth, fewer windows, or the Gaussian kernel."
        )
    check_bytes("The scores", streams * len(model.penalties) * classes, "Use fewer classes.")
    if penalty == "auto" or not any(model.penalties):
        return np.array(model.penalties)
    least, most = _PENALTY_RANGE
    if not isinstance(penalty, Real) or not least <= float(penalty) <= most:
        raise InputError(
            f'penalty must be "auto" or a number from {least:g} to {most:g}; got {penalty!r}. '
            'For none, use model="least-squares".'
        )
    return np.array([float(penalty)])


def _errors(model: Model, held_out: Floats, targets: Floats, classes: int) -> Floats:
    if model.gives_log_odds:
        held_out = softmax(held_out, axis=-1)
    misses = held_out - targets[:, None]
    return np.asarray(
        np.einsum("npk,npk->p", misses, misses) / (targets.var(0).sum() * len(misses) or 1)
    )
