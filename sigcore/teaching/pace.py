"""Drawing the same path at another speed."""

import numpy as np

from ..streams.intervals import points_at
from ..streams.stream import Stream


def slow_down(stream: Stream, factor: int) -> Stream:
    """The same path, taking `factor` times as long and sampled as often as before."""
    positions = np.arange((len(stream) - 1) * factor + 1) / factor
    times = factor * points_at(stream.times[:, None], positions)[:, 0]
    return Stream(points_at(stream.values, positions), times, stream.channels)
