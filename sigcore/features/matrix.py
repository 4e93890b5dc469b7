"""From streams to a matrix of terms: a row for each stream, and a column for each term."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from ..augment.chain import Chain, Step, Transform, apply_chain, as_transforms, properties
from ..base.arrays import Floats
from ..base.progress import Progress, silent, stretch
from ..limits import MAX_WINDOWS, check_bytes, check_terms, whole_number
from ..signatures.backend import CALL_WORK, step_work
from ..streams.batches import Batches, Group, WindowBatches
from ..streams.stacking import Streams, as_batches
from ..streams.stream import Stream
from ..streams.windows import Windows
from .augmenting import augment_batches
from .columns import Layout
from .dyadic import window_terms
from .sliding import rolled_terms, worth_rolling

# Cells augmented at a time: enough to repay NumPy's overhead, and few enough to stay in cache.
_JOB_CELLS = 100_000
# Other processes repay the hand-off only past this much work, about a tenth of a second, and
# this much more for each number that goes to them or comes back.
_PARALLEL_WORK = 100_000_000
_SENDING_WORK = 30
# A job costs NumPy about this much work for each level of windows.
_JOB_OVERHEAD = 50_000
_PROBED_ROWS = 100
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
    `prepare` changes the units of a batch before it is augmented. It treats each cell by itself,
    but may restart a stream's clock, and turn a rare cell into a gap.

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
    if all(isinstance(step, Step) for step in steps):
        length = min(batches.rows // len(batches), _PROBED_ROWS)
        channels, growth = _path_shape(steps, batches.channels, length)
    else:
        longest = batches.take(batches.lengths.argmax(0, keepdims=True)).streams()[0]
        path = apply_chain(longest, steps)
        channels, growth = path.channels, len(path) / len(longest)
    check_terms(len(channels), depth, log=log)
    layout = Layout(channels, int(depth), whole_number("windows", windows, MAX_WINDOWS), log)
    check_bytes(
        f"{len(layout):,} terms for each of {len(batches):,} streams",
        len(batches) * len(layout),
        "Use a lower depth, or fewer windows or channels.",
    )
    rows = batches.rows * growth + 2 * len(batches) * layout.window_count
    return layout, rows * step_work(len(channels), depth)


@lru_cache(maxsize=256)
def _path_shape(
    steps: tuple[Transform, ...], channels: tuple[str, ...], length: int
) -> tuple[tuple[str, ...], float]:
    """The channels that steps of the table give, and how many rows for each of the stream's."""
    counting = np.arange(1.0, length + 1)
    path = apply_chain(
        Stream(counting[:, None].repeat(len(channels), 1), counting, channels), steps
    )
    return path.channels, len(path) / length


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
    if layout.windows == 1 and worth_rolling(windows, steps):
        matrix, is_exact = rolled_terms(windows, prepare, steps, layout, progress)
        others, progress = np.flatnonzero(~is_exact), stretch(progress, 1, 0)
    else:
        matrix, others = np.empty((len(windows), len(layout))), np.arange(len(windows))
    if not len(others):
        return matrix
    others, done = others[np.argsort(windows.lengths[others], kind="stable")], 0.0
    cells = np.cumsum(windows.lengths[others] * len(windows.channels) + len(layout))
    for chosen in np.split(others, np.flatnonzero(np.diff(cells // _CUT_CELLS)) + 1):
        share = len(chosen) / len(others)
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
    values, times = augment_batches([chunk for _, chunk in job], prepare, steps)
    return window_terms(values, times, layout, based)
