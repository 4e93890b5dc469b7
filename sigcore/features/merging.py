"""Giving iisignature less to do. It charges as much for a step that adds nothing as for any."""

import numpy as np

from ..base.arrays import Flags, Floats
from ..base.counting import term_count
from ..signatures import backend
from ..signatures.algebra import chen_product
from .rests import probe

# Work is counted in rows × terms, each about a nanosecond. A step costs this many terms more.
_STEP_OVERHEAD = 20
_AREA_SPEED = 4
# The work for one call. iisignature holds the GIL, so each is kept to some tens of ms.
CALL_WORK = 20_000_000
# The work of looking for corners, for each cell.
_SEARCH_WORK = 25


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
    if length <= 2 or least_saving >= 1 or 1 - corners(probe(paths)).mean() < least_saving:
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
