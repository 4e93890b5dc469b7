"""Linear fits along a whole path of penalties.

Each takes rows (n, columns), targets (n, k), rising penalties, and optional weights (n,) that
average about 1. The intercept is never penalised.
"""

import warnings
from dataclasses import dataclass, replace

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, lasso_path

from ..base.arrays import Floats, Indices

# Singular values below this share of the largest are rounding: signature terms obey exact
# linear identities, and following those directions would only magnify noise.
_RANK_TOLERANCE = 1e-9
# Rows are centred this many at a time, so that a large matrix is never copied whole.
_CHUNK_ROWS = 4_096
# The lasso starts from this many columns, and leaves out one that would only just enter.
_WORKING_SET = 100
_LASSO_SLACK = 0.01
# The log odds of a class that the training rows lack.
ABSENT = -100.0


@dataclass(frozen=True, eq=False)
class Solution:
    coefficients: Floats
    """(columns, penalties, k), or (directions, penalties, k) if there is a `lift`."""
    intercepts: Floats
    """(penalties, k)"""
    left_out: Floats | None = None
    """(scored rows, penalties, k): each row's score from a fit without it."""
    lift: Floats | None = None
    """(columns, directions). Each penalty's weights are then found only when asked for."""

    def weights(self, at: int) -> Floats:
        chosen = self.coefficients[:, at]
        return chosen.copy() if self.lift is None else self.lift @ chosen

    def scores(self, rows: Floats) -> Floats:
        """(rows, penalties, k)"""
        rows = rows if self.lift is None else rows @ self.lift
        scores = np.tensordot(rows, self.coefficients, 1)
        scores += self.intercepts
        return scores


def ridge(
    rows: Floats,
    targets: Floats,
    penalties: Floats,
    weights: Floats | None = None,
    scored: Indices | slice = slice(0),
) -> Solution:
    """Minimise |error|² + penalty |coefficients|², by one eigendecomposition on the smaller side.

    That also gives the leave-one-out scores of the `scored` rows, by default none.
    """
    count, width = rows.shape
    if width >= count - 1:
        return replace(dual_ridge(rows @ rows.T, targets, penalties, weights, scored), lift=rows.T)
    weights, centre, mean = _means(rows, targets, weights)
    scatter, cross = np.zeros((width, width)), np.zeros((width, targets.shape[1]))
    for first in range(0, count, _CHUNK_ROWS):
        chunk = slice(first, first + _CHUNK_ROWS)
        part = _weighted(rows[chunk] - centre, weights[chunk])
        scatter += part.T @ part
        cross += part.T @ _weighted(targets[chunk] - mean, weights[chunk])
    spectrum, axes = _decompose(scatter)
    inverse = 1 / (spectrum[:, None] + penalties)
    along_axes = inverse[:, :, None] * (axes.T @ cross)[:, None]

    turned = (rows[scored] - centre) @ axes
    misses = np.tensordot(turned, along_axes, 1)
    misses -= (targets[scored] - mean)[:, None]
    leverage = weights[scored, None] * (1 / weights.sum() + np.square(turned, out=turned) @ inverse)
    misses /= 1 - leverage[:, :, None]
    misses += targets[scored, None]
    return Solution(along_axes, mean - np.tensordot(centre @ axes, along_axes, 1), misses, axes)


def dual_ridge(
    gram: Floats,
    targets: Floats,
    penalties: Floats,
    weights: Floats | None = None,
    scored: Indices | slice = slice(0),
) -> Solution:
    """Ridge through the Gram matrix, with a coefficient for each training row."""
    weights, centre, mean = _means(gram, targets, weights)
    roots, shares = np.sqrt(weights), weights / weights.sum()
    centred = (gram - centre - centre[:, None] + centre @ shares) * roots * roots[:, None]
    # Centring leaves one eigenvector, `roots`, that belongs to the intercept. Its eigenvalue is 0,
    # as others may be, so it is raised above the trace. It then comes last, and can be dropped.
    raised = 2 * (abs(centred.trace()) + 1) / weights.sum()
    spectrum, axes = _decompose(centred + raised * np.outer(roots, roots))
    spectrum, axes = spectrum[:-1], axes[:, :-1] * roots[:, None]
    inverse = 1 / (spectrum[:, None] + penalties)
    duals = np.tensordot(axes, inverse[:, :, None] * (axes.T @ (targets - mean))[:, None], 1)
    # A lone row leaves no axes, and nothing to be scored by.
    diagonal = axes[scored] ** 2 @ inverse if len(gram) > 1 else np.ones((1, 1))[scored]
    left_out = targets[scored, None] - duals[scored] / diagonal[:, :, None]
    duals -= duals.mean(axis=0)
    return Solution(duals, mean - np.tensordot(centre, duals, 1), left_out)


def kernel_ridge(gram: Floats, targets: Floats, penalties: Floats) -> Solution:
    """`dual_ridge` with the kernel scaled to a total variance of 1, as terms are."""
    variance = kernel_variance(gram)
    solution = dual_ridge(gram / variance, targets, penalties, scored=slice(None))
    return replace(solution, coefficients=solution.coefficients / variance)


