"""Features that say how often a shape occurs in a stream, wherever it occurs.

A view of a stream is a path of four channels, each a delayed copy of one of the stream's. A
window slides along the view, and its increments and signed areas make a point. Each feature is
the share of those points that lie beyond a random plane. The idea of such shares is from
Dempster, Schmidt and Webb's MiniRocket (KDD 2021), which takes them of convolutions.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..augment.chain import Chain, Step, Transform, apply_chain, as_transforms
from ..base.arrays import Floats, Indices, evenly_spaced
from ..base.progress import Progress, silent
from ..features import Batches, as_batches
from ..features.matrix import paths
from ..limits import MAX_DEPTH, whole_number
from ..signatures.rolling import interval_signatures

SPACINGS = 12
PLANES = 256
_DELAYS = 4
_SAMPLED_STREAMS = 32
# Rows handled at a time, few enough for their planes to stay in cache.
_CHUNK_ROWS = 4_000
# Windows that are alike, as on a flat stretch, must not be split by rounding.
_MARGIN = 1e-4


@dataclass(frozen=True, eq=False)
class View:
    spacing: int
    """The rows from one delay to the next, and from a window's start to its end."""
    channels: Indices
    """The stream's channel that each delay copies."""
    normals: Floats
    offsets: Floats
    """The planes: a window lies beyond one if terms @ normal > offset."""


@dataclass(frozen=True, eq=False)
class Pooling:
    depth: int
    views: tuple[View, ...]

    @classmethod
    def learn(cls, batches: Batches, units: Transform, augment: Chain, depth: int) -> "Pooling":
        """Draw the planes, each through a window of a training stream."""
        depth, random = whole_number("depth", depth, MAX_DEPTH), np.random.default_rng(0)
        sample = batches.take(evenly_spaced(len(batches), _SAMPLED_STREAMS))
        chunks = [(values, lengths) for _, values, lengths in _paths(sample, units, augment)]
        length = np.median(np.concatenate([lengths for _, lengths in chunks]))
        views = []
        for spacing in spacings(length):
            channels = np.full(_DELAYS, random.integers(chunks[0][0].shape[-1]))
            windows = [_windows(*chunk, spacing, channels, depth) for chunk in chunks]
            terms = np.concatenate([found[inside] for found, inside in windows])
            spread = terms.std(axis=0)
            normals = random.normal(size=(terms.shape[1], PLANES)) ** 3
            normals /= np.where(spread > 1e-9, spread, np.inf)[:, None]
            anchors = terms[random.integers(len(terms), size=PLANES)]
            views.append(View(spacing, channels, normals, np.vecdot(anchors, normals.T) + _MARGIN))
        return cls(depth, tuple(views))

    def __len__(self) -> int:
        return sum(len(view.offsets) for view in self.views)

    def __call__(
        self, batches: Batches, units: Transform, augment: Chain, progress: Progress = silent
    ) -> Floats:
        shares, done = np.empty((len(batches), len(self))), 0
        for places, values, lengths in _paths(batches, units, augment):
            progress(done / len(batches), "Pooling windows")
            parts = []
            for view in self.views:
                terms, inside = _windows(values, lengths, view.spacing, view.channels, self.depth)
                beyond = (terms @ view.normals > view.offsets) & inside[..., None]
                parts.append(beyond.sum(axis=1) / inside.sum(axis=1)[:, None])
            shares[places], done = np.hstack(parts), done + len(places)
        return shares


def spacings(length: float) -> list[int]:
    return sorted({round(spacing) for spacing in np.geomspace(1, max(length / 5, 1), SPACINGS)})


def _paths(
    batches: Batches, units: Transform, augment: Chain
) -> Iterator[tuple[Indices, Floats, Indices]]:
    steps = as_transforms(augment)
    if not all(isinstance(step, Step) for step in steps):
        batches, units, steps = as_batches(paths(batches, steps, units)), lambda batch: batch, ()
    for places, batch in batches.chunks(_CHUNK_ROWS):
        values = apply_chain(units(batch), steps).values
        yield places, values, np.full(len(places), values.shape[1])


def _windows(values: Floats, lengths: Indices, spacing: int, channels: Indices, depth: int):
    length = values.shape[1]
    rows = np.arange(-2 * spacing, length + spacing)[:, None] + spacing * np.arange(-1, 3) * 1
    view = values[:, rows.clip(0, length - 1), channels]
    starts = np.arange(length) + spacing
    terms = interval_signatures(view, starts, starts + spacing, depth, log=True)
    return terms, np.arange(length) < lengths[:, None]
