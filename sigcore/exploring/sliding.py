"""One term through time, under a window that slides along a long stream."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..augment.chain import Step, apply_chain
from ..base.arrays import Indices
from ..base.counting import term_count
from ..base.progress import Progress, silent
from ..features.rolling import rolling_signatures
from ..signatures.words import words
from ..streams.stream import Stream
from ..streams.windows import Windows
from .term import Term

FEWEST_ROWS = 200

_DURATIONS = ("10ms", "100ms", "1s", "10s", "1min", "10min", "1h", "6h", "1d", "7d", "30d", "365d")
_ROW_COUNTS = tuple(count * 10**power for power in range(1, 7) for count in (1, 2, 5))
_MOST_WINDOWS = 10_000
# An augmentation that looks at a whole window has to be applied to each of them afresh.
_MOST_CUT_OUT = 500
_MOST_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class Curve:
    """A term's value in windows along a stream."""

    values: "pd.Series[float]"
    """Indexed by the real time at which each window ends."""
    last_rows: Indices
    """The row, counted from 1, at which each window ends."""


def window_choices(stream: Stream) -> list[int | str]:
    """Window lengths that suit a long stream: durations if its times have a unit, else rows."""
    if stream.clock.unit:
        lasting = stream.times[-1] - stream.times[0]
        shortest = 4 * lasting / len(stream)
        if fitting := [d for d in _DURATIONS if shortest <= stream.clock.span(d) <= lasting / 2]:
            return list(fitting)
    return [rows for rows in _ROW_COUNTS if rows <= len(stream) / 2]


def opening_window(stream: Stream) -> int | str:
    """The choice that is nearest to a fiftieth of the stream."""
    return min(window_choices(stream), key=lambda size: abs(np.log(50 * share_of(stream, size))))


def share_of(stream: Stream, window: int | str) -> float:
    """How much of a stream one window covers. A duration needs times with a unit."""
    if isinstance(window, int):
        return window / len(stream)
    lasting = stream.times[-1] - stream.times[0]
    return float(stream.clock.span(window, "The window") / lasting) if lasting else np.inf


def term_through_time(
    stream: Stream,
    steps: Sequence[Step],
    term: Term,
    window: int | str,
    progress: Progress = silent,
) -> Curve:
    """The term of each window, augmented by itself. Of very many windows, some are passed over."""
    word, log = term.word, term.log
    if steps:
        channels = len(apply_chain(Stream(stream.values[:2]), steps).channels)
    else:
        used = sorted(set(word))
        columns = np.array(used) - 1
        stream = stream.edited(
            values=stream.values[:, columns],
            measured=stream.measured[:, columns],
            channels=tuple(stream.channels[n] for n in columns),
        )
        word, channels = tuple(used.index(letter) + 1 for letter in word), len(used)
    rolls = all(step.augmentation.reach is not None for step in steps)
    most = _MOST_WINDOWS if rolls else _MOST_CUT_OUT
    stride = -(-len(stream) // min(most, _MOST_CELLS // term_count(channels, term.level)))
    terms = rolling_signatures(
        stream, window, term.level, stride, log, augment=list(steps), progress=progress
    )
    column = list(words(channels, term.level, log=log)).index(word)
    return Curve(terms.iloc[:, column].copy(), Windows.sliding([stream], window, stride).ends + 1)
