"""The streams as points in signature space: a map, each class's mean, and who is near whom."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..augment.chain import Chain
from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent
from ..features import Streams, feature_layout
from ..limits import deepest
from ..models import Featuriser, Recipe
from ..models.folds import Cases
from ..models.scaling import Scaler
from .novelty import Novelty
from .study import Study

# A covariance needs few enough terms to be estimated.
_MOST_TERMS = 200
_MOST_DEPTH = 4


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    featuriser: Featuriser
    scaler: Scaler
    novelty: Novelty
    training: Indices
    map: Floats
    """Every stream along the two principal axes of the training streams' rooted terms."""
    shares: Floats
    """The share of the variance along each of those axes."""
    expected: pd.DataFrame
    """The mean signature of each class, or of each third of a quantity, on standardised paths."""
    contrasts: pd.DataFrame
    """How many standard deviations each of those stands from the overall mean."""

    def nearest(self, streams: Streams, count: int = 1) -> tuple[Indices, Floats]:
        """The closest training streams, and their distances. Past 1, a stream is unfamiliar."""
        novelties, nearest = self.novelty.with_neighbours(streams)
        return self.training[nearest[:, :count]], novelties[:, None]


def signature_space(study: Study, augment: Chain, progress: Progress = silent) -> Space:
    rows = study.split.training
    width = len(feature_layout(study.streams, augment, 1).channels)
    recipe = Recipe(augment, min(deepest(width, _MOST_TERMS), _MOST_DEPTH))
    featuriser = Featuriser(study.streams.take(rows), recipe)
    terms = featuriser(study.streams, progress=progress)
    scaler = Scaler(terms[rows], featuriser.layout, rooted=True)
    points = scaler(terms)
    variances, axes = np.linalg.eigh(points[rows].T @ points[rows])

    table = pd.DataFrame(terms[rows], columns=featuriser.layout.names)
    expected = table.groupby(_bands(study, rows)).mean()
    varying = table.std().where(scaler.factor > 0)
    return Space(
        featuriser,
        scaler,
        Novelty.learn(study.streams.take(rows), augment, Cases.of(rows, **study.related(rows))),
        rows,
        points @ axes[:, :-3:-1],
        variances[:-3:-1] / (variances.sum() or 1),
        expected,
        ((expected - table.mean()) / varying).fillna(0),
    )


def _bands(study: Study, rows: Indices) -> "pd.CategoricalIndex[str]":
    thirds = np.argsort(np.argsort(study.targets[rows])) * 3 // len(rows)
    names = study.classes or ("lowest third", "middle third", "highest third")
    return pd.CategoricalIndex(
        np.take(names, study.targets[rows] if study.classes else thirds), names
    )
