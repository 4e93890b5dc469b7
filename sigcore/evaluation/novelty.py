"""How unlike a set of streams another is. Fit's "unfamiliar" and Discover's "unusual" are this.

A stream's distance is the mean Mahalanobis distance from its traits to its ten nearest neighbours.
How far is too far is learnt by holding the set's own streams out from it, by the same rules as for
a score: a window is never compared with one that it overlaps, nor a stream with its own group.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from ..augment.chain import Chain
from ..base.arrays import Flags, Floats, Indices
from ..base.progress import Progress, silent, stretch
from ..features import Streams, as_batches
from ..models.folds import Cases
from .sampling import sampled
from .traits import Traits

# The share of ordinary streams that are flagged.
FLAGGED = 0.01

# Comparing with at most this many keeps the time linear in the number of streams.
_MOST_KEPT = 2_000
_NEIGHBOURS = 10
_MOST_AXES = 250
# Added to the variance along every axis, so that a direction with none is far but finite.
_LEAST_VARIANCE = 0.03
# The covariance is that of the points within this many times the usual distance from the centre.
# A few far-off points would stretch it their way, and so seem near.
_BENDING = 4
_OUTLYING = 2
# Where nothing is known to be ordinary, at most this share is suspected of not being so.
_SUSPECT = 0.1
# A stream is unfamiliar if it has under this share of the least rows, or duration, that was seen.
_MUCH_SHORTER = 0.6
_LEAST_IN_TAIL = 10
_ROUNDING = 1e-3


class Neighbours(NamedTuple):
    """How each of some streams differs from its neighbours."""

    distances: Floats
    offsets: Floats
    """(streams, traits), from the neighbours' mean. The squares are each trait's part in it."""
    nearest: Indices
    """(streams, neighbours): their positions, the nearest first."""


@dataclass(frozen=True, eq=False, repr=False)
class Neighbourhood:
    """Points to compare others with, in coordinates that make distance Mahalanobis distance."""

    axes: Floats
    variances: Floats
    points: Floats
    positions: Indices
    """Where each of the `points` stood among all that were offered."""

    @classmethod
    def of(cls, points: Floats) -> "Neighbourhood":
        kept = sampled(len(points), _MOST_KEPT)
        core = points[kept[_is_central(points[kept], _BENDING)]]
        size = min(*core.shape, _MOST_AXES)
        with np.errstate(invalid="ignore"):  # Identical points have no shares of a variance.
            pca = PCA(size, svd_solver="covariance_eigh").fit(core)
        shape = pca.components_, pca.explained_variance_
        return cls(*shape, _whitened(points[kept], *shape), kept)

    def compare(self, points: Floats) -> Neighbours:
        points = _whitened(points, self.axes, self.variances)
        count = min(_NEIGHBOURS, max(len(self.points) // 4, 1))
        search = NearestNeighbors(n_neighbors=count, algorithm="brute").fit(self.points)
        distances, nearest = search.kneighbors(points)
        points -= sum(self.points[column] for column in nearest.T) / count
        return Neighbours(distances.mean(axis=1), points, self.positions[nearest])


@dataclass(frozen=True, eq=False, repr=False)
class Novelty:
    """A fitted measure. It holds the traits of at most 2,000 streams, and no ids or rows."""

    traits: Traits
    neighbourhood: Neighbourhood
    threshold: float
    shortest: Floats
    """The least rows and the least duration among the streams."""

    @classmethod
    def learn(
        cls, streams: Streams, augment: Chain, cases: Cases, progress: Progress = silent
    ) -> "Novelty":
        """Learn what is usual from training streams, whose groups and times are in `cases`."""
        kept = sampled(cases.count, _MOST_KEPT)
        sample = as_batches(streams).take(kept)
        traits, points = Traits.learn(sample, augment, stretch(progress, 0, 0.5))
        held_out = compare_held_out(points, cases.take(kept), stretch(progress, 0.5, 0.5))
        novelty = cls.of(traits, points, rare_distance(held_out.distances, FLAGGED))
        return replace(novelty, neighbourhood=replace(novelty.neighbourhood, positions=kept))

    @classmethod
    def of(cls, traits: Traits, points: Floats, threshold: float) -> "Novelty":
        """From the usual streams' points, and the distance past which a stream is flagged."""
        return cls(traits, Neighbourhood.of(points), threshold, traits.extents(points).min(axis=0))

    def __call__(self, streams: Streams, progress: Progress = silent) -> Floats:
        """Each stream's novelty. About 99 in 100 ordinary streams stay under 1."""
        return self.with_neighbours(streams, progress)[0]

    def with_neighbours(
        self, streams: Streams, progress: Progress = silent
    ) -> tuple[Floats, Indices]:
        """Each stream's novelty, and the positions of the training streams nearest to it."""
        points = self.traits(streams, progress)
        distances, _, nearest = self.neighbourhood.compare(points)
        return self.scaled(points, distances), nearest

    def scaled(self, points: Floats, distances: Floats) -> Floats:
        """The novelty of points that stand at these distances."""
        shortfalls = (_MUCH_SHORTER * self.shortest / self.traits.extents(points)).max(axis=1)
        too_short = np.where(shortfalls > 1, 1 + np.log(shortfalls), 0)
        return np.maximum(distances / self.threshold, too_short)


