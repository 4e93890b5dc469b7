"""The only module that touches iisignature. Paths are finite arrays (..., length, channels).

iisignature crashes on sizes it cannot count and aborts when memory runs out, so every call is
checked first.
"""

import math
import mmap
import platform
import sys
from functools import cache, lru_cache

import numpy as np
from sigcore_iisignature import iisignature, iisignature_data

from ..base.arrays import Floats
from ..base.counting import term_count
from ..limits import check_bytes, check_shape, check_terms
from .algebra import finite

# iisignature asks for its table of coefficients by this top-level name.
sys.modules.setdefault("iisignature_data", iisignature_data)

# The (channels, depth) at which method "C" is 1.2 to 5 times quicker than `sig`. It is exact at
# these depths; by level 11 it is badly wrong.
COMPILED_SHAPES = ((2, 3), (2, 4), (2, 5), (2, 6), (3, 3), (3, 4), (4, 3), (4, 4), (5, 3))
# Turning a log-signature into a signature costs a few steps, and preparing a shape 30 ms, once.
_LEAST_COMPILED_LENGTH = 10
_LEAST_COMPILED_ROWS = 15_000
_MOST_LETTERS = 255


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


def prefix_signatures(path: Floats, depth: int) -> Floats:
    """The signature of one path up to each of its rows: (length, terms), starting with zeros."""
    prefixes = np.zeros((len(path), _checked_terms(path, depth, len(path))))
    if len(path) > 1:
        prefixes[1:] = iisignature.sig(path, int(depth), 2)
    return finite(prefixes)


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
