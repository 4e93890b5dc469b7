"""What an analyst would try without signatures, on the same folds and with the same covariates."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base.arrays import Floats
from ..base.progress import Progress, silent, stretch
from ..features import Batches
from ..models import CovariateCoding, matrix_outputs
from ..streams.intervals import points_at, row_position
from ..streams.stream import Stream
from .answers import held_out_answers, to_answer
from .forecasts import LAST_VALUE
from .scores import Score, score
from .study import SUMMARY_STATISTICS, Study

_MEAN, _MAJORITY, _DRIFT = "the mean", "the majority class", "the last value with drift"
_TIME, _COVARIATES = "the time so far", "the covariates alone"
_ROWS = "the number of rows"
# These look for nothing in the streams. Whatever does not beat them all has predicted nothing.
BLIND_GUESSES = frozenset({_MEAN, _MAJORITY, LAST_VALUE, _DRIFT, _TIME, _COVARIATES})

_MOST_RAW_VALUES = 400
_MOST_RAW_NUMBERS = 20_000_000
_MOST_SAMPLES = 64
_RAMPS = 6
_CHUNK_ROWS = 100_000


def baseline_scores(
    study: Study, rivals: Sequence[Any], progress: Progress = silent
) -> dict[str, Score]:
    """The held-out score of each baseline, starting with the blind guess.

    Each is fitted by whichever of the models in `rivals` its training cases favour.
    """
    outputs, known = _guesses(study), np.empty((len(study.ids), 0))
    matrices = _features(study.streams, stretch(progress, 0, 0.2))
    if study.covariates is not None:
        known = CovariateCoding.learn(study.covariates.iloc[study.split.training])(study.covariates)
        matrices = {_COVARIATES if study.covariate_names else _TIME: known[:, :0]} | matrices
    for n, (name, matrix) in enumerate(matrices.items()):
        share = 0.8 / len(matrices)
        report = stretch(progress, 0.2 + n * share, share, f"Baseline on {name}")
        models = rivals
        if name in (_ROWS, _TIME) and "gaussian-kernel" in rivals:
            # Ridge on ramps bends as a kernel would along one axis, in a fraction of the time.
            models, matrix = ("ridge",), _ramps(matrix if name == _ROWS else known)
        both = np.hstack([matrix, known]) if known.size else matrix
        outputs[name] = _learn(study, both, models, known.shape[1], report)
    return {name: score(study, answers) for name, answers in outputs.items()}


def length_warning(study: Study) -> str | None:
    """A caution, if how long a stream is predicts its target."""
    if study.times is not None:
        return None
    sizes = np.column_stack([study.streams.lengths, np.empty(len(study.ids))])
    for places, batch in study.streams.thinned(2).chunks(_CHUNK_ROWS):
        sizes[places, 1] = batch.times[:, -1] - batch.times[:, 0]
    if not np.ptp(sizes, axis=0).any():
        return None
    outputs = _learn(study, sizes, ("ridge",), 0, silent)
    found = score(study, outputs, "AUC" if study.classes else "R²")
    if study.classes:
        predicts = found.low > 0.5 and found.value >= 0.6
    else:
        predicts = found.beats(score(study, _guesses(study)[_MEAN])) and found.value >= 0.05
    advice = (
        "If the outcome decides when a stream ends, use a cut-off."
        if study.design == "whole"
        else "Check that the outcome does not decide how many rows come before the cut-off."
    )
    warning = (
        f'The length of a stream alone predicts "{study.target_name}" ({found.brief}), so it may '
        f"give the answer away. {advice}"
    )
    return warning if predicts else None


def _guesses(study: Study) -> dict[str, Floats]:
    """The answers that need no fit."""
    folds, rows, targets = study.split.folds, study.split.held_out, study.targets

    def mean(values: Floats) -> Floats:
        return np.concatenate([np.full(len(test), values[train].mean()) for train, test in folds])

    if not study.classes:
        guesses = {name: values[rows] for name, values in study.naive.items()}
        if study.offsets is not None:
            guesses[_DRIFT] = study.offsets[rows] + mean(study.learned)
        return guesses | {_MEAN: mean(targets)}
    # Holding out some of a class makes it rarer in training, so each fold's own majority would do
    # worse than chance, and be too easy to beat.
    seen = rows if len(folds) > 1 else folds[0][0]
    guesses = {name: then[rows] for name, then in study.naive.items()}
    guesses[_MAJORITY] = np.full(len(rows), np.bincount(targets[seen]).argmax())
    return {name: (c[:, None] == range(len(study.classes))) * 1.0 for name, c in guesses.items()}


def _learn(
    study: Study, matrix: Floats, models: Sequence[Any], covariates: int, progress: Progress
) -> Floats:
    if not np.ptp(matrix, axis=0).any():
        models = ("ridge",)
    outputs = matrix_outputs(
        matrix,
        study.learned,
        to_answer(study, study.split.folds),
        models=models,
        classes=len(study.classes),
        cases=study.cases,
        covariates=covariates,
        progress=progress,
    )
    return held_out_answers(study, outputs)


def _features(streams: Batches, progress: Progress) -> dict[str, Floats]:
    count, width, done = len(streams), len(streams.channels), 0
    values_each = min(_MOST_RAW_VALUES, _MOST_RAW_NUMBERS // count)
    samples = max(min(streams.lengths.max(), _MOST_SAMPLES, values_each // width), 2)
    summaries, raw = np.empty((count, SUMMARY_STATISTICS, width)), np.empty((count, samples, width))
    for places, batch in streams.chunks(_CHUNK_ROWS):
        progress(done / count, "Summarising the streams")
        values, done = batch.values, done + len(places)
        if streams.has_gaps:
            values = np.where(batch.measured.any(axis=1, keepdims=True), values, np.nan)
        summaries[places] = _summary(values)
        raw[places] = points_at(values, _evenly_in_time(batch, samples))
    return {
        _ROWS: streams.lengths[:, None].astype(np.float64),
        "summary statistics": summaries.reshape(count, -1),
        "raw resampled values": raw.reshape(count, -1),
    }


def _ramps(column: Floats) -> Floats:
    knots = np.quantile(column, np.linspace(0, 1, _RAMPS + 1))
    return np.clip(column[:, :1], knots[:-1], knots[1:])


def _summary(values: Floats) -> Floats:
    # NumPy reduces the last axis several times sooner than a short inner one lets it.
    rows = np.ascontiguousarray(values.swapaxes(1, 2))
    statistics = [measure(rows, axis=2) for measure in (np.min, np.max, np.mean, np.std)]
    return np.stack([values[:, 0], values[:, -1], *statistics], axis=1)


def _evenly_in_time(batch: Stream, samples: int) -> Floats:
    clocks = batch.times - batch.times[:, :1]
    clocks = clocks[:1] if (clocks == clocks[0]).all() else clocks
    positions = row_position(clocks, np.linspace(0, clocks[:, -1], samples, axis=1))
    return np.broadcast_to(positions, (len(batch.times), samples))
