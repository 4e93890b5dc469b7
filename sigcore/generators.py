"""Seeded data sets whose answers are known, so a fit can be checked against the truth."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from .base.arrays import Floats
from .base.errors import InputError
from .limits import MAX_ROWS, check_shape, whole_number
from .streams.dataset import Dataset
from .streams.stream import Stream


def signed_area(count: int = 300, rows: int = 30, seed: int = 0) -> Dataset:
    """Random walks in the plane. The target is the area between each walk and its chord.

    Parameters
    ----------
    count : int
        The number of streams.
    rows : int
        The rows in each.
    seed : int
        The same seed gives the same data.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> signed_area(20)
    <Dataset: 20 streams of x, y>
    """
    walks = _walks(count, rows, 2, seed)
    x, y = walks[..., 0], walks[..., 1]
    areas = (x[:, :-1] * y[:, 1:] - x[:, 1:] * y[:, :-1]).sum(axis=1) / 2
    return _dataset(walks, ("x", "y"), areas, "area")


def realised_variance(count: int = 300, rows: int = 30, seed: int = 0) -> Dataset:
    """Random walks of differing volatility. The target is the sum of the squared steps.

    Parameters
    ----------
    count : int
        The number of streams.
    rows : int
        The rows in each.
    seed : int
        The same seed gives the same data.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> realised_variance(20)
    <Dataset: 20 streams of price>
    """
    prices = _walks(count, rows, 1, seed)
    prices *= np.random.default_rng([seed, 1]).uniform(0.5, 1.5, (count, 1, 1))
    return _dataset(prices, ("price",), (np.diff(prices, axis=1) ** 2).sum((1, 2)), "variance")


def controlled_equation(count: int = 300, rows: int = 30, seed: int = 0) -> Dataset:
    """The final value of y, where dy = y d(rate) + d(deposit) and y starts at 1.

    Parameters
    ----------
    count : int
        The number of streams.
    rows : int
        The rows in each.
    seed : int
        The same seed gives the same data.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> controlled_equation(20)
    <Dataset: 20 streams of rate, deposit>
    """
    controls = 0.6 * _walks(count, rows, 2, seed)
    balance = np.ones(count)
    for rate, deposit in np.diff(controls, axis=1).transpose(1, 2, 0):
        # The exact solution along one straight step.
        balance = balance * np.exp(rate) + deposit * np.expm1(rate) / rate
    return _dataset(controls, ("rate", "deposit"), balance, "balance")


def running_maximum(count: int = 300, rows: int = 30, seed: int = 0) -> Dataset:
    """Random walks. The target is the highest value reached.

    Parameters
    ----------
    count : int
        The number of streams.
    rows : int
        The rows in each.
    seed : int
        The same seed gives the same data.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> running_maximum(20)
    <Dataset: 20 streams of x>
    """
    walks = _walks(count, rows, 1, seed)
    return _dataset(walks, ("x",), walks.max(axis=(1, 2)), "maximum")


def ward(count: int = 300, rows: int = 30, seed: int = 0) -> Dataset:
    """Two days of irregular, gappy vital signs. The label says whether hr or temp rose first.

    Parameters
    ----------
    count : int
        The number of streams.
    rows : int
        The most rows in a stream.
    seed : int
        The same seed gives the same data.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> ward(20)
    <Dataset: 20 streams of hr, temp, spo2>
    """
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


def deterioration(count: int = 400, rows: int = 40, seed: int = 0) -> Dataset:
    """Dated vital signs, with age and sex as covariates. About one patient in five deteriorates.

    The risk grows with age. In those who deteriorate, hr rises and bp then falls, at some time in
    the first day and a half. Half of the others have the same changes in the harmless order.

    Parameters
    ----------
    count : int
        The number of streams.
    rows : int
        The rows in each, over two days.
    seed : int
        The same seed gives the same data.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> list(deterioration(20).covariates)
    ['age', 'sex']
    """
    noise = _noise(count, rows, 2, seed)
    random = np.random.default_rng([seed, 1])
    ages, sexes = random.integers(30, 91, count), random.choice(["F", "M"], count)
    worsens = random.random(count) < 1 / (1 + np.exp(1.5 - (ages - 60) / 25))
    streams = []
    for patient in range(count):
        hours = np.linspace(0, 48, rows)
        hours[1:-1] += random.uniform(-0.4, 0.4, rows - 2) * hours[1]
        onsets = random.uniform(2, 32) + random.uniform(3, 7) * np.array([0, 1])
        changes = random.uniform(0.6, 1.4, 2) * (22, -24)
        if not worsens[patient]:
            onsets, changes = onsets[::-1], changes * (random.random() < 0.5)
        changed = 1 / (1 + np.exp((onsets - hours[:, None]) / 1.5))
        readings = random.normal((78, 122), (9, 12)) + changes * changed + noise[patient] * (4, 5)
        admitted = pd.Timestamp("2025-01-01") + pd.Timedelta(hours=random.integers(365 * 24))
        times = admitted + pd.to_timedelta((hours * 3600).round(), "s")
        streams.append(Stream(readings.round(), times, ("hr", "bp")))
    labels = np.where(worsens, "yes", "no").astype(object)
    covariates = pd.DataFrame({"age": ages.astype(np.float64), "sex": sexes})
    return Dataset(streams, _ids(count), labels, "deteriorates", covariates=covariates)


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
    every: str | None = None
    """How often to predict, if the answer emerges as time passes."""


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
    "deterioration": Generator(
        "Deteriorating patients",
        deterioration,
        "Synthetic patients. At first only age tells the risk; then the order of hr and bp does.",
        "",
        2,
        every="6h",
    ),
}


def sample(key: str, count: int, rows: int = 30, test: int = 0) -> Dataset:
    """One of `GENERATORS` at a chosen size, with more streams set aside for testing.

    Parameters
    ----------
    key : str
        Its name in `GENERATORS`.
    count : int
        The number of training streams.
    rows : int
        The rows in each.
    test : int
        The number of test streams, which come last. With none, the data has no split of its own.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> sample("area", 3, test=2).is_test.tolist()
    [False, False, False, True, True]
    """
    if key not in GENERATORS:
        raise InputError(f'There is no generator "{key}". Choose from {", ".join(GENERATORS)}.')
    data = GENERATORS[key].make(count + test, rows)
    return replace(data, is_test=np.arange(len(data)) >= count) if test else data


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
