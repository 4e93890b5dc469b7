"""From streams to a matrix of terms: a row for each stream, and a column for each term."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ..augment.chain import Chain, Step, Transform, apply_chain, as_transforms, properties
from ..base.arrays import Floats
from ..base.progress import Progress, silent, stretch
from ..limits import MAX_WINDOWS, check_bytes, check_terms, whole_number
from ..streams.intervals import between
from ..streams.stream import Stream
from ..streams.windows import Windows
from .batches import Batches, Group, Streams, WindowBatches, as_batches
from .columns import Layout
from .copying import augment_batch
from .dyadic import window_terms
from .merging import CALL_WORK, step_work
from .sliding import rolled_terms, worth_rolling

# Cells augmented at a time: enough to repay NumPy's overhead, and few enough to stay in cache.
_JOB_CELLS = 100_000
# Other processes repay the hand-off only past this much work, about a tenth of a second, and
# this much more for each number that goes to them or comes back.
_PARALLEL_WORK = 100_000_000
_SENDING_WORK = 30
# A job costs NumPy about this much work for each level of windows.
_JOB_OVERHEAD = 50_000
_PROBED_ROWS = 1_000
# Windows that cannot be rolled are cut out this many cells at a time.
_CUT_CELLS = 4_000_000


def feature_matrix(
    streams: Streams,
    augment: Chain = None,
    depth: int = 2,
    windows: int = 1,
    *,
    log: bool = False,
    prepare: Transform | None = None,
    n_jobs: int | None = None,
    progress: Progress = silent,
) -> tuple[Floats, Layout]:
    """The terms of each augmented stream in its own units, and what each column holds.

    `windows` counts dyadic levels: 3 gives the whole stream, its halves and its quarters.
    `prepare` changes the units of a batch before it is augmented.

    >>> terms, layout = feature_matrix([[1, 6, 3, 9, 5]], "lead-lag")
    >>> layout.names[3], float(terms[0, 3])
    ('x lead, x lag', 51.0)
    """
    batches, steps = as_batches(streams), as_transforms(augment)
    if isinstance(batches, WindowBatches):
        layout = plan(batches, steps, depth, windows, log=log)[0]
        return _window_matrix(batches.windows, prepare, steps, layout, n_jobs, progress), layout
    based = any(entry.opens for entry in properties(steps))
    if not all(isinstance(step, Step) for step in steps):
        batches = as_batches(paths(batches, steps, prepare))
        steps, prepare = (), None
    if all(entry.ignores_rests for entry in properties(steps)):
        batches = batches.without_rests
    layout, work = plan(batches, steps, depth, windows, log=log)
    jobs = _jobs(batches, layout, work / batches.rows)
    compute = partial(_job_terms, prepare=prepare, steps=steps, layout=layout, based=based)
    results: Iterator[Floats] = map(compute, jobs)
    sent = batches.rows * (len(batches.channels) + 1) + len(batches) * len(layout)
    if work > _PARALLEL_WORK + _SENDING_WORK * sent:
        from joblib import Parallel, delayed  # slow to import, and small files never need it

        pool = Parallel(n_jobs, return_as="generator", max_nbytes=None)
        results = pool(map(delayed(compute), jobs))
    matrix, done = np.empty((len(batches), len(layout))), 0
    for job, terms in zip(jobs, results, strict=True):
        progress(done / len(matrix), "Computing signatures")
        matrix[np.concatenate([places for places, _ in job])] = terms
        done += len(terms)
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
    probe = batches.take(batches.lengths.argmax(0, keepdims=True)).streams()[0]
    if len(probe) > _PROBED_ROWS and all(isinstance(step, Step) for step in steps):
        probe = between(probe, end=probe.times[_PROBED_ROWS])
    path = apply_chain(probe, steps)
    check_terms(len(path.channels), depth, log=log)
    layout = Layout(path.channels, int(depth), whole_number("windows", windows, MAX_WINDOWS), log)
    check_bytes(
        f"{len(layout):,} terms for each of {len(batches):,} streams",
        len(batches) * len(layout),
        "Use a lower depth, or fewer windows or channels.",
    )
    rows = batches.rows * len(path) / len(probe) + 2 * len(batches) * layout.window_count
    return layout, rows * step_work(len(path.channels), depth)


def paths(batches: Batches, augment: Chain, prepare: Transform | None) -> list[Stream]:
    """The augmented streams, made one by one, as a user's own function expects."""
    steps = as_transforms(augment)
    return [apply_chain(s, steps) for s in (batches.map(prepare) if prepare else batches).streams()]


def _window_matrix(
    windows: Windows,
    prepare: Transform | None,
    steps: tuple[Transform, ...],
    layout: Layout,
    n_jobs: int | None,
    progress: Progress,
) -> Floats:
    is_rolled = worth_rolling(windows, steps, layout.windows)
    if is_rolled.all():
        return rolled_terms(windows, prepare, steps, layout, progress)
    matrix, done = np.empty((len(windows), len(layout))), float(is_rolled.mean())
    if done:
        report = stretch(progress, 0, done)
        matrix[is_rolled] = rolled_terms(windows[is_rolled], prepare, steps, layout, report)
    others = np.flatnonzero(~is_rolled)
    others = others[np.argsort(windows.lengths[others], kind="stable")]
    cells = np.cumsum(windows.lengths[others] * len(windows.channels) + len(layout))
    for chosen in np.split(others, np.flatnonzero(np.diff(cells // _CUT_CELLS)) + 1):
        share = len(chosen) / len(windows)
        matrix[chosen] = feature_matrix(
            Batches(list(WindowBatches(windows[chosen]).groups)),
            steps,
            layout.depth,
            layout.windows,
            log=layout.log,
            prepare=prepare,
            n_jobs=n_jobs,
            progress=stretch(progress, done, share),
        )[0]
        done += share
    return matrix


def _jobs(batches: Batches, layout: Layout, row_work: float) -> list[list[Group]]:
    """Large groups cut up, and small ones put together where padding them costs less than a job."""
    most_rows = min(CALL_WORK / row_work, _JOB_CELLS / len(layout.channels))
    jobs: list[list[Group]] = []
    count = length = 0
    for places, chunk in sorted(batches.chunks(most_rows), key=lambda group: len(group[1])):
        padding = count * (len(chunk) - length) * row_work
        is_full = (count + len(places)) * len(chunk) > most_rows
        if not jobs or is_full or padding > _JOB_OVERHEAD * layout.windows:
            jobs.append([])
            count = 0
        jobs[-1].append((places, chunk))
        count, length = count + len(places), len(chunk)
    return jobs


def _job_terms(
    job: list[Group],
    prepare: Transform | None,
    steps: tuple[Transform, ...],
    layout: Layout,
    based: bool,
) -> Floats:
    made = [augment_batch(prepare(chunk) if prepare else chunk, steps) for _, chunk in job]
    values, times = (_padded(arrays) for arrays in zip(*made, strict=True))
    return window_terms(values, times, layout, based)


def _padded(arrays: tuple[Floats, ...]) -> Floats:
    """Arrays (streams, length, …) as one. The shorter rest at their last row."""
    if len(arrays) == 1:
        return arrays[0]
    rows = np.arange(max(array.shape[1] for array in arrays))
    return np.concatenate([array.take(rows, axis=1, mode="clip") for array in arrays])
