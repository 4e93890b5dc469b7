"""Signature kernels: the inner product of two signatures, truncated or in full.

The full kernel k(s, t) solves ∂²k/∂s∂t = ⟨x'(s), y'(t)⟩ k. On the cell where one step of x meets
one step of y, that inner product is a constant, and power series for k along the two edges that
lead in give those along the two that lead out. So there is no grid error, only the series' tail.
"""

import math
from collections.abc import Sequence
from itertools import count

import numpy as np

from ..base.arrays import Floats, Indices
from ..base.errors import InputError, LimitError
from ..base.progress import Progress, silent
from ..limits import MAX_KERNEL_CELLS, check_bytes
from ..streams.chunking import similar_lengths
from ..streams.stream import Stream, StreamLike, as_stream, increments
from .signature import signature

# A step's reach bounds its inner product with any chord of the other path. Along that step, term n
# of the series is about reachⁿ / (n!)², so steps that reach further than this are cut up.
_MOST_REACH = 4.0
_TAIL, _ROUGH_TAIL = 1e-11, 1e-3
# Cells × terms in one pass: enough to repay NumPy's overhead, and few enough to stay in cache.
_NUMBERS_AT_ONCE = 40_000
# A pass costs at least as much as this many cells.
_PASS_CELLS = 750
# Stands in for an inner product of 0, whose powers could not be divided by.
_NEARLY_ZERO = 1e-17


def signature_kernel(stream_a: StreamLike, stream_b: StreamLike, depth: int | None = None) -> float:
    """The inner product of two streams' signatures, the constant included.

    Parameters
    ----------
    stream_a, stream_b : Stream, or array (length, channels)
        With the same number of channels, and of any lengths.
    depth : int, optional
        The highest level of the signatures. By default, every level counts.

    Returns
    -------
    float

    Examples
    --------
    >>> import sigcore as sc
    >>> line = [0, 1]
    >>> round(sc.signature_kernel(line, line), 10), sc.signature_kernel(line, line, depth=2)
    (2.2795853023, 2.25)
    """
    return float(gram_matrix([stream_a], [stream_b], depth)[0, 0])


def gram_matrix(
    paths: Sequence[StreamLike],
    others: Sequence[StreamLike] | None = None,
    depth: int | None = None,
    progress: Progress = silent,
    *,
    rough: bool = False,
) -> Floats:
    """The signature kernel of each path with each of `others`, or with each other.

    Parameters
    ----------
    paths : sequence of streams
        Each a Stream, or an array (length, channels).
    others : sequence of streams, optional
        With the same channels. By default, `paths` again.
    depth : int, optional
        The highest level of the signatures. By default, every level counts.
    progress : callable, optional
        Called with the share done and the activity.
    rough : bool
        With no `depth`, settle for about four digits in place of eleven, several times sooner.
        The paths should then be of about the same size as `others`.

    Returns
    -------
    array (paths, others)

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.gram_matrix([[0, 1], [0, 2]], depth=1).tolist()
    [[2.0, 3.0], [3.0, 5.0]]
    """
    rows = [as_stream(path) for path in paths]
    columns = rows if others is None else [as_stream(path) for path in others]
    widths = sorted({len(path.channels) for path in rows + columns})
    if len(widths) != 1 or not rows or not columns:
        raise InputError(
            "A kernel needs streams on both sides, all with the same number of channels; got "
            f"{len(rows)} and {len(columns)} streams, with {widths} channels."
        )
    check_bytes("The Gram matrix", len(rows) * len(columns), "Use fewer streams, or ridge.")
    with np.errstate(all="ignore"):
        if depth is None:
            gram = _untruncated(rows, columns, rough, progress)
        else:
            terms = _signatures(rows, depth)
            gram = 1 + terms @ (terms if others is None else _signatures(columns, depth)).T
    if not np.isfinite(gram).all():
        raise InputError("The kernel is too large to compute. Rescale the channels.")
    return gram


def _signatures(paths: list[Stream], depth: int) -> Floats:
    # A kernel pairs channels by their places, whatever their names.
    return signature([Stream(path.values) for path in paths], depth).values


