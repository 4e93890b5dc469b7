"""Features that say how often a shape occurs in a stream, wherever it occurs.

Chen's product joins the finest windows into sliding windows of each dyadic length. Each feature
is the share of those whose terms lie beyond a random plane. The idea of such shares is from
Dempster, Schmidt and Webb's MiniRocket (KDD 2021), which takes them of convolutions.
"""

from collections.abc import Iterator

import numpy as np

from ..base.arrays import Floats
from ..base.errors import InputError
from ..base.progress import Progress, silent
from ..features import Layout
from ..signatures.algebra import chen_product
from .bases import Terms
from .scaling import Scaler

PLANES = 256
_SAMPLED_STREAMS = 64
# Numbers handled at a time, few enough to stay in cache.
_CHUNK = 200_000
# Windows that are alike, as on a flat stretch, must not be split by rounding.
_MARGIN = 1e-6


class Pooled(Terms):
    def learn(self, features: Floats, layout: Layout | None, progress: Progress) -> Floats:
        if layout is None:
            raise InputError("Pooling needs the layout of the signature terms.")
        self.window = Layout(layout.channels, layout.depth)
        self.finest = 2 ** (layout.windows - 1)
        random = np.random.default_rng(0)
        sample = features[random.permutation(len(features))[:_SAMPLED_STREAMS]]
        self.planes = []
        for windows in self._sliding(sample):
            scaler = Scaler(windows, self.window)
            # Cubing leaves a few terms to dominate each plane.
            normals = random.normal(size=(self.window.terms, PLANES)) ** 3
            anchors = scaler(windows[random.integers(len(windows), size=PLANES)])
            self.planes.append((scaler, normals, (anchors.T * normals).sum(axis=0) + _MARGIN))
        return super().learn(self._shares(features, progress), None, progress)

    def __call__(self, features: Floats, progress: Progress = silent) -> Floats:
        return self.scaler(self._shares(features, progress))

    def _shares(self, features: Floats, progress: Progress) -> Floats:
        shares = np.empty((len(features), len(self.planes), PLANES))
        stride = max(_CHUNK // (self.finest * max(PLANES, self.window.terms)), 1)
        for first in range(0, len(features), stride):
            progress(first / len(features), "Pooling windows")
            chunk = features[first : first + stride]
            for n, windows in enumerate(self._sliding(chunk)):
                scaler, normals, offsets = self.planes[n]
                beyond = (scaler(windows) @ normals > offsets).reshape(len(chunk), -1, PLANES)
                # There are at most 128 windows, and summing bytes is much the quickest.
                shares[first : first + stride, n] = beyond.view(np.uint8).sum(1, dtype=np.uint8)
        return shares.reshape(len(features), -1)

    def _sliding(self, features: Floats) -> Iterator[Floats]:
        """For each length up to a quarter of the stream, every stream's windows, end to end."""
        terms, width = self.window.terms, len(self.window.channels)
        windows = features[:, -self.finest * terms :].reshape(len(features), self.finest, terms)
        yield windows.reshape(-1, terms)
        span = 1
        while 4 * span < self.finest:
            windows = chen_product(windows[:, :-span], windows[:, span:], width, self.window.depth)
            yield windows.reshape(-1, terms)
            span *= 2
