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
from .clock import Clock, counted_times
from .display import html_card, sparklines
from .frames import index_times
from .gaps import fill_gaps

_PLAIN = Clock()


class RowKind(IntEnum):
    """Where a row came from."""

    DATA = 0
    INSERTED = 1  # between data rows, by lead-lag or interpolation
    RESET = 2  # on the way to or from the origin


class Stream:
    """Rows of named channels. Joining the rows by straight lines gives its path.

    Parameters
    ----------
    values : array of shape (length,) or (length, channels), Series or DataFrame
        NaN or None marks a gap, which carries the previous value. Gaps before a channel's first
        measurement take that measurement. A frame gives its column names, and its index as the
        times if that holds dates, periods or durations, or is called "time".
    times : array of shape (length,), optional
        Numbers, dates or durations that never fall. The default is 0, 1, 2, …. Numbers are used as
        given, except integers too large for a float64, which count from the first row as dates do.
    channels : list of str, optional
        A name for each channel. The default is x1, x2, ….
    time_unit : {"ns", "us", "ms", "s", "min", "h", "D"}, optional
        The unit that dates become, by default seconds. For numbers, the unit that they are in.

    Attributes
    ----------
    values : array of shape (length, channels)
        float64, with the gaps filled. Inside sigcore it may also be a batch of equal length,
        (streams, length, channels), which is how one augmentation serves many streams.
    measured : array of bool of shape (length, channels)
        False at each gap.
    times : array of shape (length,)
        float64. `index` gives the real times that they stand for, by way of `clock`.

    Examples
    --------
    >>> import sigcore as sc
    >>> stream = sc.Stream([36.5, None, 38], channels=["temp"])
    >>> stream.values.ravel().tolist(), stream.measured.ravel().tolist()
    ([36.5, 36.5, 38.0], [True, False, True])
    """

    __slots__ = ("_kinds", "_onsets", "channels", "clock", "measured", "times", "values")

    values: Floats
    times: Floats
    channels: tuple[str, ...]
    measured: Flags
    clock: Clock
    _kinds: Indices | None
    _onsets: tuple[float, ...]

    def __init__(
        self,
        values: ArrayLike | pd.DataFrame,
        times: ArrayLike | None = None,
        channels: Sequence[str] | None = None,
        *,
        time_unit: str | None = None,
    ) -> None:
        first = values[0] if isinstance(values, list | tuple) and values else values
        if isinstance(first, NotAStream):
            raise InputError(
                f"A {type(first).__name__} is not a stream. Use its own methods, such as "
                ".to_log_signature(), .to_signature(), .truncate(depth) or .dot(other)."
            )
        if isinstance(values, pd.Series):
            values = values.to_frame("x" if values.name is None else values.name)
        if isinstance(values, pd.DataFrame):
            if channels is None and not isinstance(values.columns, pd.RangeIndex):
                channels = [str(name) for name in values.columns]
            times = index_times(values) if times is None else times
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
        self.times, self.clock = counted_times(times, length, time_unit)
        self._kinds, self._onsets = None, ()

    @classmethod
    def from_parts(
        cls,
        values: Floats,
        times: Floats,
        channels: tuple[str, ...],
        measured: Flags,
        kinds: Indices | None = None,
        clock: Clock = _PLAIN,
        onsets: tuple[float, ...] = (),
    ) -> "Stream":
        """Wrap arrays that are already filled and checked, without copying them."""
        stream = cls.__new__(cls)
        stream.values, stream.times, stream.channels = values, times, channels
        stream.measured, stream._kinds, stream.clock = measured, kinds, clock
        stream._onsets = onsets
        return stream

    def edited(self, **parts: Any) -> "Stream":
        """A stream that shares all but these parts, which are named as in `from_parts`."""
        own = {name.lstrip("_"): getattr(self, name) for name in self.__slots__}
        return Stream.from_parts(**{**own, **parts})

    @property
    def index(self) -> "pd.Index[Any]":
        """The real time of each row: its date, if the stream was made from dates."""
        return self.clock.real(self.times).rename("time")

    @property
    def kinds(self) -> Indices:
        """The `RowKind` of each row."""
        return np.zeros(len(self), np.intp) if self._kinds is None else self._kinds

    @property
    def is_augmented(self) -> bool:
        """Whether an augmentation added any of the rows."""
        return self._kinds is not None and bool(self._kinds.any())

    @property
    def onsets(self) -> tuple[float, ...]:
        """When each channel's first value became known. Any earlier cell only borrows it.

        That is its first measurement, unless the channel was derived from another.
        """
        if self.values.ndim > 2:  # A batch's streams have no onsets in common.
            return ()
        firsts = self.times[self.measured.argmax(axis=0)].tolist()
        return (*self._onsets, *firsts[len(self._onsets) :])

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

    def _repr_html_(self) -> str:
        table = pd.DataFrame(self.readings, self.index, list(self.channels))
        return html_card(
            repr(self)[1:-1], table, sparklines(self.times, self.values, self.channels)
        )


