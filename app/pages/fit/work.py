"""From the data to everything that the page shows of it, redoing only what changed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from sigcore.evaluation import Evaluation, Predictor
from sigcore.evaluation.baselines import baseline_scores
from sigcore.evaluation.explaining import TERMS_SHOWN, Explanations, explain
from sigcore.evaluation.fitting import Fit, fit_study
from sigcore.evaluation.jobs import Scored, final_model, search_with_interims
from sigcore.evaluation.space import Space, signature_space
from sigcore.evaluation.study import Study
from sigcore.models import Recipe

from ...background import remember_heavy, remember_improving
from ...state import remember
from .question import Question
from .settings import AUTO, PENALTY, POSITIVE, THRESHOLD, opening_recipe, recipe
from .source import Source

T = TypeVar("T")


@dataclass(frozen=True)
class Prepared:
    """A study, with the data and the question that stand for it in the cache."""

    source: Source
    question: Question
    study: Study

    @property
    def key(self) -> Hashable:
        return self.source.data, self.question

    def work_out(self, stage: str, work: Callable[..., T], *inputs: Any) -> T:
        """`work(study, *inputs)`, done in a worker process and remembered."""
        key, job = (self.key, *map(_key, inputs)), partial(work, self.study.portable, *inputs)
        return remember_heavy(stage, key, job, public=self.source.public)

    def scored(self, chosen: Recipe) -> Scored:
        fit = self.work_out("fit", fit_study, chosen.parameters)
        return fit, self.work_out("fit baselines", baseline_scores, fit.rivals)


@dataclass(frozen=True)
class Fitted(Prepared):
    result: Evaluation
    is_final: bool
    """False while a search is still improving on the result."""

    def remember(self, stage: str, compute: Callable[[], T], *inputs: Hashable) -> T:
        """Light work that depends on the fit."""
        if not self.is_final:
            return compute()
        key = (self.key, _key(self.result.fit), *inputs)
        return remember(stage, key, compute, public=self.source.public)

    def space(self) -> Space:
        return self.work_out("fit space", signature_space, self.result.recipe.augment)

    def predictor(self) -> Predictor:
        result, public = self.result, self.source.public
        key = (self.key, _key(result.fit), result.at, result.threshold, result.positive)
        work = partial(final_model, replace(result, study=self.study.portable))
        return remember_heavy("fit predictor", key, work, public=public)

    def explanations(self) -> Explanations:
        work = partial(explain, baselines=self.result.baselines, most=TERMS_SHOWN)
        return self.work_out("fit terms", work, self.result.fit)


def fit_source(source: Source, question: Question) -> Fitted:
    prepared = Prepared(source, question, _study(source, question))
    if AUTO.value:
        # The page opened on this recipe, so the first verdict is usually at hand.
        first = partial(prepared.scored, opening_recipe())
        search = partial(search_with_interims, prepared.study.portable)
        (fit, baselines), is_final = remember_improving(
            "fit search", prepared.key, search, first, public=source.public
        )
    else:
        (fit, baselines), is_final = prepared.scored(recipe()), True
    result = _adjusted(Evaluation(prepared.study, fit, baselines))
    return Fitted(source, question, prepared.study, result, is_final)


def _study(source: Source, question: Question) -> Study:
    slot = st.empty()

    def prepare() -> Study:
        with slot, st.spinner("Choosing what to hold out", show_time=True):
            return question.study(source.data)

    return remember("fit study", (source.data, question), prepare, public=source.public)


def _adjusted(result: Evaluation) -> Evaluation:
    """With the settings that need no new fit."""
    path = None if AUTO.value else result.fit.path
    if PENALTY.value and path is not None and len(path) > 1:
        result = result.at_penalty(PENALTY.value)
    classes = result.study.classes
    if THRESHOLD.value is not None and not classes:
        THRESHOLD.does_not_apply()
        THRESHOLD.reset()
    positive = classes[number - 1] if (number := POSITIVE.within(len(classes))) else None
    return result.at_threshold(THRESHOLD.value, positive)


def _key(given: Any) -> Any:
    parameters = given.parameters if isinstance(given, Fit) else given
    return tuple(parameters.items()) if isinstance(parameters, dict) else parameters
