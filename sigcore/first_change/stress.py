"""Spoiling the task. Every channel changes, and a model must name the whole order."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ..base.arrays import Floats, Indices
from ..base.counting import term_count
from ..base.progress import Progress, silent
from ..exploring.thinning import drawn_rows
from ..signatures import backend
from ..signatures.algebra import chen_product
from ..signatures.words import Word, word_index
from ..streams.intervals import points_at
from ..streams.stream import Stream
from .race import RAW_KERNELS, SIGNATURES, fit_scores, raw_inner_products
from .task import channels_of, random_orders, terms_of, values_at

STREAMS = 200
NOISES = (0.0, 0.02, 0.05, 0.1, 0.2, 0.3)
STRIDES = (1, 3, 10, 30, 100, 300, 1_000)
_BLOCK_ROWS = 1_000
_LIGHT_WORK = 10_000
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

    @property
    def is_light(self) -> bool:
        """Whether `stress` takes a tenth of a second or so. Only noise makes it read every row."""
        rows_read = max(self.rows, self.test_rows) // self.every
        return not self.noise or rows_read * term_count(self.channels, self.depth) <= _LIGHT_WORK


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

    def first_stream(self, values: Floats) -> Stream:
        """The stream with these values, thinned for drawing, with its times from 0 to 1."""
        spells = np.linspace(0, 1, _SPELLS + 1)
        times = np.interp(np.linspace(0, 1, self.rows), self.clocks[0], spells)
        drawn = drawn_rows(Stream(values))
        return Stream(values[drawn], times[drawn], channels_of(self.changes))


class Summary(NamedTuple):
    terms: Floats
    """Each stream's signature with a basepoint, the constant first."""
    inner_products: Floats
    """Of the raw samples: each stream against those of the first set, if there is a second."""
    example: Stream
    """The first stream of the last set."""


def summarise(sets: list[Readings], depth: int, progress: Progress = silent) -> Summary:
    """What the models need of sets of one length, in one pass, since noise is slow to draw."""
    changes, last = np.vstack([readings.changes for readings in sets]), sets[-1]
    compared = STREAMS if len(sets) > 1 else 0
    if not last.noise:
        return Summary(
            terms_of(changes, last.rows, depth),
            raw_inner_products(changes, changes[:compared], last.rows),
            last.first_stream(values_at(last.changes[0], np.arange(last.rows))),
        )
    count, channels = changes.shape
    terms, inner = np.zeros((count, term_count(channels, depth))), np.zeros((count, compared))
    ends, example = np.zeros((count, 1, channels)), []
    for n, blocks in enumerate(zip(*(readings.blocks() for readings in sets), strict=True)):
        progress(n * _BLOCK_ROWS / last.rows, "Reading noisy streams")
        block = np.vstack(blocks)
        piece = backend.signatures(np.concatenate([ends, block], axis=1), depth)
        terms, ends = chen_product(terms, piece, channels, depth), block[:, -1:]
        flat = block.reshape(count, -1)
        inner += flat @ flat[:compared].T
        example.append(block[-STREAMS].copy())
    return Summary(np.insert(terms, 0, 1, axis=1), inner, last.first_stream(np.vstack(example)))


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
    example_term: tuple[Word, float]
    """The example's true order, as far as the depth reaches, and its term for that word."""

    @property
    def same_length(self) -> bool:
        return self.rows_read[0] == self.rows_read[1]


def stress(conditions: Conditions, *, progress: Progress = silent) -> Outcome:
    """Train each model on `STREAMS` streams, and test it on as many new ones."""
    channels, depth = conditions.channels, conditions.depth
    train = Readings.take(conditions, conditions.rows, seed=0)
    test = Readings.take(conditions, conditions.test_rows, seed=1)
    orders = np.array(list(permutations(range(channels))))
    taught, wanted = ((part.orders[:, None] == orders).all(axis=2) for part in (train, test))

    passes = [[train, test]] if train.rows == test.rows else [[train], [test]]
    summaries = [summarise(sets, depth, progress) for sets in passes]
    terms, (_, inner, example) = np.vstack([one.terms for one in summaries]), summaries[-1]
    kernels = {SIGNATURES: terms @ terms[:STREAMS].T}
    if train.rows == test.rows:
        kernels |= {name: kernel(inner) for name, kernel in RAW_KERNELS.items()}
    accuracy, error = {}, {}
    for name, kernel in kernels.items():
        scores = fit_scores(kernel[:STREAMS], taught.astype(np.float64))(kernel[STREAMS:])
        accuracy[name] = float(np.mean(scores.argmax(axis=1) == wanted.argmax(axis=1)))
        error[name] = float(np.sqrt(np.mean((scores - wanted) ** 2)))

    merged = float((np.diff(np.sort(test.changes)) == 0).any(axis=1).mean())
    word = tuple((test.orders[0, :depth] + 1).tolist())
    term = word, float(terms[STREAMS, 1 + word_index(word, channels)])
    return Outcome(accuracy, error, (train.rows, test.rows), merged, example, term)
