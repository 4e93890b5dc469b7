"""Signatures against models of the raw samples: the same streams, and the same solver.

Every model is ridge regression through its Gram matrix, with the penalty that does best when each
training stream is left out in turn. Only the kernel differs.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Indices
from ..base.progress import Progress, silent
from ..models.solvers import kernel_ridge
from .task import RULE, answers, polynomial_count, random_changes, terms_of

SIGNATURES = "Signatures"
LINEAR = "Raw linear"
RAW_KERNELS: dict[str, Callable[[Floats], Floats]] = {
    LINEAR: lambda inner: 1 + inner,
    "Raw quadratic": lambda inner: (1 + inner) ** 2,
}
MODELS = (SIGNATURES, *RAW_KERNELS)
SIZES = (5, 10, 20, 40, 80, 160, 320)
REPEATS = 5
TESTED = 1_000

_TESTED_PER_GAP = 200
_PENALTIES = np.logspace(-6, 2, 9)


@dataclass(frozen=True, eq=False)
class Race:
    """Results by model, with a row for each of `SIZES`. Each is over `REPEATS` training sets."""

    gaps: Indices
    accuracy: dict[str, Floats]
    accuracy_by_gap: dict[str, Floats]
    """(sizes, gaps), on streams whose changes are exactly that many rows apart."""
    seconds: dict[str, Floats]
    """The median time to go from the changes to a fit and its `TESTED` predictions."""
    weights: dict[str, int]


def race(rows: int, seed: int = 0, *, progress: Progress = silent) -> Race:
    """Fit every model at every training size, on streams without ties."""
    gaps = np.unique(np.geomspace(1, rows // 2, 9).round().astype(np.intp))
    seeds = iter(np.random.SeedSequence(seed).generate_state(REPEATS + 2).tolist())
    test = random_changes(TESTED, rows, next(seeds), ties=False)
    spaced = _spaced(gaps, rows, next(seeds))
    shape = (len(MODELS), len(SIZES), REPEATS)
    accuracy, seconds, by_gap = np.empty(shape), np.empty(shape), np.empty((*shape, len(gaps)))
    pools = [random_changes(max(SIZES), rows, seed, ties=False) for seed in seeds]
    for place in np.ndindex(shape):
        model, size, repeat = MODELS[place[0]], SIZES[place[1]], place[2]
        progress(float(np.ravel_multi_index(place, shape) / accuracy.size), f"Fitting: {model}")
        train, started = pools[repeat][:size], time.perf_counter()
        predict = fit_scores(gram(model, train, train, rows), answers(train)[:, None])
        scores = predict(gram(model, test, train, rows))
        seconds[place] = time.perf_counter() - started
        accuracy[place] = _right(scores, test).mean()
        right = _right(predict(gram(model, spaced, train, rows)), spaced)
        by_gap[place] = right.reshape(len(gaps), -1).mean(axis=1)
    weights = (len(RULE), polynomial_count(rows, 1), polynomial_count(rows, 2))
    return Race(
        gaps,
        dict(zip(MODELS, accuracy.mean(axis=2), strict=True)),
        dict(zip(MODELS, by_gap.mean(axis=2), strict=True)),
        dict(zip(MODELS, np.median(seconds, axis=2), strict=True)),
        dict(zip(MODELS, weights, strict=True)),
    )


def gram(model: str, changes: Indices, others: Indices, rows: int) -> Floats:
    """One model's kernel between two sets of streams."""
    if model == SIGNATURES:
        return terms_of(changes, rows) @ terms_of(others, rows).T
    return RAW_KERNELS[model](raw_inner_products(changes, others, rows))


def raw_inner_products(changes: Indices, others: Indices, rows: int) -> Floats:
    """The inner products of the raw samples: two channels are both 1 from the later change on."""
    shared = (rows - np.maximum.outer(a, b) for a, b in zip(changes.T, others.T, strict=True))
    return np.asarray(sum(shared), np.float64)


def fit_scores(gram: Floats, targets: Floats | Indices) -> Callable[[Floats], Floats]:
    """Fit targets (streams, k). The result scores new streams from their kernel with these."""
    fit = kernel_ridge(gram, targets.astype(np.float64), _PENALTIES)
    assert fit.left_out is not None
    best = int(np.square(fit.left_out - targets[:, None]).sum(axis=(0, 2)).argmin())
    return lambda kernel: kernel @ fit.weights(best) + fit.intercepts[best]


def _right(scores: Floats, changes: Indices) -> Floats:
    return np.asarray(np.sign(scores[:, 0]) == answers(changes))


def _spaced(gaps: Indices, rows: int, seed: int) -> Indices:
    """Streams for each gap in turn, with each channel first in half of them."""
    apart = np.repeat(gaps, _TESTED_PER_GAP)
    early = np.random.default_rng(seed).integers(rows - apart)
    changes = np.column_stack([early, early + apart])
    changes[::2] = changes[::2, ::-1]
    return changes
