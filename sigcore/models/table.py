"""The one list of models. The estimators, the app and the command line all read it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..base.arrays import Floats
from ..base.errors import InputError
from . import solvers

_RIDGE_PENALTIES = tuple(np.logspace(-5, 3, 25).tolist())


@dataclass(frozen=True)
class Model:
    label: str
    summary: str
    reads: Literal["terms", "shares", "paths"] = "terms"
    """What the featuriser gives it: signature terms, pooled shares, or the paths themselves."""
    scaling: Literal["levels", "roots", "common", "standard"] = "levels"
    """How `Scaler` treats the columns."""
    is_gaussian: bool = False
    """Whether it compares the scaled columns with a Gaussian kernel."""
    solver: Callable[[Floats, Floats, Floats, Floats], solvers.Solution] | None = solvers.ridge
    """None if a scikit-learn estimator does the fitting."""
    penalties: tuple[float, ...] = _RIDGE_PENALTIES
    """The rising path of penalties that one fit covers."""
    gives_log_odds: bool = False
    """Whether it is for classes only, and its scores need no calibration."""

    @property
    def is_linear(self) -> bool:
        """Whether a score is a weighted sum of standardised terms, and so of signed areas."""
        return (self.reads, self.scaling, self.is_gaussian) == ("terms", "levels", False)

    @property
    def is_slow(self) -> bool:
        """Whether its held-out error takes a fit for each fold."""
        return self.solver is not solvers.ridge


MODELS = {
    "ridge": Model("Ridge", "A weighted sum of all the terms, with the weights kept small."),
    "lasso": Model(
        "Lasso",
        "A weighted sum of a few terms.",
        solver=solvers.lasso,
        penalties=tuple(np.logspace(-3, 0, 13).tolist()),
    ),
    "least-squares": Model(
        "Least squares",
        "A weighted sum with no penalty. It needs many more streams than terms.",
        solver=solvers.least_squares,
        penalties=(0.0,),
    ),
    "logistic": Model(
        "Logistic",
        "A weighted sum of the terms gives the log odds of each class.",
        solver=solvers.logistic,
        penalties=tuple(np.logspace(-5, 2, 15).tolist()),
        gives_log_odds=True,
    ),
    "rooted-ridge": Model(
        "Rooted ridge",
        "Ridge on the n-th root of each level-n term, which tames large values.",
        scaling="roots",
    ),
    "pooled-ridge": Model(
        "Pooled ridge",
        "Counts the shapes of sliding windows of many sizes, wherever they occur.",
        reads="shares",
    ),
    "gaussian-kernel": Model(
        "Gaussian kernel",
        "Follows the training streams whose rooted terms are nearest.",
        scaling="roots",
        is_gaussian=True,
    ),
    "truncated-kernel": Model(
        "Truncated kernel",
        "Compares streams by the inner product of their signatures, up to the depth.",
        scaling="common",
    ),
    "signature-kernel": Model(
        "Signature kernel",
        "Compares whole signatures, so depth and windows play no part.",
        reads="paths",
    ),
    "gradient-boosting": Model(
        "Gradient boosting",
        "Sums many small decision trees on the terms.",
        scaling="standard",
        solver=None,
        penalties=(0.0,),
    ),
}

_OWN_ESTIMATOR = Model(
    "Your estimator",
    "A scikit-learn estimator, fitted to the standardised terms.",
    scaling="standard",
    solver=None,
    penalties=(0.0,),
)


def find_model(model: Any) -> Model:
    """The row for a model's name, or for a scikit-learn estimator."""
    if isinstance(model, str) and model in MODELS:
        return MODELS[model]
    methods = ("fit", "predict", "get_params")
    if not isinstance(model, type) and all(hasattr(model, method) for method in methods):
        return _OWN_ESTIMATOR
    raise InputError(
        f'There is no model "{model}". Choose from {", ".join(MODELS)}, or pass an instance of a '
        "scikit-learn estimator."
    )
