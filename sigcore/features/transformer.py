"""Signature terms as a scikit-learn transformer."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ..augment.chain import Chain
from ..base.arrays import Floats
from ..streams.batches import Batches
from ..streams.stacking import Streams, as_batches, in_column_order, wide_columns
from .matrix import feature_layout, feature_matrix


class SignatureFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turn streams of any lengths into rows of signature terms, in the data's own units.

    `X` is a list of streams, a Dataset, a frame with a MultiIndex, an array (streams, length,
    channels), or an array or frame (streams, length) of one-channel streams. `transform` gives an
    array (streams, terms). Fitting learns only the channels.

    Parameters
    ----------
    depth : int
        The longest word.
    augment : str, or list of str or callable, or None
        The augmentations, in order: see `apply_chain`.
    windows : int
        How many dyadic levels: 3 gives the whole stream, its halves and its quarters.
    n_jobs : int, optional
        How many processes to use, as in joblib. Small work stays in this one.
    log : bool
        Whether to give log-signature terms.

    Attributes
    ----------
    channels_ : tuple of str
        The channels that `transform` expects. Named ones may come in any order.
    layout_ : Layout
        Each column's window, word and name.

    Examples
    --------
    >>> import sigcore as sc
    >>> features = sc.SignatureFeatures(depth=1).fit([[1, 6, 3], [2, 4]])
    >>> features.get_feature_names_out().tolist(), features.transform([[2, 4]]).tolist()
    (['x', 'time'], [[4.0, 1.0]])
    """

    def __init__(
        self,
        depth: int = 2,
        augment: Chain = ("time", "basepoint"),
        windows: int = 1,
        n_jobs: int | None = None,
        log: bool = False,
    ) -> None:
        self.depth = depth
        self.augment = augment
        self.windows = windows
        self.n_jobs = n_jobs
        self.log = log

    def fit(self, X: Streams, y: object = None) -> Self:
        """Learn the channels of `X`, and check that its terms are within the limits."""
        self._fit(X)
        return self

    def transform(self, X: Streams) -> Floats:
        """The terms (streams, terms) of `X`."""
        check_is_fitted(self)
        return self._terms(as_batches(in_column_order(X, self.wide_columns_), self.channels_))

    def fit_transform(self, X: Streams, y: object = None) -> Floats:
        """`fit` and then `transform`, reading `X` once."""
        return self._terms(self._fit(X))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        """The name of each column, such as "hr, time"."""
        check_is_fitted(self)
        return np.array(self.layout_.names, dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = tags.input_tags.allow_nan = True
        return tags

    def _fit(self, X: Streams) -> Batches:
        batches = as_batches(X)
        self.layout_ = feature_layout(batches, self.augment, self.depth, self.windows, log=self.log)
        self.channels_, self.wide_columns_ = batches.channels, wide_columns(X)
        return batches

    def _terms(self, batches: Batches) -> Floats:
        layout = self.layout_
        return feature_matrix(
            batches, self.augment, layout.depth, layout.windows, log=layout.log, n_jobs=self.n_jobs
        )[0]
