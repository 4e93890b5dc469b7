"""Small seeded experiments that the lessons run live."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..base.arrays import Floats
from ..base.progress import Progress, silent
from ..features import feature_matrix
from ..generators import running_maximum, signed_area
from ..models import fit_head, solvers
from ..signatures.kernels import gram_matrix
from ..streams.intervals import points_at
from ..streams.stream import Stream

POINTS = np.linspace(0, 1, 12)
GRID = np.linspace(0, 1, 221)
DEPTHS = (1, 2, 3, 4, 5, 6)
SCALES = (1.0, 1.5, 2.0, 3.0, 4.0)
KERNEL_DEPTHS = (1, 2, 3, 4, 6, 8, None)
KERNEL_SIZES = (4, 8, 16, 32, 64)

_POOL = max(KERNEL_SIZES)
_NOISE = 0.05
_SAMPLES = 4
_TESTED = 100


def hidden_curve(x: Floats) -> Floats:
    """The function that the polynomials are to learn."""
    return np.asarray(np.sin(5.5 * x) * np.exp(-x))


def _by_svd(cut: float) -> Callable[[Floats, Floats], Floats]:
    return lambda powers, readings: np.asarray(np.linalg.lstsq(powers, readings, rcond=cut)[0])


def _by_penalty(
    solver: Callable[[Floats, Floats, Floats], solvers.Solution], penalties: Floats
) -> Callable[[Floats, Floats], Floats]:
    def solve(powers: Floats, readings: Floats) -> Floats:
        fit = solver(powers[:, 1:], readings, penalties)
        return np.vstack([fit.intercepts[0], fit.weights(0)])

    return solve


POLYNOMIAL_SOLVERS = {
    "plain": _by_svd(1e-15),
    "svd": _by_svd(1e-3),
    "ridge": _by_penalty(solvers.ridge, np.array([1e-4])),
    # Lasso converges only if it comes down to its penalty by way of stronger ones.
    "lasso": _by_penalty(solvers.lasso, np.geomspace(1e-3, 1, 13)),
}


@dataclass(frozen=True, eq=False)
class PolynomialFits:
    """One column for each of several samples, which differ only in their noise."""

    readings: Floats
    weights: Floats
    curves: Floats
    """The fits along `GRID`."""
    miss_at_points: float
    miss_anywhere: float
    """The furthest that any fit strays from the hidden curve."""


def fit_polynomials(degree: int, solver: str = "plain", noisy: bool = True) -> PolynomialFits:
    """Fit 1, x, x², … to noisy readings of `hidden_curve` at `POINTS`."""
    errors = np.random.default_rng(3).normal(0, _NOISE * noisy, (len(POINTS), _SAMPLES))
    readings = hidden_curve(POINTS)[:, None] + errors
    at_points, along = (np.vander(x, degree + 1, increasing=True) for x in (POINTS, GRID))
    weights = POLYNOMIAL_SOLVERS[solver](at_points, readings)
    curves = along @ weights
    misses = at_points @ weights - readings, curves - hidden_curve(GRID)[:, None]
    near, far = (float(np.abs(miss).max()) for miss in misses)
    return PolynomialFits(readings, weights, curves, near, far)


def slow_down(stream: Stream, factor: int) -> Stream:
    """The same path, taking `factor` times as long and sampled as often as before."""
    positions = np.arange((len(stream) - 1) * factor + 1) / factor
    times = factor * points_at(stream.times[:, None], positions)[:, 0]
    return Stream(points_at(stream.values, positions), times, stream.channels)


class Predictions(NamedTuple):
    truth: Floats
    predicted: Floats

    @property
    def error(self) -> float:
        """The root mean square miss."""
        return float(np.sqrt(np.mean((self.predicted - self.truth) ** 2)))


def depth_study(*, progress: Progress = silent) -> dict[tuple[int, float], Predictions]:
    """Ridge predictions of a random walk's maximum, by depth and by the scale of the new walks."""
    train, test = running_maximum(5_000, seed=0), running_maximum(2 * _TESTED, seed=1)
    maxima, truth = (np.asarray(data.targets, np.float64) for data in (train, test))
    walks = np.array([stream.values for stream in test.streams])
    times = np.broadcast_to(test.streams[0].times[:, None], walks.shape)
    results = {}
    for depth in DEPTHS:
        progress(depth / (len(DEPTHS) + 1), f"Fitting depth {depth}")
        terms, layout = feature_matrix(train, "time", depth)
        head = fit_head(terms, maxima, layout=layout)
        for scale in SCALES:
            new = feature_matrix(np.concatenate([scale * walks, times], axis=2), None, depth)[0]
            results[depth, scale] = Predictions(scale * truth, head.predict(new))
    return results


@dataclass(frozen=True, eq=False)
class KernelFit:
    """Predicts `intercept + weights @ K(training streams, new stream)`."""

    gram: Floats
    weights: Floats
    intercept: float
    predictions: Predictions


@dataclass(frozen=True, eq=False)
class KernelStudy:
    """Random walks and their areas. The first few dozen are there to train on."""

    areas: Floats
    kernels: dict[int | None, Floats]
    """By depth: every walk against those first ones."""

    def fit(self, streams: int, depth: int | None) -> KernelFit:
        """Kernel ridge on this many walks, which are put in order of area."""
        chosen, kernel = np.argsort(self.areas[:streams]), self.kernels[depth]
        gram = kernel[np.ix_(chosen, chosen)]
        fit = solvers.kernel_ridge(gram, self.areas[chosen, None], np.array([1e-4]))
        predicted = fit.scores(kernel[_POOL:, chosen])[:, 0, 0]
        predictions = Predictions(self.areas[_POOL:], predicted)
        return KernelFit(gram, fit.weights(0)[:, 0], fit.intercepts.item(), predictions)


def kernel_study(*, progress: Progress = silent) -> KernelStudy:
    """Every kernel value that fits of any size and depth will need."""
    data = signed_area(_POOL + _TESTED, rows=10)
    walks, first = data.streams, data.streams[:_POOL]
    kernels = {depth: gram_matrix(walks, first, depth, progress) for depth in KERNEL_DEPTHS}
    return KernelStudy(np.asarray(data.targets, np.float64), kernels)
