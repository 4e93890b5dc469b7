"""Signatures over dyadic windows: the whole of a path, its halves, its quarters and so on."""

import numpy as np

from ..base.arrays import Floats
from ..signatures import backend
from ..signatures.algebra import chen_product
from ..streams.intervals import points_at, row_position
from .columns import Layout

# Rows that share a time make a jump, so rounding must not decide which side of them a cut falls.
_SNAP = 1e-6
_MOST_CELLS = 20_000_000


def window_terms(values: Floats, times: Floats, layout: Layout, based: bool) -> Floats:
    """The terms (streams, columns) of a batch of paths.

    If `based`, the paths start at a basepoint, and every later window starts from it too.
    """
    depth = layout.depth
    if layout.windows == 1:
        return backend.signatures(values, depth, log=layout.log)
    count, _, width = values.shape
    cuts = _cuts(times, 2 ** (layout.windows - 1))
    strides = [2**n for n in reversed(range(layout.windows))]
    if layout.log:  # which Chen's product cannot join
        splits = [_terms_between(values, cuts[:, ::n], layout, based) for n in strides]
        return np.concatenate(splits, axis=1).reshape(count, -1)

    splits = [_terms_between(values, cuts, layout, based=False)]
    while len(splits) < layout.windows:
        splits.insert(0, chen_product(splits[0][:, ::2], splits[0][:, 1::2], width, depth))
    if based:
        starts = points_at(values, cuts[:, 1:-1])
        lines = np.stack(np.broadcast_arrays(values[:, :1], starts), axis=2)
        legs = backend.signatures(lines, depth)
        for terms, stride in zip(splits[1:], strides[1:], strict=True):
            terms[:, 1:] = chen_product(legs[:, stride - 1 :: stride], terms[:, 1:], width, depth)
    return np.concatenate(splits, axis=1).reshape(count, -1)


def _cuts(times: Floats, pieces: int) -> Floats:
    """The fractional rows (streams, pieces + 1) that cut each path into equal spans of time."""
    last = times.shape[1] - 1
    elapsed = times - times[:, :1]
    clocks = elapsed[:1] if (elapsed == elapsed[0]).all() else elapsed
    spans = clocks[:, -1:]
    moments = spans * np.arange(pieces + 1) / pieces
    rows = row_position(clocks, moments + _SNAP * spans / pieces).astype(np.intp)
    moments = np.maximum(moments, np.take_along_axis(clocks, rows, axis=1))
    cuts = np.where(spans > 0, row_position(clocks, moments), last)
    cuts[:, 0], cuts[:, -1] = 0, last
    return np.broadcast_to(cuts, (len(times), pieces + 1))


def _terms_between(values: Floats, cuts: Floats, layout: Layout, based: bool) -> Floats:
    """The terms (streams, pieces, terms) from each cut to the next."""
    count, length, width = values.shape
    first, last = cuts[:, :-1].astype(np.intp), np.ceil(cuts[:, 1:]).astype(np.intp)
    longest, pieces = max((last - first).max(), 1) + 1, first.shape[1]
    if pieces > 1 and first.size * longest * width > _MOST_CELLS:  # Rows may crowd into one piece.
        halves = cuts[:, : pieces // 2 + 1], cuts[:, pieces // 2 :]
        return np.hstack([_terms_between(values, half, layout, based) for half in halves])
    rows = first[..., None] + np.arange(longest)
    # The cut points follow each stream's rows, so one gather builds every piece. A piece with
    # fewer rows than the longest rests at its end.
    points = np.concatenate([values, points_at(values, cuts)], axis=1)
    starts = length + np.arange(pieces)
    rows = np.where(rows < last[..., None], rows, starts[:, None] + 1)
    rows[..., 0] = starts
    if based:
        rows = np.pad(rows, ((0, 0), (0, 0), (1, 0)))
    rows += np.arange(count)[:, None, None] * points.shape[1]
    paths = points.reshape(-1, width).take(rows.reshape(-1, rows.shape[-1]), axis=0)
    return backend.signatures(paths, layout.depth, log=layout.log).reshape(*first.shape, -1)
