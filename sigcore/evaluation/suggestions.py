"""Round values that suit a data set, for someone who has not yet chosen their own."""

import numpy as np

from ..base.arrays import evenly_spaced
from ..streams.clock import Clock
from ..streams.dataset import Dataset
from .timing import durations

_ROUND_DURATIONS = (
    *("1s", "2s", "5s", "10s", "30s", "1min", "2min", "5min", "10min", "30min"),
    *("1h", "2h", "3h", "6h", "12h", "24h", "2d", "4d", "7d", "14d", "30d", "60d", "90d", "180d"),
    "365d",
)
_MOMENTS = 6
_WINDOW_ROWS = 24
# With fewer, the walk forward has too little to learn from at its start.
_WINDOWS_IN_A_SERIES = 8
_LEAST_TIMED_ROWS = 6
# Rows are evenly spaced if this share of them are. Working days are not: Friday has no tomorrow.
_REGULAR = 0.95
_SAMPLE = 1_000


class Typical:
    """How long a data set's streams typically are, in rows and in time."""

    def __init__(self, data: Dataset) -> None:
        streams = [data[int(n)] for n in evenly_spaced(len(data), _SAMPLE)]
        self.clock = Clock(unit=streams[0].clock.unit or data.time_unit)
        self.rows = int(np.median([len(stream) for stream in streams]))
        self.duration = float(np.median(durations(streams)))
        steps = [np.diff(stream.times) for stream in streams if len(stream) > 1] or [np.zeros(1)]
        self._step = float(np.median([np.median(some) for some in steps]))
        self._is_regular = np.isclose(np.concatenate(steps), self._step).mean() >= _REGULAR

    @property
    def every(self) -> float | str:
        """A wait between predictions that gives a typical stream several of them."""
        wait = self.duration / _MOMENTS
        return self._round_duration(wait) or float(f"{wait:.1g}") or 1.0

    @property
    def window(self) -> int | str:
        """A window that is long enough to have a shape, and short enough to hold many out."""
        rows = max(min(self.rows // _WINDOWS_IN_A_SERIES, _WINDOW_ROWS), 2)
        return (rows >= _LEAST_TIMED_ROWS and self._round_duration(rows * self._step)) or rows

    @property
    def horizon(self) -> int | str:
        """One row ahead, as a duration if rows are a round one apart."""
        step = self._round_duration(self._step)
        return step if step and self._is_regular and self.clock.span(step) == self._step else 1

    def _round_duration(self, span: float) -> str | None:
        """The longest round duration within `span`, if the times have a unit."""
        fitting = [
            text for text in _ROUND_DURATIONS if self.clock.unit and self.clock.span(text) <= span
        ]
        return fitting[-1] if fitting else None
