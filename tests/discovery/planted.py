"""Seeded series and studies whose true answers are known, for the tests and the benchmark."""

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter1d
from scipy.signal import lfilter

import sigcore as sc

# Each turns white noise (rows, channels) into a kind of series.
KINDS = {
    "white noise": lambda noise: noise,
    "random walks": lambda noise: noise.cumsum(axis=0),
    "slow noise, 0.9": lambda noise: lfilter([1], [1, -0.9], noise, axis=0),
    "slow noise, 0.99": lambda noise: lfilter([1], [1, -0.99], noise, axis=0),
    "smooth noise": lambda noise: gaussian_filter1d(noise, 10, axis=0),
    "moving averages": lambda noise: lfilter(np.ones(50), 1, noise, axis=0),
}
_WARM_UP = 300


def series(kind, rows, channels, seed):
    """Independent channels."""
    noise = np.random.default_rng(seed).normal(size=(rows + 2 * _WARM_UP, channels))
    return KINDS[kind](noise)[_WARM_UP:-_WARM_UP]


def delayed_copy(kind, seed, rows=1_500, delay=4, noise=0.4, way=1):
    """An "echo" of "call", under noise of a share of its spread, beside an unrelated channel."""
    call, other = series(kind, rows + delay, 2, seed).T
    tremor = noise * call.std() * np.random.default_rng([seed, 1]).normal(size=rows)
    return pd.DataFrame(
        {"echo": way * call[:-delay] + tremor, "other": other[delay:], "call": call[delay:]}
    )


def walks(count, seed, rows=20, channels=2):
    return np.random.default_rng(seed).normal(size=(count, rows, channels)).cumsum(axis=1)


def stays(patients, seed, first=0):
    """Four nearly equal stays for each patient."""
    values = walks(patients, seed).repeat(4, axis=0) + 0.1 * walks(4 * patients, [seed, 1])
    return sc.Dataset(
        [sc.Stream(rows) for rows in values],
        [str(n) for n in range(len(values))],
        groups=[str(first + n // 4) for n in range(len(values))],
        group_name="patient",
    )
