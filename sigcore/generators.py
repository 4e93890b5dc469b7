"""Seeded data sets whose answers are known, so a fit can be checked against the truth."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from .base.arrays import Floats
from .limits import MAX_ROWS, check_shape, whole_number
from .streams.dataset import Dataset
from .streams.stream import Stream


def signed_area(count: int = 300, rows: int = 30, seed: int = 0) -> Dataset:
    """Random walks in the plane. The target is the area between each walk and its chord."""
    walks = _walks(count, rows, 2, seed)
    x, y = walks[..., 0], walks[..., 1]
    areas = (x[:, :-1] * y[:, 1:] - x[:, 1:] * y[:, :-1]).sum(axis=1) / 2
    return _dataset(walks, ("x", "y"), areas, "area")


def realised_variance(count: int = 300, rows: int = 30, seed: int = 0) -> Dataset:
    """Random walks of differing volatility. The target is the sum of the squared steps."""
    prices = _walks(count, rows, 1, seed)
    prices *= np.random.default_rng([seed, 1]).uniform(0.5, 1.5, (count, 1, 1))
    return _dataset(prices, ("price",), (np.diff(prices, axis=1) ** 2).sum((1, 2)), "variance")


def controlled_equation(count: int = 300, rows: int = 30, seed: int = 0) -> Dataset:
    """The final value of y, where dy = y d(rate) + d(deposit) and y starts at 1."""
    controls = 0.6 * _walks(count, rows, 2, seed)
    balance = np.ones(count)
    for rate, deposit in np.diff(controls, axis=1).transpose(1, 2, 0):
        # The exact solution along one straight step.
        balance = balance * np.exp(rate) + deposit * np.expm1(rate) / rate
    return _dataset(controls, ("rate", "deposit"), balance, "balance")


def running_maximum(count: int = 300, rows: int = 30, seed: int = 0) -> Dataset:
    """Random walks. The target is the highest value reached."""
    walks = _walks(count, rows, 1, seed)
    return _dataset(walks, ("x",), walks.max(axis=(1, 2)), "maximum")


def ward(count: int = 300, rows: int = 30, seed: int = 0) -> Dataset:
    """Two days of irregular, gappy vital signs. The label says whether hr or temp rose first."""
    noise = _noise(count, rows, 3, seed)
    random = np.random.default_rng([seed, 1])
    hr_first = random.permutation(count) % 2 == 0
    streams = []
    for patient in range(count):
        hours = np.sort(random.uniform(0, 48, random.integers(rows // 2 + 1, rows + 1)))
        onset, wait = random.uniform(5, 33), random.uniform(2, 9)
        onsets = onset + wait * np.array([not hr_first[patient], hr_first[patient], 0])
        risen = 1 / (1 + np.exp((onsets - hours[:, None]) / 1.5))
        resting = random.normal((76, 36.8, 97), (8, 0.25, 1))
        rise = random.uniform(0.7, 1.3, 3) * (28, 1.8, 0)
        readings = resting + rise * risen + noise[patient, : len(hours)] * (2.5, 0.15, 0.7)
        readings[random.random(readings.shape) < (0.1, 0.35, 0.25)] = np.nan
        streams.append(Stream(readings.round(1), hours.round(2), ("hr", "temp", "spo2")))
    labels = np.where(hr_first, "hr first", "temp first").astype(object)
    return Dataset(streams, _ids(count), labels, "order")


@dataclass(frozen=True)
class Generator:
    title: str
    make: Callable[..., Dataset]
    """Takes `count`, `rows` and `seed`, and has a default for each."""
    answer: str
    """What a fit should find."""
    augment: str
    depth: int
    """With `augment`, a recipe that shows the answer."""


GENERATORS = {
    "area": Generator(
        "Signed area",
        signed_area,
        "The target is exactly the area of x and y, so depth 2 is perfect and depth 1 is blind.",
        "",
        2,
    ),
    "variance": Generator(
        "Realised variance",
        realised_variance,
        "The target is exactly twice the lead-lag area. Without lead-lag no depth can see it.",
        "lead-lag",
        2,
    ),
    "equation": Generator(
        "Controlled equation",
        controlled_equation,
        "The solution is a series in the signature's terms, so each level cuts the error.",
        "",
        3,
    ),
    "maximum": Generator(
        "Running maximum",
        running_maximum,
        "A hard case: no finite set of terms gives a maximum, and a summary statistic does.",
        "time",
        4,
    ),
    "ward": Generator(
        "Synthetic ward",
        ward,
        "The label is which of hr and temp rises first, so their area should lead.",
        "interpolate-gaps",
        2,
    ),
}


def _noise(count: int, rows: int, channels: int, seed: int) -> Floats:
    count, rows = whole_number("count", count, MAX_ROWS), whole_number("rows", rows, MAX_ROWS, 2)
    check_shape(rows, channels, count)
    random = np.random.default_rng(whole_number("seed", seed, 2**64, 0))
    return random.standard_normal((count, rows, channels))


def _walks(count: int, rows: int, channels: int, seed: int) -> Floats:
    """Brownian motion from the origin, sampled evenly over one unit of time."""
    walks = _noise(count, rows, channels, seed).cumsum(axis=1)
    return np.asarray((walks - walks[:, :1]) / np.sqrt(rows - 1))


def _dataset(paths: Floats, channels: Sequence[str], targets: Floats, name: str) -> Dataset:
    times, measured = np.linspace(0, 1, paths.shape[1]), np.ones(paths.shape[1:], bool)
    streams = [Stream.from_parts(path, times, tuple(channels), measured) for path in paths]
    return Dataset(streams, _ids(len(streams)), targets, name)


def _ids(count: int) -> list[str]:
    return [str(n) for n in range(1, count + 1)]