def _untruncated(
    rows: list[Stream], columns: list[Stream], rough: bool, progress: Progress
) -> Floats:
    symmetric = rows is columns
    row_reaches = _reaches(rows, columns)
    # A rough kernel is sized by the columns alone, so that no row depends on the others.
    column_reaches = row_reaches if symmetric else _reaches(columns, columns if rough else rows)
    row_sizes, column_sizes = (
        np.array([np.ceil(reach / _MOST_REACH).sum() for reach in reaches])
        for reaches in (row_reaches, column_reaches)
    )
    cells = row_sizes.sum() * column_sizes.sum()
    cells = (cells + row_sizes @ row_sizes) / 2 if symmetric else cells
    # A lone long path is walked a step at a time, and each step costs as much as a full pass.
    passes = max(row_sizes.sum(), column_sizes.max()) * _PASS_CELLS
    if not (work := max(cells, passes)) <= MAX_KERNEL_CELLS:
        raise LimitError(
            f"The untruncated kernel would need {work:.2g} cells, and the limit is "
            f"{MAX_KERNEL_CELLS:.2g}. Rescale the channels, use fewer or shorter streams, or "
            "the truncated kernel."
        )
    sizing, tail = (column_reaches, _ROUGH_TAIL) if rough else (row_reaches + column_reaches, _TAIL)
    reach = min(max(reaches.max(initial=0) for reaches in sizing), _MOST_REACH)
    crossing = _crossing(next(n for n in count(3) if reach**n / math.factorial(n) ** 2 < tail))

    row_blocks = _blocks(rows, row_reaches, row_sizes)
    column_blocks = row_blocks if symmetric else _blocks(columns, column_reaches, column_sizes)
    gram = np.zeros((len(rows), len(columns)))
    tiles = [
        (ours, theirs)
        for n, ours in enumerate(row_blocks)
        for theirs in column_blocks[n if symmetric else 0 :]
    ]
    for done, (ours, theirs) in enumerate(tiles):
        (at, steps), (others_at, others) = ours, theirs
        pairs = (
            np.triu_indices(len(at)) if ours is theirs else np.indices((len(at), len(others_at)))
        )
        i, j = (np.ravel(side) for side in pairs)
        stride = _NUMBERS_AT_ONCE // len(crossing) // max(min(len(steps), len(others)), 1) + 1
        for first in range(0, len(i), stride):
            progress((done + first / len(i)) / len(tiles), "Solving the kernel")
            a, b = i[first : first + stride], j[first : first + stride]
            found = _solve(steps.take(a, axis=2), others.take(b, axis=2), crossing)
            gram[at[a], others_at[b]] = found
            if symmetric:
                gram[others_at[b], at[a]] = found
    progress(1, "Solving the kernel")
    return gram


def _reaches(paths: list[Stream], others: list[Stream]) -> list[Floats]:
    spans = np.max([np.ptp(other.values, axis=0) for other in others], axis=0)
    return [np.abs(increments(path)) @ spans for path in paths]


def _cut(path: Stream, reach: Floats) -> Floats:
    """The path's steps, each in equal pieces. One that reaches nowhere changes nothing."""
    pieces = np.ceil(reach / _MOST_REACH).astype(np.intp)
    return np.repeat(increments(path) / np.maximum(pieces, 1)[:, None], pieces, axis=0)


def _blocks(
    paths: list[Stream], reaches: list[Floats], sizes: Floats
) -> list[tuple[Indices, Floats]]:
    """The places and the steps of paths that have about as many steps as each other."""
    return [
        (places, _padded([_cut(paths[n], reaches[n]) for n in places]))
        for places in similar_lengths(sizes.astype(np.intp) + 1, len(paths[0].channels))
    ]


def _padded(paths: list[Floats]) -> Floats:
    """The steps of several paths as (steps, channels, paths), with zeros after the shorter."""
    steps = np.zeros((max(map(len, paths)), paths[0].shape[1], len(paths)))
    for n, path in enumerate(paths):
        steps[: len(path), :, n] = path
    return steps


def _crossing(terms: int) -> Floats:
    """The matrix that carries an edge's derivatives across a cell whose inner product is c.

    With a the derivatives on one edge leading in and b those on the other, the edge opposite a has
    a'[p] = cᵖ (Σ a[q] / (cᑫ (p - q)!) over q ≤ p, plus Σ b[m] / (p + m)! over m ≥ 1).
    """
    inverse_factorials = np.array([1 / math.factorial(n) for n in range(2 * terms)])
    p, q = np.indices((terms, terms))
    return np.hstack([np.tril(inverse_factorials[abs(p - q)]), inverse_factorials[p + q][:, 1:]])


def _solve(steps: Floats, others: Floats, crossing: Floats) -> Floats:
    """The kernel of pairs of paths (steps, channels, pairs), an anti-diagonal at a time."""
    terms, pairs = len(crossing), others.shape[-1]
    if not len(steps) or not len(others):
        return np.ones(pairs)
    # Reversed, the other paths' steps run along an anti-diagonal in the same direction as ours.
    others = others[::-1]
    along, across = (np.zeros((terms, len(edges), pairs)) for edges in (steps, others))
    along[0] = across[0] = 1
    # Arrays of this size would come fresh from the system at every pass, which is slow.
    room = np.empty((5 * terms - 2, min(len(steps), len(others)) * pairs))
    for shift in range(len(others) - 1, -len(steps), -1):
        ours = slice(max(-shift, 0), min(len(steps), len(others) - shift))
        theirs = slice(ours.start + shift, ours.stop + shift)
        inner = np.einsum("scp,scp->sp", steps[ours], others[theirs]).ravel()
        inner[np.abs(inner) < _NEARLY_ZERO] = _NEARLY_ZERO
        used = room[:, : len(inner)]
        powers, inputs = used[:terms], (used[terms : 3 * terms - 1], used[3 * terms - 1 :])
        powers[1] = inner
        for n in range(2, terms):
            np.multiply(powers[n - 1], inner, out=powers[n])
        a, b = along[:, ours].reshape(terms, -1), across[:, theirs].reshape(terms, -1)
        # The edges share a corner. Two copies of it would drift apart, exponentially.
        b[0] = a[0]
        # The first power is 1, and the other edge's own value plays no part.
        for side, own, other in zip(inputs, (a, b), (b, a), strict=True):
            side[0], side[terms:] = own[0], other[1:]
            np.divide(own[1:], powers[1:], out=side[1:terms])
        for side, own in zip(inputs, (a, b), strict=True):
            np.matmul(crossing, side, out=own)
            own[1:] *= powers[1:]
    return np.asarray(crossing[:, 0] @ along[:, -1])
