"""Features that say how often a shape occurs in a stream, wherever it occurs.

A view of a stream is a path whose four channels are delayed copies of the stream's. A window
slides along the view, and its level and log-signature make a point. Each feature is the share of
those points that lie beyond a random plane. The idea of such shares is from Dempster, Schmidt and
Webb's MiniRocket (KDD 2021), which takes them of convolutions.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np

from ..augment.chain import Chain, Step, Transform, apply_chain, as_transforms
from ..base.arrays import Floats, Indices, evenly_spaced
from ..base.progress import Progress, silent
from ..features import Batches
from ..features.matrix import paths
from ..limits import check_bytes, check_terms
from ..signatures import backend

_SPACINGS = 12
# The planes at each spacing. With many streams, ridge's cost grows as the cube of the columns.
_PLANES = 256
_MANY_STREAMS, _PLANES_FOR_MANY = 2_000, 84
_MOST_VIEWS = 3
_DELAYS = 4
# A view has a window at every row, up to this many in a typical stream. Several channels have
# more views, and so fewer windows in each.
_WINDOWS, _WINDOWS_FOR_SEVERAL = 2_500, 300
# The planes pass through windows of a sample of this many cells, in this range of streams.
_SAMPLED_CELLS, _SAMPLED_STREAMS = 64_000, (8, 32)
# Rows pooled at a time, and points compared at a time, which is few enough to stay in cache.
_CHUNK_ROWS = 30_000
_COMPARED_POINTS = 1_024
# Streams whose lengths differ by more than this factor are not padded to one length.
_PADDING = 1.5
# Windows that are alike, as on a flat stretch, must not be split by rounding.
_MARGIN = 1e-4
_FLAT = 1e-9


@dataclass(frozen=True, eq=False)
class View:
    block: int
    """The rows that are averaged into each row of the view."""
    delay: int
    """The view's rows from each of its channels to the next."""
    step: int
    """The view's rows from one window to the next."""
    channels: Indices
    """The stream's channel that each of them copies."""
    normals: Floats
    offsets: Floats
    """A point lies beyond a plane if point @ normal > offset."""


