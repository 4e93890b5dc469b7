"""Choosing and fitting recipes for several folds at once, each by its own training targets."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent, stretch
from ..features import feature_layout
from ..limits import check_bytes
from .candidates import candidates, fixed_parameters
from .covariates import CovariateCoding
from .design import Design, check_size, penalties_of
from .featuriser import Featuriser
from .folds import Folds
from .head import Head
from .pools import Labelled, Pool, pools, take
from .recipe import Recipe
from .screening import FIRST_PENALTY, Screening, Trial, member_weights
from .table import find_model
from .units import Units

_SCREENING_SHARE = 0.4


class Member(NamedTuple):
    """One of the fitted recipes whose predictions are averaged."""

    featuriser: Featuriser
    head: Head
    weight: float


@dataclass(frozen=True, eq=False)
class Ensemble:
    """What one fold's training streams gave."""

    members: tuple[Member, ...]
    trials: list[Trial]
    """Every recipe tried, starting with the members'."""
    outputs: Floats
    """For the fold's held-out streams."""
    path: Floats | None
    """The same at each penalty, if those were kept."""


class _Fitted(NamedTuple):
    featuriser: Featuriser
    head: Head
    trial: Trial
    outputs: Floats
    path: Floats | None


class Search:
    def __init__(
        self, data: Labelled, folds: Folds, parameters: dict[str, Any], keep_path: bool
    ) -> None:
        self.data, self.folds, self.keep_path = data, folds, keep_path
        self.parameters = parameters
        self.pools = pools(data.targets, [train for train, _ in folds])
        self.first = take(data.streams, self.pools[0].rows)
        self.families = candidates(data.streams, parameters, data.targets.classes)
        self.is_open = sum(map(len, self.families)) > 1
        self._refuse_now(self.families[0][0])
        self.units = Units.learn(self.first)
        self.screening: Screening | None = None

    def run(
        self, progress: Progress, preview: Callable[[list[Ensemble]], None] | None = None
    ) -> list[Ensemble]:
        """Each fold's models. `preview` is shown a quick fit, and then each improvement."""
        starts: list[dict[int, float]] = [dict.fromkeys(range(len(self.folds)), FIRST_PENALTY)]
        trials: list[list[Trial]] = [[] for _ in self.folds]
        recipes, done = self.families[0][:1], 0.0
        if self.is_open:
            if preview is not None:
                quick = min(self.families[0], key=lambda r: (r.windows, abs(r.depth - 2)))
                fits = self._fit(quick, starts[0], lambda _, activity: progress(0, activity))
                preview([_ensemble([fits[n]], []) for n in sorted(fits)])
            done = _SCREENING_SHARE
            recipes, starts, trials = self._screen(stretch(progress, 0, done))
        fitted: list[list[_Fitted]] = [[] for _ in self.folds]
        share = (1 - done) / len(recipes)
        for place, (recipe, start) in enumerate(zip(recipes, starts, strict=True)):
            if preview is not None and all(fitted):
                preview(list(map(_ensemble, fitted, trials)))
            report = stretch(progress, done + place * share, share)
            for n, fit in self._fit(recipe, start, report).items():
                fitted[n].append(fit)
        return list(map(_ensemble, fitted, trials))

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know of what could not be tried."""
        recipes = (recipe for family in self.families for recipe in family)
        depths = {r.depth for r in recipes if find_model(r.model).reads == "terms"}
        if depths != {1} or "depth" in fixed_parameters(self.parameters):
            return ()
        return (
            f"With {len(self.data.streams.channels):,} channels and {len(self.data.streams):,} "
            "streams, depth 2 was too large for the search, so it did not look at the order in "
            "which channels move. Choose fewer channels, or set the depth to 2.",
        )

    def _refuse_now(self, recipe: Recipe) -> None:
        model, targets = find_model(recipe.model), self.data.targets
        size = (recipe.depth, recipe.windows) if model.reads == "terms" else (1, 1)
        width = len(feature_layout(self.data.streams, recipe.augment, *size))
        check_size(model, len(self.pools[-1].rows), width, targets.classes)
        penalties = len(penalties_of(model, recipe.penalty)) if self.keep_path else 1
        held_out = sum(len(test) for _, test in self.folds)
        check_bytes(
            "The scores at every penalty",
            2 * penalties * held_out * targets.classes,
            "Give a penalty, or use fewer classes or streams.",
        )
        for pool in self.pools:
            for training in pool.trainings.values():
                _ = training.quick_validation  # which refuses windows that overlap too much

    def _screen(
        self, progress: Progress
    ) -> tuple[list[Recipe], list[dict[int, float]], list[list[Trial]]]:
        """The recipes to fit, the penalty from which each fold starts on them, and its trials."""
        self.screening = Screening(self.data, self.pools[0], self.units)
        finalists, trials = self.screening.finalists(self.families, progress), self.screening.trials
        if len(self.pools) > 1:  # Later folds keep the choice that the earliest made.
            finalists, trials = finalists * len(self.folds), trials * len(self.folds)
        recipes: list[Recipe] = []
        starts: list[dict[int, float]] = []
        ranked = [(place, n, t) for n, own in enumerate(finalists) for place, t in enumerate(own)]
        for _, n, trial in sorted(ranked, key=lambda entry: entry[0]):
            if trial.recipe not in recipes:
                recipes.append(trial.recipe)
                starts.append({})
            starts[recipes.index(trial.recipe)][n] = trial.penalty
        return recipes, starts, trials

    def _fit(
        self, recipe: Recipe, starts: dict[int, float], progress: Progress
    ) -> dict[int, _Fitted]:
        """One recipe, for the folds that have a start."""
        featuriser, features = self._features(recipe, stretch(progress, 0, 0.4))
        fitted: dict[int, _Fitted] = {}
        share = 0.6 / len(self.pools)
        for place, pool in enumerate(self.pools):
            report = stretch(progress, 0.4 + place * share, share)
            fitted |= self._fit_pool(pool, featuriser, features, starts, report)
        return fitted

    def _features(self, recipe: Recipe, progress: Progress) -> tuple[Featuriser, Floats]:
        """For every stream. If no sample was needed, the screening's are not computed again."""
        streams, n_jobs, screening = self.data.streams, self.data.n_jobs, self.screening
        if not (screening and screening.is_whole and (found := screening.computed_for(recipe))):
            featuriser = Featuriser(self.first, recipe, self.units)
            return featuriser, featuriser(streams, n_jobs, progress)
        featuriser, known = found
        features = np.empty((len(streams), known.shape[1]))
        features[screening.rows] = known
        if len(others := np.setdiff1d(np.arange(len(streams)), screening.rows)):
            features[others] = featuriser(streams.take(others), n_jobs, progress)
        return featuriser, features

    def _fit_pool(
        self,
        pool: Pool,
        featuriser: Featuriser,
        features: Floats,
        starts: dict[int, float],
        progress: Progress,
    ) -> dict[int, _Fitted]:
        recipe, covariates = featuriser.recipe, self.data.covariates
        if covariates.size:
            coding = CovariateCoding.learn(covariates.iloc[pool.rows])
            featuriser = featuriser.with_covariates(coding)
            features = np.hstack([features, coding(covariates)])
        design = Design(
            recipe.model,
            pool.of(features),
            pool.targets,
            featuriser.layout,
            len(featuriser.coding.names),
            stretch(progress, 0, 0.4),
        )
        folds = [n for n in pool.trainings if n in starts]
        trainings = [pool.trainings[n] for n in folds]
        near = [starts[n] for n in folds] if self.is_open and not self.keep_path else None
        heads = design.heads(
            trainings, recipe.penalty, near, self.keep_path, stretch(progress, 0.4, 0.5)
        )
        fitted, best_of = {}, max(len(family) for family in self.families if recipe in family)
        for n, training, (head, error) in zip(folds, trainings, heads, strict=True):
            trial = Trial(
                recipe, head.penalty, featuriser.width, len(training.rows), error, best_of
            )
            test, report = self.folds[n][1], lambda _, activity: progress(0.9, activity)
            outputs = held_out(design, pool, head, features, test, report)
            path = outputs if head.path else None
            fitted[n] = _Fitted(featuriser, head, trial, outputs[head.best], path)
        return fitted


