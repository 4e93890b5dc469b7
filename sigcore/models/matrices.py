"""The second stage on its own: models fitted to any matrix, and a kernel's Gram matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent, stretch
from ..features import Layout, Streams
from .design import Design, check_size
from .featuriser import Featuriser
from .folds import Cases, Folds
from .head import Head
from .pools import pools
from .recipe import Recipe
from .screening import FIRST_PENALTY
from .search import held_out
from .table import find_model
from .training import Targets


def fit_head(
    features: Floats,
    targets: ArrayLike,
    model: Any = "ridge",
    *,
    classes: int = 0,
    layout: Layout | None = None,
    penalty: float | str = "auto",
    cases: Cases | None = None,
    sample_weight: ArrayLike | None = None,
    keep_path: bool = True,
    progress: Progress = silent,
) -> Head:
    """Scale a matrix of features, and fit a model to it.

    Parameters
    ----------
    features : array (streams, columns)
        Signature terms followed by any covariates or, with no `layout`, any numbers.
    targets : array (streams,)
        Numbers or, if there are `classes`, positions among them.
    model : str or scikit-learn estimator
        A name in `MODELS`, or an estimator to clone.
    classes : int
        How many there are, or 0 for a quantity.
    layout : Layout, optional
        What the first columns hold, so that each level of terms gets the same weight.
    penalty : float or "auto"
        "auto" takes the one with the least held-out error.
    cases : Cases, optional
        Which streams are related, and so must be held out together.
    sample_weight : array (streams,), optional
        How much each stream counts.
    keep_path : bool
        Whether to keep the fit at every penalty.
    progress : callable, optional
        Called with the share done and the activity.

    Returns
    -------
    Head
        Its `predict` takes a matrix with the same columns.

    Examples
    --------
    >>> rows = np.arange(10.0)[:, None]
    >>> fit_head(rows, 2 * rows[:, 0]).predict(np.array([[20.0]])).round(2).tolist()
    [40.0]
    """
    entry, known = find_model(model), Targets.of(targets, classes, sample_weight, cases)
    check_size(entry, len(features), features.shape[1], classes)
    (pool,) = pools(known, [np.arange(len(known))])
    has_terms = layout is not None and entry.reads == "terms"
    covariates = features.shape[1] - len(layout or ()) if has_terms else 0
    design = Design(
        model, pool.of(features), pool.targets, layout, covariates, stretch(progress, 0, 0.5)
    )
    report = stretch(progress, 0.5, 0.5)
    return design.heads([pool.trainings[0]], penalty, None, keep_path, report)[0][0]


def matrix_outputs(
    matrix: Floats,
    targets: ArrayLike,
    folds: Folds,
    *,
    models: Sequence[Any] = ("ridge",),
    classes: int = 0,
    cases: Cases | None = None,
    covariates: int = 0,
    progress: Progress = silent,
) -> list[Floats]:
    """Each fold's held-out outputs, from whichever model its own training rows favour.

    NaN takes its column's mean in training. The last `covariates` columns are weighed as they are
    beside terms.
    """
    groups = pools(Targets.of(targets, classes, None, cases), [train for train, _ in folds])
    best: dict[int, tuple[float, Floats, Any, float]] = {}
    start, share = FIRST_PENALTY, 1 / len(groups)
    for place, pool in enumerate(groups):
        features, trainings = _filled(matrix, pool.rows, covariates), list(pool.trainings.values())
        for step, model in enumerate(models):
            report = stretch(progress, (place + step / len(models)) * share, share / len(models))
            design = Design(model, pool.of(features), pool.targets, None, covariates, report)
            heads = design.heads(trainings, starts=[start] * len(trainings), progress=report)
            for n, (head, error) in zip(pool.trainings, heads, strict=True):
                if n not in best or error < best[n][0]:
                    outputs = held_out(design, pool, head, features, folds[n][1])[0]
                    best[n] = error, outputs, model, head.penalty or start
            del design  # It holds a scaled copy of the matrix.
        # As with recipes, later folds in time keep the choice that the earliest made.
        *_, chosen, start = best[next(iter(pool.trainings))]
        models = (chosen,)
    return [best[n][1] for n in range(len(folds))]


def kernel_matrix(streams: Streams, recipe: Recipe, progress: Progress = silent) -> Floats:
    """A kernel model's Gram matrix between a few streams: (streams, streams)."""
    featuriser = Featuriser(streams, recipe)
    features = featuriser(streams)
    unknown = Targets.of(np.zeros(len(features)))
    kernel = Design(recipe.model, features, unknown, featuriser.layout, progress=progress).kernel
    return 1 + features @ features.T if kernel is None else kernel


def _filled(matrix: Floats, training: Indices, covariates: int) -> Floats:
    if (missing := np.isnan(matrix)).any():
        counts = np.maximum((~missing[training]).sum(axis=0), 1)
        matrix = np.where(missing, np.nansum(matrix[training], axis=0) / counts, matrix)
    if matrix.shape[1] - covariates == 1:  # A line through nearly equal lengths would run wild.
        matrix = matrix.copy()
        matrix[:, 0] = matrix[:, 0].clip(matrix[training, 0].min(), matrix[training, 0].max())
    return matrix
