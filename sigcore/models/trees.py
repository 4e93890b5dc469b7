"""Gradient boosting, fitted by scikit-learn and kept as plain arrays so that it can be saved."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent
from .scaling import Scaler
from .solvers import ABSENT
from .training import Targets

_STAGES = 200
_DEPTH = 3
_LEARNING_RATE = 0.07
# Each tree sees half the rows, or about this many.
_MOST_ROWS = 2_000
_ROWS_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class TreeSums:
    """A basis with a column for each of the booster's outputs: the sum of its trees' leaves."""

    scaler: Scaler
    roots: Indices
    """(stages, outputs), among the nodes of all the trees."""
    columns: Indices
    thresholds: Floats
    children: Indices
    """(nodes, 2): where a row goes if its column is at most the threshold, and if it is above."""
    values: Floats

    def __call__(self, features: Floats, progress: Progress = silent) -> Floats:
        return self.of_scaled(self.scaler(features))

    def of_scaled(self, scaled: Floats) -> Floats:
        sums = np.empty((len(scaled), self.roots.shape[1]))
        for first in range(0, len(scaled), _ROWS_AT_ONCE):
            rows = scaled[first : first + _ROWS_AT_ONCE].astype(np.float32)  # as trees are fitted
            nodes, each = self.roots[None], np.arange(len(rows))[:, None, None]
            for _ in range(_DEPTH):
                is_above = rows[each, self.columns[nodes]] > self.thresholds[nodes]
                nodes = self.children[nodes, is_above.astype(np.intp)]
            sums[first : first + _ROWS_AT_ONCE] = self.values[nodes].sum(axis=1)
        return sums


def boost(
    scaler: Scaler, scaled: Floats, targets: Targets, progress: Progress
) -> tuple[TreeSums, Floats, Floats]:
    """The trees, and the coefficients and intercepts that make a quantity or log odds of them."""
    # This is slow to import, and no other model needs it.
    from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

    booster = (GradientBoostingClassifier if targets.classes else GradientBoostingRegressor)(
        n_estimators=_STAGES,
        max_depth=_DEPTH,
        learning_rate=_LEARNING_RATE,
        subsample=min(0.5, _MOST_ROWS / len(scaled)),
        max_features="sqrt",
        random_state=0,
    ).fit(
        scaled,
        targets.values,
        targets.weights,
        monitor=lambda stage, *_: progress(stage / _STAGES, "Growing trees"),
    )
    trees = [stage.tree_ for stage in booster.estimators_.ravel()]
    sizes = np.array([tree.node_count for tree in trees])
    roots = sizes.cumsum() - sizes
    children = np.concatenate([np.c_[tree.children_left, tree.children_right] for tree in trees])
    # A leaf is its own child, so that every row can take the same number of steps.
    leaves, nodes = children < 0, np.arange(sizes.sum())[:, None]
    sums = TreeSums(
        scaler,
        roots.reshape(booster.estimators_.shape),
        np.concatenate([tree.feature for tree in trees]).clip(0),
        np.concatenate([tree.threshold for tree in trees]),
        np.where(leaves, nodes, children + roots.repeat(sizes)[:, None]),
        _LEARNING_RATE * np.concatenate([tree.value.ravel() for tree in trees]),
    )
    scores = (booster.decision_function if targets.classes else booster.predict)(scaled[:1])
    starts = np.ravel(scores) - sums.of_scaled(scaled[:1])[0]
    if not targets.classes:
        return sums, np.ones((1, 1)), starts
    # For two classes there is one output: the log odds of the second.
    coefficients = np.eye(targets.classes)[booster.classes_[-len(starts) :]]
    absent = ABSENT * ~np.isin(np.arange(targets.classes), booster.classes_)
    return sums, coefficients, starts @ coefficients + absent
