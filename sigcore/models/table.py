"""The one list of models. The estimators, the app and the command line all read it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from ..base.errors import InputError
from . import bases, pooling, solvers

_RIDGE_PENALTIES = tuple(np.logspace(-5, 3, 25).tolist())


@dataclass(frozen=True)
class Model:
    label: str
    summary: str
    basis: type[bases.Terms] = bases.Terms
    solver: Callable[[Floats, Floats, Floats], solvers.Solution] = solvers.ridge
    """A basis that gives a Gram matrix is always solved by kernel ridge."""
    penalties: tuple[float, ...] = _RIDGE_PENALTIES
    """The rising path of penalties that one fit covers."""
    gives_log_odds: bool = False
    """Whether it is for classes only, and its scores need no calibration."""

    @property
    def is_linear(self) -> bool:
        """Whether a score is a weighted sum of the terms, and so of signed areas."""
        return self.basis is bases.Terms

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
        bases.Roots,
    ),
    "pooled-ridge": Model(
        "Pooled ridge",
        "Counts the shapes of short sliding windows, wherever they occur. It needs many windows.",
        pooling.Pooled,
    ),
    "gaussian-kernel": Model(
        "Gaussian kernel",
        "Follows the training streams whose rooted terms are nearest.",
        bases.GaussianKernel,
    ),
    "truncated-kernel": Model(
        "Truncated kernel",
        "Compares streams by the inner product of their signatures, up to the depth.",
        bases.TruncatedKernel,
    ),
    "signature-kernel": Model(
        "Signature kernel",
        "Compares whole signatures, so depth and windows play no part.",
        bases.SignatureKernel,
    ),
}


def find_model(name: str) -> Model:
    if not isinstance(name, str) or name not in MODELS:
        raise InputError(f'There is no model "{name}". Choose from {", ".join(MODELS)}.')
    return MODELS[name]
