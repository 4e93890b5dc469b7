"""A quick way through chains that only copy cells, as time, basepoint and lead-lag do."""

import numpy as np

from ..augment.chain import Transform, apply_chain, properties
from ..base.arrays import Floats
from ..streams.stream import Stream

# Fewer streams than this do not repay tracing the chain.
_LEAST_TRACED = 8


def augment_batch(batch: Stream, steps: tuple[Transform, ...]) -> tuple[Floats, Floats]:
    """The values and times of a batch's paths.

    A copying chain is run on one stream of cell numbers, and then one gather builds every path.
    """
    count, length, channels = batch.values.shape
    copies = all(entry.copies for entry in properties(steps))
    if not (steps and copies and count >= _LEAST_TRACED):
        path = apply_chain(batch, steps)
        return path.values, path.times
    parts = [np.tile([0.0, 1.0], (count, 1)), batch.times, batch.values.reshape(count, -1)]
    cells = np.concatenate(parts, axis=1)
    numbers = np.arange(cells.shape[1], dtype=np.float64)
    times, values = numbers[2 : 2 + length], numbers[2 + length :].reshape(length, channels)
    traced = apply_chain(Stream.from_parts(values, times, batch.channels, batch.measured[0]), steps)
    return (
        cells.take(traced.values.astype(np.intp), axis=1, mode="clip"),
        cells.take(traced.times.astype(np.intp), axis=1, mode="clip"),
    )
