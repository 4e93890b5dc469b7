"""Fitting powers of x to a few noisy readings, as the first lesson does."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from ..models import solvers

POINTS = np.linspace(0, 1, 12)
GRID = np.linspace(0, 1, 221)

_NOISE = 0.05
_SAMPLES = 4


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
