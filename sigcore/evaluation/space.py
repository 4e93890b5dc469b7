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
from ..models.scaling import Scaler
from .novelty import Neighbourhood
from .task import Task

# A covariance needs few enough terms to be estimated.
_MOST_TERMS = 200
_MOST_DEPTH = 4


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    featuriser: Featuriser
    scaler: Scaler
    neighbourhood: Neighbourhood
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
        rows, distances = self.neighbourhood.nearest(self.scaler(self.featuriser(streams)), count)
        return self.training[rows], distances / self.neighbourhood.threshold


def signature_space(task: Task, augment: Chain, progress: Progress = silent) -> Space:
    rows = task.split.training
    width = len(feature_layout(task.streams, augment, 1).channels)
    recipe = Recipe(augment, min(deepest(width, _MOST_TERMS), _MOST_DEPTH))
    featuriser = Featuriser(task.streams.take(rows), recipe)
    terms = featuriser(task.streams, progress=progress)
    scaler = Scaler(terms[rows], featuriser.layout, rooted=True)
    points = scaler(terms)
    variances, axes = np.linalg.eigh(points[rows].T @ points[rows])

    table = pd.DataFrame(terms[rows], columns=featuriser.layout.names)
    expected = table.groupby(_bands(task, rows)).mean()
    varying = table.std().where(scaler.factor > 0)
    return Space(
        featuriser,
        scaler,
        Neighbourhood.of(points[rows]),
        rows,
        points @ axes[:, :-3:-1],
        variances[:-3:-1] / (variances.sum() or 1),
        expected,
        ((expected - table.mean()) / varying).fillna(0),
    )


def _bands(task: Task, rows: Indices) -> "pd.CategoricalIndex[str]":
    thirds = np.argsort(np.argsort(task.targets[rows])) * 3 // len(rows)
    names = task.classes or ("lowest third", "middle third", "highest third")
    return pd.CategoricalIndex(
        np.take(names, task.targets[rows] if task.classes else thirds), names
    )
