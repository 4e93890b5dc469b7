"""Signature models as scikit-learn estimators."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import DataConversionWarning
from sklearn.utils import Tags
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.validation import check_is_fitted

from ..augment.chain import Chain
from ..base.arrays import Floats
from ..base.errors import InputError
from ..base.progress import Progress, silent
from ..features import Streams, as_batches, in_column_order, wide_columns
from ..streams.dataset import Dataset
from .covariates import Covariates, table_of
from .folds import Cases, Folds
from .pools import Labelled, take
from .screening import Trial
from .search import Ensemble, Member, Search, leaderboard
from .targets import as_classes, as_quantity
from .training import Targets, as_weights

_RECIPE_PARAMETERS = ("augment", "depth", "windows", "model", "penalty")


class _SignatureModel(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self,
        depth: int | str = "auto",
        augment: Chain = "auto",
        windows: int | str = "auto",
        model: Any = "auto",
        penalty: float | str = "auto",
        n_jobs: int | None = None,
        keep_path: bool = False,
    ) -> None:
        self.depth = depth
        self.augment = augment
        self.windows = windows
        self.model = model
        self.penalty = penalty
        self.n_jobs = n_jobs
        self.keep_path = keep_path

    def fit(
        self,
        X: Streams,
        y: ArrayLike | None,
        sample_weight: ArrayLike | None = None,
        *,
        covariates: Covariates | None = None,
        groups: ArrayLike | None = None,
        overlap: int = 0,
        cases: Cases | None = None,
        progress: Progress = silent,
    ) -> Self:
        """Choose whatever is "auto" from these streams alone, and fit.

        Parameters
        ----------
        X : Dataset, list of streams, or array (streams, length, channels)
            NaN is a gap. A Dataset brings its own covariates, groups and times.
        y : array (streams,)
            Each stream's target.
        sample_weight : array (streams,), optional
            How much each stream counts. Only the ratios matter, and 0 leaves a stream out.
        covariates : DataFrame or array (streams, covariates), optional
            Numbers or text that are constant in a stream. They join the terms as further columns.
        groups : array (streams,), optional
            Streams that share a label are held out together while choosing.
        overlap : int
            For sliding windows in time order, how many later ones each shares rows with.
        cases : Cases, optional
            Groups and time spans together, in place of `groups` and `overlap`.
        progress : callable, optional
            Called with the share done, from 0 to 1, and the activity.

        Returns
        -------
        self
        """
        batches = as_batches(X)
        cases = cases or Cases.of(X if isinstance(X, Dataset) else batches, groups, overlap)
        table = table_of(X, covariates, len(batches))
        data = Labelled(batches, table, self._targets(_flat(y), sample_weight, cases), self.n_jobs)
        rows = np.arange(len(batches))
        search = self._search(data, [(rows, rows[:0])])
        for note in search.notes:
            warnings.warn(note, stacklevel=2)
        self._adopt(search.run(progress)[0], search.notes)
        self.wide_columns_ = wide_columns(X)
        return self

    @property
    def leaderboard_(self) -> pd.DataFrame:
        """Every recipe tried, with its held-out error on so many `streams`, and its `weight`."""
        check_is_fitted(self, "members_")
        return leaderboard(self._trials, [member.weight for member in self.members_])

    def with_members(self, members: Sequence[Member], classes: ArrayLike | None = None) -> Self:
        """Take on a saved state: `members_`, and a classifier's `classes_`."""
        self.members_ = tuple(members)
        self.featuriser_, self.head_, _ = self.members_[0]
        self.recipe_ = self.featuriser_.recipe
        if isinstance(self.recipe_.model, str):
            self.recipe_ = replace(self.recipe_, penalty=self.head_.penalty)
        self.notes_: tuple[str, ...] = ()
        self.wide_columns_ = None
        self._trials = [
            Trial(featuriser.recipe, head.penalty, featuriser.width, 0, np.nan)
            for featuriser, head, _ in members
        ]
        if classes is not None:
            self.classes_ = np.asarray(classes)
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = tags.input_tags.allow_nan = True
        return tags

    def _targets(
        self, y: ArrayLike | None, sample_weight: ArrayLike | None, cases: Cases
    ) -> Targets:
        raise NotImplementedError

    def _search(self, data: Labelled, folds: Folds) -> Search:
        parameters = {name: getattr(self, name) for name in _RECIPE_PARAMETERS}
        return Search(data, folds, parameters, self.keep_path)

    def _adopt(self, ensemble: Ensemble, notes: tuple[str, ...]) -> Self:
        self.with_members(ensemble.members)
        self._trials, self.notes_ = ensemble.trials, notes
        return self

    def _average(self, X: Streams, covariates: Covariates | None) -> Floats:
        check_is_fitted(self, "members_")
        if covariates is not None and not self.featuriser_.coding.covariates:
            raise InputError("This model was fitted with no covariates. Leave them out.")
        batches = as_batches(in_column_order(X, self.wide_columns_), self.featuriser_.channels)
        table = table_of(X, covariates, len(batches))
        return np.asarray(
            sum(
                weight * head.predict(featuriser(batches, self.n_jobs, covariates=table))
                for featuriser, head, weight in self.members_
            )
        )


