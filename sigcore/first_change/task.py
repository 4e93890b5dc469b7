"""The task's streams, and the rule that solves it.

A stream is given by its changes: for each channel, the first row that reads 1, counting from 0.
So 0 means that the channel starts at 1, and the number of rows means that it never changes.
"""

import math

import numpy as np

from ..augment.resets import add_basepoint
from ..base.arrays import Floats, Indices
from ..limits import MAX_CHANNELS, MAX_ROWS, check_shape, whole_number
from ..signatures import backend
from ..streams.stream import Stream

CHANNELS = ("hr", "temp")
RULE = np.array([0.0, 1, -1, 0, 1, -1, 0])
"""The weights of S(1) − S(2) + S(1,2) − S(2,1) on the seven terms, the constant first."""

# Left to chance, these cases would all but never arise in a long stream.
_NEVER, _AT_ONCE, _TIED = 0.3, 0.1, 0.1


def random_orders(count: int, rows: int, channels: int = 2, seed: int = 0) -> Indices:
    """The changes (count, channels) of streams whose channels all change, in different rows."""
    channels = whole_number("channels", channels, MAX_CHANNELS, 2)
    rows = whole_number("rows", rows, MAX_ROWS, channels)
    random = np.random.default_rng(seed)
    streams = range(whole_number("count", count, MAX_ROWS))
    return np.array([random.choice(rows, channels, replace=False) for _ in streams])


def random_changes(count: int, rows: int, seed: int = 0, *, ties: bool = True) -> Indices:
    """Random streams of every kind, as their changes.

    In about 30% a channel never changes, in 10% one starts at 1, and 10% are ties.

    Parameters
    ----------
    count : int
        The number of streams.
    rows : int
        The length of a stream.
    seed : int
    ties : bool
        Whether both channels may change in the same row.

    Returns
    -------
    array of int (count, 2)
        The first row at which each channel reads 1. It is `rows` if the channel never does.

    Examples
    --------
    >>> random_changes(5, rows=100).shape
    (5, 2)
    """
    changes = random_orders(count, rows, 2, seed)
    draw, toss = np.random.default_rng([seed, 1]).random((2, count, 1))
    kind = np.digitize(draw, np.cumsum([_NEVER, _AT_ONCE, _TIED * ties]))
    either, earlier = (toss < 0.5) == [True, False], changes < changes[:, ::-1]
    special = [(kind == 0) & either, (kind == 1) & earlier, kind == 2]
    return np.select(special, [rows, 0, changes[:, :1]], changes)


def every_stream(rows: int) -> Indices:
    """The changes of all two-channel streams of one length. At least one channel ends at 1.

    Parameters
    ----------
    rows : int
        The length of a stream.

    Returns
    -------
    array of int ((rows + 1)² − 1, 2)

    Examples
    --------
    >>> every_stream(1).tolist()
    [[0, 0], [0, 1], [1, 0]]
    """
    return np.indices((rows + 1, rows + 1)).reshape(2, -1).T[:-1]


def answers(changes: Indices) -> Indices:
    """Which channel changes first.

    Parameters
    ----------
    changes : array of int (..., 2)
        The first row at which each channel reads 1.

    Returns
    -------
    array of int (...)
        +1 where channel 1 does, −1 where channel 2 does, and 0 for a tie.

    Examples
    --------
    >>> answers(np.array([[1, 4], [2, 2], [6, 0]])).tolist()
    [1, 0, -1]
    """
    return np.asarray(np.sign(changes[..., 1] - changes[..., 0]))


