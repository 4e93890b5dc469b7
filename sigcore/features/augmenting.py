"""Augmenting many streams in one go, whatever their lengths."""

from itertools import dropwhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..augment.chain import Transform, apply_chain, properties
from ..base.arrays import Floats, Indices
from ..streams.stream import RowKind, Stream

# Fewer streams than this do not repay tracing the chain.
_LEAST_TRACED = 8


def augment_batches(
    batches: list[Stream], prepare: Transform | None, steps: tuple[Transform, ...]
) -> tuple[Floats, Floats]:
    """The values and times of the paths of several batches. The shorter rest at their ends."""
    later = dropwhile(lambda entry: entry.keeps_padding, properties(steps))
    looks_back = all(entry.reach is not None and not entry.closes for entry in later)
    if len(batches) == 1 or not looks_back or any(batch.is_augmented for batch in batches):
        made = [_augment(batch, prepare, steps)[:2] for batch in batches]
        values, times = zip(*made, strict=True)
        return _padded(values), _padded(times)

    # Padding first runs the chain once, and not once for each length.
    lengths = np.repeat([len(batch) for batch in batches], [len(batch.values) for batch in batches])
    parts = zip(*((batch.values, batch.times, batch.measured) for batch in batches), strict=True)
    values, times, measured = map(_padded, parts)
    measured[np.arange(lengths.max()) >= lengths[:, None]] = False
    padded = Stream.from_parts(values, times, batches[0].channels, measured)
    paths, clocks, kinds = _augment(padded, prepare, steps)
    data = np.flatnonzero(kinds == RowKind.DATA)
    ends = data[lengths - 1] + len(kinds) - 1 - data[-1]
    rows = np.minimum(np.arange(len(kinds)), ends[:, None])
    rows += np.arange(len(rows))[:, None] * len(kinds)
    return paths.reshape(-1, paths.shape[-1]).take(rows, axis=0), clocks


def _padded(arrays: tuple[NDArray[Any], ...]) -> NDArray[Any]:
    """Arrays (streams, length, …) as one. The shorter repeat their last row."""
    if len(arrays) == 1:
        return arrays[0]
    rows = np.arange(max(array.shape[1] for array in arrays))
    return np.concatenate([array.take(rows, axis=1, mode="clip") for array in arrays])


def _augment(
    batch: Stream, prepare: Transform | None, steps: tuple[Transform, ...]
) -> tuple[Floats, Floats, Indices]:
    """The values, times and row kinds of a batch's paths.

    A chain that only copies cells is run on one stream of cell numbers, and then one gather builds
    every path.
    """
    batch = prepare(batch) if prepare else batch
    count, length, channels = batch.values.shape
    if not (steps and count >= _LEAST_TRACED and all(entry.copies for entry in properties(steps))):
        path = apply_chain(batch, steps)
        return path.values, path.times, path.kinds
    parts = [np.tile([0.0, 1.0], (count, 1)), batch.times, batch.values.reshape(count, -1)]
    cells = np.concatenate(parts, axis=1)
    numbers = np.arange(cells.shape[1], dtype=np.float64)
    times, values = numbers[2 : 2 + length], numbers[2 + length :].reshape(length, channels)
    traced = apply_chain(Stream.from_parts(values, times, batch.channels, batch.measured[0]), steps)
    return (
        cells.take(traced.values.astype(np.intp), axis=1, mode="clip"),
        cells.take(traced.times.astype(np.intp), axis=1, mode="clip"),
        traced.kinds,
    )
