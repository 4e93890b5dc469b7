"""How the held-out score changes with depth, with training size, and with nothing to learn."""

from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from ..base.errors import InputError
from ..base.progress import Progress, silent, stretch
from ..limits import deepest
from ..models import Recipe
from .fitting import Fit, Parameters, held_out_outputs
from .scores import Score, score
from .study import Study

Curve: TypeAlias = dict[float, Score]

# Depths beyond the current one are tried while they stay this cheap.
_MOST_EXTRA_TERMS = 2_000
_TRAINING_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)
_LEAST_TRAINING = 4


def curve_recipe(fit: Fit, at: int | None = None) -> Recipe:
    """The recipe that the curves vary. A penalty that the user chose is kept at every point."""
    chosen = fit.parameters.get("penalty", "auto") if at is None else fit.model.head_.penalties[at]
    return replace(fit.model.recipe_, penalty="auto" if isinstance(chosen, str) else float(chosen))


def depth_curve(
    study: Study, fit: Fit, at: int | None = None, progress: Progress = silent
) -> Curve:
    """The score at each depth."""
    recipe, layout = curve_recipe(fit, at), fit.model.featuriser_.layout
    if fit.model.featuriser_.takes_paths:
        raise InputError("The signature kernel uses every depth at once. Choose another model.")
    affordable = deepest(len(layout.channels), _MOST_EXTRA_TERMS // layout.window_count)
    last = max(recipe.depth, min(max(recipe.depth + 1, 5), affordable))
    curve: Curve = {}
    for depth in range(1, last + 1):
        report = stretch(progress, (depth - 1) / last, 1 / last, f"Depth {depth}")
        outputs = held_out_outputs(study, replace(recipe, depth=depth).parameters, report)
        curve[depth] = score(study, outputs)
    return curve


def size_curve(study: Study, fit: Fit, at: int | None = None, progress: Progress = silent) -> Curve:
    """The score on the same held-out cases, by the number of cases trained on."""
    # Related cases come and go together, since more of one stream's moments are not more streams.
    units = np.unique(study.split.units, return_inverse=True)[1]
    luck, curve = np.random.default_rng(0).random(units.max() + 1)[units], {}
    for n, share in enumerate(_TRAINING_SHARES):
        folds = [
            (np.sort(train[luck[train].argsort()[: max(round(share * len(train)), 1)]]), test)
            for train, test in study.split.folds
        ]
        size = len(folds[0][0])
        if share < 1 and min(len(train) for train, _ in folds) < _LEAST_TRAINING:
            continue
        smaller = replace(study, split=replace(study.split, folds=folds))
        length = 1 / len(_TRAINING_SHARES)
        report = stretch(progress, n * length, length, f"{size:,} {study.noun}s")
        with suppress(InputError):  # too few cases to fit, which leaves no point to draw
            outputs = held_out_outputs(smaller, curve_recipe(fit, at).parameters, report)
            curve[float(size)] = score(study, outputs)
    return curve


def penalty_curve(study: Study, fit: Fit) -> Curve:
    """The score at each penalty. It is read from the one fit."""
    if fit.path is None or len(fit.path) == 1:
        raise InputError("This fit has no path of penalties. Choose one model, such as ridge.")
    penalties = fit.model.head_.penalties.tolist()
    return {at: score(study, outputs) for at, outputs in zip(penalties, fit.path, strict=True)}


def shuffled_score(study: Study, parameters: Parameters, progress: Progress = silent) -> Score:
    """The score with the targets shuffled. Anything better than a blind guess is a leak."""
    shuffled = study.shuffled()
    return score(shuffled, held_out_outputs(shuffled, parameters, progress))
