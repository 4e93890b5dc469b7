"""Arithmetic on signatures held as arrays (..., terms), without the constant.

iisignature's own product and scaling round to float32, so they are done here.
"""

import numpy as np

from ..base.arrays import Floats
from ..base.counting import level_sizes
from ..base.errors import InputError


def split_levels(terms: Floats, channels: int, depth: int, *, log: bool = False) -> list[Floats]:
    """Views of levels 1 to `depth`. A deeper signature's further levels are left out."""
    ends = np.cumsum([0, *level_sizes(channels, depth, log=log)]).tolist()
    return [terms[..., ends[level] : ends[level + 1]] for level in range(depth)]


def chen_product(first: Floats, second: Floats, channels: int, depth: int) -> Floats:
    """The signature of one path followed by another. Leading axes broadcast."""
    with np.errstate(over="ignore", invalid="ignore"):
        joined = first + second
        left, right, out = (split_levels(x, channels, depth) for x in (first, second, joined))
        for level in range(2, depth + 1):
            for cut in range(1, level):
                outer = left[cut - 1][..., :, None] * right[level - cut - 1][..., None, :]
                out[level - 1] += outer.reshape(out[level - 1].shape)
    return finite(joined)


def inverse(terms: Floats, channels: int, depth: int) -> Floats:
    """The signature of one path run backwards: each word reversed, and odd levels negated."""
    levels = enumerate(split_levels(terms, channels, depth), start=1)
    return np.concatenate([(-1) ** n * x.reshape((channels,) * n).T.ravel() for n, x in levels])


def finite(terms: Floats) -> Floats:
    """The terms, unless any has overflowed."""
    if not np.isfinite(terms).all():
        raise InputError(
            "Some terms are too large for a float64. Rescale the channels, or lower the depth."
        )
    return terms
