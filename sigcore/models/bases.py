"""What a model is linear in: scaled terms, or a kernel's values at some training streams.

Features hold a row for each stream: its terms or its path, and then its covariates.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent
from ..signatures.kernels import gram_matrix
from .scaling import Scaler
from .training import Targets
from .trees import TreeSums

# Scaled streams stand a squared distance of 2 apart on average.
GAUSSIAN_RATE = 0.4
# Up to the first number of streams, the Gaussian kernel compares every pair. Past it, Nyström's
# method compares each with a number of landmarks between the other two. Cases in time order get
# fewer, since they overlap and their folds share no work.
_KERNEL_SIZES, _KERNEL_SIZES_IN_TIME = (2_000, 600, 1_000), (600, 300, 500)
_STREAMS_FOR_EACH_LANDMARK = 50
_LANDMARKS_FOR_EACH_CLASS = 10
# A few columns make a small space, which fewer landmarks cover as well.
_LANDMARKS_FOR_EACH_COLUMN = 30


@dataclass(frozen=True, eq=False)
class ScaledTerms:
    scaler: Scaler

    def __call__(self, features: Floats, progress: Progress = silent) -> Floats:
        return self.scaler(features)


@dataclass(frozen=True, eq=False)
class GaussianKernel:
    """exp(-rate × squared distance) from a stream's scaled terms to each landmark's."""

    scaler: Scaler
    landmarks: Floats
    rate: float = GAUSSIAN_RATE

    def __call__(self, features: Floats, progress: Progress = silent) -> Floats:
        return self._kernel(self.scaler(features))

    def at_landmarks(self) -> Floats:
        return self._kernel(self.landmarks)

    def _kernel(self, scaled: Floats) -> Floats:
        # scikit-learn's rbf_kernel checks its input first, which takes longer than a small kernel.
        exponent = scaled @ self.landmarks.T
        exponent -= np.einsum("ij,ij->i", scaled, scaled)[:, None] / 2
        exponent -= np.einsum("ij,ij->i", self.landmarks, self.landmarks) / 2
        exponent *= 2 * self.rate
        return np.exp(exponent, out=exponent)


@dataclass(frozen=True, eq=False)
class SignatureKernel:
    """The untruncated kernel with each training path, plus the inner product of the covariates."""

    scaler: Scaler
    covariates: Floats
    """The training streams', scaled."""
    scale: Floats
    """Dividing by this makes a typical path span a box with a diagonal of 1."""
    points: Floats
    lengths: Indices
    """The scaled training paths end to end, and the number of points in each."""

    @classmethod
    def learn(cls, features: Floats) -> "SignatureKernel":
        paths, covariates = features[:, 0], features[:, 1:].astype(np.float64)
        spans = np.sqrt(np.mean([np.ptp(path, axis=0) ** 2 for path in paths], axis=0))
        scale = np.where(spans > 0, spans, 1) * np.sqrt(len(spans))
        scaler = Scaler.learn(covariates, None, covariates=covariates.shape[1])
        lengths = np.array([len(path) for path in paths])
        return cls(scaler, scaler(covariates), scale, np.concatenate(list(paths)) / scale, lengths)

    def __call__(self, features: Floats, progress: Progress = silent) -> Floats:
        paths = [path / self.scale for path in features[:, 0]]
        kernel = gram_matrix(paths, self._paths, progress=progress, rough=True)
        return kernel + self.scaler(features[:, 1:].astype(np.float64)) @ self.covariates.T

    def gram(self, progress: Progress) -> Floats:
        """The kernel among the training streams, which by symmetry is half the work."""
        kernel = gram_matrix(self._paths, progress=progress, rough=True)
        return kernel + self.covariates @ self.covariates.T

    @property
    def _paths(self) -> list[Floats]:
        return np.split(self.points, np.cumsum(self.lengths)[:-1])


Basis: TypeAlias = ScaledTerms | GaussianKernel | SignatureKernel | TreeSums


def landmark_count(targets: Targets, columns: int) -> int:
    """How many of the training streams the Gaussian kernel compares each stream with."""
    exact, least, most = _KERNEL_SIZES if targets.cases.spans is None else _KERNEL_SIZES_IN_TIME
    enough = _LANDMARKS_FOR_EACH_COLUMN * max(columns, 2)
    if len(targets) <= min(exact, 5 * enough):
        return len(targets)
    for_streams = len(targets) // _STREAMS_FOR_EACH_LANDMARK
    wanted = max(least, for_streams, _LANDMARKS_FOR_EACH_CLASS * targets.classes)
    return min(wanted, enough, most, len(targets))
