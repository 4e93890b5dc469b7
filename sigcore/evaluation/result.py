"""One evaluation: the score, the baselines, the verdict, and what can be asked next."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..augment.chain import Chain
from ..base.arrays import Floats
from ..base.errors import InputError
from ..base.progress import Progress, silent, stretch
from ..features import Streams, as_batches, feature_layout, feature_matrix
from ..limits import deepest
from ..models import Recipe
from ..output.tables import feature_table
from ..streams.dataset import Dataset
from .baselines import baseline_scores
from .curves import shuffled_score
from .explaining import important_terms
from .fitting import Fit, Parameters, fit_study, outputs_of
from .scores import Score, score
from .space import Space, signature_space
from .study import Study, TargetKind, cut_off, prepare
from .verdict import Verdict, judge

_MOST_STAND_IN_TERMS = 1_000


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    study: Study
    fit: Fit
    baselines: dict[str, Score]
    at: int | None = None
    """A place on the path of penalties, in place of the one that each fold chose."""

    @property
    def task(self) -> Study:  # old name
        return self.study

    @property
    def outputs(self) -> Floats:
        return (
            self.fit.outputs if self.at is None or self.fit.path is None else self.fit.path[self.at]
        )

    @cached_property
    def score(self) -> Score:
        return score(self.study, self.outputs)

    @cached_property
    def other_score(self) -> Score:
        """R² beside RMSE, or whichever of accuracy and AUC does not lead."""
        return score(self.study, self.outputs, self.study.metrics[1])

    @cached_property
    def verdict(self) -> Verdict:
        return judge(self.score, self.baselines, self.study.target_name)

    @property
    def place(self) -> int:
        """Where the final model's penalty stands on its path."""
        return self.fit.model.head_.best if self.at is None else self.at

    @property
    def recipe(self) -> Recipe:
        """The final model's recipe, or the best of those that it averages."""
        recipe, penalties = self.fit.model.recipe_, self.fit.model.head_.penalties
        return replace(recipe, penalty=float(penalties[self.place]))

    def at_penalty(self, penalty: float) -> "Evaluation":
        """The same fit at the nearest penalty on its path. Nothing is fitted again."""
        if self.fit.path is None or not penalty > 0:
            raise InputError("Give a penalty above 0, and fix augment, depth, windows and model.")
        ratios = self.fit.model.head_.penalties / penalty
        return replace(self, at=int(np.argmin(np.abs(ratios - 1) / (ratios + 1))))

    def held_out(self) -> pd.DataFrame:
        """Each held-out stream, with its actual target and its prediction."""
        study, rows = self.study, self.study.split.held_out
        known = {
            "id": np.array(study.ids, object)[rows],
            "actual": study.named(study.targets[rows]),
        }
        return (
            pd.DataFrame(known | self._answers(self.outputs))
            .iloc[rows.argsort()]
            .reset_index(drop=True)
        )

    def features(self) -> pd.DataFrame:
        """The recipe's terms for every stream after the cut-off, in the data's own units."""
        recipe = self.recipe
        terms, layout = feature_matrix(
            self.study.streams, recipe.augment, recipe.depth, recipe.windows
        )
        return feature_table(self.study.ids, terms, layout.names)

    def predict(self, streams: Streams, progress: Progress = silent) -> pd.DataFrame:
        """The final model's answers for new streams, cut off as the training streams were.

        `novelty` is the Mahalanobis distance to the nearest training signature, on a scale where
        99 in 100 ordinary streams stay under 1. Past that, a stream is `unfamiliar`.
        """
        new = as_batches(streams, self.study.streams.channels)
        new = as_batches(cut_off(new.streams(), self.study.cutoff))
        ids = streams.ids if isinstance(streams, Dataset) else np.arange(1, len(new) + 1)
        progress(0, "Predicting")
        answers = self._answers(outputs_of(self.study, self.fit.model, new, self.at))
        progress(0.5, "Looking for unfamiliar streams")
        novelty = self.space.nearest(new)[1][:, 0]
        return pd.DataFrame({"id": ids, **answers, "novelty": novelty, "unfamiliar": novelty > 1})

    @cached_property
    def space(self) -> Space:
        return signature_space(self.study, self.recipe.augment)

    def terms(self, most: int = 20) -> pd.DataFrame:
        """The terms that matter, to this model if it is linear and otherwise to `stand_in`."""
        linear = (
            self
            if self.fit.is_linear
            else Evaluation(self.study, fit_study(self.study, self.stand_in), {})
        )
        return important_terms(self.study, linear.fit, most)[linear.place]

    @property
    def stand_in(self) -> Parameters:
        """Ridge on the augmentations that were asked for, kept small enough to read."""
        asked = {name: value for name, value in self.fit.parameters.items() if value != "auto"}
        augment = asked.get("augment", Recipe().augment)
        width = len(feature_layout(self.study.streams, augment, 1).channels)
        depth = min(asked.get("depth", 2), deepest(width, _MOST_STAND_IN_TERMS))
        return Recipe(augment, depth, min(asked.get("windows", 1), 2)).parameters

    def shuffled(self, progress: Progress = silent) -> Score:
        """The score of the same procedure on shuffled targets, which should be no good."""
        return shuffled_score(self.study, self.fit.parameters, progress)

    def __repr__(self) -> str:
        width, members = max(map(len, self.baselines)), len(self.fit.model.members_)
        scores = {"signatures": self.score} | self.baselines
        return "\n".join(
            [
                str(self.verdict),
                "",
                f"Held out by {self.study.split.description}: {len(self.outputs):,} streams",
                *(f"  {name:{width}}  {result}" for name, result in scores.items()),
                f"Also: {self.other_score}",
                f"Recipe{f', the best of {members} averaged' * (members > 1)}: {self.recipe}",
            ]
        )

    def _answers(self, outputs: Floats) -> dict[str, Any]:
        if not self.study.classes:
            return {"predicted": outputs}
        chances = {f"P({name})": outputs[:, n] for n, name in enumerate(self.study.classes)}
        return {"predicted": self.study.named(outputs.argmax(axis=1)), **chances}


def evaluate(
    data: Dataset,
    *,
    depth: int | str = "auto",
    augment: Chain = "auto",
    windows: int | str = "auto",
    model: str = "auto",
    penalty: float | str = "auto",
    kind: TargetKind | None = None,
    cutoff: float | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Say whether signatures predict the data's target, by held-out scores against baselines.

    The first five options are the estimators'. `kind` is "classes" or "quantity", and is inferred
    by default. `cutoff` keeps that much time from the start of each stream. `seed` deals the folds.

    >>> from sigcore.generators import signed_area
    >>> evaluate(signed_area(), augment="", depth=2, windows=1, model="ridge").verdict.answer
    'yes'
    """
    study = prepare(data, kind=kind, cutoff=cutoff, seed=seed)
    parameters: dict[str, Any] = {
        "augment": augment,
        "depth": depth,
        "windows": windows,
        "model": model,
    }
    parameters |= {"penalty": penalty, "n_jobs": n_jobs}
    fit = fit_study(study, parameters, stretch(progress, 0, 0.9))
    baselines = baseline_scores(study, not fit.is_linear, stretch(progress, 0.9, 0.1))
    return Evaluation(study, fit, baselines)
