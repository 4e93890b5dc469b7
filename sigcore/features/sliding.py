"""Terms of overlapping windows, from one augmented copy of the series that they lie in.

Augmenting a window gives the same steps as augmenting its whole series, except near its ends. So
a window's path is a short head of its own, a stretch of the series' path, and perhaps a tail.
"""

import numpy as np

from ..augment.chain import Step, Transform, apply_chain, properties
from ..base.arrays import Flags, Floats, Indices
from ..base.progress import Progress
from ..signatures import algebra, backend
from ..signatures.rolling import interval_signatures
from ..streams.chunking import similar_lengths
from ..streams.stream import RowKind, Stream
from ..streams.windows import Windows
from .columns import Layout

# Rolling a window costs about as much as this many steps, and each row under it this many more.
_WINDOW_STEPS = 8
_ROW_STEPS = 4


def worth_rolling(windows: Windows, steps: tuple[Transform, ...]) -> bool:
    """Whether the chain allows rolling, and the windows overlap enough to repay it."""
    if (reach := _reach(steps)) is None:
        return False
    spared = (
        windows.lengths
        - _head_rows(windows, windows.joined.rows, steps, reach)
        - reach
        - _WINDOW_STEPS
    )
    return bool(spared.clip(0).sum() > _ROW_STEPS * _covered(windows).sum())


def rolled_terms(
    windows: Windows,
    prepare: Transform | None,
    steps: tuple[Transform, ...],
    layout: Layout,
    progress: Progress,
) -> tuple[Floats, Flags]:
    """The terms (windows, columns) of windows that are `worth_rolling`, and which are right.

    The others must be cut out: they are all head and tail, or hold a cell that `prepare` doubts.
    """

    def augmented(stream: Stream) -> tuple[Floats, Indices]:
        path = apply_chain(stream, steps)
        return path.values, np.flatnonzero(path.kinds == RowKind.DATA)

    width, depth, reach = len(layout.channels), layout.depth, _reach(steps) or 0
    has_tail = any(entry.closes for entry in properties(steps))
    given = windows.joined.rows
    rows, covered = prepare(given) if prepare else given, _covered(windows)
    renumbered, heads = np.cumsum(covered) - 1, _head_rows(windows, rows, steps, reach)
    is_exact = heads + reach + 2 < windows.lengths
    if prepare and not np.array_equal(rows.measured, given.measured):
        is_exact &= ~_holds_a_doubted_cell(windows, prepare)
    heads *= is_exact
    if not covered.all():
        kept = rows.values[covered], rows.times[covered], rows.channels, rows.measured[covered]
        rows = Stream.from_parts(*kept)
    path, data = augmented(rows)
    starts, ends = data[renumbered[windows.firsts + heads]], data[renumbered[windows.lasts]]
    if not has_tail:
        ends += len(path) - 1 - data[-1]  # A lag still has to catch up with the last row.
    own = np.flatnonzero(is_exact if steps or prepare else heads)
    if not len(own):
        log = layout.log
        return interval_signatures(path, starts, ends, depth, log=log, progress=progress), is_exact

    terms = interval_signatures(path, starts, ends, depth, progress=progress)
    for alike in similar_lengths(heads[own] + reach + 1, width, layout.terms, exact=True):
        chosen, head = own[alike], heads[own[alike[0]]]
        some = windows.take(chosen)
        # The first of the last rows stands for all that were skipped, and takes on their flags.
        last_rows = some.lengths[:, None] - np.arange(reach + 2, 0, -1)
        first_rows = np.broadcast_to(np.arange(head + 1), (len(some), head + 1))
        ends_only = some.cut(np.c_[first_rows, last_rows])
        outline, data = augmented(prepare(ends_only) if prepare else ends_only)
        joined = terms[chosen]
        if data[head]:
            before = backend.signatures(outline[:, : data[head] + 1], depth)
            joined = algebra.chen_product(before, joined, width, depth)
        if has_tail:
            after = backend.signatures(outline[:, data[-1] :], depth)
            joined = algebra.chen_product(joined, after, width, depth)
        terms[chosen] = joined
    return algebra.logarithm(terms, width, depth) if layout.log else terms, is_exact


def _reach(steps: tuple[Transform, ...]) -> int | None:
    """How many rows back the chain looks, or None if a window's path is no part of its series'."""
    reach, is_shifted, has_totals = 0, False, False
    for step in steps:
        if not isinstance(step, Step) or step.reach is None:
            return None
        entry = step.augmentation
        # Time and totals start afresh in each window, which only their steps are blind to.
        if (entry.reads_levels and is_shifted) or (entry.closes and has_totals):
            return None
        reach += step.reach
        has_totals |= entry.totals
        is_shifted |= entry.totals or entry.adds_time
    return reach


def _head_rows(windows: Windows, rows: Stream, steps: tuple[Transform, ...], reach: int) -> Indices:
    """The row of each window from which on its path is that of its series, as in `rows`."""
    heads = (windows.starts % 1 > 0).astype(np.intp)
    if windows.joined.has_gaps:
        # The series carries an older value into a leading gap, which the window has not seen.
        values, lasts = rows.values, windows.lasts[:, None]
        earliest = np.minimum(windows.joined.next_measured[windows.firsts], lasts)
        differs = np.take_along_axis(values, earliest, axis=0) != values[windows.firsts]
        if any(entry.totals for entry in properties(steps)):
            # A channel that was never measured rests at another level, and so has another total.
            differs |= earliest == lasts
        heads = np.maximum(heads, ((earliest - windows.firsts[:, None]) * differs).max(axis=1))
    return heads + reach


def _holds_a_doubted_cell(windows: Windows, prepare: Transform) -> Flags:
    """Whether `prepare` would make a gap of any cell of each window, were that cell its first."""
    rows = windows.joined.rows
    alone = rows.edited(
        values=rows.values[:, None], times=rows.times[:, None], measured=rows.measured[:, None]
    )
    doubted = np.r_[0, (prepare(alone).measured != alone.measured).any(axis=(1, 2)).cumsum()]
    return np.asarray(doubted[windows.firsts] < doubted[windows.lasts + 1])


def _covered(windows: Windows) -> Flags:
    """Which of the joined rows lie in any window."""
    count = len(windows.joined.rows) + 1
    opened, closed = (
        np.bincount(at, minlength=count) for at in (windows.firsts, windows.lasts + 1)
    )
    return np.cumsum(opened - closed)[:-1] > 0
