"""A path cut into frames, with the value that each of some terms has reached at every frame."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import Floats, Indices, evenly_spaced
from ..base.caching import Caching
from ..base.progress import Progress, silent
from ..signatures.signature import Signature, Terms, log_signature, prefix_signatures, signature
from ..signatures.words import word_index
from ..streams.intervals import points_at
from ..streams.stream import Stream
from .term import Term
from .thinning import drawn_rows

MOST_FOLLOWED = 40
_FEWEST_FRAMES = 160
# A thinned path has no row to stop at, so it needs only enough stops to play smoothly.
_THINNED_STOPS = 300
# Stops times terms. Taking so many logarithms lasts a few hundredths of a second.
_MOST_LOGGED = 200_000


@dataclass(frozen=True, eq=False)
class Playback(Caching):
    path: Stream
    signature: Signature
    terms: Terms
    """The signature again, or the log-signature."""
    positions: Floats
    """The fractional row of the path at each frame."""
    stops: Indices
    """The frames at which the running values are known. The last frame is always one."""
    running: dict[Term, Floats]
    """For each followed term, its value at each stop."""

    @cached_property
    def points(self) -> Floats:
        return points_at(self.path.values, self.positions)

    @cached_property
    def times(self) -> Floats:
        return points_at(self.path.times[:, None], self.positions)[:, 0]

    def shares(self, term: Term) -> Floats:
        """What each step between frames adds to a term for its length, from -1 to 1."""
        spans = np.ptp(self.points, axis=0)
        steps = np.diff(self.points, axis=0) / np.where(spans > 0, spans, 1)
        travelled = np.append(0, np.cumsum(np.linalg.norm(steps, axis=1)))
        lengths, gains = np.diff(travelled[self.stops]), np.diff(self.running[term])
        rates = np.divide(gains, lengths, out=np.zeros(len(gains)), where=lengths > 1e-12)
        return np.repeat(rates / (np.abs(rates).max(initial=0) or 1), np.diff(self.stops))


def play(
    path: Stream,
    depth: int = 2,
    *,
    log: bool = False,
    include: Term | None = None,
    progress: Progress = silent,
) -> Playback:
    """Follow a path's terms along it: all of them, or the largest and `include` if they are many.

    A short path gains frames between its rows and a long one is thinned. Either way the running
    values are exact, because every step of the path counts.
    """
    progress(0, "Computing the signature")
    whole = signature(path, depth)
    terms = log_signature(path, depth) if log else whole
    followed = _followed(terms, include)
    pieces = _FEWEST_FRAMES // max(len(path) - 1, 1)
    if pieces > 1:
        positions = np.arange((len(path) - 1) * pieces + 1) / pieces
        values, rows = points_at(path.values, positions), np.arange(len(positions))
    else:
        values, rows = path.values, drawn_rows(path)
        positions = rows.astype(np.float64)

    stops = evenly_spaced(len(rows), len(rows) if len(rows) == len(values) else _THINNED_STOPS)
    if log:
        stops = stops[evenly_spaced(len(stops), max(_MOST_LOGGED // len(whole), 8))]
        columns = [terms.position(*term.word) for term in followed]
        running = prefix_signatures(
            values, depth, log=True, rows=rows[stops], columns=columns, progress=progress
        )
    else:
        running = _from_prefixes(values, depth, rows[stops], followed, progress)
    # The last frame shows the very numbers of the signature, free of the frames' rounding.
    running[-1] = [value_of(term, terms) for term in followed]
    return Playback(
        path, whole, terms, positions, stops, dict(zip(followed, running.T, strict=True))
    )


def value_of(term: Term, terms: Terms) -> float:
    """A term's value. A signature gives signed areas as well as its own terms."""
    if term.is_area and not terms.log:
        return float(terms[term.word] - terms[term.word[::-1]]) / 2
    return float(terms[term.word])


def is_among(term: Term, channels: int, depth: int, *, log: bool) -> bool:
    """Whether `value_of` can find the term in a signature of this size."""
    return term.level <= depth and max(term.word) <= channels and (term.log == log or term.is_area)


def largest_terms(terms: Terms, most: int) -> list[Term]:
    """At most `most` terms in their usual order: all, or an even share of each level's largest."""
    chosen, words = np.empty(0, np.intp), terms.words
    start = 0
    for done, level in enumerate(terms.levels):
        share = most if len(terms) <= most else (most - len(chosen)) // (terms.depth - done)
        largest = np.argsort(-np.abs(level), kind="stable")[:share]
        chosen, start = np.append(chosen, start + np.sort(largest)), start + len(level)
    return [Term(words[position], terms.log) for position in chosen]


def _followed(terms: Terms, include: Term | None) -> list[Term]:
    followed = largest_terms(terms, MOST_FOLLOWED)
    pairs = (term.word for term in followed if term.level == 2 and term.word[0] < term.word[1])
    areas = [Term(word, log=True) for word in pairs]
    distinct = {*followed, *areas, *([include] if include else [])}
    return sorted(distinct, key=lambda term: (term.level, term.log, term.word))


def _from_prefixes(
    values: Floats, depth: int, rows: Indices, followed: list[Term], progress: Progress
) -> Floats:
    words = [word for term in followed for word in (term.word, term.word[::-1])]
    columns = [word_index(word, values.shape[1]) for word in words]
    prefixes = prefix_signatures(values, depth, rows=rows, columns=columns, progress=progress)
    own, mirrored = prefixes[:, ::2], prefixes[:, 1::2]
    return np.where([term.is_area for term in followed], (own - mirrored) / 2, own)