def held_out(
    design: Design,
    pool: Pool,
    head: Head,
    features: Floats,
    test: Indices,
    progress: Progress = silent,
) -> Floats:
    """A head's outputs (penalties, test, …). The pool's kernel is not computed again."""
    if design.kernel is not None and np.isin(test, pool.rows).all():
        return head.path_from_basis(design.kernel[pool.rows.searchsorted(test)])
    if not len(test):
        return np.empty((len(head.penalties), 0, head.classes)[: 2 + bool(head.classes)])
    if head.path is None:
        return head.predict(features[test], progress=progress)[None]
    return head.predict_path(features[test], progress)


def _ensemble(fitted: list[_Fitted], screened: list[Trial]) -> Ensemble:
    fitted = sorted(fitted, key=lambda fit: fit.trial.rank)
    finals = [fit.trial for fit in fitted]
    weighted = list(zip(fitted, member_weights(finals), strict=False))
    recipes = [trial.recipe for trial in finals]
    others = sorted((t for t in screened if t.recipe not in recipes), key=lambda trial: trial.rank)
    return Ensemble(
        tuple(Member(fit.featuriser, fit.head, weight) for fit, weight in weighted),
        finals + others,
        np.asarray(sum(weight * fit.outputs for fit, weight in weighted)),
        fitted[0].path if len(fitted) == 1 else None,
    )


def leaderboard(trials: list[Trial], weights: list[float]) -> pd.DataFrame:
    board = pd.DataFrame(
        trial.recipe.parameters
        | {name: getattr(trial, name) for name in ("penalty", "terms", "streams", "error")}
        for trial in trials
    )
    board["weight"] = np.pad(weights, (0, len(board) - len(weights)))
    return board.assign(used=board["weight"] > 0)
