"""The only module that touches iisignature. Paths are finite arrays (..., length, channels).

iisignature crashes on sizes it cannot count and aborts when memory runs out, so every call is
checked first.
"""

import importlib
import math
import sys
from functools import lru_cache
from pathlib import Path

import numpy as np

from .algebra import finite
from .arrays import Floats
from .limits import check_bytes, check_shape, check_terms
from .words import term_count

# setup.py compiles iisignature into this folder. It must load as a top-level module, because
# that is where it looks for its own data package.
sys.path.append(str(Path(__file__).with_name("_vendor")))
iisignature = importlib.import_module("iisignature")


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


def signatures_by_area(paths: Floats) -> Floats:
    """`signatures(paths, 2)` but for rounding, through iisignature's far quicker area method."""
    *batch, length, channels = paths.shape
    _checked_terms(paths, 2, math.prod(batch))
    if length < 2 or channels < 2 or paths.size == 0:
        return signatures(paths, 2)
    logs = iisignature.logsig(paths, iisignature.prepare(channels, 2, "A"), "A")
    moves, areas = logs[..., :channels], logs[..., channels:]
    first, second = np.triu_indices(channels, 1)
    with np.errstate(over="ignore", invalid="ignore"):
        square = moves[..., :, None] * (moves[..., None, :] / 2)
        square[..., first, second] += areas
        square[..., second, first] -= areas
    return finite(np.concatenate([moves, square.reshape(*batch, -1)], axis=-1))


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


@lru_cache(maxsize=8)
def _log_method(channels: int, depth: int) -> tuple[object, str]:
    # "S" is the only method that stays exact at high levels and is quick to prepare. Past 255
    # channels, where the limits allow depth 2 at most, iisignature insists on its area method.
    method = "S" if channels < 256 else "A"
    return iisignature.prepare(channels, depth, method), method
