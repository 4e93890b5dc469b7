"""Signature terms of many streams at once, as a matrix. Only `transformer` needs scikit-learn."""

from ..streams.batches import Batches
from ..streams.stacking import Streams, as_batches, in_column_order, wide_columns
from .columns import Layout, TermColumn
from .matrix import feature_layout, feature_matrix

__all__ = [
    "Batches",
    "Layout",
    "Streams",
    "TermColumn",
    "as_batches",
    "feature_layout",
    "feature_matrix",
    "in_column_order",
    "wide_columns",
]
