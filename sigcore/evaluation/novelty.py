"""Flagging streams unlike any in training, where a model's answer means little."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Indices

_MOST_CALIBRATING = 500
# The share of ordinary streams that stay under the threshold.
_COVERAGE = 0.99
# Added to each variance, as a share of the mean one, so a direction with none is far but finite.
_FLOOR = 1e-3
_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """Training signatures, in coordinates where Euclidean distance is Mahalanobis distance."""

    centre: Floats
    whitening: Floats
    points: Floats
    threshold: float

    @classmethod
    def of(cls, features: Floats) -> "Neighbourhood":
        # Streams that shaped the covariance look closer than new ones, so the threshold comes
        # from some that are kept out of it.
        order = np.random.default_rng(0).permutation(len(features))
        apart, corpus = np.split(order, [min(max(len(order) // 4, 1), _MOST_CALIBRATING)])
        centre = features[corpus].mean(axis=0)
        centred = features - centre
        variances, axes = np.linalg.eigh(centred[corpus].T @ centred[corpus] / len(corpus))
        whitening = axes / np.sqrt(np.abs(variances) + (_FLOOR * variances.mean() or 1.0))
        points = centred @ whitening
        distances = _nearest(points[apart], points[corpus], 1)[1]
        threshold = np.quantile(distances, _COVERAGE, method="higher")
        return cls(centre, whitening, points, max(float(threshold), _FLOOR))

    def nearest(self, features: Floats, count: int = 1) -> tuple[Indices, Floats]:
        """The positions and distances of the closest training streams: (streams, count) each."""
        points = (features - self.centre) @ self.whitening
        return _nearest(points, self.points, count)


def _nearest(points: Floats, corpus: Floats, count: int) -> tuple[Indices, Floats]:
    sizes, found = np.einsum("ij,ij->i", corpus, corpus), []
    for first in range(0, len(points), _AT_ONCE):
        gaps = sizes - 2 * points[first : first + _AT_ONCE] @ corpus.T
        closest = np.argpartition(gaps, count - 1, axis=1)[:, :count]
        found.append(np.take_along_axis(closest, np.take_along_axis(gaps, closest, 1).argsort(), 1))
    rows = np.concatenate(found)
    return rows, np.linalg.norm(corpus[rows] - points[:, None], axis=-1)
