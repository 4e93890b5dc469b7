"""Lead-lag: a stream beside delayed copies of itself."""

from collections.abc import Sequence

import numpy as np

from ..base.errors import InputError
from ..limits import MAX_DELAY, whole_number
from ..streams.stream import RowKind, Stream, StreamLike, as_stream
from .editing import check_growth, distinct, with_rows


def lead_lag(
    stream: StreamLike, delays: Sequence[int] = (1,), pause: bool = True, pad: str = "first"
) -> Stream:
    """Pair the stream (the lead) with delayed copies of itself (its pasts).

    By default the signed area between a channel's lead and its lag is half its sum of squared
    increments.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The stream.
    delays : sequence of int
        The delay of each past, in rows of the result.
    pause : bool
        Whether the lead repeats each row until every past has caught up.
    pad : {"first", "zero"}
        Whether a past starts from the first row or from 0.

    Returns
    -------
    Stream of shape (length * repeats, channels * (1 + len(delays)))
        Lead channels come first. With `pause`, repeats is the largest delay + 1; otherwise 1.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.lead_lag([1, 6]).values.tolist()
    [[1.0, 1.0], [1.0, 1.0], [6.0, 1.0], [6.0, 6.0]]
    """
    stream = as_stream(stream)
    delays = [whole_number("A delay", n, MAX_DELAY) for n in np.ravel(delays).tolist()]
    if not delays or len(set(delays)) < len(delays):
        raise InputError(f"delays must be one or more different numbers; got {delays}.")
    if pad not in ("first", "zero"):
        raise InputError(f'pad must be "first" or "zero"; got {pad!r}.')
    repeats = max(delays) + 1 if pause else 1
    check_growth(stream, len(stream) * repeats, len(stream.channels) * (len(delays) + 1))

    rows = np.arange(len(stream) * repeats)
    lead = with_rows(stream, rows // repeats, rows % repeats > 0, RowKind.INSERTED)
    # One gather builds the lead and every past: (..., rows, copies, channels).
    shifted = rows[:, None] - np.array([0, *delays])
    values = lead.values.take(np.maximum(shifted, 0), axis=-2)
    measured = lead.measured.take(np.maximum(shifted, 0), axis=-2)
    measured[..., shifted < 0, :] = False
    if pad == "zero":
        values[..., shifted < 0, :] = 0

    pasts = ["lag"] if len(delays) == 1 else [f"lag {delay}" for delay in delays]
    names = distinct(f"{name} {copy}" for copy in ["lead", *pasts] for name in stream.channels)
    shape = (*lead.times.shape, len(names))
    return lead.edited(
        values=values.reshape(shape),
        channels=names,
        measured=measured.reshape(shape),
        onsets=stream.onsets * (len(delays) + 1),
    )
