"""Choosing recipes from the training streams alone, and weighing the best."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..base.progress import Progress, stretch
from ..features import Batches, Layout
from .candidates import candidates
from .featuriser import Features, Featuriser
from .folds import dependent_folds
from .head import Head, check_head, fit_head
from .recipe import Recipe
from .table import find_model

# Recipes are tried on a sample this large, or on a tenth of the streams up to three times as many.
_SAMPLE = 160
_SAMPLE_ROWS = 500_000
_LEAST_SAMPLE = 40
_MEMBERS = 8
# Each of these has to be fitted again, to all the streams or by a slow solver.
_REFITTED_MEMBERS = 3
_LEAST_WEIGHT = 0.1
# On a sample, a recipe with up to this many times the least error is as good as the best.
_NEAR = 1.05
# Errors below this are a perfect fit, and then the smallest recipe wins.
_PERFECT = 1e-8


class Member(NamedTuple):
    """One of the fitted recipes whose predictions are averaged."""

    featuriser: Featuriser
    head: Head
    weight: float


@dataclass(frozen=True)
class Trial:
    recipe: Recipe
    penalty: float
    terms: int
    streams: int
    error: float

    @property
    def rank(self) -> tuple[float, int]:
        """Rounding must not decide between recipes that are as good as each other."""
        return round(math.log(max(self.error, _PERFECT)), 4), self.terms


@dataclass(frozen=True, eq=False)
class Problem:
    batches: Batches
    targets: NDArray[Any]
    classes: int
    groups: ArrayLike | None
    overlap: int
    n_jobs: int | None

    def solve(
        self, recipe: Recipe, features: Features, layout: Layout, progress: Progress
    ) -> tuple[Head, Trial]:
        head = fit_head(
            features,
            self.targets,
            recipe.model,
            classes=self.classes,
            layout=layout,
            penalty=recipe.penalty,
            groups=self.groups,
            overlap=self.overlap,
            progress=progress,
        )
        error = float(head.errors[head.best])
        return head, Trial(recipe, head.penalty, len(layout), len(features), error)

    def sample(self) -> "Problem":
        """Streams spread evenly over the targets or, if they overlap, over time."""
        count = len(self.batches)
        size = min(max(_SAMPLE, count // 10), 3 * _SAMPLE)
        size = max(min(size, _SAMPLE_ROWS * count // self.batches.rows), _LEAST_SAMPLE)
        if count <= 1.25 * size:
            return self
        order = np.arange(count) if self.overlap else np.argsort(self.targets, kind="stable")
        shares = np.ones(count)
        if self.classes and not self.overlap:  # A rare class needs as many examples as any.
            shares /= np.bincount(self.targets)[self.targets[order]]
        marks = (np.arange(size) + 0.5) / size * shares.sum()
        rows = np.unique(order[np.searchsorted(shares.cumsum(), marks)])
        return replace(
            self,
            batches=self.batches.take(rows),
            targets=self.targets[rows],
            groups=None if self.groups is None else np.asarray(self.groups)[rows],
            overlap=math.ceil(self.overlap * size / count),
        )


def fit_best(
    problem: Problem, wishes: dict[str, Any], progress: Progress
) -> tuple[list[Member], list[Trial]]:
    """The members to average, best first, and every trial, starting with theirs."""
    families = candidates(problem.batches, wishes)
    finalists, start = families[0], 0.0
    trials: list[Trial] = []
    if len(families) > 1 or len(finalists) > 1:
        # Whatever would be refused at the end is refused now.
        dependent_folds(len(problem.batches), problem.groups, problem.overlap)
        _checked_featuriser(problem, finalists[0])
        start = 0.5
        finalists, trials = _screen(problem, families, stretch(progress, 0, start))

    fits = []
    for n, recipe in enumerate(finalists):
        share = (1 - start) / len(finalists) / 2
        first, second = (stretch(progress, start + (2 * n + k) * share, share) for k in (0, 1))
        featuriser = _checked_featuriser(problem, recipe)
        features = featuriser(problem.batches, problem.n_jobs, first)
        fits.append((featuriser, *problem.solve(recipe, features, featuriser.layout, second)))
    fits.sort(key=lambda fit: fit[2].rank)
    finals = [trial for _, _, trial in fits]
    weights = _weights(finals)
    members = [
        Member(featuriser, head, weight)
        for (featuriser, head, _), weight in zip(fits, weights, strict=False)
    ]
    others = [trial for trial in trials if trial.recipe not in finalists]
    return members, finals + others


def _checked_featuriser(problem: Problem, recipe: Recipe) -> Featuriser:
    featuriser, model = Featuriser(problem.batches, recipe), find_model(recipe.model)
    check_head(model, len(problem.batches), len(featuriser.layout), problem.classes, recipe.penalty)
    return featuriser


def _screen(
    problem: Problem, families: list[list[Recipe]], progress: Progress
) -> tuple[list[Recipe], list[Trial]]:
    """The best of each of the best families, which differ enough to be worth averaging."""
    sample, model = problem.sample(), families[0][0].model
    is_slow = find_model(model).is_slow
    trials, winners = [], []
    for n, family in enumerate(families):
        if is_slow:  # Ridge prefers much the same recipes, and finds them far sooner.
            family = [replace(recipe, model="ridge", penalty="auto") for recipe in family]
        tried = list(_try(sample, family, stretch(progress, n / len(families), 1 / len(families))))
        best = min(tried, key=lambda trial: trial.rank)
        if sample is not problem and best.error > _PERFECT:
            # More streams will support more terms than a sample can.
            near = (trial for trial in tried if trial.error <= _NEAR * best.error)
            best = min(near, key=lambda trial: (-trial.terms, trial.rank))
        winners.append(best)
        trials += tried
    winners.sort(key=lambda trial: trial.rank)
    most = _MEMBERS if sample is problem and not is_slow else _REFITTED_MEMBERS
    chosen = [trial.recipe for trial in winners[: min(most, len(_weights(winners)))]]
    if is_slow:
        return [replace(r, model=model, penalty=families[0][0].penalty) for r in chosen], []
    return chosen, sorted(trials, key=lambda trial: trial.rank)


def _try(sample: Problem, family: list[Recipe], progress: Progress) -> Iterator[Trial]:
    """A smaller recipe's terms are a slice of a larger one's, so two matrices serve a family."""

    def report(share: float, activity: str) -> None:
        progress(done / len(family), "Trying recipes")

    done = 0
    whole, windowed = ([r for r in family if (r.windows > 1) == cut] for cut in (False, True))
    for recipes in filter(None, (whole, windowed)):
        depth, windows = max(r.depth for r in recipes), max(r.windows for r in recipes)
        largest = Featuriser(sample.batches, replace(recipes[0], depth=depth, windows=windows))
        features = largest(sample.batches, sample.n_jobs, report)
        for recipe in recipes:
            layout = replace(largest.layout, depth=recipe.depth, windows=recipe.windows)
            columns = features.take(layout.positions_in(largest.layout), axis=1)
            yield sample.solve(recipe, columns, layout, report)[1]
            done += 1


def _weights(ranked: list[Trial]) -> list[float]:
    """A share for each trial that is near enough the best. Twice the error earns an eighth."""
    best = ranked[0].error
    weights = [(best / trial.error) ** 3 for trial in ranked] if best > _PERFECT else [1.0]
    kept = [weight for weight in weights if weight >= _LEAST_WEIGHT]
    return [weight / sum(kept) for weight in kept]


def leaderboard(trials: list[Trial], weights: list[float]) -> pd.DataFrame:
    board = pd.DataFrame(
        trial.recipe.parameters
        | {name: getattr(trial, name) for name in ("penalty", "terms", "streams", "error")}
        for trial in trials
    )
    board["weight"] = np.pad(weights, (0, len(board) - len(weights)))
    return board.assign(used=board["weight"] > 0)
