"""The cases as points in signature space: a map of them, and each class's mean."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA

from ..augment.chain import Chain
from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent
from ..features import feature_layout
from ..limits import deepest
from ..models import Featuriser, Recipe
from ..models.scaling import Scaler
from .study import Study

_MOST_TERMS = 200
_MOST_DEPTH = 4


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    map: Floats
    """Every case along the two principal axes of the training cases' rooted terms."""
    shares: Floats
    """The share of the variance along each of those axes."""
    expected: pd.DataFrame
    """The mean signature of each class, or of each third of a quantity, on standardised paths."""
    contrasts: pd.DataFrame
    """How many standard deviations each of those stands from the overall mean."""


def signature_space(study: Study, augment: Chain, progress: Progress = silent) -> Space:
    rows = study.split.training
    width = len(feature_layout(study.streams, augment, 1).channels)
    recipe = Recipe(augment, min(deepest(width, _MOST_TERMS), _MOST_DEPTH))
    featuriser = Featuriser(study.streams.take(rows), recipe)
    terms = featuriser(study.streams, progress=progress)
    scaler = Scaler.learn(terms[rows], featuriser.layout, rooted=True)
    points = scaler(terms)
    with np.errstate(invalid="ignore"):  # Identical cases have no shares of a variance.
        pca = PCA(min(points.shape[1], 2), svd_solver="covariance_eigh").fit(points[rows])

    table = pd.DataFrame(terms[rows], columns=featuriser.layout.names)
    expected = table.groupby(_bands(study, rows)).mean()
    contrasts = (expected - table.mean()) / table.std().where(scaler.factor > 0)
    shares = np.nan_to_num(pca.explained_variance_ratio_)
    return Space(pca.transform(points), shares, expected, contrasts.fillna(0))


def _bands(study: Study, rows: Indices) -> "pd.CategoricalIndex[str]":
    thirds = np.argsort(np.argsort(study.learned[rows])) * 3 // len(rows)
    names = study.classes or ("lowest third", "middle third", "highest third")
    return pd.CategoricalIndex(
        np.take(names, study.targets[rows] if study.classes else thirds), names
    )
