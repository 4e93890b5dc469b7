"""Trying many recipes on a sample, to find the few that each fold should fit in full."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..base.arrays import Floats, Indices, evenly_spaced
from ..base.errors import InputError
from ..base.progress import Progress
from ..features import Layout
from .covariates import CovariateCoding
from .design import Design
from .featuriser import Featuriser
from .pools import Labelled, Pool, take
from .recipe import Recipe
from .table import find_model
from .threads import one_thread
from .training import Training
from .units import Units

# Each fold tries recipes on this many streams, or on a tenth of them up to the second figure.
_SAMPLE = (160, 320)
_SAMPLE_ROWS = 500_000
_LEAST_SAMPLE = 40
_LEAST_IN_CLASS = 10
_MEMBERS = 8
# Each of these has to be fitted again, to all the streams or by a slow solver.
_REFITTED_MEMBERS = 3
# With this many streams each fit is dear, and averaging gains little unless two are close.
_LARGE, _LARGE_MEMBERS = 1_000, 2
_LEAST_WEIGHT = 0.1
# On a sample, a recipe with up to this many times the least error is as good as the best.
_NEAR = 1.05
# The best of k lies about √(2 ln k) standard errors too low, and an error's is about 2 / √streams.
_LUCK = 8
# Errors below this are a perfect fit, and then the smallest recipe wins.
_PERFECT = 1e-8
FIRST_PENALTY = 0.1


@dataclass(frozen=True)
class Trial:
    recipe: Recipe
    penalty: float
    terms: int
    streams: int
    error: float
    best_of: int = 1
    """How many recipes it was picked from."""

    @property
    def expected_error(self) -> float:
        """The error, raised for luck: the best of many on few streams looks better than it is.

        The odds of the error are raised, so a recipe that beats a blind guess still does.
        """
        luck = math.sqrt(_LUCK * math.log(self.best_of) / self.streams)
        return self.error * (1 + luck) / (1 + luck * min(self.error, 1))

    @property
    def rank(self) -> tuple[float, int]:
        """Rounding must not decide between recipes that are as good as each other."""
        return round(math.log(max(self.expected_error, _PERFECT)), 4), self.terms


def member_weights(ranked: list[Trial]) -> list[float]:
    """A share for each trial that is near enough the best.

    Twice the error earns an eighth. Where all errors are near a blind guess's, the little that is
    explained tells more, and explaining half as much earns a sixteenth.
    """
    errors = [trial.expected_error for trial in ranked]
    if not _PERFECT < (best := errors[0]) < 1:
        return [1.0]
    weights = [(best / error) ** 3 * (max(1 - error, 0) / (1 - best)) ** 4 for error in errors]
    kept = [weight for weight in weights if weight >= _LEAST_WEIGHT]
    return [weight / sum(kept) for weight in kept]


class Screening:
    """The trials of one pool's folds, on a sample that they share."""

    def __init__(self, data: Labelled, pool: Pool, units: Units) -> None:
        self.units, self.n_jobs = units, data.n_jobs
        picks, self.trainings = _sampled(data, pool)
        self.rows = pool.rows[picks]
        self.targets = pool.targets.take(picks)
        self.is_large = len(data.streams) > _LARGE
        self.is_whole = len(picks) == len(pool.rows)
        self.streams, covariates = take(data.streams, self.rows), data.covariates.iloc[self.rows]
        self.known = CovariateCoding.learn(covariates)(covariates)
        self.computed: list[tuple[Featuriser, Floats]] = []
        self.trials: list[list[Trial]] = [[] for _ in self.trainings]

    def finalists(self, families: list[list[Recipe]], progress: Progress) -> list[list[Trial]]:
        """For each fold, the best of each of the best families, which differ enough to average."""
        asked = families[0][0]
        # Ridge prefers much the same recipes as a slow solver does, and finds them far sooner.
        stands_in = find_model(asked.model).is_slow
        if stands_in:
            families = [[replace(r, model="ridge", penalty="auto") for r in f] for f in families]
        total, done, winners = sum(map(len, families)), 0, []

        def report(share: float, activity: str) -> None:
            progress(done / total, "Trying recipes")

        with one_thread():  # The matrices are small.
            for family in families:
                tried = []
                for trials in self._try(family, report):
                    tried.append(trials)
                    done += 1
                by_fold = list(zip(*tried, strict=True))
                winners.append([replace(self._winner(own), best_of=len(own)) for own in by_fold])
                if not stands_in:
                    self.trials = [[*a, *b] for a, b in zip(self.trials, by_fold, strict=True)]
        most = _MEMBERS if self.is_whole and not stands_in else _REFITTED_MEMBERS
        if find_model(asked.model).solver is None:
            most = 1
        elif self.is_large:
            most = _LARGE_MEMBERS
        chosen = []
        for own in zip(*winners, strict=True):
            ranked = sorted(own, key=lambda trial: trial.rank)
            weights = np.array(member_weights(ranked))
            worthy = (weights >= weights[0] / 2).sum() if self.is_large else len(weights)
            chosen.append(ranked[: min(most, int(worthy))])
        if not stands_in:
            return chosen
        restored = {"model": asked.model, "penalty": asked.penalty}
        return [[replace(t, recipe=replace(t.recipe, **restored)) for t in own] for own in chosen]

    def computed_for(self, recipe: Recipe) -> tuple[Featuriser, Floats] | None:
        """A recipe's featuriser and the sample's features, if they are among those computed."""
        for larger, features in self.computed:
            if larger.recipe == recipe:
                return larger, features
            if larger.recipe.augment == recipe.augment and _holds(larger.recipe, recipe):
                featuriser = Featuriser(self.streams, recipe, self.units)
                return featuriser, features.take(featuriser.layout.positions_in(larger.layout), 1)
        return None

    def _winner(self, trials: tuple[Trial, ...]) -> Trial:
        best = min(trials, key=lambda trial: trial.rank)
        if self.is_whole or best.error <= _PERFECT:
            return best
        # More streams will support more terms than a sample can.
        near = (trial for trial in trials if trial.error <= _NEAR * best.error)
        return min(near, key=lambda trial: (-trial.terms, trial.rank))

    def _try(self, family: list[Recipe], progress: Progress) -> Iterator[list[Trial]]:
        """A smaller recipe's terms are a slice of a larger one's, so two matrices serve all."""
        whole, windowed = ([r for r in family if (r.windows > 1) == cut] for cut in (False, True))
        for recipes in filter(None, (whole, windowed)):
            depth, windows = max(r.depth for r in recipes), max(r.windows for r in recipes)
            recipe = replace(recipes[0], depth=depth, windows=windows)
            largest = Featuriser(self.streams, recipe, self.units)
            features = largest(self.streams, self.n_jobs, progress)
            self.computed.append((largest, features))
            for recipe in recipes:
                layout, columns = largest.layout, features
                if (recipe.depth, recipe.windows) != (depth, windows):
                    layout = replace(layout, depth=recipe.depth, windows=recipe.windows)
                    columns = features.take(layout.positions_in(largest.layout), axis=1)
                yield self._trials(recipe, layout, columns, progress)

    def _trials(
        self, recipe: Recipe, layout: Layout, features: Floats, progress: Progress
    ) -> list[Trial]:
        both = np.hstack([features, self.known]) if self.known.size else features
        design = Design(recipe.model, both, self.targets, layout, self.known.shape[1])
        starts = [FIRST_PENALTY] * len(self.trainings)
        paths = design.paths(self.trainings, recipe.penalty, starts, progress)
        return [
            Trial(
                recipe,
                float(path.penalties[path.best]),
                features.shape[1],
                len(training.rows),
                float(path.errors[path.best]),
            )
            for training, path in zip(self.trainings, paths, strict=True)
        ]