class _NotNumbersError(InputError, TypeError):
    """scikit-learn expects a TypeError for cells that are not numbers."""


class NotAStream:
    """Marks what is computed from a stream and converts to an array, but has no rows."""


StreamLike: TypeAlias = Stream | ArrayLike | pd.DataFrame


def as_stream(stream: StreamLike) -> Stream:
    """A Stream as it is; anything else through `Stream`."""
    return stream if isinstance(stream, Stream) else Stream(stream)


def increments(stream: StreamLike) -> Floats:
    """The step from each row to the next.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.

    Returns
    -------
    array of shape (length - 1, channels)
        The steps. A gap makes a step of 0.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.increments([1, 6, 3]).tolist()
    [[5.0], [-3.0]]
    """
    return np.diff(as_stream(stream).values, axis=-2)


def from_increments(steps: ArrayLike, channels: Sequence[str] | None = None) -> Stream:
    """The stream that starts at the origin and takes these steps.

    Parameters
    ----------
    steps : array of shape (count,) or (count, channels)
        The steps.
    channels : list of str, optional
        A name for each channel.

    Returns
    -------
    Stream of shape (count + 1, channels)
        Its times are 0, 1, 2, ….

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.from_increments([5, -3]).values.ravel().tolist()
    [0.0, 5.0, 2.0]
    """
    moves = Stream(steps).values
    return Stream(np.cumsum(np.pad(moves, ((1, 0), (0, 0))), axis=0), channels=channels)


def stream_norm(stream: StreamLike, order: float = 2) -> float:
    """The sum of the norms of the rows.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.
    order : {1, 2, np.inf}
        Which norm of a row to take.

    Returns
    -------
    float
        The sum.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.stream_norm([(3, 4), (6, 8)])
    15.0
    """
    return float(np.linalg.norm(as_stream(stream).values, ord=order, axis=-1).sum())


def as_numbers(values: Any) -> Floats:
    """Any table of real numbers as float64, with NaN for missing and masked cells."""
    try:
        array = np.asarray(values)
        # NumPy would cast these without complaint, to huge integers or to their real part.
        if array.dtype.kind in "mM":
            raise TypeError(f"got {array.dtype}")
        if array.dtype.kind == "c":
            raise TypeError("Complex data not supported")
        if array.dtype == object:
            array = np.where(pd.isna(array), np.nan, array)
        numbers = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise _NotNumbersError(f"A stream must be a table of real numbers ({error}).") from error
    return np.where(values.mask, np.nan, numbers) if np.ma.isMaskedArray(values) else numbers


def channel_names(channels: Sequence[str] | None, count: int) -> tuple[str, ...]:
    """The given names, checked, or x1, x2, … (plain x for one channel)."""
    if channels is None:
        return ("x",) if count == 1 else tuple(f"x{n}" for n in range(1, count + 1))
    names = (channels,) if isinstance(channels, str) else tuple(map(str, channels))
    if len(names) != count or len(set(names)) != count:
        raise InputError(f"channels must be {count} different names; got {list(names)}.")
    return names
