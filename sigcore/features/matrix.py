"""From streams to a matrix of terms: a row for each stream, and a column for each term."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ..arrays import Floats
from ..augment.chain import Chain, Step, Transform, apply_chain, as_transforms
from ..augment.resets import add_basepoint
from ..limits import MAX_WINDOWS, check_bytes, check_terms, whole_number
from ..progress import Progress, silent
from ..stream import Stream
from ..words import term_count
from .batches import Batches, Streams, as_batches, part
from .columns import Layout
from .merging import CALL_WORK
from .windows import window_terms

# Cells augmented at a time: enough to repay NumPy's overhead, and few enough to stay in cache.
_CHUNK_CELLS = 100_000
# Work below this, about a quarter of a second, does not repay handing it to other processes.
_PARALLEL_WORK = 100_000_000
# A step costs iisignature about as much as this many terms, before it computes any.
_STEP_OVERHEAD = 30


def feature_matrix(
    streams: Streams,
    augment: Chain = None,
    depth: int = 2,
    windows: int = 1,
    *,
    log: bool = False,
    n_jobs: int | None = None,
    progress: Progress = silent,
) -> tuple[Floats, Layout]:
    """The terms of each augmented stream in its own units, and what each column holds.

    `windows` counts dyadic levels: 3 gives the whole stream, its halves and its quarters.

    >>> terms, layout = feature_matrix([[1, 6, 3, 9, 5]], "lead-lag")
    >>> layout.names[3], float(terms[0, 3])
    ('x lead, x lag', 51.0)
    """
    batches, transforms = as_batches(streams), as_transforms(augment)
    based = any(step in (Step("basepoint"), add_basepoint) for step in transforms)
    batches, steps = _after_own_functions(batches, transforms)
    layout, work = plan(batches, steps, depth, windows, log=log)
    row_work = work / batches.rows
    chunks = list(batches.chunks(min(CALL_WORK / row_work, _CHUNK_CELLS / len(layout.channels))))
    compute = partial(_chunk_terms, steps=steps, layout=layout, based=based)
    results: Iterator[Floats] = (compute(chunk) for _, chunk in chunks)
    if work > _PARALLEL_WORK:
        from joblib import Parallel, delayed  # slow to import, and small files never need it

        pool = Parallel(n_jobs, return_as="generator", max_nbytes=None)
        results = pool(delayed(compute)(chunk) for _, chunk in chunks)
    matrix, done = np.empty((len(batches), len(layout))), 0
    for (places, _), terms in zip(chunks, results, strict=True):
        progress(done / len(matrix), "Computing signatures")
        matrix[places] = terms
        done += len(places)
    return matrix, layout


def feature_layout(
    streams: Streams, augment: Chain = None, depth: int = 2, windows: int = 1, *, log: bool = False
) -> Layout:
    """The columns that `feature_matrix` would give, or its refusal, without the work."""
    return plan(as_batches(streams), as_transforms(augment), depth, windows, log=log)[0]


def plan(
    batches: Batches, steps: tuple[Transform, ...], depth: int, windows: int, *, log: bool = False
) -> tuple[Layout, float]:
    """The columns, once their size is checked, and the work for iisignature in rows × terms."""
    longest = part(max((batch for _, batch in batches.groups), key=len), 0)
    path = apply_chain(longest, steps)
    check_terms(len(path.channels), depth, log=log)
    layout = Layout(path.channels, int(depth), whole_number("windows", windows, MAX_WINDOWS), log)
    check_bytes(
        f"{len(layout):,} terms for each of {len(batches):,} streams",
        len(batches) * len(layout),
        "Use a lower depth, or fewer windows or channels.",
    )
    rows = batches.rows * len(path) / len(longest) + 2 * len(batches) * layout.window_count
    return layout, rows * (term_count(len(path.channels), depth) + _STEP_OVERHEAD)


def augmented(batches: Batches, augment: Chain) -> Batches:
    """The path of every stream."""
    batches, steps = _after_own_functions(batches, as_transforms(augment))
    return batches.map(partial(apply_chain, chain=steps))


def _after_own_functions(
    batches: Batches, transforms: tuple[Transform, ...]
) -> tuple[Batches, tuple[Transform, ...]]:
    """A user's function expects one stream, so a chain with any is applied stream by stream."""
    if all(isinstance(step, Step) for step in transforms):
        return batches, transforms
    return as_batches([apply_chain(stream, transforms) for stream in batches.streams()]), ()


def _chunk_terms(
    chunk: Stream, steps: tuple[Transform, ...], layout: Layout, based: bool
) -> Floats:
    return window_terms(apply_chain(chunk, steps), layout, based)
