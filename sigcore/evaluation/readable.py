"""Terms in the form in which people read them.

S(a,b) and S(b,a) say little apart. Half their difference is the signed area, which tells which
channel moved first, and half their sum is half the product of the two moves. So each such pair is
traded for those two, which loses nothing and leaves a linear model's predictions as they were.
"""

import numpy as np

from ..base.arrays import Floats, Indices
from ..features import Layout
from ..models import Featuriser
from ..signatures.words import term_name


def readable(features: Floats, layout: Layout) -> Floats:
    """Features (streams, columns) after the trade. Columns beyond the terms stay as they are."""
    values = _traded(features, layout)
    values[:, _mirrors(layout)] /= 2
    return values


def readable_weights(weights: Floats, layout: Layout) -> Floats:
    """Weights (..., columns, outputs) that give the same sums on `readable` features."""
    return _traded(weights.swapaxes(-1, -2), layout).swapaxes(-1, -2)


def term_labels(layout: Layout) -> list[str]:
    """The name of each `readable` term, such as "area of hr and temp" or "hr × temp"."""
    columns, labels = layout.columns, layout.names
    for forward, backward in _mirrors(layout).T:
        word = columns[forward].word
        first, second = (layout.channels[letter - 1] for letter in word)
        window = labels[forward].removeprefix(term_name(word, layout.channels))
        labels[forward] = f"area of {first} and {second}{window}"
        labels[backward] = f"{first} × {second}{window}"
    return labels


def feature_labels(featuriser: Featuriser) -> list[str]:
    """The same for all of a model's columns: its terms, and then its covariates."""
    return term_labels(featuriser.layout) + featuriser.coding.names


def _mirrors(layout: Layout) -> Indices:
    """The columns of S(a,b) and of S(b,a) for each a < b, in every window: (2, pairs)."""
    width = len(layout.channels)
    a, b = np.triu_indices(width if layout.depth > 1 else 0, 1)
    starts = np.arange(layout.window_count)[:, None] * layout.terms + width
    return np.stack([(starts + a * width + b).ravel(), (starts + b * width + a).ravel()])


def _traded(columns: Floats, layout: Layout) -> Floats:
    forward, backward = _mirrors(layout)
    traded = columns.copy()
    traded[..., forward] -= columns[..., backward]
    traded[..., backward] += columns[..., forward]
    return traded