def kernel_variance(gram: Floats) -> float:
    """The rows' total variance in the kernel's space, or infinity if it is only rounding."""
    mean = float(gram.mean())
    variance = float(gram.trace()) / len(gram) - mean
    return variance if variance > _RANK_TOLERANCE * abs(mean) else np.inf


def least_squares(
    rows: Floats, targets: Floats, penalties: Floats, weights: Floats | None = None
) -> Solution:
    """The smallest coefficients with the least error, through the SVD."""
    weights, centre, mean = _means(rows, targets, weights)
    sides = _weighted(rows - centre, weights), _weighted(targets - mean, weights)
    coefficients = np.asarray(np.linalg.lstsq(*sides, rcond=_RANK_TOLERANCE)[0], np.float64)
    return Solution(coefficients[:, None], (mean - centre @ coefficients)[None])


def lasso(
    rows: Floats, targets: Floats, penalties: Floats, weights: Floats | None = None
) -> Solution:
    """Each penalty is a share of the least one that would leave no term in the model."""
    weights, centre, mean = _means(rows, targets, weights)
    rows, targets = _weighted(rows - centre, weights), _weighted(targets - mean, weights)
    if targets.shape[1] == 2 and np.allclose(targets.sum(axis=1), 0):  # Two classes mirror.
        coefficients = _lasso_path(rows, targets[:, 0], penalties)[..., None] * np.array(
            [1.0, -1.0]
        )
    else:
        coefficients = np.stack([_lasso_path(rows, one, penalties) for one in targets.T], axis=-1)
    return Solution(coefficients, mean - np.tensordot(centre, coefficients, 1))


def _lasso_path(rows: Floats, target: Floats, penalties: Floats) -> Floats:
    """(columns, penalties), from a working set that grows until no other column would enter."""
    count, width = rows.shape
    coefficients, slopes = np.zeros((width, len(penalties))), np.abs(target @ rows) / count
    if not slopes.max():
        return coefficients
    alphas, working = penalties * slopes.max(), np.empty(0, np.intp)
    excess = slopes / alphas[0]
    while len(entering := np.flatnonzero(excess > 1 + _LASSO_SLACK)):
        steepest = entering[np.argsort(-excess[entering])][: max(_WORKING_SET, len(working))]
        working = np.sort(np.r_[working, steepest])
        part = np.asfortranarray(rows[:, working])
        gram = part.T @ part if count > len(working) else False
        # The weakest penalties converge slowly, and their held-out error judges the result.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            path = lasso_path(part, target, alphas=alphas, precompute=gram, max_iter=300)[1]
        coefficients[working] = path[:, ::-1]
        misses = target[:, None] - part @ coefficients[working]
        excess = (np.abs(rows.T @ misses) / (count * alphas)).max(axis=1)
        excess[working] = 0
    return coefficients


def logistic(
    rows: Floats, targets: Floats, penalties: Floats, weights: Floats | None = None
) -> Solution:
    """Minimise the log loss + penalty |coefficients|² / 2. The scores are log odds."""
    if rows.shape[1] > len(rows):
        # The coefficients lie in the span of the rows, which is the smaller space to search.
        span, triangle = np.linalg.qr(rows.T)
        return replace(logistic(triangle.T, targets, penalties, weights), lift=span)
    labels = targets.argmax(axis=1)
    present = np.unique(labels)
    coefficients = np.zeros((rows.shape[1], len(penalties), targets.shape[1]))
    intercepts = np.full(coefficients.shape[1:], ABSENT)
    intercepts[:, present] = 0
    model = LogisticRegression(warm_start=True)
    sides = np.array([-0.5, 0.5]) if len(present) == 2 else 1
    for at in reversed(range(len(penalties) if len(present) > 1 else 0)):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            # scikit-learn 1.10 replaces C with its inverse, alpha.
            penalty = penalties[at]
            strength = {"alpha": penalty} if hasattr(model, "alpha") else {"C": 1 / penalty}
            model.set_params(**strength).fit(rows, labels, sample_weight=weights)
        coefficients[:, at, present] = model.coef_.T * sides
        intercepts[at, present] = model.intercept_ * sides
    return Solution(coefficients, intercepts)


def _means(rows: Floats, targets: Floats, weights: Floats | None) -> tuple[Floats, Floats, Floats]:
    """The weights, and the weighted means of the rows and of the targets."""
    weights = np.ones(len(rows)) if weights is None else weights
    return weights, weights @ rows / weights.sum(), weights @ targets / weights.sum()


def _weighted(centred: Floats, weights: Floats) -> Floats:
    """The rows, scaled in place so that their squares carry the weights."""
    if (weights != 1).any():
        centred *= np.sqrt(weights)[:, None]
    return centred


def _decompose(symmetric: Floats) -> tuple[Floats, Floats]:
    # SciPy's eigh brings a second pool of BLAS threads, which fights NumPy's for the cores.
    spectrum, axes = np.linalg.eigh(symmetric)
    return np.maximum(spectrum, 0), axes
