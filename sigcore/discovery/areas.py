"""The signed areas between every two channels, at every time scale, and whether they are chance.

The area of a whole series is one noisy number: two unrelated random walks have a large one. A
real lead shows again and again, so the series is cut into short pieces and their areas are tested
for a common sign. Smoothing and halving the series, over and over, looks for ever longer delays.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.fft import dct, irfft, rfft
from scipy.ndimage import gaussian_filter1d
from scipy.special import stdtr

from ..base.arrays import Floats, Indices
from ..signatures import backend

# A piece runs this many rows either side of its centre, so it sees delays up to twice as long.
_REACH = 3
LAGS = np.arange(-2 * _REACH, 2 * _REACH + 1)
_SMOOTHING = np.array([0, 1, 4, 6, 4, 1, 0]) / 16
# Areas are summed into at most this many bins, which are what the test compares.
BINS = 256
_LEAST_ROWS = 40
# An area's usual size is averaged over about this many bins.
_SEASON = 20
_LEAST_FREEDOM = 4
# Between standardised channels, an area this small is rounding.
_ROUNDING = 1e-12
_TERMS_AT_ONCE = 2_000_000


@dataclass(frozen=True, eq=False)
class Scale:
    """What one time scale shows. Pairs of channels are in the order of `np.triu_indices`."""

    rows: int
    """How many of the series' rows make one step."""
    areas: Floats
    """(pairs,): the total."""
    p_values: Floats
    """(pairs,)"""
    correlations: Floats
    """(lags, pairs): between the first channel's steps and the second's, each of `LAGS` later."""


def scales(values: Floats, owners: Indices, bins: Indices) -> Iterator[Scale]:
    """Each scale that has enough rows, from the finest.

    `values` (rows, channels) holds streams end to end. `owners` gives each row's stream, and
    `bins` its bin. Bins that are not independent of each other must be neighbours.
    """
    rows = 1
    while len(values) >= _LEAST_ROWS:
        first, last = owners.searchsorted(owners), owners.searchsorted(owners, "right") - 1
        places = np.arange(len(values))
        centres = np.flatnonzero(((places - first) % 2 == 0) & (last - first > 1))
        present, numbers = np.unique(bins[centres], return_inverse=True)
        if len(present) <= 2 * _LEAST_FREEDOM:
            return
        around = centres[:, None] + np.arange(-_REACH, _REACH + 1)
        pieces = values[around.clip(first[centres, None], last[centres, None])]
        areas = _levelled(_binned_areas(pieces, numbers))
        yield Scale(rows, areas.sum(axis=0), _p_values(areas), _correlations(values, owners))
        values, owners, bins = _SMOOTHING @ pieces, owners[centres], bins[centres]
        rows *= 2


def _binned_areas(pieces: Floats, bins: Indices) -> Floats:
    width = pieces.shape[-1]
    totals, stride = np.zeros((bins.max() + 1, width**2)), max(_TERMS_AT_ONCE // width**2, 1)
    for chunk in np.split(np.argsort(bins, kind="stable"), range(stride, len(bins), stride)):
        present, starts = np.unique(bins[chunk], return_index=True)
        totals[present] += np.add.reduceat(backend.signatures(pieces[chunk], 2)[:, width:], starts)
    a, b = np.triu_indices(width, 1)
    return np.asarray((totals[:, a * width + b] - totals[:, b * width + a]) / 2)


def _levelled(areas: Floats) -> Floats:
    """Each bin's area beside the size of those around it, so that a wild season counts no more."""
    sizes = gaussian_filter1d(np.abs(areas), _SEASON, axis=0)
    return np.asarray(areas / np.where(sizes > _ROUNDING, sizes, np.inf))


def _p_values(areas: Floats) -> Floats:
    """A t test that each column (bins, pairs) has mean 0, when neighbouring bins may be alike.

    The mean is the first coefficient of a cosine transform, and the slow waves that follow it have
    about the same variance, whatever the autocorrelation. The longer that lasts, the fewer of them
    are used. They are averaged in whichever number gives the largest variance, to err on the side
    of finding nothing.
    """
    waves = dct(areas, axis=0, norm="ortho")
    freedom = (len(areas) / (2 * _correlation_times(areas))).astype(np.intp)
    counts = np.arange(1, len(areas))[:, None]
    variances = (waves[1:] ** 2).cumsum(axis=0) / counts
    usable = (counts >= _LEAST_FREEDOM) & (counts <= freedom)
    errors = np.sqrt(np.max(variances, axis=0, where=usable, initial=_ROUNDING**2))
    return np.where(usable.any(axis=0), 2 * stdtr(freedom, -np.abs(waves[0]) / errors), 1.0)


def _correlation_times(columns: Floats) -> Floats:
    """For each column, how many consecutive rows are worth one independent row: 1 or more."""
    count = len(columns)
    power = np.abs(rfft(columns - columns.mean(axis=0), 2 * count, axis=0)) ** 2
    covariances = irfft(power, axis=0)[: max(count // 2, 1)]
    correlations = covariances[1:] / np.where(covariances[0] > 0, covariances[0], np.inf)
    return np.asarray(1 + 2 * (correlations * np.cumprod(correlations > 0, axis=0)).sum(axis=0))


def _correlations(values: Floats, owners: Indices) -> Floats:
    within = owners[1:] == owners[:-1]
    steps, owners = np.diff(values, axis=0)[within], owners[1:][within]
    steps -= steps.mean(axis=0)
    steps /= np.maximum(np.linalg.norm(steps, axis=0), _ROUNDING)
    later = [steps.T @ steps] + [
        (steps[:-lag] * (owners[:-lag] == owners[lag:])[:, None]).T @ steps[lag:]
        for lag in LAGS[LAGS > 0]
    ]
    a, b = np.triu_indices(values.shape[1], 1)
    return np.array([later[lag][a, b] if lag >= 0 else later[-lag][b, a] for lag in LAGS])
