"""The signature of a stream, its logarithm, and its prefixes."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..base.arrays import Floats
from ..base.counting import term_count
from ..base.progress import Progress, silent
from ..limits import check_bytes, check_terms
from ..streams.clock import Moment
from ..streams.frames import split_frame
from ..streams.intervals import between
from ..streams.stacking import Streams, as_batches, is_batch
from ..streams.stream import StreamLike, as_stream
from . import algebra, backend
from .terms import LogSignature, Signature, Terms
from .words import words

__all__ = ["LogSignature", "Signature", "Terms", "log_signature", "prefix_signatures", "signature"]


def signature(
    stream: StreamLike | Streams,
    depth: int = 2,
    *,
    start: Moment | None = None,
    end: Moment | None = None,
) -> Signature:
    """The signature of a stream's path: its iterated integrals, up to a depth.

    S(1, 2) integrates channel 1 against channel 2. When both rise, it is large if 1 rises first.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        Or a batch of them: a list, a Dataset, or an array (streams, length, channels).
    depth : int
        The longest word.
    start, end : float, timestamp or duration, optional
        Keep only the path between these times, with its ends interpolated. See `between`.

    Returns
    -------
    Signature
        Its `values` have shape (terms,), or (streams, terms) for a batch, where terms is
        channels + channels² + … + channels ** depth.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.signature([(0, 0), (2, 0), (2, 3)]).values.tolist()
    [2.0, 3.0, 2.0, 6.0, 0.0, 4.5]
    >>> sc.signature([sc.Stream([1, 4]), sc.Stream([0, 5, 2])], depth=1).values.tolist()
    [[3.0], [2.0]]
    """
    return Signature(*_terms(stream, depth, start, end, log=False), depth)


def log_signature(
    stream: StreamLike | Streams,
    depth: int = 2,
    *,
    start: Moment | None = None,
    end: Moment | None = None,
) -> LogSignature:
    """The log-signature: the same information as `signature`, in the fewest terms.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        Or a batch of them: a list, a Dataset, or an array (streams, length, channels).
    depth : int
        The longest word.
    start, end : float, timestamp or duration, optional
        Keep only the path between these times, with its ends interpolated. See `between`.

    Returns
    -------
    LogSignature
        Its `values` have shape (terms,), or (streams, terms) for a batch, with a term for each
        Lyndon word.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.log_signature([(0, 0), (2, 0), (2, 3)]).values.tolist()
    [2.0, 3.0, 3.0]
    """
    return LogSignature(*_terms(stream, depth, start, end, log=True), depth)


def prefix_signatures(
    stream: StreamLike,
    depth: int = 2,
    *,
    log: bool = False,
    rows: ArrayLike | None = None,
    columns: ArrayLike | None = None,
    progress: Progress = silent,
) -> Floats:
    """The signature from the start up to each row.

    A channel counts as 0 until it is first measured, as it would in a stream that ended there.
    The path is taken as given: to apply an augmentation that looks ahead, such as "rescale", to
    each prefix by itself, use `rolling_signatures` with no window.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        The path.
    depth : int
        The longest word.
    log : bool
        Whether to give log-signatures.
    rows, columns : array of int, optional
        Keep only this part of the result, to save memory. Every step of the path still counts.
    progress : callable, optional
        Called now and then with the share done and a description.

    Returns
    -------
    array of shape (length, terms)
        The first row is zeros, and the last is the whole path's terms.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.prefix_signatures([(0, 0), (2, 0), (2, 3)], log=True).tolist()
    [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 3.0, 3.0]]
    """
    path = as_stream(stream)
    length, channels = path.values.shape
    check_terms(channels, depth, log=log)
    wanted = np.arange(length)[slice(None) if rows is None else np.asarray(rows, np.intp)]
    shown = slice(None) if columns is None else np.asarray(columns, np.intp)
    shape = len(wanted), len(np.arange(term_count(channels, depth, log=log))[shown])
    check_bytes("The prefixes", shape[0] * shape[1], "Lower the depth, or keep fewer rows.")
    prefixes, done = np.zeros(shape), 0
    for at, found in backend.prefixes_at(path.values[None], np.zeros_like(wanted), wanted, depth):
        progress(done / max(len(wanted), 1), "Following the path")
        prefixes[at] = (algebra.logarithm(found, channels, depth) if log else found)[:, shown]
        done += len(at)
    if max(onsets := path.onsets) > path.times[0]:
        known = [max(onsets[n - 1] for n in word) for word in words(channels, depth, log=log)]
        prefixes[path.times[wanted, None] < np.array(known)[shown]] = 0
    return prefixes


def _terms(
    given: Any, depth: int, start: Moment | None, end: Moment | None, *, log: bool
) -> tuple[Floats, tuple[str, ...]]:
    is_whole = start is None and end is None
    if not is_batch(given):
        path = as_stream(given) if is_whole else between(given, start, end)
        return backend.signatures(path.values, depth, log=log), path.channels
    if not is_whole:
        # Stacking would lose each stream's own clock, which dates are read on.
        is_table = isinstance(given, pd.DataFrame | pd.Series)
        given = [between(one, start, end) for one in (split_frame(given) if is_table else given)]
    batches = as_batches(given)
    width = len(batches.channels)
    check_terms(width, depth, log=log)
    shape = len(batches), term_count(width, depth, log=log)
    check_bytes("The signatures", shape[0] * shape[1], "Lower the depth.")
    terms = np.empty(shape)
    for places, chunk in batches.chunks(backend.CALL_WORK / backend.step_work(width, depth)):
        terms[places] = backend.signatures(chunk.values, depth, log=log)
    return terms, batches.channels
