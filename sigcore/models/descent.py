"""Ridge for several training sets at once, stepping through penalties while the error falls.

Let G be the inverse of (Gram matrix + penalty), less its part along the intercept. The dual
coefficients are G y. Leaving some rows out turns G into its Schur complement, and those rows'
errors are their coefficients divided by their block of G. So one inverse, which never sees a
target, serves every fold and every fold within it. Three or four penalties then cost less than
the one eigendecomposition that a single fold would need for its whole path.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import get_blas_funcs, get_lapack_funcs

from ..base.arrays import Floats
from ..base.progress import Progress
from .threads import one_thread
from .training import Training

# A step that lowers the error by less than this share is the last.
_LEAST_GAIN = 0.003
_USUAL_STEPS = 5
_LARGE = 500
_SINGLE_CONDITION = 2e5


class PenaltyFit(NamedTuple):
    """One training set's fit at one penalty."""

    penalty: float
    error: float
    duals: Floats
    """(all rows, k), and 0 outside the training set."""
    held_out: Floats


def descend(
    gram: Floats,
    trainings: list[Training],
    penalties: Floats,
    starts: list[float],
    progress: Progress,
) -> list[PenaltyFit]:
    """Each training set's best fit, searching from its own start by its own errors alone."""
    weights = np.ones(len(gram))
    for training in trainings:
        weights[training.rows] = training.targets.weights

    @cache
    def fits_at(at: int) -> list[PenaltyFit]:
        tried = fits_at.cache_info().currsize
        progress(min(tried / _USUAL_STEPS, 1), "Choosing the penalty")
        inverse = _inverse(gram, penalties[at] / weights)
        return [_fit_at(inverse, training, float(penalties[at])) for training in trainings]

    def best(n: int) -> PenaltyFit:
        start = int(np.abs(np.log(penalties / starts[n])).argmin())
        return fits_at(_lowest(lambda at: fits_at(at)[n].error, start, len(penalties)))[n]

    # SciPy and NumPy each bring their own threads, which fight for the cores as they take turns.
    with one_thread():
        return [best(n) for n in range(len(trainings))]


def _lowest(error: Callable[[int], float], start: int, count: int) -> int:
    at = start
    for direction in (1, -1):
        while 0 <= at + direction < count and error(at + direction) < error(at) * (1 - 1e-9):
            at += direction
            if error(at) > error(at - direction) * (1 - _LEAST_GAIN):
                break
        if at != start:
            break
    return at


def _inverse(gram: Floats, penalties: Floats) -> Floats:
    # Single precision halves the time. It is used where that is felt, and leaves three digits.
    is_single = len(gram) > _LARGE and gram.trace() < _SINGLE_CONDITION * penalties.min()
    penalised: NDArray[Any] = gram.astype(np.float32 if is_single else np.float64)
    potrf, potri = get_lapack_funcs(("potrf", "potri"), [penalised])
    penalised.flat[:: len(gram) + 1] += penalties
    # LAPACK works in place on the transpose. It fills one triangle, and clears the other.
    half = potri(potrf(penalised.T, overwrite_a=True)[0], overwrite_c=True)[0]
    inverse = np.add(half.T, half, order="C")
    inverse.flat[:: len(gram) + 1] /= 2
    sums = inverse.sum(axis=0)
    subtract = get_blas_funcs("ger", [inverse])
    return np.asarray(subtract(-1 / sums.sum(), sums, sums, a=inverse.T, overwrite_a=True).T)


def _fit_at(inverse: Floats, training: Training, penalty: float) -> PenaltyFit:
    rows, validation = training.rows, training.quick_validation
    unseen = np.ones(len(inverse), np.bool_)
    unseen[rows] = False
    matrix = training.targets.matrix
    targets = np.zeros((len(inverse), matrix.shape[1]), inverse.dtype)
    potrf, trtri, posv = get_lapack_funcs(("potrf", "trtri", "posv"), [inverse])
    targets[rows] = matrix - matrix.mean(axis=0)
    # The training set's own G is inverse - removed.T @ removed.
    removed = inverse[unseen]
    if len(removed):
        root = potrf(removed[:, unseen], lower=True)[0]
        removed = trtri(root, lower=True)[0] @ removed
    duals = inverse @ targets - removed.T @ (removed @ targets)
    duals[unseen] = 0
    if validation.folds is None:
        diagonal = inverse.diagonal() - np.einsum("ij,ij->j", removed, removed)
        scored = rows[validation.scored]
        misses = duals[scored] / diagonal[scored, None]
    else:
        parts = []
        for train, test in validation.folds:
            is_out = np.ones(len(rows), np.bool_)
            is_out[train] = False
            out = rows[is_out]
            block = inverse[out][:, out] - removed[:, out].T @ removed[:, out]
            parts.append(posv(block, duals[out])[1][is_out.cumsum()[test] - 1])
        misses = np.concatenate(parts)
    held_out = validation.targets - misses
    error = float(validation.errors(held_out[:, None])[0])
    # Their sum is 0 but for rounding, which the kernel's constant part would magnify.
    exact = duals.astype(np.float64)
    exact[rows] -= exact[rows].mean(axis=0)
    return PenaltyFit(penalty, error, exact, held_out)
