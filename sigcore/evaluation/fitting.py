"""Fitting the estimators fold by fold, so that every choice they make sees training data only."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent
from ..models import SignatureClassifier, SignatureRegressor, fit_folds
from ..models.estimators import FoldFit
from ..models.folds import Folds
from ..models.table import find_model
from .answers import held_out_answers, moment_shifts, to_answer
from .study import Study

Estimator: TypeAlias = SignatureClassifier | SignatureRegressor
# The estimators' parameters. Any that is left out is "auto".
Parameters: TypeAlias = Mapping[str, Any]

_NOBODY: Indices = np.empty(0, np.intp)


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    parameters: Parameters
    model: Estimator
    """Fitted to all the training cases."""
    fold_models: list[Estimator]
    """The model of each fold, kept only if it is linear and so can be explained."""
    outputs: Floats
    """For each held-out case, the quantity or the probability of each class."""
    path: Floats | None
    """The same at each penalty, if nothing else was left to choose."""
    shifts: tuple[Floats, Floats] | None = None
    """For risks at every moment, the final model's recalibration at each of its penalties."""

    @property
    def is_linear(self) -> bool:
        return _is_linear(self.parameters)

    @property
    def rivals(self) -> tuple[Any, ...]:
        return rival_models(self.parameters)


def rival_models(parameters: Parameters) -> tuple[Any, ...]:
    """The models that the baselines get. Signatures must not win by a better model alone."""
    if (model := parameters.get("model", "auto")) != "auto" and find_model(model).solver is None:
        return (model,)
    return ("ridge",) if _is_linear(parameters) else ("ridge", "gaussian-kernel")


def fit_study(
    study: Study,
    parameters: Parameters,
    progress: Progress = silent,
    preview: Callable[[Fit], None] | None = None,
) -> Fit:
    """Predict each held-out case, and fit a final model.

    While a search goes on, `preview` is given the best fit so far, which is held out as honestly.
    """
    folds, training = study.split.folds, study.split.training
    final = [] if np.array_equal(folds[-1][0], training) else [(training, _NOBODY)]

    def gathered(fits: list[FoldFit]) -> Fit:
        scored, last = fits[: len(folds)], fits[-1]
        paths = [fit.path for fit in scored if fit.path is not None]
        path = held_out_answers(study, paths) if paths else None
        outputs = held_out_answers(study, [fit.outputs for fit in scored])
        models = [fit.model for fit in scored] if _is_linear(parameters) else []
        shifts = None
        if study.classes and study.elapsed is not None:
            said = last.outputs[None] if last.path is None else last.path
            shifts = moment_shifts(study, training, said)
        return Fit(dict(parameters), last.model, models, outputs, path, shifts)

    show = None if preview is None else lambda fits: preview(gathered(fits))
    estimator = _estimator(study, {"keep_path": _is_fixed(parameters), **parameters})
    return gathered(_fit(study, estimator, [*folds, *final], progress, show))


def held_out_outputs(study: Study, parameters: Parameters, progress: Progress = silent) -> Floats:
    """`fit_study(...).outputs`, without the work that only the rest needs."""
    fits = _fit(study, _estimator(study, parameters), study.split.folds, progress)
    return held_out_answers(study, [fit.outputs for fit in fits])


def _fit(
    study: Study, estimator: Estimator, folds: Folds, progress: Progress, preview: Any = None
) -> list[FoldFit]:
    return fit_folds(
        estimator,
        study.streams,
        study.learned,
        to_answer(study, folds),
        cases=study.cases,
        covariates=study.covariates,
        progress=progress,
        preview=preview,
    )


def _estimator(study: Study, parameters: Parameters) -> Estimator:
    return (SignatureClassifier if study.classes else SignatureRegressor)(**parameters)


def _is_fixed(parameters: Parameters) -> bool:
    names = ("augment", "depth", "windows", "model")
    return all(parameters.get(name, "auto") != "auto" for name in names)


def _is_linear(parameters: Parameters) -> bool:
    return _is_fixed(parameters) and find_model(parameters["model"]).is_linear
