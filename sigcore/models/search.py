"""Choosing a recipe from the training streams alone."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..features import Batches
from ..progress import Progress
from .featuriser import Featuriser
from .head import Head, fit_head
from .recipe import Recipe

_CHOICES: dict[str, list[Any]] = {
    "augment": ["time,basepoint"],
    "depth": [2, 3],
    "windows": [1, 2],
    "model": ["ridge", "gaussian-kernel"],
    "penalty": ["auto"],
}


@dataclass(frozen=True, eq=False)
class Problem:
    batches: Batches
    targets: NDArray[Any]
    classes: int
    groups: ArrayLike | None
    overlap: int
    n_jobs: int | None


def fit_best(
    problem: Problem, wishes: dict[str, Any], progress: Progress
) -> tuple[list[tuple[Featuriser, Head]], pd.DataFrame]:
    options = [
        tried if wishes[name] == "auto" else [wishes[name]] for name, tried in _CHOICES.items()
    ]
    fits = []
    for recipe in (Recipe(*choice) for choice in product(*options)):
        terms = Featuriser(problem.batches, recipe)
        head = fit_head(
            terms(problem.batches, problem.n_jobs, progress),
            problem.targets,
            recipe.model,
            classes=problem.classes,
            layout=terms.layout,
            penalty=recipe.penalty,
            groups=problem.groups,
            overlap=problem.overlap,
            progress=progress,
        )
        fits.append((terms, head))
    fits.sort(key=lambda fit: fit[1].errors.min())
    rows = [
        replace(terms.recipe, penalty=head.penalty).parameters
        | {"terms": len(terms.layout), "error": head.errors.min(), "used": n == 0}
        for n, (terms, head) in enumerate(fits)
    ]
    return fits[:1], pd.DataFrame(rows)
