"""Signature terms as a scikit-learn transformer."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from ..augment.chain import Chain
from ..base.arrays import Floats
from .batches import Streams, as_batches
from .matrix import feature_layout, feature_matrix


class SignatureFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turn streams of any lengths into rows of signature terms, in the data's own units.

    `augment` is a chain of augmentations. `windows` counts dyadic levels: 3 gives the whole
    stream, its halves and its quarters. `log` gives log-signature terms. Fitting learns only the
    channels, and `layout_` then describes the columns.

    >>> features = SignatureFeatures(depth=1).fit([[1, 6, 3], [2, 4]])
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
        batches = as_batches(X)
        self.layout_ = feature_layout(batches, self.augment, self.depth, self.windows, log=self.log)
        self.channels_ = batches.channels
        return self

    def transform(self, X: Streams) -> Floats:
        check_is_fitted(self)
        return self._terms(X)

    def fit_transform(self, X: Streams, y: object = None) -> Floats:
        batches = as_batches(X)
        return self.fit(batches)._terms(batches)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        check_is_fitted(self)
        return np.array(self.layout_.names, dtype=object)

    def _terms(self, X: Streams) -> Floats:
        batches, layout = as_batches(X, self.channels_), self.layout_
        return feature_matrix(
            batches, self.augment, layout.depth, layout.windows, log=layout.log, n_jobs=self.n_jobs
        )[0]
