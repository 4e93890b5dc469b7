"""A model's parts as JSON and arrays, and back. Only the types listed here are ever built."""

import math
from dataclasses import fields
from typing import Any

import numpy as np

from ..evaluation.novelty import Neighbourhood, Novelty
from ..evaluation.predictor import Predictor
from ..evaluation.timing import Timing
from ..evaluation.traits import Traits
from ..features import Layout
from ..models import Featuriser, Head, Recipe, SignatureClassifier, SignatureRegressor
from ..models.bases import GaussianKernel, ScaledTerms, SignatureKernel
from ..models.covariates import Covariate, CovariateCoding
from ..models.pooling import Pooling, View
from ..models.scaling import Scaler
from ..models.search import Member
from ..models.trees import TreeSums
from ..models.units import Units
from ..reading import Schema
from .archive import Arrays

# These names, and their classes' fields, are the file format. A change to either needs a new
# version, and a migration that tests/saving/models/ passes through.
RECORDS: dict[str, type[Any]] = {
    "model": Predictor,
    "timing": Timing,
    "featuriser": Featuriser,
    "recipe": Recipe,
    "units": Units,
    "layout": Layout,
    "pooling": Pooling,
    "pooled view": View,
    "covariates": CovariateCoding,
    "covariate": Covariate,
    "head": Head,
    "scaler": Scaler,
    "scaled terms": ScaledTerms,
    "gaussian kernel": GaussianKernel,
    "signature kernel": SignatureKernel,
    "tree sums": TreeSums,
    "novelty": Novelty,
    "traits": Traits,
    "neighbourhood": Neighbourhood,
}
_NAMES = {kind: name for name, kind in RECORDS.items()}


def encode(value: Any, arrays: Arrays) -> Any:
    """The value as JSON. Its arrays are added to `arrays`, under the names that it gives them."""
    match value:
        case np.ndarray():
            known = (name for name, array in arrays.items() if array is value)
            name = next(known, f"arrays/{len(arrays)}.npy")
            arrays[name] = value
            return {"type": "array", "file": name}
        case np.generic():
            return encode(value.item(), arrays)
        case float() if not math.isfinite(value):
            return {"type": "float", "value": str(value)}
        case None | int() | float() | str():
            return value
        case tuple() | list():
            return [encode(item, arrays) for item in value]
        case Schema():
            return {"type": "schema", **value.to_dict()}
        case SignatureClassifier() | SignatureRegressor():
            name = "estimator"
            parts = {"members": value.members_, "classes": getattr(value, "classes_", None)}
        case _:
            name = _NAMES[type(value)]
            parts = {field.name: getattr(value, field.name) for field in fields(value)}
    return {"type": name, **{field: encode(part, arrays) for field, part in parts.items()}}


def decode(saved: Any, arrays: Arrays) -> Any:
    """The value that `encode` was given, with tuples for its lists."""
    match saved:
        case list():
            return tuple(decode(item, arrays) for item in saved)
        case {"type": "array", "file": name}:
            return arrays[name]
        case {"type": "float", "value": text}:
            return float(text)
        case {"type": "schema"}:
            return Schema.from_dict(saved)
        case {"type": "estimator", "members": members, "classes": classes}:
            estimator = SignatureRegressor() if classes is None else SignatureClassifier()
            fitted = [Member(*member) for member in decode(members, arrays)]
            return estimator.with_members(fitted, decode(classes, arrays))
        case dict():
            # A constructor may learn from streams, so the fields are set without it.
            record = object.__new__(RECORDS[saved["type"]])
            for field in fields(record):
                object.__setattr__(record, field.name, decode(saved[field.name], arrays))
            return record
    return saved
