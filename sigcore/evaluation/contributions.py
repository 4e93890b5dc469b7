"""What each term adds to one prediction of a linear model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .fitting import Fit
from .readable import feature_labels, readable, readable_weights
from .study import Study


@dataclass(frozen=True, eq=False)
class Contributions:
    """`start` and the parts add up to the prediction or, for classes, to its log odds."""

    parts: "pd.Series[float]"
    """By term name, the largest first."""
    start: float
    towards: str


def contributions(
    study: Study, fit: Fit, position: int, at: int | None = None, most: int = 8
) -> Contributions:
    """How the model that held one case out came to its prediction for it."""
    fold = next(n for n, (_, test) in enumerate(study.split.folds) if position in test)
    model = fit.fold_models[fold]
    head, layout = model.head_.at(at), model.featuriser_.layout
    features, scaler = study.features(model.featuriser_, np.array([position])), head.basis.scaler
    weights = readable_weights(head.slope * scaler.factor[:, None] * head.coefficients, layout)
    parts = readable(features - scaler.centre, layout).T * weights
    # The rest is read off the prediction, since a forecast's last value and a moment's own
    # calibration are added after the model.
    outputs = fit.outputs if at is None or fit.path is None else fit.path[at]
    output = outputs[study.split.held_out == position][0]
    added, towards = parts[:, 0], study.target_name
    if study.classes:
        second, first = np.argsort(output)[-2:]
        added = parts[:, first] - parts[:, second]
        output = np.log(output[first]) - np.log(max(output[second], np.finfo(float).tiny))
        towards = f"log odds, {study.classes[first]} to {study.classes[second]}"
    top, labels = (
        np.argsort(-np.abs(added), kind="stable")[:most],
        feature_labels(model.featuriser_),
    )
    named = pd.Series(added[top], [labels[column] for column in top])
    if len(added) > most:
        named[f"{len(added) - most:,} other terms"] = added.sum() - named.sum()
    return Contributions(named, float(output - added.sum()), towards)
