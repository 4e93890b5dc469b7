"""What the library benchmarks share."""

import time

import numpy as np


def race(*runners, seconds=1.0, most=15):
    """The best wall time of each runner. They take turns, so that noise falls on all alike."""
    best, start = [float("inf")] * len(runners), time.perf_counter()
    for lap in range(most):
        for n, runner in enumerate(runners):
            began = time.perf_counter()
            runner()
            best[n] = min(best[n], time.perf_counter() - began)
        if time.perf_counter() - start > (seconds if lap else 10 * seconds):
            break
    return best


def walks(streams, rows, channels):
    """Random walks, and a noisy target that depends on their order."""
    random = np.random.default_rng(0)
    paths = random.normal(size=(streams, rows, channels)).cumsum(axis=1) / rows**0.5
    signal = (paths[:, :-1, 0] * np.diff(paths[:, :, -1])).sum(axis=1)
    return paths, signal + 0.1 * random.normal(size=streams)


def first_changes(streams, rows):
    """Two channels that each step once from 0 to 1, and +1 where the first does so first."""
    changes = np.random.default_rng(0).integers(0, rows, (streams, 1, 2))
    paths = (np.arange(rows)[:, None] >= changes).astype(np.float64)
    return paths, np.sign(np.diff(changes).ravel()).astype(np.float64)
