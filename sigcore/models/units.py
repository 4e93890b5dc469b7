"""The units in which a model sees streams, and the wild cells that it does not see."""

from dataclasses import dataclass, replace

import numpy as np

from ..base.arrays import Flags, Floats, evenly_spaced
from ..base.errors import InputError
from ..features import Batches, as_batches
from ..streams.batches import WindowBatches
from ..streams.gaps import fill_gaps, nearest_measured
from ..streams.stream import Stream

_SAMPLED_STREAMS = 128
_SAMPLED_ROWS = 8
_CHUNK_ROWS = 1_000_000
# With this many standard deviations as its unit, a channel's range is about 1, like time's.
_DEVIATIONS = 3
_ROUNDING = 1e-12
# The ordinary range leaves out one extreme cell for every so many streams, and at most this many.
# Spikes that are any more common may be the signal.
_STREAMS_FOR_EACH_EXTREME = 25
_MOST_EXTREMES = 3
# A range from fewer different values than this says too little to call any of them wild.
_LEAST_VALUES = 10
# A wild cell lies this many times the ordinary range's width outside it.
_WIDTHS = 4


@dataclass(frozen=True, eq=False)
class Units:
    """Each channel's centre and scale, how long a stream lasts, and where wild cells begin."""

    centre: Floats
    scale: Floats
    duration: float
    low: Floats
    high: Floats

    @classmethod
    def learn(cls, batches: Batches) -> "Units":
        sample = batches
        if len(batches) > _SAMPLED_STREAMS:
            sample = batches.take(evenly_spaced(len(batches), _SAMPLED_STREAMS))
        thinned = [batch for _, batch in sample.thinned(_SAMPLED_ROWS).groups]
        duration = np.concatenate([b.times[:, -1] - b.times[:, 0] for b in thinned]).mean()
        cells = np.hstack([_channels(batch, _ever_measured(batch)) for batch in thinned])
        everything = _without_overlap(batches)
        least, most = _extremes(everything)
        low, high = fences(cells, len(batches), least_values=0)
        if (low <= least).all() and (most <= high).all() and np.isfinite(high).all():
            low, high = _around(least, most)
        else:  # The sample missed rare events, or holds a wild cell, so every cell is looked at.
            cells = np.hstack([_channels(batch, batch.measured) for _, batch in everything.groups])
            low, high = fences(cells, len(batches))
        known = (cells >= low[:, None]) & (cells <= high[:, None])
        counts = np.maximum(known.sum(axis=1), 1)
        with np.errstate(over="ignore", invalid="ignore"):
            centre = np.where(known, cells, 0).sum(axis=1) / counts
            deviations = np.where(known, cells - centre[:, None], 0)
            spread = np.sqrt(np.vecdot(deviations, deviations) / counts)
        if not np.isfinite(spread).all():
            raise InputError("Some values are too large to fit. Rescale the channels.")
        scale = np.where(spread > _ROUNDING * np.abs(centre), _DEVIATIONS * spread, np.abs(centre))
        return cls(centre, np.where(scale > 0, scale, 1), float(duration) or 1.0, low, high)

    def __call__(self, stream: Stream) -> Stream:
        """A stream or a batch as the model sees it, before any augmentation."""
        stream = self.mended(stream)
        # Whole rows laid end to end are several times quicker than broadcasting over channels.
        *batch, length, _ = shape = stream.values.shape
        values = stream.values.reshape(*batch, -1) - np.tile(self.centre, length)
        values *= np.tile(1 / self.scale, length)
        values = values.reshape(shape)
        if not (known := _ever_measured(stream)).all():
            values *= known  # A channel that was never measured rests at the typical value.
        # The streams of an array share one clock, which is repeated without being copied.
        clocks = stream.times[:1] if stream.times.strides[0] == 0 else stream.times
        times = np.broadcast_to((clocks - clocks[..., :1]) / self.duration, stream.times.shape)
        return Stream.from_parts(values, times, stream.channels, stream.measured, stream.kinds)

    def wild(self, stream: Stream) -> Flags:
        """The cells of a stream or a batch that leap far outside the training streams' range.

        A channel that stays out there has really moved, so only the first such cell is wild. No
        later row is looked at.
        """
        far = ((stream.values < self.low) | (stream.values > self.high)) & stream.measured
        if far.any():
            latest = nearest_measured(stream.measured)[0][..., :-1, :]
            far[..., 1:, :] &= ~np.take_along_axis(far, np.maximum(latest, 0), axis=-2)
        return far

    def mended(self, stream: Stream) -> Stream:
        """A stream or a batch in its own units, with a gap for each wild cell."""
        least, most = stream.values, stream.values
        while least.ndim > 1:  # NumPy is far quicker along the first axis than along several.
            least, most = least.min(axis=0), most.max(axis=0)
        is_tame = (self.low <= least).all() and (most <= self.high).all()
        if is_tame or not (wild := self.wild(stream)).any():
            return stream
        *_, length, width = shape = stream.values.shape
        readings = np.where(stream.measured & ~wild, stream.values, np.nan).reshape(-1, width)
        values, measured = fill_gaps(readings, np.full(len(readings) // length, length))
        return stream.edited(values=values.reshape(shape), measured=measured.reshape(shape))

    def unfenced(self) -> "Units":
        """The same units, with no cell counted as wild."""
        far = np.full(len(self.low), np.inf)
        return replace(self, low=-far, high=far)


def fences(cells: Floats, streams: int, least_values: int = _LEAST_VALUES) -> tuple[Floats, Floats]:
    """For each row of cells from so many streams, the bounds beyond which a value is wild.

    NaN is ignored. The bounds are infinite for a row with too few different values.

    >>> fences(np.array([[*range(-1, 12), 999.0]]), streams=14)
    (array([-44.]), array([55.]))
    """
    extremes = min(max(streams // _STREAMS_FOR_EACH_EXTREME, 1), _MOST_EXTREMES)
    ordered, counts = np.sort(cells, axis=1), (~np.isnan(cells)).sum(axis=1)
    places = np.clip([np.full(len(cells), extremes), counts - 1 - extremes], 0, cells.shape[1] - 1)
    low, high = np.take_along_axis(ordered, places.T, axis=1).T
    is_varied = (ordered[:, 1:] > ordered[:, :-1]).sum(axis=1) >= least_values
    return _around(low, np.where(is_varied, high, low))


def _around(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    with np.errstate(over="ignore"):
        margin = _WIDTHS * (high - low)
        return np.where(high > low, low - margin, -np.inf), np.where(
            high > low, high + margin, np.inf
        )


def _without_overlap(batches: Batches) -> Batches:
    """The same rows, each once, however many windows share it."""
    if not isinstance(batches, WindowBatches):
        return batches
    windows = batches.windows
    order = np.argsort(windows.firsts, kind="stable")
    reached = np.maximum.accumulate(windows.lasts[order])
    opens = np.flatnonzero(np.r_[True, windows.firsts[order][1:] > reached[:-1]])
    runs = windows.take(order[opens])
    return as_batches(replace(runs, ends=np.maximum.reduceat(windows.ends[order], opens)))


def _extremes(batches: Batches) -> tuple[Floats, Floats]:
    lows, highs = [], []
    if not isinstance(batches, WindowBatches):
        batches = batches.without_rests
    for _, batch in batches.chunks(_CHUNK_ROWS):
        values = batch.values
        if not (known := _ever_measured(batch)).all():
            values = np.where(known, values, np.nan)
        lows.append(np.fmin.reduce(np.fmin.reduce(values)))
        highs.append(np.fmax.reduce(np.fmax.reduce(values)))
    return np.fmin.reduce(lows), np.fmax.reduce(highs)


def _channels(batch: Stream, known: Flags) -> Floats:
    """A row for each channel, with NaN for the cells that are not known."""
    return np.where(known, batch.values, np.nan).reshape(-1, len(batch.channels)).T


def _ever_measured(stream: Stream) -> Flags:
    first = stream.measured[..., :1, :]
    return first if first.all() else np.asarray(stream.measured.any(axis=-2, keepdims=True))
