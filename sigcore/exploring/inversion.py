"""Running a signature backwards, to one of the many paths that have it."""

import itertools
import math
from dataclasses import dataclass, replace

import numpy as np

from ..base.arrays import Floats
from ..base.counting import level_sizes, term_count
from ..base.errors import InputError, LimitError
from ..base.progress import Progress, silent, stretch
from ..limits import MAX_RECOVERED_TERMS
from ..signatures import backend
from ..signatures.signature import Terms
from ..signatures.words import word_index, words
from ..streams.intervals import points_at
from ..streams.stream import Stream, StreamLike, as_stream, from_increments

_FEWEST_STEPS = 32
# Each round weighs matching the terms more heavily against keeping the steps as they are.
_WEIGHTS = (1e2, 1e3, 1e4, 1e6)
_EVALUATIONS = 50
# On a straight line the higher terms have no slope to follow, so the start is bent a little, and
# more if the search then sticks.
_BENDS = (0.01, 2.0, 5.0)
_CLOSE_ENOUGH = 1e-3


@dataclass(frozen=True, eq=False)
class Recovered:
    """A path that starts at the origin, and how far its terms are from those asked for."""

    path: Stream
    error: float
    """Relative, with each level scaled to the size it has for a straight line."""


def recover_path(
    terms: Terms, *, near: StreamLike | None = None, progress: Progress = silent
) -> Recovered:
    """Find a path with this signature or log-signature, by optimising its vertices.

    Many paths share the same truncated signature. This looks for a short one or, given `near`,
    for one whose steps are close to that path's. Channels should be of similar size.

    Parameters
    ----------
    terms : Signature or LogSignature
        The terms to match. Their log-signature may have up to 100: depth 8 in two channels.
    near : Stream, or array (length, channels), optional
        A path to stay close to.
    progress : callable, optional
        Called with the share done and the activity. Raising from it stops the search.

    Returns
    -------
    Recovered
        Its `path` is a Stream from the origin, and its `error` is the relative mismatch.

    Examples
    --------
    >>> import sigcore as sc
    >>> corner = sc.signature([[0, 0], [2, 0], [2, 3]], depth=2)
    >>> sc.recover_path(corner).path.values[-1].round(3).tolist()
    [2.0, 3.0]
    """
    if near is None:
        return recover_each_depth(terms, progress=progress)[-1]
    _check_size(terms)
    values = as_stream(near).values
    if values.shape[1] != len(terms.channels):
        raise InputError(f"near must have {len(terms.channels)} channels; got {values.shape[1]}.")
    steps = _resampled_steps(values, _step_count(terms))
    return _search(terms, steps, steps, _size(terms), progress)


def recover_each_depth(terms: Terms, *, progress: Progress = silent) -> list[Recovered]:
    """A short path for each depth from 1 up. Each search starts from the one before."""
    _check_size(terms)
    still = steps = np.zeros((_step_count(terms), len(terms.channels)))
    recovered = []
    for depth in range(1, terms.depth + 1):
        kept = term_count(len(terms.channels), depth, log=terms.log)
        shallower = replace(terms, values=terms.values[:kept], depth=depth)
        report = stretch(progress, (depth - 1) / terms.depth, 1 / terms.depth)
        recovered.append(_search(shallower, steps, still, _size(terms), report))
        steps = np.diff(recovered[-1].path.values, axis=0)
    return recovered


def _search(
    terms: Terms, start: Floats, anchor: Floats, size: float, progress: Progress
) -> Recovered:
    """Move the steps as little from `anchor` as will give these terms."""
    from scipy.optimize import least_squares  # slow to import, and Explore opens without it

    channels, depth, log = len(terms.channels), terms.depth, terms.log
    levels = np.repeat(np.arange(1, depth + 1), level_sizes(channels, depth, log=log))
    factorials = np.array([math.factorial(level) for level in levels], dtype=np.float64)
    # The search is for a path of about unit length, whose weighted terms are of about unit size.
    target = terms.values * factorials / size**levels
    unit = size / np.sqrt(len(start))
    # The Lyndon words' terms fix all the others, and constraints must not repeat each other.
    lyndon = [word_index(word, channels) for word in words(channels, depth, log=True)]
    free = np.arange(len(target)) if log else np.array(lyndon)
    home, taken = anchor.ravel() / unit, itertools.count()

    def vertices(moves: Floats) -> Floats:
        steps = moves.reshape(start.shape) * unit / size
        return np.cumsum(np.vstack([np.zeros(channels), steps]), axis=0)

    def mismatch(moves: Floats) -> Floats:
        return backend.signatures(vertices(moves), depth, log=log) * factorials - target

    def slopes(moves: Floats) -> Floats:
        # How many steps the search will take is not known, so the share only nears 1.
        progress(1 - _EVALUATIONS / (_EVALUATIONS + next(taken)), f"Recovering depth {depth}")
        path = vertices(moves)
        weights = (free[:, None] == np.arange(len(target))) * factorials
        by_vertex = np.array([backend.gradient(row, path, depth, log=log) for row in weights])
        by_step = np.cumsum(by_vertex[:, :0:-1], axis=1)[:, ::-1] * unit / size
        return np.asarray(by_step.reshape(len(free), -1))

    def attempt(bend: float) -> Recovered:
        moves = start.ravel() / unit + np.random.default_rng(0).normal(0, bend, home.shape)
        for weight in _WEIGHTS:
            moves = least_squares(
                lambda moves, weight: np.append(weight * mismatch(moves)[free], moves - home),
                moves,
                lambda moves, weight: np.vstack([weight * slopes(moves), np.eye(len(home))]),
                method="lm",
                x_scale=1.0,
                ftol=1e-4,
                max_nfev=_EVALUATIONS,
                args=(weight,),
            ).x
        error = np.linalg.norm(mismatch(moves)) / np.maximum(np.linalg.norm(target), 1)
        path = from_increments(moves.reshape(start.shape) * unit, terms.channels)
        return Recovered(path, float(error))

    attempts = []
    for bend in _BENDS:
        attempts.append(attempt(bend))
        if attempts[-1].error < _CLOSE_ENOUGH:
            break
    return min(attempts, key=lambda recovered: recovered.error)


def _size(terms: Terms) -> float:
    """The length of a straight line whose terms would be as large as these."""
    peaks = enumerate((np.abs(level).max(initial=0) for level in terms.levels), start=1)
    return float(max((peak * math.factorial(n)) ** (1 / n) for n, peak in peaks)) or 1.0


def _step_count(terms: Terms) -> int:
    channels = len(terms.channels)
    return max(_FEWEST_STEPS, 2 * term_count(channels, terms.depth, log=True) // channels)


def _resampled_steps(values: Floats, count: int) -> Floats:
    """At least `count` steps along a path. A short path keeps its corners."""
    last = max(len(values) - 1, 1)
    rows = np.linspace(0, last, last * -(-count // last) + 1 if last < 2 * count else 2 * count)
    return np.diff(points_at(values, np.minimum(rows, len(values) - 1)), axis=0)


def _check_size(terms: Terms) -> None:
    if terms.values.ndim > 1:
        raise InputError("These are the terms of a batch of streams. Recover one at a time.")
    count = term_count(len(terms.channels), terms.depth, log=True)
    if count > MAX_RECOVERED_TERMS:
        raise LimitError(
            f"Recovering this path means matching {count:,} log terms, and the limit is "
            f"{MAX_RECOVERED_TERMS:,}. Use a lower depth or fewer channels."
        )
