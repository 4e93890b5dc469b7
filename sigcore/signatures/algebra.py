"""Arithmetic on signatures held as arrays (..., terms), without the constant.

iisignature's own product and scaling round to float32, so they are done here.
"""

import math
from functools import lru_cache

import numpy as np

from ..base.arrays import Floats, Indices
from ..base.counting import level_sizes
from ..base.errors import InputError
from .lyndon import to_brackets, to_words


def split_levels(terms: Floats, channels: int, depth: int, *, log: bool = False) -> list[Floats]:
    """Views of levels 1 to `depth`. A deeper signature's further levels are left out."""
    ends = np.cumsum([0, *level_sizes(channels, depth, log=log)]).tolist()
    return [terms[..., ends[level] : ends[level + 1]] for level in range(depth)]


def chen_product(first: Floats, second: Floats, channels: int, depth: int) -> Floats:
    """The signature of one path followed by another. Leading axes broadcast."""
    with np.errstate(over="ignore", invalid="ignore"):
        return finite(_add_product(first + second, first, second, channels, depth))


def inverse(terms: Floats, channels: int, depth: int) -> Floats:
    """The signature of a path run backwards: each word reversed, and odd levels negated."""
    mirrors, signs = _reversal(channels, depth)
    return terms.take(mirrors, axis=-1) * signs


def logarithm(terms: Floats, channels: int, depth: int) -> Floats:
    """The log-signature (..., log terms) of a signature: log(1 + x) = x - x²/2 + …"""
    series = [(-1) ** n / (n + 1) for n in range(depth)]
    return finite(to_brackets(_power_series(terms, series, channels), channels, depth))


def exponential(logs: Floats, channels: int, depth: int) -> Floats:
    """The signature (..., terms) of a log-signature: exp(x) - 1 = x + x²/2 + …"""
    series = [1 / math.factorial(n + 1) for n in range(depth)]
    return finite(_power_series(to_words(logs, channels, depth), series, channels))


def _power_series(terms: Floats, coefficients: list[float], channels: int) -> Floats:
    """c₁x + c₂x² + …, by Horner's rule. There is a coefficient for each level."""
    with np.errstate(over="ignore", invalid="ignore"):
        total = coefficients[-1] * terms
        for coefficient in reversed(coefficients[:-1]):
            total = _add_product(coefficient * terms, terms, total, channels, len(coefficients))
    return total


def _add_product(total: Floats, first: Floats, second: Floats, channels: int, depth: int) -> Floats:
    """Add to `total` the tensor product of two series that have no constant."""
    left, right, out = (split_levels(x, channels, depth) for x in (first, second, total))
    for level in range(2, depth + 1):
        for cut in range(1, level):
            outer = left[cut - 1][..., :, None] * right[level - cut - 1][..., None, :]
            out[level - 1] += outer.reshape(out[level - 1].shape)
    return total


@lru_cache(maxsize=8)
def _reversal(channels: int, depth: int) -> tuple[Indices, Floats]:
    """Where each word's mirror image stands, and the sign that its level takes."""
    sizes = level_sizes(channels, depth)
    levels = enumerate(np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1]), start=1)
    mirrors = np.concatenate([places.reshape((channels,) * n).T.ravel() for n, places in levels])
    return mirrors, np.repeat((-1.0) ** np.arange(1, depth + 1), sizes)


def finite(terms: Floats) -> Floats:
    """The terms, unless any has overflowed."""
    if not np.isfinite(terms).all():
        raise InputError(
            "Some terms are too large for a float64. Rescale the channels, or lower the depth."
        )
    return terms
