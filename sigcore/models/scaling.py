"""Putting the columns of a feature matrix on an equal footing."""

from dataclasses import dataclass, replace

import numpy as np

from ..base.arrays import Floats
from ..features import Layout

# A column that varies by less than this share of its size varies by rounding alone. Terms carry
# the rounding of far-off clocks. Other columns, such as a latitude, may truly vary very little.
_CONSTANT_TERM = 1e-6
_CONSTANT_COLUMN = 1e-12
# A term smaller than this, on a path of size 1, is zero but for rounding.
_ZERO = 1e-12
# Below this share of its column's size, a root gives way to a straight line.
_ROOT_KNEE = 1e-2
# The covariates together weigh as much as one level of terms, once there are this many.
_FULL_COVARIATES = 4
# Numbers centred at a time, so that a large matrix is never copied whole.
_CHUNK = 200_000


@dataclass(frozen=True, eq=False)
class Scaler:
    """Standardises each column, gives each level the same weight, and makes the total variance 1.

    Columns that do not vary become 0.
    """

    centre: Floats
    factor: Floats
    powers: Floats | None = None
    knees: Floats | None = None
    """With these, a column x is first replaced by x (x² + knee) ^ power."""

    @classmethod
    def learn(
        cls,
        features: Floats,
        layout: Layout | None,
        rooted: bool = False,
        covariates: int = 0,
        crowd: float = np.inf,
    ) -> "Scaler":
        """The last `covariates` columns are no terms, and with no layout none are.

        With `rooted`, a term of level n is replaced by its signed n-th root, which tames the long
        tails of the high levels. A term weighs no less than in a level of `crowd` terms.
        """
        terms = features.shape[1] - covariates
        levels = np.ones(terms, np.intp) if layout is None else layout.levels
        centre, spread = _moments(features)
        size = np.hypot(centre, spread)
        varies = spread > _CONSTANT_COLUMN * size
        if layout is not None:
            path_size = min((size[:terms] ** (1 / levels)).max(), 1)
            varies[:terms] &= (spread > _CONSTANT_TERM * size)[:terms]
            varies[:terms] &= size[:terms] > _ZERO * path_size**levels
        powers = knees = None
        if rooted and levels.max(initial=1) > 1:
            powers = np.pad((1 / levels - 1) / 2, (0, covariates))
            knees = np.where(varies, _ROOT_KNEE * size, 1) ** 2
            centre, spread = _moments(_roots(features, powers, knees))
        blocks = np.pad(levels, (0, covariates))
        counts = np.bincount(blocks, varies, 1)
        counts[0] = max(counts[0], _FULL_COVARIATES)
        shares = varies / np.clip(counts[blocks], 1, crowd)
        factor = np.sqrt(shares / (shares.sum() or 1)) / np.where(varies, spread, 1)
        return cls(centre, factor, powers, knees)

    def __call__(self, features: Floats) -> Floats:
        if self.powers is None or self.knees is None:
            scaled = features - self.centre
        else:
            scaled = _roots(features, self.powers, self.knees)
            scaled -= self.centre
        scaled *= self.factor
        return scaled

    def with_common_factor(self, features: Floats, terms: int) -> "Scaler":
        """The first `terms` columns keep their relative sizes, and their total variance."""
        spread, factor = _moments(features[:, :terms])[1], self.factor.copy()
        total = np.linalg.norm(spread * factor[:terms])
        factor[:terms] = total / np.linalg.norm(spread) if total else 0
        return replace(self, factor=factor)

    def with_unit_variances(self, features: Floats) -> "Scaler":
        """Each column that varies gets a variance of 1, as scikit-learn's estimators expect."""
        varies = self.factor > 0
        return replace(self, factor=varies / np.where(varies, _moments(features)[1], 1))


def _roots(features: Floats, powers: Floats, knees: Floats) -> Floats:
    roots = np.square(features)
    roots += knees
    roots **= powers
    roots *= features
    return roots


def _moments(features: Floats) -> tuple[Floats, Floats]:
    centre = np.ones(len(features)) @ features / len(features)
    chunks = np.array_split(features, features.size // _CHUNK + 1)
    squares = sum(np.einsum("ij,ij->j", gaps, gaps) for gaps in (c - centre for c in chunks))
    return centre, np.sqrt(squares / len(features))