def _holds(larger: Recipe, smaller: Recipe) -> bool:
    are_terms = all(find_model(recipe.model).reads == "terms" for recipe in (larger, smaller))
    return are_terms and larger.depth >= smaller.depth and larger.windows >= smaller.windows


def _sampled(data: Labelled, pool: Pool) -> tuple[Indices, list[Training]]:
    """Some of the pool's rows, and each fold's training set among those."""
    whole, targets = list(pool.trainings.values()), pool.targets
    count = min(len(training.rows) for training in whole)
    size = int(np.clip(count // 10, *_SAMPLE))
    size = max(min(size, _SAMPLE_ROWS * len(data.streams) // data.streams.rows), _LEAST_SAMPLE)
    if count > 1.25 * size:
        # A few streams from each of very many classes would show little, so some are left out.
        present = np.unique(targets.values)
        if targets.classes:
            present = present[evenly_spaced(len(present), size // _LEAST_IN_CLASS)]
        rows = np.flatnonzero(np.isin(targets.values, present))
        picks = rows[targets.take(rows).spread(size * len(pool.rows) // count)[0]]
        kept = [np.flatnonzero(np.isin(picks, training.rows)) for training in whole]
        trainings = [Training(rows, targets.take(picks[rows])) for rows in kept]
        try:
            for training in trainings:
                _ = training.quick_validation
        except InputError:  # The sample's windows overlap too much. Perhaps all of them do not.
            pass
        else:
            return picks, trainings
    return np.arange(len(pool.rows)), whole
