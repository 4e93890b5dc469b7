"""Handling many paths of unequal lengths a chunk at a time."""

from collections.abc import Iterator

import numpy as np

from ..base.arrays import Indices

# Numbers handled at a time: enough to repay the overhead of a call, and few enough for the cache.
CHUNK_NUMBERS = 200_000
# Lengths that share a chunk differ by at most this factor.
_SIMILAR = 1.25


def similar_lengths(
    lengths: Indices, row_numbers: int, path_numbers: int = 0, *, exact: bool = False
) -> Iterator[Indices]:
    """Paths that can share a call: of nearly or exactly one length, and not too many at a time.

    The work takes so many numbers for each row, and so many more for each path.
    """
    bands = lengths if exact else np.ceil(np.log(lengths) / np.log(_SIMILAR))
    order = np.argsort(bands, kind="stable")
    for alike in np.split(order, np.flatnonzero(np.diff(bands[order])) + 1):
        size = lengths[alike].max(initial=1) * row_numbers + path_numbers
        stride = max(CHUNK_NUMBERS // size, 1)
        yield from (alike[first : first + stride] for first in range(0, len(alike), stride))
