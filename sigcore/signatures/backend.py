"""The only module that touches iisignature. Paths are finite arrays (..., length, channels).

iisignature crashes on sizes it cannot count and aborts when memory runs out, so every call is
checked first.
"""

import math
import mmap
import platform
import sys
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from sigcore_iisignature import iisignature, iisignature_data

from ..base.arrays import Floats, Indices
from ..base.counting import term_count
from ..limits import check_bytes, check_shape, check_terms
from .algebra import chen_product, finite

# iisignature asks for its table of coefficients by this top-level name.
sys.modules.setdefault("iisignature_data", iisignature_data)

# The (channels, depth) at which method "C" is 1.2 to 5 times quicker than `sig`. It is exact at
# these depths; by level 11 it is badly wrong.
COMPILED_SHAPES = ((2, 3), (2, 4), (2, 5), (2, 6), (3, 3), (3, 4), (4, 3), (4, 4), (5, 3))
# Turning a log-signature into a signature costs a few steps, and preparing a shape 30 ms, once.
_LEAST_COMPILED_LENGTH = 10
_LEAST_COMPILED_ROWS = 15_000
_MOST_LETTERS = 255
# Numbers handled at a time: enough to repay the overhead of a call, and few enough for the cache.
_CHUNK_NUMBERS = 200_000
# Lengths that share a call differ by a factor of at most e^(1/_BANDS).
_BANDS = 4


def signatures(paths: Floats, depth: int, *, log: bool = False) -> Floats:
    """The signature or log-signature of each path: (..., terms)."""
    *batch, length, channels = paths.shape
    terms = _checked_terms(paths, depth, math.prod(batch), log=log)
    if length < 2 or paths.size == 0:
        return np.zeros((*batch, terms))
    if not log:
        return finite(iisignature.sig(paths, int(depth)))
    if channels == 1:  # which iisignature.prepare refuses; only the displacement is left
        return signatures(paths, 1)
    return finite(iisignature.logsig(paths, *_log_method(channels, int(depth))))


def quick_signatures(paths: Floats, depth: int, *, log: bool = False) -> Floats:
    """`signatures` but for rounding, by way of the log-signature where that is quicker."""
    *batch, length, channels = paths.shape
    count = math.prod(batch)
    method = _quick_method(count, length, channels, depth)
    if method is None:
        return signatures(paths, depth, log=log)
    _checked_terms(paths, depth, count, log=log)
    # The "2" allows `logsigtosig`, and segfaults without the "S".
    prepared = _prepared(channels, int(depth), f"{method}S2")
    logs = iisignature.logsig(paths, prepared, method)
    return finite(logs if log else iisignature.logsigtosig(logs, prepared))


def prefixes_at(
    paths: Floats, which: Indices, rows: Indices, depth: int
) -> Iterator[tuple[Indices, Floats]]:
    """The signature of each `paths[which[n]]` up to its row `rows[n]`, some of the n at a time."""
    count, _, channels = paths.shape
    terms = _checked_terms(paths, depth, count)
    stride = max(_CHUNK_NUMBERS // (count * terms), 1)
    firsts, chunks = range(0, rows.max(initial=0), stride), (rows - 1) // stride
    order = np.argsort(chunks, kind="stable")
    still, *moving = np.split(order, np.searchsorted(chunks[order], range(len(firsts))))
    yield still, np.zeros((len(still), terms))
    so_far = np.zeros((count, terms))
    for first, chosen in zip(firsts, moving, strict=True):
        chunk = iisignature.sig(paths[:, first : first + stride + 1], int(depth), 2)
        picks = which[chosen] * chunk.shape[1] + rows[chosen] - first - 1
        found, last = chunk.reshape(-1, terms).take(picks, axis=0), chunk[:, -1]
        if first:
            found = chen_product(so_far[which[chosen]], found, channels, depth)
            last = chen_product(so_far, last, channels, depth)
        so_far = last
        yield chosen, finite(found)


def similar_lengths(
    lengths: Indices, row_numbers: int, path_numbers: int = 0, *, exact: bool = False
) -> Iterator[Indices]:
    """Paths that can share a call: of nearly or exactly one length, and not too many at a time.

    The work takes so many numbers for each row, and so many more for each path.
    """
    bands = lengths if exact else np.ceil(np.log(lengths) * _BANDS)
    order = np.argsort(bands, kind="stable")
    for alike in np.split(order, np.flatnonzero(np.diff(bands[order])) + 1):
        size = lengths[alike].max(initial=1) * row_numbers + path_numbers
        stride = max(_CHUNK_NUMBERS // size, 1)
        yield from (alike[first : first + stride] for first in range(0, len(alike), stride))


def gradient(weights: Floats, path: Floats, depth: int, *, log: bool = False) -> Floats:
    """How `weights @ signatures(path)` changes with each cell of the path.

    iisignature works this out in float32, which is good enough to steer a search.
    """
    _checked_terms(path, depth, len(path), log=log)
    channels = path.shape[-1]
    if log and channels > 1:
        slopes = iisignature.logsigbackprop(weights, path, *_log_method(channels, int(depth)))
    else:
        slopes = iisignature.sigbackprop(weights, path, 1 if log else int(depth))
    return np.asarray(slopes, dtype=np.float64)


def _checked_terms(paths: Floats, depth: int, results: int, *, log: bool = False) -> int:
    length, channels = paths.shape[-2:]
    check_shape(length, channels)
    check_terms(channels, depth, log=log)
    terms = term_count(channels, depth, log=log)
    check_bytes(f"{results:,} signatures of {terms:,} terms", results * terms, "Lower the depth.")
    return terms


def _log_method(channels: int, depth: int) -> tuple[object, str]:
    # "S" is the only method that stays exact at high levels and is quick to prepare. With more
    # channels than it takes, the limits allow depth 2 at most, which the area method covers.
    method = "S" if channels <= _MOST_LETTERS else "A"
    return _prepared(channels, depth, method), method


def _quick_method(count: int, length: int, channels: int, depth: int) -> str | None:
    if count == 0 or length < 2 or not 2 <= channels <= _MOST_LETTERS:
        return None
    if depth == 2:
        return "A"
    repays = length >= _LEAST_COMPILED_LENGTH and count * length >= _LEAST_COMPILED_ROWS
    return "C" if repays and (channels, depth) in COMPILED_SHAPES and _can_compile() else None


@cache
def _can_compile() -> bool:
    # Method "C" writes x86 code, and segfaults if it is refused memory to run that code from.
    if sys.platform != "linux" or platform.machine() != "x86_64":
        return False
    try:
        mmap.mmap(-1, 1, mmap.MAP_PRIVATE, mmap.PROT_WRITE | mmap.PROT_EXEC).close()
    except OSError:
        return False
    return True


@lru_cache(maxsize=32)
def _prepared(channels: int, depth: int, methods: str) -> object:
    return iisignature.prepare(channels, depth, methods)
