"""How cells that were not measured get a value."""

import numpy as np

from .arrays import Flags, Floats, Indices


def nearest_measured(measured: Flags) -> tuple[Indices, Indices]:
    """For each cell of (..., length, channels), the measured rows at or before and at or after.

    Where there is none, they are -1 and `length`.
    """
    length = measured.shape[-2]
    rows = np.arange(length)[:, None]
    before = np.maximum.accumulate(np.where(measured, rows, -1), axis=-2)
    backwards = np.flip(np.where(measured, rows, length), axis=-2)
    return before, np.flip(np.minimum.accumulate(backwards, axis=-2), axis=-2)


def fill_gaps(readings: Floats, lengths: Indices) -> tuple[Floats, Flags]:
    """Fill the NaNs of streams laid end to end as (rows, channels), and flag the other cells.

    A gap carries the previous value of its own stream. Gaps before a channel's first measurement
    take that measurement, and a channel never measured is 0.
    """
    measured = ~np.isnan(readings)
    if measured.all():
        return readings, measured
    ends = np.repeat(np.cumsum(lengths), lengths)[:, None]
    starts = ends - np.repeat(lengths, lengths)[:, None]
    before, after = nearest_measured(measured)
    source = np.where(before >= starts, before, after)
    values = np.take_along_axis(readings, np.minimum(source, len(readings) - 1), axis=0)
    return np.where(source < ends, values, 0.0), measured
