"""Which terms a model leans on, what each means, and whether held-out cases bear it out.

A weight says what a term adds once all the others are known, which can be the reverse of what the
term says alone. A reader checks a claim against the data, one term at a time. So a direction is
stated only where the held-out cases show it too.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent, stretch
from ..features import feature_layout
from ..limits import deepest
from ..models import Recipe
from .evidence import Evidence
from .fitting import Fit, fit_study
from .readable import feature_labels, readable, readable_weights
from .sampling import sampled
from .scores import Score, score
from .study import Study
from .verdict import judge

COLUMNS = ["term", "meaning", "points to", "effect", "low", "high", "stability"]
# The page, the command and the report all show this many.
TERMS_SHOWN = 6

_REFITS = 5
_NEGLIGIBLE = 1e-5
# Terms with this share of the largest effect are ranked by what they say alone.
_WEIGHTY = 0.25
_MOST_STAND_IN_TERMS = 3_000
_MOST_STAND_IN_NUMBERS = 50_000_000
# Stand-ins and refits learn from at most this many cases, which can only widen an interval.
_MOST_REFITTED = 3_000
# A fixed penalty keeps a few terms, and saves a slow search among thousands.
_SPARSE = ("lasso", 0.1)
# A stand-in will do if it makes this share of the model's gain over the first baseline.
_FAITHFUL = 0.8


class Examples(NamedTuple):
    """The held-out cases with the most of what a term means, and those with the least."""

    most: Indices
    least: Indices
    channels: list[str]
    """The data's own channels that the term is made from."""


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    table: pd.DataFrame
    """A row for each term, the most telling first. It is empty if there is nothing to explain."""
    sentence: str
    """Which recipe the table explains, or why it is empty."""
    examples: list[Examples] = field(default_factory=list)
    """For each row of the table."""

    def first(self, rows: int) -> "Explanation":
        return replace(self, table=self.table.head(rows), examples=self.examples[:rows])


NOTHING_PREDICTED = Explanation(
    pd.DataFrame(columns=COLUMNS),
    "No term is named: the model does no better than a blind guess, so its weights are chance.",
)


@dataclass(frozen=True, eq=False, repr=False)
class Explanations:
    """A linear fit, and its explanation at each penalty."""

    fit: Fit
    is_stand_in: bool
    by_penalty: dict[int, Explanation]

    def at(self, at: int | None = None) -> Explanation:
        """`at` is a place on the model's own path of penalties, which a stand-in does not share."""
        return self.by_penalty[self.fit.model.head_.best if at is None or self.is_stand_in else at]


def explain(
    study: Study,
    fit: Fit,
    baselines: Mapping[str, Score],
    most: int = 20,
    progress: Progress = silent,
) -> Explanations:
    """Explain the fit if it is a weighted sum of terms, and otherwise one that stands in for it."""
    study = study if fit.is_linear else _thinned(study)
    linear = fit if fit.is_linear else _stand_in(study, fit, baselines, stretch(progress, 0, 0.5))
    model, is_stand_in = linear.model, linear is not fit
    places = [model.head_.best] if is_stand_in else list(range(len(model.head_.penalties)))
    opening = "These terms explain"
    if is_stand_in:
        own = score(study, linear.outputs)
        if not judge(own, baselines, study.target_name).predicts:
            sentence = "No term is named: a linear stand-in for this model predicts nothing."
            nothing = replace(NOTHING_PREDICTED, sentence=sentence)
            return Explanations(linear, True, dict.fromkeys(places, nothing))
        opening = f"These terms explain a linear stand-in for the model, with {own.brief}:"
    labels, evidence = feature_labels(model.featuriser_), Evidence(study, model.featuriser_)
    by_penalty = {}
    for at, pushes in zip(
        places, _pushes(study, linear, places, stretch(progress, 0.5, 0.5)), strict=True
    ):
        recipe = replace(model.recipe_, penalty=float(model.head_.penalties[at]))
        table, examples = _ranked(pushes, labels, evidence, most)
        sentence = f"{opening} {recipe}." if len(table) else f"No term is used by {recipe}."
        by_penalty[at] = Explanation(table, sentence, examples)
    return Explanations(linear, is_stand_in, by_penalty)


def _thinned(study: Study) -> Study:
    """The same held-out cases, with no more training cases than a stand-in needs."""
    folds = [(_some(train), test) for train, test in study.split.folds]
    return replace(
        study, split=replace(study.split, folds=folds, training=_some(study.split.training))
    )


def _some(rows: Indices) -> Indices:
    return rows[sampled(len(rows), _MOST_REFITTED)]


def _stand_in(study: Study, fit: Fit, baselines: Mapping[str, Score], progress: Progress) -> Fit:
    """The plainest linear fit that does nearly as well as the model, or else the best of them."""
    guess = next(iter(baselines.values())).merit
    enough = guess + _FAITHFUL * (score(study, fit.outputs).merit - guess)
    recipes, tried = _stand_in_recipes(study, fit), []
    for number, recipe in enumerate(recipes):
        report = stretch(progress, number / len(recipes), 1 / len(recipes), "A linear stand-in")
        linear = fit_study(study, recipe.parameters | {"keep_path": False}, report)
        tried.append((score(study, linear.outputs).merit, -number, linear))
        if tried[-1][0] >= enough:
            break
    return max(tried)[-1]


