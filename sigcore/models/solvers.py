"""Linear fits along a whole path of penalties. Each takes rows, targets (rows, k) and penalties."""

import warnings
from dataclasses import dataclass, replace

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, lasso_path

from ..base.arrays import Floats

# Singular values below this share of the largest are rounding: signature terms obey exact
# linear identities, and following those directions would only magnify noise.
_RANK_TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Solution:
    coefficients: Floats
    """(columns, penalties, k), or (training rows, penalties, k) if there is a `lift`."""
    intercepts: Floats
    """(penalties, k)"""
    left_out: Floats | None = None
    """(training rows, penalties, k): each row's score from a fit without it."""
    lift: Floats | None = None
    """(columns, training rows). With very many columns, weights are found only when asked for."""

    def weights(self, at: int) -> Floats:
        chosen = self.coefficients[:, at]
        return chosen if self.lift is None else self.lift @ chosen

    def scores(self, rows: Floats) -> Floats:
        """(rows, penalties, k)"""
        rows = rows if self.lift is None else rows @ self.lift
        return np.tensordot(rows, self.coefficients, 1) + self.intercepts


def ridge(rows: Floats, targets: Floats, penalties: Floats) -> Solution:
    """Minimise |error|² + penalty |weights|², by one eigendecomposition on the smaller side."""
    count, width = rows.shape
    if width >= count - 1:
        return replace(kernel_ridge(rows @ rows.T, targets, penalties), lift=rows.T)
    centre, mean = np.ones(count) @ rows / count, targets.mean(axis=0)
    rows, centred = rows - centre, targets - mean
    spectrum, axes = _decompose(rows.T @ rows)
    inverse = 1 / (spectrum[:, None] + penalties)
    turned = rows @ axes
    along_axes = inverse[:, :, None] * (turned.T @ centred)[:, None]
    errors = centred[:, None] - np.tensordot(turned, along_axes, 1)
    errors /= (1 - 1 / count - np.square(turned, out=turned) @ inverse)[:, :, None]
    coefficients = np.tensordot(axes, along_axes, 1)
    return Solution(
        coefficients, mean - np.tensordot(centre, coefficients, 1), targets[:, None] - errors
    )


def kernel_ridge(gram: Floats, targets: Floats, penalties: Floats) -> Solution:
    """Ridge through the Gram matrix, scaled to a total variance of 1, with a free intercept."""
    centre = gram.mean(axis=0)
    centred = gram - centre - centre[:, None] + centre.mean()
    variance = centred.trace() / len(gram)
    if variance <= _RANK_TOLERANCE * abs(centre.mean()):  # The streams differ by rounding alone.
        variance = np.inf
    # Raising the constant direction above all others lets it be set aside for the intercept.
    spectrum, axes = _decompose(centred / variance + 2)
    spectrum, axes = spectrum[:-1], axes[:, :-1]
    inverse, mean = 1 / (spectrum[:, None] + penalties), targets.mean(axis=0)
    duals = np.tensordot(axes, inverse[:, :, None] * (axes.T @ (targets - mean))[:, None], 1)
    left_out = targets[:, None] - duals / (axes**2 @ inverse)[:, :, None]
    duals = (duals - duals.mean(axis=0)) / variance
    return Solution(duals, mean - np.tensordot(centre, duals, 1), left_out)


def least_squares(rows: Floats, targets: Floats, penalties: Floats) -> Solution:
    """The smallest weights with the least error, through the SVD."""
    centre, mean = rows.mean(axis=0), targets.mean(axis=0)
    weights = np.linalg.lstsq(rows - centre, targets - mean, rcond=_RANK_TOLERANCE)[0]
    return Solution(weights[:, None], (mean - centre @ weights)[None])


def lasso(rows: Floats, targets: Floats, penalties: Floats) -> Solution:
    """Each penalty is a share of the least one that would leave no term in the model."""
    centre, mean = rows.mean(axis=0), targets.mean(axis=0)
    rows = np.asfortranarray(rows - centre)
    coefficients = np.zeros((rows.shape[1], len(penalties), targets.shape[1]))
    gram = rows.T @ rows if len(rows) > rows.shape[1] else False
    for k, target in enumerate((targets - mean).T):
        if emptying := np.abs(target @ rows).max() / len(rows):
            # The weakest penalties converge slowly, and their held-out error judges the result.
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                path = lasso_path(
                    rows, target, alphas=penalties * emptying, precompute=gram, max_iter=300
                )
            coefficients[:, ::-1, k] = path[1]
    return Solution(coefficients, mean - np.tensordot(centre, coefficients, 1))


def logistic(rows: Floats, targets: Floats, penalties: Floats) -> Solution:
    """Minimise the log loss + penalty |weights|² / 2. A softmax of the scores is the answer."""
    if rows.shape[1] > len(rows):
        # The weights lie in the span of the rows, which is the smaller space to search.
        span, triangle = np.linalg.qr(rows.T)
        return replace(logistic(triangle.T, targets, penalties), lift=span)
    labels = targets.argmax(axis=1)
    present = np.unique(labels)
    coefficients = np.zeros((rows.shape[1], len(penalties), targets.shape[1]))
    # A class that is missing from a fold is all but ruled out.
    intercepts = np.full(coefficients.shape[1:], -30.0)
    intercepts[:, present] = 0
    model = LogisticRegression(warm_start=True)
    sides = np.array([-0.5, 0.5]) if len(present) == 2 else 1
    for at in reversed(range(len(penalties) if len(present) > 1 else 0)):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            # scikit-learn 1.10 replaces C with its inverse, alpha.
            penalty = penalties[at]
            strength = {"alpha": penalty} if hasattr(model, "alpha") else {"C": 1 / penalty}
            model.set_params(**strength).fit(rows, labels)
        coefficients[:, at, present] = model.coef_.T * sides
        intercepts[at, present] = model.intercept_ * sides
    return Solution(coefficients, intercepts)


def _decompose(symmetric: Floats) -> tuple[Floats, Floats]:
    # SciPy's eigh brings a second pool of BLAS threads, which fights NumPy's for the cores.
    spectrum, axes = np.linalg.eigh(symmetric)
    return np.maximum(spectrum, 0), axes
