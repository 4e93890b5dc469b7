"""Signature terms through time, as a frame."""

import pandas as pd

from ..augment.chain import Chain
from ..base.errors import InputError
from ..base.progress import Progress, silent
from ..streams.stream import StreamLike, as_stream
from ..streams.windows import Extent, Windows
from .matrix import feature_matrix


def rolling_signatures(
    stream: StreamLike,
    window: Extent | None = None,
    depth: int = 2,
    step: Extent = 1,
    log: bool = False,
    *,
    augment: Chain = None,
    progress: Progress = silent,
) -> pd.DataFrame:
    """The signature of a window that slides along a stream, at every row where it is full.

    Each row of the result is what cutting that window out would give, so it depends on no row
    outside it: a gap at a window's start takes the window's own first measurement. The time and
    the memory needed do not grow with the window's length.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The series.
    window : int, str, Timedelta or None
        A number of rows; a duration such as "6h", if the times are dates; or None, for
        everything since the start. A duration reaches exactly that far back, to a point between
        two rows if need be.
    depth : int
        The longest word.
    step : int, str or Timedelta
        The number of rows, or the time, from one window's end to the next.
    log : bool
        Whether to give log-signature terms.
    augment : str, or list of str or callable, optional
        Augmentations for each window, such as "time,basepoint". A sliding window's times count
        from its own start. Those that look at a whole window, such as "rescale", take time in
        proportion to its length.
    progress : callable, optional
        Called now and then with the share done and a description.

    Returns
    -------
    DataFrame of shape (windows, terms)
        A column for each term, indexed by the real time of each window's last row.

    Examples
    --------
    >>> import pandas as pd, sigcore as sc
    >>> hours = pd.date_range("2024-03-01", periods=4, freq="h")
    >>> terms = sc.rolling_signatures(pd.DataFrame({"hr": [70, 72, 80, 75]}, hours), "2h")
    >>> terms.index.hour.tolist(), terms["hr"].tolist(), terms["hr, hr"].tolist()
    ([2, 3], [10.0, 3.0], [50.0, 4.5])
    """
    stream = as_stream(stream)
    windows = Windows.sliding([stream], window, step)
    if not windows:
        lasting = stream.clock.describe(stream.times[-1] - stream.times[0])
        raise InputError(
            f"No window of {window} is ever full: the stream has {len(stream):,} rows"
            f"{f', over {lasting}' if stream.clock.unit else ''}. Use a shorter window."
        )
    terms, layout = feature_matrix(windows, augment, depth, log=log, progress=progress)
    return pd.DataFrame(terms, windows.index, layout.names, copy=False)
