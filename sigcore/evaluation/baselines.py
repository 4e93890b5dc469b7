"""What an analyst would try without signatures, on the same folds."""

import numpy as np

from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent
from ..features import Batches
from ..models import fit_head
from ..streams.intervals import points_at, row_position
from ..streams.stream import Stream
from .scores import Score, score
from .study import Study

_MOST_RAW_VALUES = 400
_MOST_SAMPLES = 64
_CHUNK_ROWS = 100_000


def baseline_scores(study: Study, curved: bool, progress: Progress = silent) -> dict[str, Score]:
    """The held-out score of each baseline, starting with the blind guess.

    A model that is not linear must not win for that alone. So with `curved`, each baseline may
    use a Gaussian kernel in place of ridge, if its training streams favour one.
    """
    models = ("ridge", "gaussian-kernel") if curved else ("ridge",)
    folds = study.split.folds
    guess = "the majority class" if study.classes else "the mean"
    outputs = {guess: np.concatenate([_guess(study, *fold) for fold in folds])}
    matrices = _features(study.streams)
    for n, (name, matrix) in enumerate(matrices.items()):
        progress(n / len(matrices), f"Fitting a baseline: {name}")
        outputs[name] = np.concatenate([_learn(study, matrix, models, *fold) for fold in folds])
    return {name: score(study, answers) for name, answers in outputs.items()}


def _guess(study: Study, train: Indices, test: Indices) -> Floats:
    if not study.classes:
        return np.full(len(test), study.targets[train].mean())
    return np.eye(len(study.classes))[
        np.full(len(test), np.bincount(study.targets[train]).argmax())
    ]


def _learn(
    study: Study, matrix: Floats, models: tuple[str, ...], train: Indices, test: Indices
) -> Floats:
    # A channel that was never measured takes the training mean, as it does for signatures.
    missing = np.isnan(matrix)
    means = np.nansum(matrix[train], axis=0) / np.maximum((~missing[train]).sum(axis=0), 1)
    matrix, classes = np.where(missing, means, matrix), len(study.classes)
    if matrix.shape[1] == 1:  # A line through nearly equal lengths would run wild beyond them.
        matrix = matrix.clip(matrix[train].min(), matrix[train].max())
    heads = (
        fit_head(
            matrix[train], study.targets[train], model, classes=classes, **study.related(train)
        )
        for model in models
    )
    return min(heads, key=lambda head: head.errors.min()).predict(matrix[test])


def _features(streams: Batches) -> dict[str, Floats]:
    longest, width = max(len(batch) for _, batch in streams.groups), len(streams.channels)
    samples = max(min(longest, _MOST_SAMPLES, _MOST_RAW_VALUES // width), 2)
    lengths, summaries = np.empty(len(streams)), np.empty((len(streams), 6, width))
    raw = np.empty((len(streams), samples, width))
    for places, batch in streams.chunks(_CHUNK_ROWS):
        values = np.where(batch.measured.any(axis=1, keepdims=True), batch.values, np.nan)
        lengths[places], summaries[places] = len(batch), _summary(values)
        raw[places] = points_at(values, _evenly_in_time(batch, samples))
    return {
        "the number of rows": lengths[:, None],
        "summary statistics": summaries.reshape(len(streams), -1),
        "raw resampled values": raw.reshape(len(streams), -1),
    }


def _summary(values: Floats) -> Floats:
    statistics = [measure(values, axis=1) for measure in (np.min, np.max, np.mean, np.std)]
    return np.stack([values[:, 0], values[:, -1], *statistics], axis=1)


def _evenly_in_time(batch: Stream, samples: int) -> Floats:
    moments = np.linspace(batch.times[:, 0], batch.times[:, -1], samples, axis=1)
    return row_position(batch.times, moments)
