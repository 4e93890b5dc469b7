"""The first stage of a model: from streams, in any units, to signature terms."""

from typing import TypeAlias

import numpy as np

from ..augment.chain import Step, as_transforms
from ..base.arrays import Flags, Floats
from ..base.errors import InputError
from ..base.progress import Progress, silent
from ..features import Batches, Streams, as_batches, feature_layout, feature_matrix
from ..features.matrix import paths
from ..limits import MAX_ROWS
from ..streams.stream import Stream
from .recipe import Recipe
from .table import find_model

# A row of terms for each stream or, for the untruncated kernel, its path. Both index by row.
Features: TypeAlias = Floats

_SAMPLED_ROWS = 8
# With this many standard deviations as its unit, a channel's range is about 1, like time's.
_DEVIATIONS = 3
_ROUNDING = 1e-12


class Featuriser:
    """Learns the training streams' units, and then gives a recipe's terms for any streams.

    Each channel is centred and scaled, and each stream's clock starts at 0. So a basepoint stands
    at the typical value, and the terms are the same in any units.
    """

    def __init__(self, training: Streams, recipe: Recipe) -> None:
        batches = as_batches(training)
        self.recipe, self.channels = recipe, batches.channels
        self.centre, self.scale, self.duration = _typical_sizes(batches, _SAMPLED_ROWS)
        steps = as_transforms(recipe.augment)
        names = {step.name if isinstance(step, Step) else "map" for step in steps}
        # A logarithm, or a user's own function, means something only in the data's own units.
        if "map" in names:
            self.scale = np.ones_like(self.scale)
        # Centring increments takes a drift out of their sum, which only time can put back.
        if "map" in names or ("cumulative-sum" in names and "time" not in names):
            self.centre = np.zeros_like(self.centre)
        self.takes_paths = find_model(recipe.model).basis.takes_paths
        size = (1, 1) if self.takes_paths else (recipe.depth, recipe.windows)
        self.layout = feature_layout(batches, recipe.augment, *size)

    def __call__(
        self, streams: Streams, n_jobs: int | None = None, progress: Progress = silent
    ) -> Features:
        batches, recipe = as_batches(streams, self.channels), self.recipe
        if self.takes_paths:
            return np.fromiter(paths(batches, recipe.augment, self.in_units), object)
        return feature_matrix(
            batches,
            recipe.augment,
            recipe.depth,
            recipe.windows,
            prepare=self.in_units,
            n_jobs=n_jobs,
            progress=progress,
        )[0]

    def in_units(self, stream: Stream) -> Stream:
        """A stream or a batch as the model sees it, before any augmentation."""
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


def _ever_measured(stream: Stream) -> Flags:
    first = stream.measured[..., :1, :]
    return first if first.all() else np.asarray(stream.measured.any(axis=-2, keepdims=True))


def _typical_sizes(batches: Batches, most_rows: int) -> tuple[Floats, Floats, float]:
    """Each channel's centre and scale, and how long a stream lasts."""
    samples, flags, durations = [], [], []
    for _, batch in batches.groups:
        picks = min(len(batch), most_rows)
        rows = np.arange(picks) * (len(batch) - 1) // max(picks - 1, 1)
        samples.append(batch.values.take(rows, axis=1).reshape(-1, len(batch.channels)).T)
        flags.append(_ever_measured(batch)[:, 0].T.repeat(picks, axis=1))
        durations.append(batch.times[:, -1] - batch.times[:, 0])
    cells, known = np.ascontiguousarray(np.hstack(samples)), np.hstack(flags)
    counts = np.maximum(known.sum(axis=1), 1)
    with np.errstate(over="ignore", invalid="ignore"):
        centre = cells.sum(axis=1) / counts  # Cells that are not known hold 0.
        deviations = (cells - centre[:, None]) * known
        spread = np.sqrt(np.vecdot(deviations, deviations) / counts)
    if not np.isfinite(spread).all():
        raise InputError("Some values are too large to fit. Rescale the channels.")
    varies = spread > _ROUNDING * np.abs(centre)
    if not varies.all() and most_rows < MAX_ROWS:  # The sample may have missed rare events.
        return _typical_sizes(batches, MAX_ROWS)
    scale = np.where(varies, _DEVIATIONS * spread, np.abs(centre))
    return centre, np.where(scale > 0, scale, 1), float(np.concatenate(durations).mean()) or 1.0
