"""A stream: rows of named channels, each row with a time and each cell with a measured flag."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..base.arrays import Flags, Floats, Indices
from ..base.errors import InputError
from ..limits import check_shape
from .gaps import fill_gaps


class RowKind(IntEnum):
    """Where a row came from."""

    DATA = 0
    INSERTED = 1  # between data rows, by lead-lag or interpolation
    RESET = 2  # on the way to or from the origin


class Stream:
    """Rows of named channels. Joining the rows by straight lines gives its path.

    `values` is (length,) or (length, channels), with NaN where nothing was measured; a gap then
    carries the previous value. A DataFrame gives its column names, and its index as the times if
    that holds dates or is called "time". Numeric `times` are used as given, and default to
    0, 1, 2, …. Dates become `time_unit`s ("s", "min", "h", "D") since the first row.

    >>> stream = Stream([36.5, None, 38], channels=["temp"])
    >>> stream.values.ravel().tolist(), stream.measured.ravel().tolist()
    ([36.5, 36.5, 38.0], [True, False, True])

    Inside sigcore a Stream may also hold a batch of equal length, with values shaped
    (streams, length, channels). That is how one augmentation serves many streams.
    """

    __slots__ = ("_kinds", "channels", "measured", "times", "values")

    values: Floats
    times: Floats
    channels: tuple[str, ...]
    measured: Flags
    _kinds: Indices | None

    def __init__(
        self,
        values: ArrayLike | pd.DataFrame,
        times: ArrayLike | None = None,
        channels: Sequence[str] | None = None,
        *,
        time_unit: str = "s",
    ) -> None:
        if isinstance(values, pd.Series):
            values = values.to_frame("x" if values.name is None else values.name)
        if isinstance(values, pd.DataFrame):
            if channels is None and not isinstance(values.columns, pd.RangeIndex):
                channels = [str(name) for name in values.columns]
            if times is None and (values.index.dtype.kind in "mM" or values.index.name == "time"):
                times = values.index
        readings = as_numbers(values)
        if readings.ndim == 1:
            readings = readings[:, None]
        if readings.ndim != 2 or readings.size == 0:
            raise InputError(
                "A stream needs at least one row, shaped (length,) or (length, channels); "
                f"got shape {readings.shape}."
            )
        length, width = readings.shape
        check_shape(length, width)
        self.channels = channel_names(channels, width)
        if np.isinf(readings).any():
            row, column = np.argwhere(np.isinf(readings))[0]
            raise InputError(f'Row {row + 1}, channel "{self.channels[column]}" is infinite.')
        self.values, self.measured = fill_gaps(readings.copy(), np.array([length]))
        self.times = _row_times(times, length, time_unit)
        self._kinds = None

    @classmethod
    def from_parts(
        cls,
        values: Floats,
        times: Floats,
        channels: tuple[str, ...],
        measured: Flags,
        kinds: Indices | None = None,
    ) -> "Stream":
        """Wrap arrays that are already filled and checked, without copying them."""
        stream = cls.__new__(cls)
        stream.values, stream.times, stream.channels = values, times, channels
        stream.measured, stream._kinds = measured, kinds
        return stream

    @property
    def kinds(self) -> Indices:
        """The `RowKind` of each row."""
        return np.zeros(len(self), np.intp) if self._kinds is None else self._kinds

    @property
    def readings(self) -> Floats:
        """The values, with NaN again wherever a row of data had a gap."""
        return np.where(self.measured | (self.kinds != RowKind.DATA)[:, None], self.values, np.nan)

    def to_frame(self) -> pd.DataFrame:
        """The filled values, a column for each channel, indexed by time."""
        index = pd.Index(self.times, name="time")
        return pd.DataFrame(self.values, index=index, columns=list(self.channels))

    def __len__(self) -> int:
        return int(self.values.shape[-2])

    def __repr__(self) -> str:
        return f"<Stream: {len(self)} rows of {', '.join(self.channels)}>"


StreamLike: TypeAlias = Stream | ArrayLike | pd.DataFrame


def as_stream(stream: StreamLike) -> Stream:
    """A Stream as it is; anything else through `Stream`."""
    return stream if isinstance(stream, Stream) else Stream(stream)


def increments(stream: StreamLike) -> Floats:
    """The step from each row to the next: (length - 1, channels)."""
    return np.diff(as_stream(stream).values, axis=-2)


def from_increments(steps: ArrayLike, channels: Sequence[str] | None = None) -> Stream:
    """The stream that starts at the origin and takes these steps."""
    moves = Stream(steps).values
    return Stream(np.cumsum(np.pad(moves, ((1, 0), (0, 0))), axis=0), channels=channels)


def stream_norm(stream: StreamLike, order: float = 2) -> float:
    """The sum of the norms of the rows. `order` picks the norm of a row: 1, 2 or `np.inf`."""
    return float(np.linalg.norm(as_stream(stream).values, ord=order, axis=-1).sum())


def as_numbers(values: Any) -> Floats:
    """Any table of real numbers as float64, with NaN for missing and masked cells."""
    try:
        array = np.asarray(values)
        # NumPy would cast these without complaint, to huge integers or to their real part.
        if array.dtype.kind in "mMc":
            raise TypeError(f"got {array.dtype}")
        if array.dtype == object:
            array = np.where(pd.isna(array), np.nan, array)
        numbers = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"A stream must be a table of real numbers ({error}).") from error
    return np.where(values.mask, np.nan, numbers) if np.ma.isMaskedArray(values) else numbers


def channel_names(channels: Sequence[str] | None, count: int) -> tuple[str, ...]:
    """The given names, checked, or x1, x2, … (plain x for one channel)."""
    if channels is None:
        return ("x",) if count == 1 else tuple(f"x{n}" for n in range(1, count + 1))
    names = (channels,) if isinstance(channels, str) else tuple(map(str, channels))
    if len(names) != count or len(set(names)) != count:
        raise InputError(f"channels must be {count} different names; got {list(names)}.")
    return names


def _row_times(times: ArrayLike | None, length: int, unit: str) -> Floats:
    if times is None:
        return np.arange(length, dtype=np.float64)
    if np.shape(times) != (length,):
        raise InputError(f"times must give one time for each of the {length} rows.")
    index: pd.Index[Any] = pd.Index(times)  # type: ignore[arg-type]
    if index.inferred_type in ("date", "datetime", "datetime64"):
        dates = pd.to_datetime(index, utc=True)
        # Subtracting first keeps nanoseconds that float64 would round away.
        index = dates - dates[0]
    if index.dtype.kind == "m":
        index = pd.TimedeltaIndex(index) / pd.Timedelta(f"1{unit}")
    if index.dtype.kind not in "iuf" or not np.isfinite(index.to_numpy(np.float64)).all():
        raise InputError("times must all be finite numbers, or all be dates.")
    numbers = index.to_numpy(np.float64, copy=True)
    if (falls := np.flatnonzero(np.diff(numbers) < 0)).size:
        raise InputError(f"Time runs backwards at row {falls[0] + 2}. Sort the rows by time.")
    return numbers