def compare_held_out(
    points: Floats, cases: Cases, progress: Progress = silent, *, trusted: bool = True
) -> Neighbours:
    """Each point against the others, fold by fold, so that none has shaped its own yardstick.

    Unless the points are `trusted` to be ordinary, the outlying ones are nobody's neighbours, as
    many with the same fault would otherwise vouch for each other.
    """
    folds = cases.folds(np.zeros(len(points)))
    found = Neighbours(
        np.empty(len(points)), np.empty(points.shape), np.empty((len(points), 1), np.intp)
    )
    for number, (train, test) in enumerate(folds):
        progress(number / len(folds), "Finding neighbours")
        train = train if trusted else train[_is_central(points[train], _OUTLYING)]
        distances, offsets, nearest = Neighbourhood.of(points[train]).compare(points[test])
        found.distances[test], found.offsets[test] = distances, offsets
        found.nearest[test] = train[nearest[:, :1]]
    return found


def rare_distance(distances: Floats, share: float, *, trusted: bool = True) -> float:
    """The distance that only this share of ordinary streams would pass.

    A few distances far beyond the quartiles are taken not to be ordinary. The largest tenth of the
    rest are fitted by a power law, which reaches past what a small set has shown.
    """
    logs = np.sort(np.log(np.maximum(distances, _ROUNDING)))
    lower, upper = np.quantile(logs, [0.25, 0.75])
    surely_ordinary = np.quantile(logs, 1 - (FLAGGED if trusted else _SUSPECT), method="lower")
    logs = logs[logs <= max(upper + 3 * (upper - lower), surely_ordinary) + _ROUNDING]
    count = max(len(logs) // 10, min(_LEAST_IN_TAIL, len(logs) // 2), 1)
    base = logs[max(len(logs) - count - 1, 0)]
    # The predictive quantile of an exponential tail, which allows for its uncertain rate.
    reach = (count / (len(logs) + 1) / share) ** (1 / count) - 1
    return float(np.exp(base + reach * (logs[-count:] - base).sum() + _ROUNDING))


def _is_central(points: Floats, reach: float) -> Flags:
    sizes = np.linalg.norm(points, axis=1)
    return np.asarray(sizes <= max(reach * np.median(sizes), np.quantile(sizes, 1 - _SUSPECT)))


def _whitened(points: Floats, axes: Floats, variances: Floats) -> Floats:
    """Shrunk along each axis without being rotated, so that a coordinate is still one trait."""
    shrinking = 1 - np.sqrt(_LEAST_VARIANCE / (variances + _LEAST_VARIANCE))
    return np.asarray((points - (points @ axes.T * shrinking) @ axes) / np.sqrt(_LEAST_VARIANCE))
