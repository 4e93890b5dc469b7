# mypy: ignore-errors
"""Stands in for the estimators' new interface until it lands."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
from sklearn.base import clone

from ..models import fit_head


def fit_folds(estimator, streams, y, folds, cases, covariates, progress, preview):
    fits = []
    for n, (train, test) in enumerate(folds):
        progress(n / len(folds), "Fitting")
        groups = None if cases.groups is None else cases.groups[train]
        overlap = int(cases.spans is not None)
        model = clone(estimator).fit(streams.take(train), y[train], groups=groups, overlap=overlap)
        outputs = path = None
        if len(test):
            some = streams.take(test)
            path = model.head_.predict_path(model.featuriser_(some))
            outputs = model._average(some)
            if hasattr(model, "classes_"):
                eye = np.eye(y.max() + 1)[model.classes_]
                path, outputs = path @ eye, outputs @ eye
        fits.append(SimpleNamespace(model=model, outputs=outputs, path=path))
    return fits


def matrix_outputs(matrix, y, folds, models, classes, cases, covariates, progress):
    matrix, found = np.nan_to_num(matrix - pd.DataFrame(matrix).mean().to_numpy()), []
    for train, test in folds:
        heads = (fit_head(matrix[train], y[train], m, classes=classes) for m in models)
        found.append(min(heads, key=lambda head: head.errors.min()).predict(matrix[test]))
    return found


class CovariateCoding:
    @staticmethod
    def learn(frame):
        return lambda frame: pd.get_dummies(frame).to_numpy(float)
