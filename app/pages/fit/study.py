"""From the data to everything that the page shows of it, redoing only what changed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from sigcore.evaluation import Evaluation
from sigcore.evaluation.baselines import baseline_scores
from sigcore.evaluation.fitting import Fit, Wishes, fit_task
from sigcore.evaluation.space import Space, signature_space
from sigcore.evaluation.task import Task, prepare

from ...background import remember_heavy
from ...state import remember
from .settings import AUTO, CUTOFF, KIND, PENALTY, recipe
from .source import Source

T = TypeVar("T")


@dataclass(frozen=True)
class Study:
    source: Source
    result: Evaluation

    @property
    def task(self) -> Task:
        return self.result.task

    def heavy(self, stage: str, work: Callable[..., T], *inputs: Hashable) -> T:
        """`work(task, *inputs)`, done in a worker process and remembered."""
        return _heavy(self.source, stage, work, self.task, *inputs)

    def space(self) -> Space:
        return self.heavy("fit space", signature_space, str(self.result.recipe.augment))

    def explainable(self) -> Evaluation:
        """The result if its model is linear, and otherwise that of a linear stand-in."""
        if self.result.fit.is_linear:
            return self.result
        return Evaluation(
            self.task, _fit(self.source, "stand-in", self.task, self.result.stand_in), {}
        )


def study_of(source: Source) -> Study:
    data, kind, cutoff = source.data, KIND.value, CUTOFF.value
    work = partial(prepare, data, kind=kind, cutoff=cutoff)
    task = remember("fit task", (data, kind, cutoff), work, public=source.public)
    fit = _fit(source, "fit", task, {} if AUTO.value else recipe().parameters)
    baselines = _heavy(source, "fit baselines", baseline_scores, task, not fit.is_linear)
    result = Evaluation(task, fit, baselines)
    if PENALTY.value and fit.path is not None and len(fit.path) > 1:
        result = result.at_penalty(PENALTY.value)
    return Study(source, result)


def _fit(source: Source, stage: str, task: Task, wishes: Wishes) -> Fit:
    work = partial(fit_task, task, wishes)
    return remember_heavy(stage, (task, *wishes.items()), work, public=source.public)


def _heavy(source: Source, stage: str, work: Callable[..., T], *inputs: Any) -> T:
    return remember_heavy(stage, inputs, partial(work, *inputs), public=source.public)
