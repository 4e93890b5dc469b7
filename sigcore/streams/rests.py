"""Dropping the rows in which step-like streams stand still."""

import numpy as np

from ..base.arrays import Floats, Indices
from .stream import Stream

_PROBED_PATHS = 4
# A batch is step-like if its rows outnumber its changes by this much.
_STEP_LIKE = 16
# Few enough for their flags to stay in cache.
_COMPARED_CELLS = 2**19


def without_rests(batch: Stream) -> Stream:
    """A step-like batch cut to the rows on either side of each change, in one pass over it.

    The paths stay the same, and so do their times. Any other batch comes back as it is.
    """
    count, length, channels = batch.values.shape
    most = length // _STEP_LIKE
    # The flag of a channel's only measurement must not be dropped with its row.
    if most < 2 or not batch.measured[:, 0].all():
        return batch
    few = batch.values[:: -(-count // _PROBED_PATHS)]
    if np.count_nonzero(few[:, 1:] != few[:, :-1]) > _PROBED_PATHS * most:
        return batch
    cells = batch.values.reshape(-1)
    before = _changes(cells, channels) // channels
    firsts = np.arange(count) * length
    kept = np.sort(np.concatenate([firsts, before, before + 1, firsts + length - 1]))
    kept = kept[np.diff(kept, prepend=-1) > 0]
    starts, ends = np.searchsorted(kept, [firsts, firsts + length])[:, :, None]
    rows = kept[np.minimum(starts + np.arange((ends - starts).max()), ends - 1)]
    values, index = cells.reshape(-1, channels).take(rows, axis=0), np.divmod(rows, length)
    return Stream.from_parts(values, batch.times[index], batch.channels, batch.measured[index])


def _changes(cells: Floats, ahead: int) -> Indices:
    """The few cells that differ from the one so many places ahead."""
    # Whole numbers compare sooner than floats, and eight flags read as one are sooner searched.
    bits, found = cells.view(np.int64), []
    for start in range(0, len(bits) - ahead, _COMPARED_CELLS):
        later = bits[start + ahead :][:_COMPARED_CELLS]
        differs = np.zeros((len(later) // 8 + 1, 8), np.bool_)
        np.not_equal(bits[start:][: len(later)], later, out=differs.ravel()[: len(later)])
        eights = np.flatnonzero(differs.view(np.uint64) != 0)
        which, within = np.divmod(np.flatnonzero(differs.take(eights, axis=0)), 8)
        found.append(start + eights[which] * 8 + within)
    return np.concatenate(found)
