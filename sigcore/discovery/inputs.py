"""Whatever a user hands to Discover, as a Dataset."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..features import Streams, as_batches
from ..reading import read_streams
from ..streams.dataset import Dataset
from ..streams.stream import Stream, StreamLike, as_stream

Data: TypeAlias = Streams | StreamLike

AUGMENT = "time,basepoint"
# Fewer streams than this are taken for long series, and cut into stretches.
LEAST_STREAMS = 10


def as_dataset(data: Data, *, tables_are_series: bool) -> Dataset:
    """Streams with no ids are numbered from 1.

    A plain table of numbers is one series (length, channels) if `tables_are_series`, and otherwise
    a row for each one-channel stream, as it is for the estimators.
    """
    if isinstance(data, Dataset):
        if not len(data):
            raise InputError("There are no streams. Give at least one.")
        return data
    if isinstance(data, pd.DataFrame) and _has_more_than_channels(data):
        return read_streams(data)
    if _is_one_series(data, tables_are_series):
        streams = [as_stream(data)]  # type: ignore[arg-type]
    elif isinstance(data, list) and data and all(isinstance(item, Stream) for item in data):
        # Stacking them would lose their dates.
        same = len({stream.channels for stream in data}) == 1
        streams = data if same else as_batches(data).streams()
    else:
        streams = as_batches(data).streams()  # type: ignore[arg-type]
    return Dataset(streams, [str(number) for number in range(1, len(streams) + 1)])


def is_dated(stream: Stream) -> bool:
    return isinstance(stream.clock.origin, pd.Timestamp)


def _has_more_than_channels(table: pd.DataFrame) -> bool:
    """Whether it has ids or times among its columns, and so is to be read as a file would be."""
    is_numeric = all(dtype.kind in "biuf" for dtype in table.dtypes)
    return not is_numeric or any(str(name).lower() in ("id", "time") for name in table.columns)


def _is_one_series(data: Any, tables_are_series: bool) -> bool:
    if isinstance(data, Stream | pd.DataFrame | pd.Series):
        return True
    if not isinstance(data, np.ndarray | list | tuple) or not len(data):
        return False
    first = data[0]
    if isinstance(first, Stream | pd.DataFrame | pd.Series):
        return False
    is_table = np.ndim(first) == 1 and len({np.size(row) for row in data}) == 1
    return np.ndim(first) == 0 or (tables_are_series and is_table)
