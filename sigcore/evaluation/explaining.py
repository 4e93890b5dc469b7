"""Which terms a linear model leans on, and how much each adds to one prediction.

S(a,b) and S(b,a) say little apart. Half their difference is the signed area, which tells which
channel moved first, and half their sum is half the product of the two moves. So each such pair is
traded for those two, which leaves every prediction as it was.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent
from ..features import Column, Layout
from ..models import Head
from ..signatures.words import term_name
from .fitting import Estimator, Fit
from .splits import FOLDS
from .study import Study

_NEGLIGIBLE = 1e-5


class Reading(NamedTuple):
    """One column, as it is read after the trade."""

    name: str
    meaning: str
    """What a large value says about a stream."""


@dataclass(frozen=True, eq=False)
class Contributions:
    """`start` and the parts add up to the prediction or, for classes, to its log odds."""

    parts: "pd.Series[float]"
    """By term name, the largest first."""
    start: float
    towards: str


def important_terms(
    study: Study, fit: Fit, most: int = 20, progress: Progress = silent
) -> list[pd.DataFrame]:
    """For each penalty, the terms with the largest `effect`: the spread of what each one adds.

    The model is fitted again with each fifth of its training streams left out. The jackknife then
    gives a 95% interval from `low` to `high`, and `stability`: the share of those fifths whose own
    streams push the same way. Terms are ranked by `low`, as two that nearly cancel can both be
    large by chance.
    """
    rows, terms, head = study.split.training, fit.model.featuriser_, fit.model.head_
    features, layout = terms(study.streams.take(rows), progress=progress), terms.layout
    spread, scaled = _values(features, layout).std(axis=0), head.basis(features)
    units = np.unique(study.split.units[rows], return_inverse=True)[1] % FOLDS
    solutions = [head.solution]
    for fold in np.unique(units):
        progress(fold / FOLDS, "Checking which terms are stable")
        kept = (units != fold) | (not units.any())
        solutions.append(head.model.solver(scaled[kept], head.targets[kept], head.penalties))
    # For two classes, this makes an effect one on the log odds of one against the other.
    unit = np.sqrt(2 / (head.classes - 1)) if head.classes else 1
    tables, columns = [], layout.columns
    for at in range(len(head.penalties)):
        weights = np.array([solution.weights(at) for solution in solutions])
        pushes = _traded_weights(weights, head, layout, at) * spread[:, None] * unit
        table = _jackknife(pushes[0], pushes[1:]).nlargest(most, ["low", "effect"])
        readings = [_reading(layout, columns[n]) for n in table.index]
        directions = [_direction(study, fit.model, push) for push in pushes[0, table.index]]
        words = pd.DataFrame(readings, columns=["term", "meaning"]).assign(
            **{"points to": directions}
        )
        tables.append(words.join(table.reset_index(drop=True)))
    return tables


def _jackknife(pushes: Floats, refits: Floats) -> pd.DataFrame:
    """A row for each column that counts, from its pushes (columns, k) in the fit and the refits."""
    effects = np.linalg.norm(pushes, axis=-1)
    used = np.flatnonzero(effects > _NEGLIGIBLE * effects.max())
    effects = effects[used]
    again = (refits[:, used] * pushes[used]).sum(axis=-1) / effects
    # What each fifth would have said on its own.
    alone = len(again) * again.mean(axis=0) - (len(again) - 1) * again
    margins = stdtrit(FOLDS - 1, 0.975) * alone.std(axis=0) / np.sqrt(FOLDS - 1)
    interval = {"low": np.maximum(effects - margins, 0), "high": effects + margins}
    return pd.DataFrame(
        {"effect": effects, **interval, "stability": (alone > 0).mean(axis=0)}, used
    )


def contributions(
    study: Study, fit: Fit, position: int, at: int | None = None, most: int = 8
) -> Contributions:
    """How the model that held one stream out came to its prediction for it."""
    fold = next(n for n, (_, test) in enumerate(study.split.folds) if position in test)
    model = fit.fold_models[fold]
    head, layout = model.head_, model.featuriser_.layout
    features = model.featuriser_([study.stream(position)])
    weights, starts = head.weights(at)
    values = _values(features - head.basis.scaler.centre, layout)
    parts = values.T * _traded_weights(weights, head, layout, at)
    contrast, towards = np.ones(1), study.target_name
    if study.classes:
        slope, offsets = head.calibration(at)
        starts = slope * starts + offsets
        second, first = np.argsort(parts.sum(axis=0) + starts)[-2:]
        contrast = np.eye(head.classes)[first] - np.eye(head.classes)[second]
        towards = "log odds, {} to {}".format(*study.named(model.classes_[[first, second]]))
    added = parts @ contrast
    top = np.argsort(-np.abs(added), kind="stable")[:most]
    columns = layout.columns
    named = pd.Series(added[top], [_reading(layout, columns[n]).name for n in top])
    if len(added) > most:
        named[f"{len(added) - most:,} other terms"] = added.sum() - named.sum()
    return Contributions(named, float(starts @ contrast), towards)


def _values(features: Floats, layout: Layout) -> Floats:
    """The terms (streams, columns) after the trade."""
    values = _traded(features, layout)
    values[:, _mirrors(layout)] /= 2
    return values


def _traded_weights(weights: Floats, head: Head, layout: Layout, at: int | None) -> Floats:
    """Weights (..., columns, k) on `_values`, in the target's units or in log odds."""
    factor = head.basis.scaler.factor * (head.calibration(at)[0] if head.classes else 1)
    return _traded(weights.swapaxes(-1, -2) * factor, layout).swapaxes(-1, -2)


def _mirrors(layout: Layout) -> Indices:
    """The columns of S(a,b) and of S(b,a) for each a < b, in every window: (2, pairs)."""
    width = len(layout.channels)
    a, b = np.triu_indices(width if layout.depth > 1 else 0, 1)
    starts = np.arange(layout.window_count)[:, None] * layout.terms + width
    return np.stack([(starts + a * width + b).ravel(), (starts + b * width + a).ravel()])


def _traded(columns: Floats, layout: Layout) -> Floats:
    """Each mirrored pair replaced by its difference and its sum."""
    forward, backward = _mirrors(layout)
    traded = columns.copy()
    traded[..., forward] -= columns[..., backward]
    traded[..., backward] += columns[..., forward]
    return traded


def _reading(layout: Layout, column: Column) -> Reading:
    names = [layout.channels[letter - 1] for letter in column.word]
    first, last = names[0], names[-1]
    if len(names) == 1:
        return Reading(
            column.name, "the stream is long" if first == "time" else f"{first} ends high"
        )
    if len(names) > 2:
        return Reading(column.name, f"moves in {', then '.join(names)}")
    if first == last:
        return Reading(column.name, f"{first} ends far out, either way")
    window = column.name.removeprefix(term_name(column.word, layout.channels))
    if column.word[0] < column.word[1]:
        return Reading(f"area of {first} and {last}{window}", _order(first, last))
    together = "ends high in a long stream" if first == "time" else f"and {first} end the same way"
    return Reading(f"{last} × {first}{window}", f"{last} {together}")


def _order(first: str, second: str) -> str:
    if second == "time":
        return f"{first} is high before the end"
    if first.endswith(" lead") and second == first.removesuffix("lead") + "lag":
        return f"{first.removesuffix(' lead')} is rough"
    return f"{first} moves before {second}"


def _direction(study: Study, model: Estimator, push: Floats) -> str:
    if study.classes:
        return f"{study.target_name} = {study.classes[model.classes_[push.argmax()]]}"
    return f"{'higher' if push[0] > 0 else 'lower'} {study.target_name}"