def _stand_in_recipes(study: Study, fit: Fit) -> list[Recipe]:
    """From the easiest to read to the nearest to the model. What the user fixed stays fixed."""
    asked = {name: value for name, value in fit.parameters.items() if value != "auto"}
    best, recipes = fit.model.recipe_, []
    plain = asked.get("augment", Recipe().augment), asked.get("depth", 2), asked.get("windows", 1)
    most = min(_MOST_STAND_IN_TERMS, _MOST_STAND_IN_NUMBERS // len(study.split.held_out))
    for augment, depth, windows in (
        plain,
        (best.augment, *plain[1:]),
        (best.augment, max(best.depth, plain[1]), best.windows),
    ):
        width, windows = len(feature_layout(study.streams, augment, 1).channels), min(windows, 3)
        depth = min(depth, deepest(width, most // (2**windows - 1)))
        # Where terms far outnumber cases, ridge spreads its weight too thinly to find the few.
        is_wide = width**depth > 4 * len(study.split.training)
        recipes.append(Recipe(augment, depth, windows, *(_SPARSE if is_wide else ())))
    # With many channels those are cut to depth 1, but the search's own lasso was affordable.
    return list(dict.fromkeys([*recipes, best] if best.model == _SPARSE[0] else recipes))


def _pushes(study: Study, fit: Fit, places: list[int], progress: Progress) -> Iterator[Floats]:
    """At each place, how far one standard deviation of each column moves each output.

    The shape is (fits, columns, outputs). The fit itself comes first, and then refits that each
    leave out a fifth of its training cases.
    """
    rows, featuriser, head = _some(study.split.training), fit.model.featuriser_, fit.model.head_
    features = study.features(featuriser, rows)
    spread, scaled = readable(features, featuriser.layout).std(axis=0), head.basis(features)
    learned = study.learned[rows]
    targets = np.eye(head.classes)[learned] if head.classes else learned[:, None]
    fifths = np.unique(study.split.units[rows], return_inverse=True)[1] % _REFITS
    solver, refits = head.model.solver, []
    assert solver is not None  # Only a user's own estimator has none, and it is never linear.
    for fifth in np.unique(fifths):
        progress(fifth / _REFITS, "Checking which terms are stable")
        kept = (fifths != fifth) | (not fifths.any())
        refits.append(
            solver(scaled[kept], targets[kept], head.penalties[places], np.ones(kept.sum()))
        )
    # For two classes, this makes an effect one on the log odds of one against the other.
    unit = np.sqrt(2 / (head.classes - 1)) if head.classes > 1 else 1
    for number, at in enumerate(places):
        fitted = head.at(at)
        weights = np.array([fitted.coefficients, *(refit.weights(number) for refit in refits)])
        weights *= head.basis.scaler.factor[:, None] * fitted.slope * unit
        yield readable_weights(weights, featuriser.layout) * spread[:, None]


def _ranked(
    pushes: Floats, labels: list[str], evidence: Evidence, most: int
) -> tuple[pd.DataFrame, list[Examples]]:
    table = _jackknife(pushes[0], pushes[1:])
    support = evidence.support(table.index.to_numpy(), pushes[0, table.index])
    # Among many columns some look steady by chance, so an interval is clear of zero only if the
    # held-out cases agree.
    table["low"] *= support > 0
    # Two terms that nearly cancel can both have a large effect, and yet say little alone.
    weights = np.minimum(table["effect"], _WEIGHTY * table["effect"].max()) * support**2
    table = table.iloc[np.lexsort((-table["effect"], -weights))[:most]]
    claims = [evidence.claim(column, pushes[0, column]) for column in table.index]
    table["term"] = [labels[column] for column in table.index]
    table["meaning"] = [claim.meaning for claim in claims]
    table["points to"] = [claim.direction for claim in claims]
    examples = [Examples(claim.most, claim.least, claim.channels) for claim in claims]
    return table[COLUMNS].reset_index(drop=True), examples


def _jackknife(pushes: Floats, refits: Floats) -> pd.DataFrame:
    """A row for each column that counts, from its pushes (columns, k) in the fit and the refits."""
    effects = np.linalg.norm(pushes, axis=-1)
    used = np.flatnonzero(effects > _NEGLIGIBLE * effects.max())
    effects = effects[used]
    again = (refits[:, used] * pushes[used]).sum(axis=-1) / effects
    # What each fifth would have said on its own.
    alone = len(again) * again.mean(axis=0) - (len(again) - 1) * again
    margins = stdtrit(_REFITS - 1, 0.975) * alone.std(axis=0) / np.sqrt(_REFITS - 1)
    interval = {"low": np.maximum(effects - margins, 0), "high": effects + margins}
    return pd.DataFrame(
        {"effect": effects, **interval, "stability": (alone > 0).mean(axis=0)}, used
    )
