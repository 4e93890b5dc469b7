"""From what a fold's model says to held-out predictions, alike for signatures and baselines."""

from collections.abc import Sequence

import numpy as np

from ..base.arrays import Floats, Indices
from ..models.folds import Folds
from .recalibration import learn_shifts, shifted
from .study import Study


def to_answer(study: Study, folds: Folds) -> Folds:
    """Each fold's training cases, and those to answer: its own, then any that recalibrate it."""
    return [(train, np.r_[test, _recalibrating(study, train)]) for train, test in folds]


def held_out_answers(study: Study, said: Sequence[Floats]) -> Floats:
    """The predictions for all the held-out cases. Any axis of penalties comes first."""
    if not study.classes:
        joined = np.concatenate(said, axis=-1)
        return joined if study.offsets is None else joined + study.offsets[study.split.held_out]
    answers = []
    for (train, test), chances in zip(study.split.folds, said, strict=True):
        answers.append(chances[..., : len(test), :])
        if study.elapsed is not None:
            shifts = moment_shifts(study, train, chances)
            answers[-1] = shifted(answers[-1], study.elapsed[test], *shifts)
    return np.concatenate(answers, axis=-2)


def moment_shifts(study: Study, train: Indices, said: Floats) -> tuple[Floats, Floats]:
    """How to recalibrate the model that was fitted to `train`, at each moment."""
    rows = _recalibrating(study, train)
    elapsed = np.asarray(study.elapsed)[rows]
    return learn_shifts(said[..., -len(rows) :, :], study.targets[rows], elapsed)


def _recalibrating(study: Study, train: Indices) -> Indices:
    return train if study.classes and study.elapsed is not None else train[:0]
