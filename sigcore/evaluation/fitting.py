"""Fitting the estimators fold by fold, so that every choice they make sees training data only."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent, stretch
from ..features import Streams
from ..models import SignatureClassifier, SignatureRegressor
from .study import Study

Estimator: TypeAlias = SignatureClassifier | SignatureRegressor
# The estimators' parameters. Any that is left out is "auto".
Parameters: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    parameters: Parameters
    model: Estimator
    """Fitted to all the training streams."""
    fold_models: list[Estimator]
    """The model of each fold, kept only if it is linear and so can be explained."""
    outputs: Floats
    """For each held-out stream, the quantity or the probability of each class."""
    path: Floats | None
    """The same at each penalty, if nothing else was left to choose."""

    @property
    def wishes(self) -> Parameters:  # old name
        return self.parameters

    @property
    def is_linear(self) -> bool:
        return bool(self.fold_models)


def fit_study(study: Study, parameters: Parameters, progress: Progress = silent) -> Fit:
    """Predict each held-out stream, and fit a final model."""
    folds = study.split.folds
    fixed = all(
        parameters.get(name, "auto") != "auto" for name in ("augment", "depth", "windows", "model")
    )
    stages = len(folds) + (len(folds) > 1)
    models, outputs, paths = [], [], []
    for n, (train, test) in enumerate(folds):
        name = f"Fold {n + 1} of {len(folds)}" if stages > 1 else ""
        report = stretch(progress, n / stages, 1 / stages, name)
        model, held_out = train_model(study, train, parameters, report), study.streams.take(test)
        if fixed:
            path = model.head_.predict_path(model.featuriser_(held_out))
            paths.append(_for_every_class(study, model, path))
            outputs.append(paths[-1][model.head_.best])
            models += [model] if model.head_.model.is_linear else []
        else:
            outputs.append(outputs_of(study, model, held_out))
    if len(folds) > 1:
        report = stretch(progress, len(folds) / stages, 1 / stages, "Final model")
        model = train_model(study, study.split.training, parameters, report)
    whole_path = np.concatenate(paths, axis=1) if paths else None
    return Fit(dict(parameters), model, models, np.concatenate(outputs), whole_path)


def held_out_outputs(study: Study, parameters: Parameters, progress: Progress = silent) -> Floats:
    """`fit_study(...).outputs`, without the work that only the rest needs."""
    outputs, folds = [], study.split.folds
    for n, (train, test) in enumerate(folds):
        model = train_model(
            study, train, parameters, stretch(progress, n / len(folds), 1 / len(folds))
        )
        outputs.append(outputs_of(study, model, study.streams.take(test)))
    return np.concatenate(outputs)


def train_model(
    study: Study, rows: Indices, parameters: Parameters, progress: Progress
) -> Estimator:
    model: Estimator = (SignatureClassifier if study.classes else SignatureRegressor)(**parameters)
    streams = study.streams.take(rows)
    return model.fit(streams, study.targets[rows], **study.related(rows), progress=progress)


def outputs_of(study: Study, model: Estimator, streams: Streams, at: int | None = None) -> Floats:
    """A model's answers, at its own penalty or at the one in place `at` of its path."""
    if at is not None:
        outputs = model.head_.predict(model.featuriser_(streams), at)
    else:
        outputs = model.predict_proba(streams) if study.classes else model.predict(streams)
    return _for_every_class(study, model, outputs)


def _for_every_class(study: Study, model: Estimator, outputs: Floats) -> Floats:
    """A class that the model never saw has no chance."""
    if not study.classes:
        return outputs
    chances = np.zeros((*outputs.shape[:-1], len(study.classes)))
    chances[..., model.classes_] = outputs
    return chances


Wishes: TypeAlias = Parameters
fit_task = fit_study  # old names
