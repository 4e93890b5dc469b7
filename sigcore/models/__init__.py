"""Models on signature terms, in two stages: a `Featuriser`, and then a `Head`."""

from .estimators import SignatureClassifier, SignatureRegressor
from .featuriser import Featuriser
from .head import Head, fit_head
from .recipe import Recipe
from .table import MODELS

__all__ = [
    "MODELS",
    "Featuriser",
    "Head",
    "Recipe",
    "SignatureClassifier",
    "SignatureRegressor",
    "fit_head",
]