class SignatureRegressor(RegressorMixin, _SignatureModel):  # type: ignore[misc]
    """Predict a quantity from streams of any lengths. Each "auto" is chosen by held-out error.

    `fit` takes X as a list of streams or an array (streams, length, channels), and y as
    (streams,). `predict` gives (streams,).

    Parameters
    ----------
    depth : int or "auto"
        The highest level of signature terms.
    augment : str, list, None or "auto"
        A chain of augmentations, such as "time,basepoint".
    windows : int or "auto"
        Dyadic levels: 3 gives the whole stream, its halves and its quarters.
    model : str, scikit-learn regressor or "auto"
        A name in `sigcore.models.MODELS`, such as "ridge", or an estimator to fit to the terms.
    penalty : float or "auto"
        The strength of the regularisation, on scaled terms.
    n_jobs : int, optional
        Worker processes for the signatures. -1 uses every core.
    keep_path : bool
        Whether `head_` keeps the fit at every penalty, and not only at the chosen one.

    Attributes
    ----------
    recipe_ : Recipe
        The best recipe. Its two stages are `featuriser_` and `head_`.
    members_ : tuple
        The few best recipes, fitted, with the weights by which predictions average them.
    leaderboard_ : DataFrame
        Every recipe tried.
    notes_ : tuple of str
        Anything that the search could not afford to try.

    Examples
    --------
    >>> import sigcore as sc
    >>> from sigcore.generators import signed_area
    >>> data, new = signed_area(60, 8), signed_area(20, 8, seed=1)
    >>> model = sc.SignatureRegressor(depth=2).fit(data.streams, data.targets)
    >>> round(model.score(new.streams, new.targets), 3)
    1.0
    """

    def predict(self, X: Streams, covariates: Covariates | None = None) -> Floats:
        """Each stream's quantity: (streams,). Give `covariates` if `fit` had them."""
        return self._average(X, covariates)

    def _targets(
        self, y: ArrayLike | None, sample_weight: ArrayLike | None, cases: Cases
    ) -> Targets:
        return Targets.of(as_quantity(y, cases.count), 0, sample_weight, cases)


