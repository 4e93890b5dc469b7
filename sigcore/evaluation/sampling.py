"""A sample that is the same on every run."""

import numpy as np

from ..base.arrays import Indices


def sampled(count: int, most: int) -> Indices:
    """Up to `most` of `count` positions, in order. Even steps could fall in with a cycle."""
    return np.sort(np.random.default_rng(0).permutation(count)[:most])
