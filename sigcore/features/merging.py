"""Giving iisignature less to do. It charges as much for a step that adds nothing as for any."""

import numpy as np

from .. import backend
from ..algebra import chen_product
from ..arrays import Flags, Floats, Indices
from ..stream import Stream
from ..words import term_count

# Work is counted in rows × terms, each about a nanosecond. A step costs this many terms more.
_STEP_OVERHEAD = 20
_AREA_SPEED = 4
# The work for one call. iisignature holds the GIL, so each is kept to some tens of ms.
CALL_WORK = 20_000_000
# The work of looking for corners, for each cell.
_SEARCH_WORK = 25
_PROBED_PATHS = 4
# A batch is step-like if its rows outnumber its changes by this much.
_STEP_LIKE = 16
# Few enough for their flags to stay in cache.
_COMPARED_CELLS = 2**19


def step_work(channels: int, depth: int) -> int:
    terms = term_count(channels, depth)
    return terms // _AREA_SPEED + 1 if depth == 2 else terms + _STEP_OVERHEAD


def merged_signatures(paths: Floats, depth: int, *, log: bool = False) -> Floats:
    """The same as `backend.signatures` for paths (count, length, channels), but often sooner."""
    count, length, channels = paths.shape
    work = step_work(channels, depth)
    if length > 2 and not log and length * work > CALL_WORK:
        halves = paths[:, : length // 2 + 1], paths[:, length // 2 :]
        first, second = (merged_signatures(half, depth) for half in halves)
        return chen_product(first, second, channels, depth)
    least_saving = _SEARCH_WORK * channels / work
    if length <= 2 or least_saving >= 1 or 1 - corners(_probe(paths)).mean() < least_saving:
        return backend.quick_signatures(paths, depth, log=log)

    kept = corners(paths)
    points, sizes = paths[kept], kept.sum(axis=1)
    ends = np.cumsum(sizes)
    terms = np.empty((count, term_count(channels, depth, log=log)))
    # Paths of nearly the same size share a call, and the shorter ones rest at their end.
    bands = np.ceil(np.log(sizes) * 4)
    for band in np.unique(bands):
        chosen = np.flatnonzero(bands == band)
        rows = (ends - sizes)[chosen, None] + np.arange(sizes[chosen].max())
        shortened = points.take(np.minimum(rows, ends[chosen, None] - 1), axis=0)
        terms[chosen] = backend.quick_signatures(shortened, depth, log=log)
    return terms


def corners(paths: Floats) -> Flags:
    """The rows (count, length) where a path starts, turns or ends. They fix its signature."""
    count, length, channels = paths.shape
    with np.errstate(all="ignore"):
        steps = np.diff(paths, axis=1).reshape(-1, channels)
        # A product with ones sums along a short axis several times faster than `sum` does.
        sizes = np.abs(steps) @ np.ones(channels)
        moving = np.flatnonzero(sizes)
        headings = steps.take(moving, axis=0) / sizes[moving, None]
        turns = np.abs(headings[1:] - headings[:-1]) @ np.ones(channels) != 0
    owners = moving // (length - 1)
    kept = np.zeros((count, length), np.bool_)
    kept.ravel()[(moving + owners)[1:][turns & (owners[1:] == owners[:-1])]] = True
    kept[:, [0, -1]] = True
    return kept


def without_rests(batch: Stream) -> Stream:
    """A step-like batch cut to the rows on either side of each change, in one pass over it.

    The paths stay the same, and so do their times. Any other batch comes back as it is.
    """
    count, length, channels = batch.values.shape
    most = length // _STEP_LIKE
    # The flag of a channel's only measurement must not be dropped with its row.
    if most < 2 or not batch.measured[:, 0].all():
        return batch
    if np.count_nonzero(np.diff(_probe(batch.values), axis=1)) > _PROBED_PATHS * most:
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


def _probe(paths: Floats) -> Floats:
    return paths[:: -(-len(paths) // _PROBED_PATHS)]