class SignatureClassifier(ClassifierMixin, _SignatureModel):  # type: ignore[misc]
    """Predict a class from streams of any lengths. Each "auto" is chosen by held-out error.

    `fit` takes X as a list of streams or an array (streams, length, channels), and y as
    (streams,). `predict` gives (streams,), and `predict_proba` gives (streams, classes).

    Parameters
    ----------
    depth : int or "auto"
        The highest level of signature terms.
    augment : str, list, None or "auto"
        A chain of augmentations, such as "time,basepoint".
    windows : int or "auto"
        Dyadic levels: 3 gives the whole stream, its halves and its quarters.
    model : str, scikit-learn classifier or "auto"
        A name in `sigcore.models.MODELS`, such as "ridge", or an estimator to fit to the terms.
    penalty : float or "auto"
        The strength of the regularisation, on scaled terms.
    n_jobs : int, optional
        Worker processes for the signatures. -1 uses every core.
    keep_path : bool
        Whether `head_` keeps the fit at every penalty, and not only at the chosen one.
    class_weight : dict or "balanced", optional
        How much each class's streams count. Probabilities are then those of the weighted classes.

    Attributes
    ----------
    classes_ : array (classes,)
        The labels, in the order of the probabilities.
    recipe_ : Recipe
        The best recipe. Its two stages are `featuriser_` and `head_`.
    members_ : tuple
        The few best recipes, fitted, with the weights by which predictions average them.
    leaderboard_ : DataFrame
        Every recipe tried.
    notes_ : tuple of str
        Anything that the search could not afford to try.

    Examples
    --------
    >>> import sigcore as sc
    >>> rising = [[0, 1, 2 + n] for n in range(5)]
    >>> falling = [[2 + n, 1, 0] for n in range(5)]
    >>> model = sc.SignatureClassifier().fit(rising + falling, ["up"] * 5 + ["down"] * 5)
    >>> model.predict([[0, 2, 3], [4, 1, 0]]).tolist()
    ['up', 'down']
    """

    def __init__(
        self,
        depth: int | str = "auto",
        augment: Chain = "auto",
        windows: int | str = "auto",
        model: Any = "auto",
        penalty: float | str = "auto",
        n_jobs: int | None = None,
        keep_path: bool = False,
        class_weight: Mapping[Any, float] | str | None = None,
    ) -> None:
        super().__init__(depth, augment, windows, model, penalty, n_jobs, keep_path)
        self.class_weight = class_weight

    def predict(self, X: Streams, covariates: Covariates | None = None) -> NDArray[Any]:
        """Each stream's likeliest class: (streams,). Give `covariates` if `fit` had them."""
        likeliest = self.predict_proba(X, covariates).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def predict_proba(self, X: Streams, covariates: Covariates | None = None) -> Floats:
        """The probability of each of `classes_`: (streams, classes)."""
        return self._average(X, covariates)

    def _targets(
        self, y: ArrayLike | None, sample_weight: ArrayLike | None, cases: Cases
    ) -> Targets:
        self.classes_, positions = as_classes(y, cases.count)
        weights = as_weights(sample_weight, cases.count)
        if self.class_weight is not None:
            labels = self.classes_[positions]
            try:
                each = compute_class_weight(self.class_weight, classes=self.classes_, y=labels)
            except ValueError as error:
                raise InputError(f"class_weight does not suit these classes. {error}") from error
            weights = weights * each[positions]
        return Targets.of(positions, len(self.classes_), weights, cases)


def _flat(y: ArrayLike | None) -> ArrayLike | None:
    """The targets as an array, with scikit-learn's warning if they came as a column."""
    if y is None:
        return None
    targets = np.asarray(y)
    if targets.shape[1:] == (1,):
        message = "A column-vector y was passed when a 1d array was expected. Use y.ravel()."
        warnings.warn(message, DataConversionWarning, stacklevel=3)
    return targets


@dataclass(frozen=True, eq=False)
class FoldFit:
    model: Any
    """A copy of the estimator, fitted to the fold's training streams."""
    outputs: Floats
    """For each held-out stream, the quantity or the probability of every class in y."""
    path: Floats | None
    """The same at each penalty, if the estimator keeps them and fits one recipe."""


def fit_folds(
    estimator: SignatureClassifier | SignatureRegressor,
    X: Streams,
    y: ArrayLike,
    folds: Folds,
    *,
    cases: Cases | None = None,
    covariates: Covariates | None = None,
    progress: Progress = silent,
    preview: Callable[[list[FoldFit]], None] | None = None,
) -> list[FoldFit]:
    """Fit an estimator to each fold's training streams, and predict its held-out ones.

    The folds share their terms, scaling and kernels, and each chooses its recipes and penalties
    from its own training targets. A search shows `preview` a quick fit, and each improvement.
    """
    batches, estimator = as_batches(X), copy(estimator)
    targets = estimator._targets(y, None, cases or Cases(len(batches)))
    # Streams that no fold trains on or predicts need no terms.
    used = np.unique(np.concatenate([rows for fold in folds for rows in fold]))
    table = table_of(X, covariates, len(batches)).iloc[used]
    data = Labelled(take(batches, used), table, targets.take(used), estimator.n_jobs)
    search = estimator._search(
        data, [(used.searchsorted(a), used.searchsorted(b)) for a, b in folds]
    )

    def fits(ensembles: list[Ensemble]) -> list[FoldFit]:
        return [
            FoldFit(copy(estimator)._adopt(one, search.notes), one.outputs, one.path)
            for one in ensembles
        ]

    return fits(search.run(progress, preview and (lambda ensembles: preview(fits(ensembles)))))
