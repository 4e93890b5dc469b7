"""Signature terms of many streams at once, as a matrix. Only `transformer` needs scikit-learn."""

from .batches import Batches, Streams, as_batches
from .columns import Column, Layout
from .matrix import feature_layout, feature_matrix

__all__ = [
    "Batches",
    "Column",
    "Layout",
    "Streams",
    "as_batches",
    "feature_layout",
    "feature_matrix",
]