def resized(changes: Indices, rows: int, new_rows: int) -> Indices:
    """One stream's changes, at about the same shares of another length.

    Their order is kept, and so are a tie, a start at 1 and a change that never comes.

    Parameters
    ----------
    changes : array of int (2,)
        The first row at which each channel reads 1.
    rows : int
        The length that the stream has.
    new_rows : int
        The length that it is to have: 3 or more.

    Returns
    -------
    array of int (2,)

    Examples
    --------
    >>> resized(np.array([1200, 1201]), 3600, 12).tolist()
    [4, 5]
    """
    inside = (changes > 0) & (changes < rows)
    moved = changes * new_rows // rows
    moved[inside] = moved[inside].clip(1, new_rows - 1)
    if answers(moved) != answers(changes):
        earlier = min(moved[0], new_rows - 2)
        moved = earlier + (changes > changes.min())
    return np.asarray(moved)


def samples(changes: Indices, rows: int) -> Floats:
    """The streams in full.

    Parameters
    ----------
    changes : array of int (streams, channels)
        The first row at which each channel reads 1.
    rows : int
        The length of a stream.

    Returns
    -------
    array (streams, rows, channels)

    Examples
    --------
    >>> samples(np.array([[1, 2]]), rows=3).tolist()
    [[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]]
    """
    check_shape(rows, changes.shape[-1], len(changes))
    return values_at(changes, np.arange(rows))


def values_at(changes: Indices, rows: Indices) -> Floats:
    """What the streams read at these rows."""
    return (rows[..., None] >= changes[..., None, :]).astype(np.float64)


def corner_path(changes: Indices, rows: int, *, basepoint: bool = True) -> Stream:
    """The path of one stream or a batch, without the rows where it stands still.

    Parameters
    ----------
    changes : array of int (..., channels)
        The first row at which each channel reads 1.
    rows : int
        The length of a stream.
    basepoint : bool
        Whether the path starts at the origin.

    Returns
    -------
    Stream
        It has the signature of the stream in full.

    Examples
    --------
    >>> corner_path(np.array([10, 70]), rows=100, basepoint=False).values.tolist()
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]
    """
    turns = np.insert(np.sort(np.minimum(changes, rows - 1)), 0, 0, axis=-1)
    values = values_at(changes, turns)
    names = channels_of(changes)
    path = Stream.from_parts(values, turns.astype(np.float64), names, np.ones(values.shape, bool))
    return add_basepoint(path) if basepoint else path


def channels_of(changes: Indices) -> tuple[str, ...]:
    return (*CHANNELS, *(f"x{n}" for n in range(3, changes.shape[-1] + 1)))


def terms_of(changes: Indices, rows: int, depth: int = 2, *, basepoint: bool = True) -> Floats:
    """Each stream's signature, with the constant first.

    Parameters
    ----------
    changes : array of int (..., channels)
        The first row at which each channel reads 1.
    rows : int
        The length of a stream.
    depth : int
    basepoint : bool
        Whether the path starts at the origin.

    Returns
    -------
    array (..., terms + 1)

    Examples
    --------
    >>> (terms_of(np.array([[1, 4], [2, 2], [6, 0]]), rows=6) @ RULE).tolist()
    [1.0, 0.0, -1.0]
    """
    path = corner_path(changes, rows, basepoint=basepoint)
    return np.insert(backend.signatures(path.values, depth), 0, 1, axis=-1)


def polynomial_count(rows: int, degree: int = 2, channels: int = 2) -> int:
    """How many monomials there are in a stream's raw samples.

    Parameters
    ----------
    rows : int
        The length of a stream.
    degree : int
        The highest degree to count.
    channels : int
        The samples in each row.

    Returns
    -------
    int
        The constant is included.

    Examples
    --------
    >>> polynomial_count(3600)
    25930801
    """
    return math.comb(channels * rows + degree, degree)


def rule_accuracy(weights: Floats, rows: int, *, basepoint: bool = True) -> tuple[int, int]:
    """On how many streams of this length these weights give exactly the answer, and of how many."""
    changes = every_stream(rows)
    misses = terms_of(changes, rows, basepoint=basepoint) @ weights - answers(changes)
    return int((np.abs(misses) < 1e-9).sum()), len(changes)
