"""Models on signature terms, in two stages: a `Featuriser`, and then a `Head`."""

from .covariates import CovariateCoding
from .estimators import SignatureClassifier, SignatureRegressor, fit_folds
from .featuriser import Featuriser
from .head import Head
from .matrices import fit_head, kernel_matrix, matrix_outputs
from .recipe import Recipe
from .table import MODELS

__all__ = [
    "MODELS",
    "CovariateCoding",
    "Featuriser",
    "Head",
    "Recipe",
    "SignatureClassifier",
    "SignatureRegressor",
    "fit_folds",
    "fit_head",
    "kernel_matrix",
    "matrix_outputs",
]
