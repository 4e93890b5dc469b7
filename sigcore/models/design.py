"""Fitting heads to one feature matrix. Folds share all the work that does not look at a target."""

from dataclasses import replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.base import clone, is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.kernel_approximation import Nystroem
from sklearn.utils.validation import has_fit_parameter

from ..base.arrays import Floats, Indices
from ..base.caching import Caching
from ..base.errors import InputError, LimitError
from ..base.progress import Progress, silent, stretch
from ..features import Layout
from ..limits import MAX_SOLVED, check_bytes
from . import solvers
from .bases import (
    GAUSSIAN_RATE,
    Basis,
    GaussianKernel,
    ScaledTerms,
    SignatureKernel,
    landmark_count,
)
from .descent import descend
from .head import Head, PenaltyPath
from .scaling import Scaler
from .solvers import Solution
from .table import Model, find_model
from .training import Targets, Training, Validation
from .trees import boost

# More rows than this do little for so few coefficients.
_MOST_KERNEL_ROWS = 30_000
_MOST_INVERTED = 2_000
# Below this, rounding could leave a Gram matrix with no Cholesky factor.
_LEAST_INVERTED_PENALTY = 1e-6
_CHUNK_ROWS = 4_096
# The lasso picks terms one by one. Shrunk by the size of its level, one telling area among
# thousands would lose to the noise of level 1.
_LASSO_CROWD = 100
_PENALTY_RANGE = (1e-10, 1e10)


