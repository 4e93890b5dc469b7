"""What a model is linear in: scaled terms, or a kernel's values at the training streams."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from ..base.arrays import Floats
from ..base.progress import Progress, silent
from ..features import Layout
from ..signatures.kernels import gram_matrix
from ..streams.stream import Stream
from .scaling import Scaler

# With more training streams than this, the Gaussian kernel is read at this many of them.
LANDMARKS = 1_000
_JITTER = 1e-8
# Scaled streams stand a squared distance of 2 apart on average.
_GAUSSIAN_RATE = 0.4


class Terms:
    """The scaled terms themselves. Other bases replace `learn` and `__call__`."""

    takes_paths = False
    rooted = False
    is_gram = False
    """Whether a row holds a stream's kernel with each training stream."""

    def learn(self, features: Floats, layout: Layout | None, progress: Progress) -> Floats:
        """Fit to the training features, and give their rows."""
        self.scaler = Scaler(features, layout, self.rooted)
        return self.scaler(features)

    def __call__(self, features: Floats, progress: Progress = silent) -> Floats:
        return self.scaler(features)


class Roots(Terms):
    rooted = True


class GaussianKernel(Roots):
    """exp(-rate × squared distance) between rooted terms, by Nyström's method on large sets."""

    def learn(self, features: Floats, layout: Layout | None, progress: Progress) -> Floats:
        self.landmarks = scaled = super().learn(features, layout, progress)
        self.is_gram = len(scaled) <= LANDMARKS
        if not self.is_gram:
            self.landmarks = scaled[np.random.default_rng(0).permutation(len(scaled))[:LANDMARKS]]
            gram = self._kernel(self.landmarks) + _JITTER * np.eye(LANDMARKS)
            self.root = cholesky(gram, lower=True)
        return self._rows(scaled)

    def __call__(self, features: Floats, progress: Progress = silent) -> Floats:
        return self._rows(self.scaler(features))

    def _rows(self, scaled: Floats) -> Floats:
        kernel = self._kernel(scaled)
        if self.is_gram:
            return kernel
        return np.asarray(solve_triangular(self.root, kernel.T, lower=True, overwrite_b=True).T)

    def _kernel(self, scaled: Floats) -> Floats:
        exponent = scaled @ self.landmarks.T
        exponent -= np.einsum("ij,ij->i", scaled, scaled)[:, None] / 2
        exponent -= np.einsum("ij,ij->i", self.landmarks, self.landmarks) / 2
        exponent *= 2 * _GAUSSIAN_RATE
        return np.exp(exponent, out=exponent)


class TruncatedKernel(Terms):
    """The inner product of two signatures, the constant included."""

    is_gram = True

    def learn(self, features: Floats, layout: Layout | None, progress: Progress) -> Floats:
        self.training = features
        return self(features)

    def __call__(self, features: Floats, progress: Progress = silent) -> Floats:
        return 1 + features @ self.training.T


class SignatureKernel(Terms):
    """The untruncated kernel, on paths scaled so that they span a box with a diagonal of 1."""

    takes_paths = True
    is_gram = True

    def learn(self, features: Floats, layout: Layout | None, progress: Progress) -> Floats:
        spans = np.sqrt(np.mean([np.ptp(path.values, axis=0) ** 2 for path in features], axis=0))
        self.scale = np.where(spans > 0, spans, 1) * np.sqrt(len(spans))
        self.training = self._scaled(features)
        return gram_matrix(self.training, progress=progress)

    def __call__(self, features: Floats, progress: Progress = silent) -> Floats:
        return gram_matrix(self._scaled(features), self.training, progress=progress)

    def _scaled(self, paths: Floats) -> list[Stream]:
        return [
            Stream.from_parts(path.values / self.scale, path.times, path.channels, path.measured)
            for path in paths
        ]
