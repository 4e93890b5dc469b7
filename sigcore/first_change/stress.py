"""Spoiling the task. Every channel changes, and a model must name the whole order."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from .. import backend
from ..algebra import chen_product
from ..arrays import Floats, Indices
from ..exploring.thinning import drawn_rows
from ..intervals import points_at
from ..progress import Progress, silent
from ..stream import Stream
from ..words import Word, term_count, word_index
from .race import RAW_KERNELS, SIGNATURES, fit_scores, raw_inner_products
from .task import channels_of, random_orders, terms_of, values_at

STREAMS = 200
_BLOCK_ROWS = 1_000
# An irregular clock shares its rows out at random between this many equal spells.
_SPELLS = 8


@dataclass(frozen=True)
class Conditions:
    rows: int
    test_rows: int
    noise: float = 0.0
    """The standard deviation added to every reading."""
    every: int = 1
    """One row in this many is read, and always the first and the last."""
    irregular: bool = False
    channels: int = 2
    depth: int = 2


@dataclass(frozen=True, eq=False)
class Readings:
    """Streams as they were sampled. Noisy ones are built a block of rows at a time."""

    orders: Indices
    """(streams, channels): the channels in the order that they really changed."""
    changes: Indices
    """Counted in the rows that were read."""
    rows: int
    clocks: Floats
    """(streams, spells + 1): the share of the rows that has been read as each spell ends."""
    noise: float
    seed: int

    @classmethod
    def take(cls, conditions: Conditions, length: int, seed: int) -> "Readings":
        true = random_orders(STREAMS, length, conditions.channels, seed)
        shares = np.full((STREAMS, _SPELLS), 1 / _SPELLS)
        if conditions.irregular:
            shares = np.random.default_rng([seed, 1]).dirichlet(np.full(_SPELLS, 0.7), STREAMS)
        clocks = np.insert(shares.cumsum(axis=1), 0, 0, axis=1)
        rows = max(length // conditions.every, 2)
        read = points_at(clocks[..., None], true / (length - 1) * _SPELLS)[..., 0] * (rows - 1)
        changes = np.ceil(read.round(6)).astype(np.intp)
        return cls(true.argsort(axis=1), changes, rows, clocks, conditions.noise, seed)

    def blocks(self) -> Iterator[Floats]:
        random = np.random.default_rng([self.seed, 2])
        for first in range(0, self.rows, _BLOCK_ROWS):
            clean = values_at(self.changes, np.arange(first, min(first + _BLOCK_ROWS, self.rows)))
            yield clean + random.normal(0, self.noise, clean.shape)

    def terms(self, depth: int, progress: Progress = silent) -> Floats:
        """The signatures with a basepoint, the constant first."""
        if not self.noise:
            return terms_of(self.changes, self.rows, depth)
        count, channels = self.changes.shape
        terms, last = np.zeros((count, term_count(channels, depth))), np.zeros((count, 1, channels))
        for n, block in enumerate(self.blocks()):
            progress(n * _BLOCK_ROWS / self.rows, "Computing signatures of noisy streams")
            piece = backend.signatures(np.concatenate([last, block], axis=1), depth)
            terms, last = chen_product(terms, piece, channels, depth), block[:, -1:]
        return np.insert(terms, 0, 1, axis=1)

    def inner_products(self, test: "Readings", progress: Progress = silent) -> Floats:
        """Of the raw samples: these streams and then the test's, each against these."""
        both = np.vstack([self.changes, test.changes])
        if not self.noise:
            return raw_inner_products(both, self.changes, self.rows)
        inner = np.zeros((len(both), len(self.changes)))
        for n, blocks in enumerate(zip(self.blocks(), test.blocks(), strict=True)):
            progress(n * _BLOCK_ROWS / self.rows, "Comparing the raw samples")
            flat = np.vstack(blocks).reshape(len(both), -1)
            inner += flat @ flat[: len(self.changes)].T
        return inner

    def first_stream(self) -> Stream:
        """One stream, thinned for drawing, with its times from 0 to 1."""
        values = values_at(self.changes[0], np.arange(self.rows))
        if self.noise:
            values = np.vstack([block[0].copy() for block in self.blocks()])
        spells = np.linspace(0, 1, _SPELLS + 1)
        times = np.interp(np.linspace(0, 1, self.rows), self.clocks[0], spells)
        drawn = drawn_rows(Stream(values))
        return Stream(values[drawn], times[drawn], channels_of(self.changes))


@dataclass(frozen=True, eq=False)
class Outcome:
    accuracy: dict[str, float]
    """By model. The raw models are missing if the test streams have another number of rows."""
    error: dict[str, float]
    """The root mean square miss of the scores, which should be 1 for the true order, else 0."""
    rows_read: tuple[int, int]
    merged: float
    """The share of test streams in which two changes fell between the same two readings."""
    example: Stream
    example_orders: dict[Word, float]
    """The example's term for each order, if the depth reaches that far."""


def stress(conditions: Conditions, *, progress: Progress = silent) -> Outcome:
    """Train each model on `STREAMS` streams, and test it on as many new ones."""
    channels, depth = conditions.channels, conditions.depth
    train = Readings.take(conditions, conditions.rows, seed=0)
    test = Readings.take(conditions, conditions.test_rows, seed=1)
    orders = np.array(list(permutations(range(channels))))
    taught, wanted = ((part.orders[:, None] == orders).all(axis=2) for part in (train, test))

    terms = np.vstack([part.terms(depth, progress) for part in (train, test)])
    kernels = {SIGNATURES: terms @ terms[:STREAMS].T}
    if train.rows == test.rows:
        inner = train.inner_products(test, progress)
        kernels |= {name: kernel(inner) for name, kernel in RAW_KERNELS.items()}
    accuracy, error = {}, {}
    for name, kernel in kernels.items():
        scores = fit_scores(kernel[:STREAMS], taught.astype(np.float64))(kernel[STREAMS:])
        accuracy[name] = float(np.mean(scores.argmax(axis=1) == wanted.argmax(axis=1)))
        error[name] = float(np.sqrt(np.mean((scores - wanted) ** 2)))

    merged = float((np.diff(np.sort(test.changes)) == 0).any(axis=1).mean())
    words = [tuple(word) for word in (orders + 1).tolist()] if depth >= channels else []
    shown = {word: float(terms[STREAMS, 1 + word_index(word, channels)]) for word in words}
    return Outcome(accuracy, error, (train.rows, test.rows), merged, test.first_stream(), shown)
