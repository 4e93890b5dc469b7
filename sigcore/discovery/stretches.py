"""Cutting long series into stretches, and counting those that overlap as one event."""

import numpy as np

from ..base.arrays import Flags, Floats, Indices, evenly_spaced
from ..base.errors import InputError
from ..streams.dataset import Dataset
from ..streams.windows import Extent, Windows
from .inputs import is_dated

_ROUNDS = ("1d", "1w", "1h")
_ROWS_IN_A_ROUND = (7, 300)
_LEAST_ROUNDS = 30
_USUAL_ROWS = (5, 200)
# Past this many windows, they start every few rows, but still overlap by three quarters.
_ENOUGH_WINDOWS = 6_000


def natural_window(series: Dataset) -> int:
    """The rows in a day, a week or an hour if the dates suit one, and else about √rows / 2."""
    longest = max(series.streams, key=len)
    if is_dated(longest) and len(longest) > 1 and (tick := np.median(np.diff(longest.times))) > 0:
        least, most = _ROWS_IN_A_ROUND
        for duration in _ROUNDS:
            rows = round(longest.clock.span(duration) / tick)
            if least <= rows <= min(most, len(longest) / _LEAST_ROUNDS):
                return int(rows)
    return int(np.clip(np.sqrt(len(longest)) / 2, *_USUAL_ROWS))


def every_window(series: Dataset, window: Extent) -> Windows:
    every = Windows.sliding(series.streams, window)
    if not len(every):
        raise InputError(f"No series is as long as the window, {window}. Use a shorter window.")
    return every


def stretches(series: Dataset, window: Extent) -> Windows:
    """Overlapping windows that cover each series from its first row to its last."""
    every = every_window(series, window)
    step = max(int(np.median(every.lengths)) // 4, 1)
    return every.take(evenly_spaced(len(every), max(_ENOUGH_WINDOWS, len(every) // step)))


def peaks(scores: Floats, spans: Indices) -> Indices:
    """From the highest score down, each case whose span (first, last) overlaps no earlier one's."""
    taken, found = np.zeros(spans.max() + 1, np.bool_), []
    for case in np.argsort(-scores, kind="stable").tolist():
        rows = slice(spans[case, 0], spans[case, 1] + 1)
        if not taken[rows].any():
            taken[rows] = True
            found.append(case)
    return np.array(found)


def events(scores: Floats, spans: Indices, flagged: Flags) -> tuple[Indices, Indices]:
    """The highest case of each event, from the highest down, and its first and last case.

    Flagged cases that overlap make one event, however long. The spans must stand in order.
    """
    bounds = np.arange(len(scores))[:, None].repeat(2, axis=1)
    members = np.flatnonzero(flagged)
    breaks = np.flatnonzero(spans[members[1:], 0] > spans[members[:-1], 1]) + 1
    for run in np.split(members, breaks) if len(members) else ():
        bounds[run] = run[0], run[-1]
    highest = peaks(scores, np.column_stack([spans[bounds[:, 0], 0], spans[bounds[:, 1], 1]]))
    return highest, bounds[highest]
