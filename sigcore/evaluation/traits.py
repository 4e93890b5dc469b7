"""Streams as points, for comparing them with each other when there is no target to guide a search.

A stream's traits are its signature terms, and three things that those hardly see: how large each
channel's steps are, how many rows there are, and how long it lasts.
"""

from dataclasses import dataclass

import numpy as np

from ..augment.chain import Chain, apply_chain
from ..base.arrays import Floats
from ..base.counting import term_count
from ..base.progress import Progress, silent
from ..features import Batches, Streams, as_batches, feature_layout
from ..models import Featuriser, Recipe
from ..streams.batches import WindowBatches, part
from ..streams.stream import RowKind, Stream, increments
from .readable import readable, term_labels

# Depths and levels of windows. The first with few enough terms to estimate a covariance is used.
_SIZES = ((4, 2), (3, 2), (2, 2), (2, 1), (1, 3), (1, 2), (1, 1))
# The windows of a series are compared whole, which lets their terms be rolled along it. On a
# few rows some terms of level 4 seldom change sign, and their roots then pass for faults.
_ROLLED_SIZES = ((3, 1), (2, 1), (1, 1))
_MOST_TERMS = 200
# Keeps a logarithm finite. The streams are in units that make their typical range about 1.
_LEAST_SIZE = 1e-4
# A trait that hardly varies is not magnified without limit. A term's spread counts as at least
# this share of most terms' spread, and a logarithm's as at least this much.
_LEAST_SPREAD = 0.2


@dataclass(frozen=True, eq=False, repr=False)
class Traits:
    """Gives each stream a point, with every trait in standard deviations from its usual value."""

    featuriser: Featuriser
    centre: Floats
    spread: Floats

    @classmethod
    def learn(
        cls, streams: Streams, augment: Chain, progress: Progress = silent
    ) -> tuple["Traits", Floats]:
        """What is usual among these streams, and their own points (streams, traits)."""
        batches = as_batches(streams)
        width = len(feature_layout(batches, augment, 1).channels)
        sizes = _ROLLED_SIZES if isinstance(batches, WindowBatches) else _SIZES
        fitting = (
            (depth, windows)
            for depth, windows in sizes
            if term_count(width, depth) * (2**windows - 1) <= _MOST_TERMS
        )
        featuriser = Featuriser(batches, Recipe(augment, *next(fitting, sizes[-1]))).unmended()
        values, terms = _measure(featuriser, batches, progress), len(featuriser.layout)
        tame = values.clip(*np.quantile(values, [0.02, 0.98], axis=0, method="nearest"))
        centre, spread = tame.mean(axis=0), tame.std(axis=0)
        least = np.full(len(spread), _LEAST_SPREAD)
        least[:terms] *= max(np.quantile(spread[:terms], 0.75), _LEAST_SIZE)
        traits = cls(featuriser, centre, np.maximum(spread, least))
        return traits, (values - traits.centre) / traits.spread

    def __call__(self, streams: Streams, progress: Progress = silent) -> Floats:
        batches = as_batches(streams, self.featuriser.channels)
        return (_measure(self.featuriser, batches, progress) - self.centre) / self.spread

    def extents(self, points: Floats) -> Floats:
        """The rows and the duration (streams, 2) that these points stand for."""
        return np.exp(points[:, -2:] * self.spread[-2:] + self.centre[-2:])

    @property
    def names(self) -> list[str]:
        layout = self.featuriser.layout
        steps = [f"step size of {name}" for name in layout.channels]
        return [*term_labels(layout), *steps, "number of rows", "duration"]

    def literal_meaning(self, trait: int) -> str:
        """What a high value says, with no look at the data."""
        layout = self.featuriser.layout
        sizes = [f"{name} takes large steps" for name in layout.channels]
        sizes += ["the stream has many rows", "the stream is long"]
        return "this term is high" if trait < len(layout) else sizes[trait - len(layout)]

    @property
    def channels(self) -> list[tuple[str, ...]]:
        """For each trait, the channels of the augmented path that it is made from."""
        layout = self.featuriser.layout
        spelt = [tuple(layout.channels[n - 1] for n in column.word) for column in layout.columns]
        return [*spelt, *((name,) for name in layout.channels), (), ()]


def _measure(featuriser: Featuriser, batches: Batches, progress: Progress) -> Floats:
    layout = featuriser.layout
    terms = readable(featuriser(batches, progress=progress), layout)
    sizes = np.empty((len(batches), len(layout.channels) + 2))
    for places, batch in batches.groups:
        sizes[places] = _sizes(featuriser.in_units(batch), featuriser.recipe.augment)
    # The n-th root of a level-n term is a length again, without the long tails of a power.
    roots = np.sign(terms) * np.abs(terms) ** (1 / layout.levels)
    return np.hstack([roots, np.log(sizes + _LEAST_SIZE)])


def _sizes(batch: Stream, augment: Chain) -> Floats:
    """The step size of each channel, the rows and the duration of each stream in a batch."""
    count = len(batch.values)
    if not isinstance(augment, str) and batch.values.ndim == 3:
        # A user's own function expects one stream at a time.
        return np.vstack([_sizes(part(batch, n), augment) for n in range(count)])
    path = apply_chain(batch, augment)
    drawn = path.kinds != RowKind.RESET
    steps = increments(path)[..., drawn[1:] & drawn[:-1], :]
    duration = np.ptp(path.times, axis=-1, keepdims=True)
    rows = np.full(duration.shape, len(batch))
    return np.concatenate([np.linalg.norm(steps, axis=-2), rows, duration], axis=-1)
