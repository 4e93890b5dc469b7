"""Small seeded experiments on random walks, which the lessons run live.

Each draws its walks and fits its model as the Fit page does, so the two give the same numbers.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..augment.editing import with_values
from ..base.arrays import Floats
from ..base.progress import Progress, silent
from ..generators import sample
from ..models import Recipe, SignatureRegressor, kernel_matrix, solvers

DEPTHS = (1, 2, 3, 4, 5, 6)
SCALES = (1.0, 1.5, 2.0, 3.0, 4.0)
MAXIMUM_TRAINED, MAXIMUM_TESTED = 5_000, 200

KERNEL_DEPTHS = (1, 2, 3, 4, 6, 8, None)
KERNEL_SIZES = (4, 8, 16, 32, 64)
KERNEL_ROWS, KERNEL_TESTED = 10, 100


class Predictions(NamedTuple):
    truth: Floats
    predicted: Floats

    @property
    def error(self) -> float:
        """The root mean square miss."""
        return float(np.sqrt(np.mean((self.predicted - self.truth) ** 2)))


def maximum_by_depth(*, progress: Progress = silent) -> dict[tuple[int, float], Predictions]:
    """Ridge predictions of a random walk's maximum, by depth and by the scale of the new walks."""
    data = sample("maximum", MAXIMUM_TRAINED, test=MAXIMUM_TESTED)
    train, test = data[:MAXIMUM_TRAINED], data[MAXIMUM_TRAINED:]
    truth = np.asarray(test.targets, np.float64)
    results = {}
    for depth in DEPTHS:
        progress(depth / (len(DEPTHS) + 1), f"Fitting depth {depth}")
        model = SignatureRegressor(**Recipe("time", depth).parameters).fit(train, train.targets)
        for scale in SCALES:
            wilder = [with_values(walk, scale * walk.values) for walk in test]
            results[depth, scale] = Predictions(scale * truth, model.predict(wilder))
    return results


@dataclass(frozen=True, eq=False)
class KernelFit:
    """Predicts `intercept + weights @ K(training streams, new stream)`."""

    gram: Floats
    weights: Floats
    intercept: float
    predictions: Predictions


def kernel_recipe(depth: int | None) -> Recipe:
    """The kernel of the plain path, truncated at this depth or, with None, not at all."""
    if depth is None:
        return Recipe("", model="signature-kernel")
    return Recipe("", depth, model="truncated-kernel")


def area_by_kernel(streams: int, depth: int | None, *, progress: Progress = silent) -> KernelFit:
    """Kernel ridge for a random walk's area, from this many walks, put in order of their area."""
    data = sample("area", streams, KERNEL_ROWS, KERNEL_TESTED)
    areas, recipe = np.asarray(data.targets, np.float64), kernel_recipe(depth)
    order = np.argsort(areas[:streams])
    train = data[order]
    model = SignatureRegressor(**recipe.parameters).fit(train, areas[order], progress=progress)
    # The estimator may solve in terms. This is the same fit, as a weight for each walk.
    gram = kernel_matrix(train, recipe, progress)
    dual = solvers.kernel_ridge(gram, areas[order, None], np.array([model.head_.penalty]))
    predictions = Predictions(areas[streams:], model.predict(data[streams:]))
    return KernelFit(gram, dual.weights(0)[:, 0], dual.intercepts.item(), predictions)
