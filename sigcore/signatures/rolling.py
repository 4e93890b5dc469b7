"""Signatures of many intervals of a path, in a time that does not depend on their lengths.

Dividing one long prefix by another would cancel away the digits. Instead a few rows are chosen as
pivots, so that every interval holds one. An interval is then a run up to its pivot, times a run
on from it, and all the runs from one pivot are prefixes of one path.
"""

from collections.abc import Iterator

import numpy as np

from ..base.arrays import Floats, Indices
from ..base.counting import term_count
from ..base.progress import Progress, silent
from ..limits import check_bytes, check_terms
from ..streams.chunking import similar_lengths
from . import algebra, backend


def interval_signatures(
    path: Floats,
    starts: Indices,
    ends: Indices,
    depth: int,
    *,
    log: bool = False,
    progress: Progress = silent,
) -> Floats:
    """The terms (intervals, terms) of a path (length, channels) between pairs of rows.

    >>> path = np.array([[0.0], [1.0], [3.0], [6.0]])
    >>> interval_signatures(path, np.array([0, 1]), np.array([2, 3]), 1).tolist()
    [[3.0], [5.0]]
    """
    channels = path.shape[1]
    check_terms(channels, depth, log=log)
    count, width = len(starts), term_count(channels, depth)
    check_bytes(
        f"{width:,} terms for each of {count:,} windows",
        count * width,
        "Use a lower depth, fewer channels or a longer step.",
    )
    order = np.argsort(ends, kind="stable")
    starts, ends = starts[order], ends[order]
    leaders = _leaders(starts, ends)

    terms, done = np.empty((count, width)), 0
    for chosen, backwards in _runs(path, ends[leaders], leaders, starts, depth):
        progress(done / (2 * count), "Computing signatures")
        terms[order[chosen]] = algebra.inverse(backwards, channels, depth)
        done += len(chosen)
    logs = np.empty((count if log else 0, term_count(channels, depth, log=True)))
    for chosen, onwards in _runs(path, ends[leaders], leaders, ends, depth):
        progress(done / (2 * count), "Computing signatures")
        at = order[chosen]
        joined = algebra.chen_product(terms.take(at, axis=0), onwards, channels, depth)
        if log:
            logs[at] = algebra.logarithm(joined, channels, depth)
        else:
            terms[at] = joined
        done += len(chosen)
    return logs if log else terms


def _leaders(starts: Indices, ends: Indices) -> Indices:
    """Of intervals in order of their ends, those whose end is the pivot until the next such."""
    following = np.searchsorted(np.maximum.accumulate(starts), ends, "right")
    leaders, interval = [], 0
    while interval < len(ends):
        leaders.append(interval)
        interval = following.item(interval)
    return np.array(leaders, np.intp)


def _runs(
    rows: Floats, pivots: Indices, leaders: Indices, targets: Indices, depth: int
) -> Iterator[tuple[Indices, Floats]]:
    """Chunks of intervals, each with the signature from its pivot to its target row."""
    if not len(targets):
        return
    counts = np.diff(leaders, append=len(targets))
    offsets = targets - pivots.repeat(counts)
    direction, distances = -1 if offsets.min() < 0 else 1, np.abs(offsets)
    reaches = np.maximum.reduceat(distances, leaders)
    for alike in similar_lengths(reaches + 1, term_count(rows.shape[1], depth)):
        steps = np.minimum(np.arange(reaches[alike].max() + 1), reaches[alike, None])
        runs = rows.take(pivots[alike, None] + direction * steps, axis=0)
        which = np.arange(len(alike)).repeat(counts[alike])
        skipped = leaders[alike] - (np.cumsum(counts[alike]) - counts[alike])
        chosen = skipped[which] + np.arange(len(which))
        for part, terms in backend.prefixes_at(runs, which, distances[chosen], depth):
            yield chosen[part], terms
