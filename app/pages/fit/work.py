"""From the data to everything that the page shows of it, redoing only what changed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from sigcore.evaluation import Evaluation
from sigcore.evaluation.baselines import baseline_scores
from sigcore.evaluation.fitting import Fit, fit_study
from sigcore.evaluation.space import Space, signature_space
from sigcore.evaluation.study import Study, prepare

from ...background import remember_heavy
from ...state import remember
from .settings import AUTO, CUTOFF, KIND, PENALTY, recipe
from .source import Source

T = TypeVar("T")


@dataclass(frozen=True)
class Prepared:
    """A study, and a small key that stands for it, as the cache does not weigh its keys."""

    source: Source
    study: Study
    key: Hashable

    def work_out(self, stage: str, work: Callable[..., T], *inputs: Any) -> T:
        """`work(study, *inputs)`, done in a worker process and remembered."""
        key, job = (self.key, *map(_key, inputs)), partial(work, self.study, *inputs)
        return remember_heavy(stage, key, job, public=self.source.public)


@dataclass(frozen=True)
class Fitted(Prepared):
    result: Evaluation

    def remember(self, stage: str, compute: Callable[[], T], *inputs: Hashable) -> T:
        """Light work that depends on the fit."""
        key = (self.key, _key(self.result.fit), *inputs)
        return remember(stage, key, compute, public=self.source.public)

    def space(self) -> Space:
        return self.work_out("fit space", signature_space, self.result.recipe.augment)

    def explainable(self) -> Evaluation:
        """The result if its model is linear, and otherwise that of a linear stand-in."""
        if self.result.fit.is_linear:
            return self.result
        parameters = self.remember("fit stand-in recipe", lambda: self.result.stand_in)
        return Evaluation(self.study, self.work_out("fit stand-in", fit_study, parameters), {})


def fit_source(source: Source) -> Fitted:
    key = data, kind, cutoff = source.data, KIND.value, CUTOFF.value
    work = partial(prepare, data, kind=kind, cutoff=cutoff)
    study = remember("fit study", key, work, public=source.public)
    prepared = Prepared(source, study, key)
    fit = prepared.work_out("fit", fit_study, {} if AUTO.value else recipe().parameters)
    result = Evaluation(
        study, fit, prepared.work_out("fit baselines", baseline_scores, not fit.is_linear)
    )
    if PENALTY.value and fit.path is not None and len(fit.path) > 1:
        result = result.at_penalty(PENALTY.value)
    return Fitted(source, study, key, result)


def _key(given: Any) -> Any:
    parameters = given.parameters if isinstance(given, Fit) else given
    return tuple(parameters.items()) if isinstance(parameters, dict) else parameters
