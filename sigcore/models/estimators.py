"""Signature models as scikit-learn estimators."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from ..augment.chain import Chain
from ..base.arrays import Floats
from ..base.progress import Progress, silent
from ..features import Streams, as_batches
from ..streams.dataset import Dataset
from .search import Problem, fit_best, leaderboard
from .targets import as_classes, as_quantity


class _SignatureModel(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self,
        depth: int | str = "auto",
        augment: Chain = "auto",
        windows: int | str = "auto",
        model: str = "auto",
        penalty: float | str = "auto",
        n_jobs: int | None = None,
    ) -> None:
        self.depth = depth
        self.augment = augment
        self.windows = windows
        self.model = model
        self.penalty = penalty
        self.n_jobs = n_jobs

    def fit(
        self,
        X: Streams,
        y: ArrayLike | None,
        *,
        groups: ArrayLike | None = None,
        overlap: int = 0,
        progress: Progress = silent,
    ) -> Self:
        """Choose whatever is "auto" from these streams alone, and fit.

        Streams that share a label in `groups` are held out together while choosing. An `overlap`
        says that the streams are windows in time order, each sharing rows with that many later
        ones. A Dataset of sliding windows brings both with it.
        """
        if isinstance(X, Dataset) and groups is None:
            groups, overlap = X.sources, overlap or X.overlap
        batches = as_batches(X)
        problem = Problem(batches, *self._encode(y, len(batches)), groups, overlap, self.n_jobs)
        wishes = self.get_params()
        del wishes["n_jobs"]
        self.members_, self._trials = fit_best(problem, wishes, progress)
        self.featuriser_, self.head_, _ = self.members_[0]
        self.recipe_ = replace(self.featuriser_.recipe, penalty=self.head_.penalty)
        return self

    @property
    def leaderboard_(self) -> pd.DataFrame:
        """Every recipe tried, with its held-out error on so many `streams`, and its `weight`."""
        check_is_fitted(self, "members_")
        return leaderboard(self._trials, [member.weight for member in self.members_])

    def _encode(self, y: ArrayLike | None, streams: int) -> tuple[NDArray[Any], int]:
        raise NotImplementedError

    def _average(self, X: Streams) -> Floats:
        check_is_fitted(self, "members_")
        batches = as_batches(X, self.featuriser_.channels)
        answers = [
            weight * head.predict(featuriser(batches, self.n_jobs))
            for featuriser, head, weight in self.members_
        ]
        return np.asarray(np.sum(answers, axis=0))


class SignatureRegressor(RegressorMixin, _SignatureModel):  # type: ignore[misc]
    """Predict a quantity from streams of any lengths. Each "auto" is chosen by held-out error.

    After `fit`, `recipe_` is the best recipe, with its stages in `featuriser_` and `head_`, and
    `leaderboard_` lists every recipe tried. Predictions average the `members_`: the few best
    recipes, or the only one.
    """

    def predict(self, X: Streams) -> Floats:
        return self._average(X)

    def _encode(self, y: ArrayLike | None, streams: int) -> tuple[NDArray[Any], int]:
        return as_quantity(y, streams), 0


class SignatureClassifier(ClassifierMixin, _SignatureModel):  # type: ignore[misc]
    """Predict a class from streams of any lengths. See `SignatureRegressor` for the attributes."""

    def predict(self, X: Streams) -> NDArray[Any]:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def predict_proba(self, X: Streams) -> Floats:
        """The probability of each of `classes_`."""
        return self._average(X)

    def _encode(self, y: ArrayLike | None, streams: int) -> tuple[NDArray[Any], int]:
        self.classes_, positions = as_classes(y, streams)
        return positions, len(self.classes_)
