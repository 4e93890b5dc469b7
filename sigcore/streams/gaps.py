"""How cells that were not measured get a value."""

import numpy as np

from ..base.arrays import Flags, Floats, Indices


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
    values, ends = readings.copy(), np.cumsum(lengths)
    for channel, known in zip(values.T, np.ascontiguousarray(measured.T), strict=True):
        if not known.all():
            # Measurements are numbered from 1, and 0 stands for the zero put in front of them.
            latest = np.cumsum(known)
            totals = latest[ends - 1]
            earlier = np.r_[0, totals[:-1]]
            np.maximum(latest, np.repeat(earlier + 1, lengths), out=latest)
            latest[np.repeat(totals == earlier, lengths)] = 0
            channel[:] = np.r_[0.0, channel.compress(known)].take(latest)
    return values, measured
