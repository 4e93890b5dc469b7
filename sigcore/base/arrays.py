"""Names for the array types used throughout, and a way to pick positions in an array."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]


def evenly_spaced(count: int, most: int) -> Indices:
    """Up to `most` of `count` positions, from the first to the last."""
    return np.linspace(0, count - 1, min(count, most)).astype(np.intp)