class Design(Caching):
    """A model's basis, learnt from some streams' features, for any training sets among them."""

    def __init__(
        self,
        model: Any,
        features: Floats,
        targets: Targets,
        layout: Layout | None = None,
        covariates: int = 0,
        progress: Progress = silent,
    ) -> None:
        """Of the targets, only the number of classes and how cases relate are looked at."""
        self.name, self.model = model, find_model(model)
        self.nystroem: Nystroem | None = None
        self.kernel: Floats | None = None
        """Between every two streams, if the model solves for that."""
        self.basis: Basis
        progress(0, "Scaling the terms")
        if self.model.reads == "paths":
            self.basis = SignatureKernel.learn(features)
            self.kernel = self.basis.gram(progress)
            return
        scaler = _scaler(self.model, features, layout, covariates)
        self.basis, self.scaled = ScaledTerms(scaler), scaler(features)
        count = landmark_count(targets, int(np.count_nonzero(scaler.factor)))
        if self.model.is_gaussian and count == len(features):
            self.basis = GaussianKernel(scaler, self.scaled)
            self.kernel = self.basis.at_landmarks()
        elif self.model.is_gaussian:
            self.nystroem = Nystroem(gamma=GAUSSIAN_RATE, n_components=count, random_state=0)
            self.basis = GaussianKernel(scaler, self.nystroem.fit(self.scaled).components_)

    def paths(
        self,
        trainings: list[Training],
        penalty: float | str = "auto",
        starts: list[float] | None = None,
        progress: Progress = silent,
    ) -> list[PenaltyPath]:
        """Each training set's fits. With `starts`, a search need only find a good penalty."""
        penalties = penalties_of(self.model, penalty)
        if starts is not None:
            penalties = penalties[::2]
            if penalties[0] >= _LEAST_INVERTED_PENALTY and self._repays_descent(trainings):
                return self._descended(trainings, penalties, starts, progress)
        share = 1 / len(trainings)
        return [
            self._whole_path(training, penalties, stretch(progress, n * share, share))
            for n, training in enumerate(trainings)
        ]

    def heads(
        self,
        trainings: list[Training],
        penalty: float | str = "auto",
        starts: list[float] | None = None,
        keep_path: bool = False,
        progress: Progress = silent,
    ) -> list[tuple[Head, float]]:
        """Each training set's model, and its held-out error: NaN if it has no solver."""
        classes = trainings[0].targets.classes
        if self.model.solver is None:
            share = 1 / len(trainings)
            return [
                (self._solved_elsewhere(training, stretch(progress, n * share, share)), np.nan)
                for n, training in enumerate(trainings)
            ]
        return [
            (
                Head(
                    self.name,
                    self.basis,
                    classes,
                    path=path if keep_path else None,
                    **path.fields_at(path.best),
                ),
                float(path.errors[path.best]),
            )
            for path in self.paths(trainings, penalty, starts, progress)
        ]

    def _solved_elsewhere(self, training: Training, progress: Progress) -> Head:
        rows, targets, none = self.scaled[training.rows], training.targets, np.empty(0)
        if isinstance(self.name, str):
            sums, coefficients, intercepts = boost(self.basis.scaler, rows, targets, progress)
            offsets = np.zeros(len(intercepts))
            return Head(
                self.name, sums, targets.classes, 0.0, coefficients, intercepts, 1.0, offsets
            )
        progress(0, f"Fitting {type(self.name).__name__}")
        estimator = _fit_estimator(self.name, rows, training)
        return Head(estimator, self.basis, targets.classes, 0.0, none, none, 1.0, none)

    @cached_property
    def _variance(self) -> float:
        """Kernels are divided by this, so that penalties mean the same as for scaled terms."""
        return 1.0 if self.kernel is None else solvers.kernel_variance(self.kernel)

    def _repays_descent(self, trainings: list[Training]) -> bool:
        # The untruncated kernel is not exact enough to be sure of a Cholesky factor.
        if self.model.is_slow or self.model.reads == "paths":
            return False
        is_lone = any(len(training.rows) == 1 for training in trainings)
        if self.nystroem is not None or len(self.scaled) > _MOST_INVERTED or is_lone:
            return False
        count, width = self.scaled.shape
        fits = sum(1 + len(training.quick_validation.folds or ()) for training in trainings)
        # Each path decomposes width × width, with a fixed cost besides. Descent inverts count².
        return self.kernel is not None or 1.5 * fits * (width + 40) ** 2 > count**2

    def _descended(
        self, trainings: list[Training], penalties: Floats, starts: list[float], progress: Progress
    ) -> list[PenaltyPath]:
        is_kernel = self.kernel is not None
        gram = self.scaled @ self.scaled.T if self.kernel is None else self.kernel / self._variance
        paths = []
        steps = descend(gram, trainings, penalties, starts, progress)
        for training, step in zip(trainings, steps, strict=True):
            shares = training.targets.weights / training.targets.weights.sum()
            centre = np.bincount(training.rows, shares, len(gram)) @ gram
            solution = Solution(
                step.duals[:, None] / self._variance,
                (shares @ training.targets.matrix - centre @ step.duals)[None],
                lift=None if is_kernel else self.scaled.T,
            )
            held_out, validation = step.held_out[:, None], training.quick_validation
            penalty = np.array([step.penalty])
            paths.append(self._path(training, penalty, solution, held_out, validation))
        return paths

    def _whole_path(self, training: Training, penalties: Floats, progress: Progress) -> PenaltyPath:
        if self.nystroem is not None and len(training.rows) > _MOST_KERNEL_ROWS:
            training = training.thinned(_MOST_KERNEL_ROWS)
        validation = training.fold_validation if self.model.is_slow else training.quick_validation
        folds, rows = validation.folds or [], self._rows(training.rows, progress)
        targets, weights = training.targets.matrix, training.targets.weights

        def solve(seen: Indices | slice, scored: Indices) -> Solution:
            shared = targets[seen], penalties, weights[seen]
            if self.kernel is not None:
                return solvers.dual_ridge(rows[seen][:, seen], *shared, scored)
            if self.model.solver is not None and self.model.is_slow:
                return self.model.solver(rows[seen], *shared)
            if len(rows) <= _CHUNK_ROWS:
                return solvers.ridge(rows[seen], *shared, scored)
            kept = np.zeros(len(rows))  # Giving rows no weight spares a copy of all the others.
            kept[seen] = weights[seen]
            return solvers.ridge(rows, targets, penalties, kept, scored)

        progress(0, "Fitting")
        nothing = validation.scored[:0]
        solution, scores = solve(slice(None), nothing if folds else validation.scored), []
        for n, (train, test) in enumerate(folds, start=1):
            progress(n / (len(folds) + 1), "Choosing the penalty")
            unseen = rows[test] if self.kernel is None else rows[test][:, train]
            scores.append(solve(train, nothing).scores(unseen))
        held_out = (
            np.concatenate(scores) if solution.left_out is None or folds else solution.left_out
        )
        solution = self._on_basis(replace(solution, left_out=None), training.rows)
        return self._path(training, penalties, solution, held_out, validation)

    def _rows(self, chosen: Indices, progress: Progress) -> Floats:
        """What the solver sees of these streams."""
        if self.kernel is not None:
            return self.kernel[chosen][:, chosen] / self._variance
        if self.nystroem is None:
            return self.scaled if len(chosen) == len(self.scaled) else self.scaled[chosen]
        rows = np.empty((len(chosen), self.nystroem.n_components))
        for first in range(0, len(chosen), _CHUNK_ROWS):
            progress(0, "Comparing streams")
            chunk = slice(first, first + _CHUNK_ROWS)
            rows[chunk] = self.nystroem.transform(self.scaled[chosen[chunk]])
        return rows

    def _on_basis(self, solution: Solution, chosen: Indices) -> Solution:
        """The same fit, with a coefficient for each column of the basis."""
        if self.nystroem is not None:
            lift = self.nystroem.normalization_.T
            return replace(solution, lift=lift if solution.lift is None else lift @ solution.lift)
        if self.kernel is None:
            return solution
        coefficients = np.zeros((len(self.kernel), *solution.intercepts.shape))
        coefficients[chosen] = solution.coefficients / self._variance
        return replace(solution, coefficients=coefficients)

    def _path(
        self,
        training: Training,
        penalties: Floats,
        solution: Solution,
        held_out: Floats,
        validation: Validation,
    ) -> PenaltyPath:
        targets, sizes = training.targets, None
        outputs = softmax(held_out, axis=-1) if self.model.gives_log_odds else held_out
        if targets.classes and not self.model.gives_log_odds:
            sizes = np.bincount(targets.values, targets.weights, targets.classes).astype(np.float64)
        return PenaltyPath(
            penalties, validation.errors(outputs), solution, held_out, validation, sizes
        )


