"""The first stage of a model: from streams, in any units, to features."""

from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from ..augment.chain import properties
from ..base.arrays import Floats
from ..base.progress import Progress, silent
from ..features import Layout, Streams, as_batches, feature_layout, feature_matrix
from ..features.matrix import paths
from ..streams.stream import Stream
from .covariates import CovariateCoding, Covariates, table_of
from .pooling import Pooling
from .recipe import Recipe
from .table import find_model
from .units import Units


@dataclass(init=False, eq=False)
class Featuriser:
    """Learns the training streams' units, and then gives a recipe's features for any streams.

    Each channel is centred and scaled, and each stream's clock starts at 0. So a basepoint stands
    at the typical value, and the terms are the same in any units. A wild cell counts as a gap.

    Parameters
    ----------
    training : list of streams, or array (streams, length, channels)
        The streams to learn from.
    recipe : Recipe
        The augmentations, depth and windows, and the model that will read the features.
    units : Units, optional
        The training streams' units, if they are already known.

    Examples
    --------
    >>> streams = [[1, 6, 3], [2, 4]]
    >>> featuriser = Featuriser(streams, Recipe("time", depth=1))
    >>> featuriser.names, featuriser(streams).shape
    (['x', 'time'], (2, 2))
    """

    recipe: Recipe
    channels: tuple[str, ...]
    units: Units
    layout: Layout
    pooling: Pooling | None
    coding: CovariateCoding

    def __init__(self, training: Streams, recipe: Recipe, units: Units | None = None) -> None:
        batches, reads = as_batches(training), find_model(recipe.model).reads
        self.recipe, self.channels, self.coding = recipe, batches.channels, CovariateCoding()
        self.units = _suited(units or Units.learn(batches), recipe)
        size = (recipe.depth, recipe.windows) if reads == "terms" else (1, 1)
        self.layout = feature_layout(batches, recipe.augment, *size)
        self.pooling = None
        if reads == "shares":
            self.pooling = Pooling.learn(batches, self.units, recipe.augment, recipe.depth)

    def __call__(
        self,
        streams: Streams,
        n_jobs: int | None = None,
        progress: Progress = silent,
        covariates: Covariates | None = None,
    ) -> Floats:
        """A row for each stream: its terms, pooled shares or path, and then its covariates."""
        batches, recipe = as_batches(streams, self.channels), self.recipe
        known = None
        if self.coding.covariates:
            known = self.coding(table_of(streams, covariates, len(batches)))
        if self.pooling is not None:
            features = self.pooling(batches, self.units, recipe.augment, progress)
        elif self.takes_paths:
            made = paths(batches, recipe.augment, self.units)
            features = np.fromiter((path.values for path in made), object)[:, None]
        else:
            size = recipe.depth, recipe.windows
            features = feature_matrix(
                batches, recipe.augment, *size, prepare=self.units, n_jobs=n_jobs, progress=progress
            )[0]
        return features if known is None else np.hstack([features, known])

    @property
    def takes_paths(self) -> bool:
        return find_model(self.recipe.model).reads == "paths"

    @property
    def width(self) -> int:
        """The number of columns before the covariates."""
        return len(self.pooling or self.layout)

    @property
    def names(self) -> list[str]:
        """For a model that reads terms, each column's name."""
        return self.layout.names + self.coding.names

    def in_units(self, stream: Stream) -> Stream:
        """A stream or a batch as the model sees it, before any augmentation."""
        return self.units(stream)

    def unmended(self) -> "Featuriser":
        """The same, but with wild cells left as they are."""
        other = copy(self)
        other.units = self.units.unfenced()
        return other

    def with_covariates(self, coding: CovariateCoding) -> "Featuriser":
        other = copy(self)
        other.coding = coding
        return other


def _suited(units: Units, recipe: Recipe) -> Units:
    steps = properties(recipe.augment)
    if any(step.own_units for step in steps):
        zeros = np.zeros_like(units.centre)
        return replace(units.unfenced(), centre=zeros, scale=zeros + 1)
    # Centring increments takes a drift out of their sum, which only time can put back.
    sums_rows = any(step.totals and step.reads_levels for step in steps)
    if sums_rows and not any(step.adds_time for step in steps):
        return replace(units, centre=np.zeros_like(units.centre))
    return units