@dataclass(frozen=True, eq=False)
class Pooling:
    depth: int
    views: tuple[View, ...]

    @classmethod
    def learn(cls, batches: Batches, units: Transform, augment: Chain, depth: int) -> "Pooling":
        """Draw the planes, each through a window of a training stream."""
        check_terms(_DELAYS, depth, log=True)
        cells = batches.rows * len(batches.channels) // len(batches)
        size = int(np.clip(_SAMPLED_CELLS // cells, *_SAMPLED_STREAMS))
        sample = batches.take(evenly_spaced(len(batches), size))
        chunks = [chunk[1:] for chunk in _chunks(sample, units, augment)]
        length = np.median(np.concatenate([lengths for _, lengths in chunks]))
        spacings = np.geomspace(1, max(length / 5, 1), _SPACINGS).round().astype(int)
        random, width = np.random.default_rng(0), chunks[0][0].shape[-1]
        choices, each = _channel_choices(width, random), min(width, _MOST_VIEWS)
        planes = (_PLANES if len(batches) <= _MANY_STREAMS else _PLANES_FOR_MANY) // each
        views, none = [], np.empty(0)
        for spacing, repeats in zip(*np.unique(spacings, return_counts=True), strict=True):
            # Wide spacings read a coarser stream, which quiets its noise and spares most rows.
            block = max(int(spacing) // 2, 1)
            step = int(np.ceil(length / block / _most_windows(width)))
            for _ in range(each):
                view = View(block, round(spacing / block), step, next(choices), none, none)
                found = np.concatenate([_sampled(_points(*chunk, view, depth)) for chunk in chunks])
                spread = found.std(axis=0)
                normals = random.normal(size=(len(spread), planes * repeats))
                normals /= np.where(spread > _FLAT, spread, np.inf)[:, None]
                anchors = found[random.integers(len(found), size=planes * repeats)]
                offsets = np.vecdot(anchors, normals.T) + _MARGIN
                views.append(replace(view, normals=normals, offsets=offsets))
        return cls(int(depth), tuple(views))

    def __len__(self) -> int:
        return sum(len(view.offsets) for view in self.views)

    def __call__(
        self, batches: Batches, units: Transform, augment: Chain, progress: Progress = silent
    ) -> Floats:
        """The shares: (streams, planes)."""
        check_bytes("The pooled shares", len(batches) * len(self), "Use fewer streams, or ridge.")
        shares, done = np.empty((len(batches), len(self))), 0
        for places, values, lengths in _chunks(batches, units, augment):
            parts = []
            for view in self.views:
                progress(done / len(batches), "Pooling windows")
                counts = _count_beyond(_points(values, lengths, view, self.depth), view)
                parts.append(counts / np.ceil(lengths / (view.block * view.step))[:, None])
            shares[places], done = np.hstack(parts), done + len(places)
        return shares


def finest_windows(length: float, width: int) -> float:
    """How many windows a stream has at the finest spacing, to which the work is proportional."""
    return min(length, _most_windows(width)) * min(width, _MOST_VIEWS)


def _most_windows(width: int) -> int:
    return _WINDOWS if width == 1 else _WINDOWS_FOR_SEVERAL


def _channel_choices(width: int, random: np.random.Generator) -> Iterator[Indices]:
    """Each channel on its own, then each beside another, and so on in turn."""
    for is_paired in cycle((False, True)):
        for channel in random.permutation(width):
            other = (channel + random.integers(1, max(width, 2))) % width if is_paired else channel
            yield np.resize([channel, other], _DELAYS)


def _chunks(
    batches: Batches, units: Transform, augment: Chain
) -> Iterator[tuple[Indices, Floats, Indices]]:
    """The places, values and lengths of similar paths. The shorter rest at their last row."""
    steps = as_transforms(augment)
    if all(isinstance(step, Step) for step in steps):
        groups = sorted(batches.chunks(_CHUNK_ROWS), key=lambda group: len(group[1]))
        made = ((places, apply_chain(units(batch), steps).values) for places, batch in groups)
    else:
        each = sorted(enumerate(paths(batches, steps, units)), key=lambda item: len(item[1]))
        made = ((np.array([place]), path.values[None]) for place, path in each)
    held: list[tuple[Indices, Floats]] = []
    for places, values in made:
        rows = (sum(len(at) for at, _ in held) + len(places)) * values.shape[1]
        if held and (rows > _CHUNK_ROWS or values.shape[1] > _PADDING * held[0][1].shape[1]):
            yield _padded(held)
            held = []
        held.append((places, values))
    yield _padded(held)


def _padded(groups: list[tuple[Indices, Floats]]) -> tuple[Indices, Floats, Indices]:
    lengths = np.concatenate([np.full(len(at), values.shape[1]) for at, values in groups])
    padded = [values.take(np.arange(lengths.max()), axis=1, mode="clip") for _, values in groups]
    return np.concatenate([at for at, _ in groups]), np.concatenate(padded), lengths


def _points(values: Floats, lengths: Indices, view: View, depth: int) -> Floats:
    """A point for each window: (streams, windows, terms), with NaN past a stream's end."""
    block, steps = view.block, max(view.delay, 2)
    blocks, span = -(-values.shape[1] // block), (_DELAYS - 1) * view.delay + steps
    rows = np.arange(-(span // 2) * block, (blocks + span - span // 2) * block)
    used, which = np.unique(view.channels, return_inverse=True)
    coarse = values[..., used].take(rows, axis=1, mode="clip")
    if block > 1:
        coarse = np.add.reduceat(coarse, np.arange(0, len(rows), block), axis=1) / block
    # A window is two or three steps long, so cutting each one out is far quicker than rolling.
    starts = np.arange(0, blocks, view.step)
    first = (np.arange(steps + 1)[:, None] + view.delay * np.arange(_DELAYS)) * len(used) + which
    cells = first + len(used) * starts[:, None, None]
    windows = coarse.reshape(len(coarse), -1).take(cells, axis=1)
    terms = backend.signatures(windows, depth, log=True)
    levels = windows[:, :, steps // 2] @ np.full((_DELAYS, 1), 1 / _DELAYS)
    points = np.concatenate([levels, terms], axis=-1)
    points[starts * block >= lengths[:, None]] = np.nan
    return points


def _sampled(points: Floats) -> Floats:
    inside = points[~np.isnan(points[..., 0])]
    return inside[evenly_spaced(len(inside), _CHUNK_ROWS // 4)]


def _count_beyond(points: Floats, view: View) -> Floats:
    # Single precision and small sums are twice as quick, and the planes are random anyway.
    singles, normals, offsets = (a.astype(np.float32) for a in (points, view.normals, view.offsets))
    streams, length, width = points.shape
    counts, stride = np.zeros((streams, len(offsets))), max(_COMPARED_POINTS // length, 1)
    for first in range(0, streams, stride):
        for start in range(0, length, _COMPARED_POINTS):
            part = singles[first : first + stride, start : start + _COMPARED_POINTS]
            beyond = (part.reshape(-1, width) @ normals > offsets).reshape(*part.shape[:2], -1)
            counts[first : first + stride] += beyond.view(np.uint8).sum(axis=1, dtype=np.uint16)
    return counts