def check_size(model: Model, streams: int, width: int, classes: int) -> None:
    """Refuse a fit that is impossible or too large, before any work is done."""
    if model.gives_log_odds and not classes:
        raise InputError(f"{model.label} regression predicts classes. For a quantity, use ridge.")
    if model.reads == "paths" and streams > MAX_SOLVED:
        raise LimitError(
            f"This kernel would compare every pair of {streams:,} streams, and the limit is "
            f"{MAX_SOLVED:,}. Use ridge or the Gaussian kernel, or fewer streams."
        )
    if model.solver and not model.is_gaussian and min(streams, width) > MAX_SOLVED:
        raise LimitError(
            f"There are {streams:,} streams and {width:,} terms, and one of the two must be at "
            f"most {MAX_SOLVED:,}. Use a lower depth, fewer windows, or the Gaussian kernel."
        )
    check_bytes("The terms", streams * width, "Use another model, or fewer streams.")
    # Targets, scores and probabilities each take a number for every stream and class.
    check_bytes("The scores", 3 * streams * classes, "Use fewer classes or streams.")


def penalties_of(model: Model, penalty: object) -> Floats:
    """The model's whole path, or the one penalty that was asked for."""
    if (isinstance(penalty, str) and penalty == "auto") or not any(model.penalties):
        return np.array(model.penalties)
    least, most = _PENALTY_RANGE
    if not isinstance(penalty, Real) or not least <= float(penalty) <= most:
        raise InputError(
            f'penalty must be "auto" or a number from {least:g} to {most:g}; got {penalty!r}. '
            'For none, use model="least-squares".'
        )
    return np.array([float(penalty)])


def _scaler(model: Model, features: Floats, layout: Layout | None, covariates: int) -> Scaler:
    terms_layout = layout if model.reads == "terms" else None
    crowd = _LASSO_CROWD if model.solver is solvers.lasso else np.inf
    scaler = Scaler.learn(features, terms_layout, model.scaling == "roots", covariates, crowd)
    if model.scaling == "common":
        return scaler.with_common_factor(features, features.shape[1] - covariates)
    return scaler.with_unit_variances(features) if model.scaling == "standard" else scaler


def _fit_estimator(template: Any, rows: Floats, training: Training) -> Any:
    targets, estimator, name = training.targets, clone(template), type(template).__name__
    if is_classifier(estimator) != bool(targets.classes):
        wanted = (
            "classes, so give a classifier"
            if targets.classes
            else "a quantity, so give a regressor"
        )
        raise InputError(f"The target is {wanted} in place of {name}.")
    unseeded = [key for key, value in estimator.get_params().items() if value is None]
    estimator.set_params(**{key: 0 for key in unseeded if key.endswith("random_state")})
    weights = {"sample_weight": targets.weights} if np.ptp(targets.weights) else {}
    if weights and not has_fit_parameter(estimator, "sample_weight"):
        raise InputError(f"{name} takes no weights. Leave them out, or use another model.")
    if targets.classes and not hasattr(estimator, "predict_proba"):
        folds = targets.cases.folds(targets.values)
        estimator = CalibratedClassifierCV(estimator, cv=folds, ensemble=False)
    return estimator.fit(rows, targets.values, **weights)
