"""Putting the columns of a feature matrix on an equal footing."""

import numpy as np

from ..base.arrays import Floats
from ..features import Layout

# A column that varies by less than this share of its size varies by rounding alone.
_CONSTANT = 1e-6
# A term smaller than this, on a path of size 1, is zero but for rounding.
_ZERO = 1e-12
# Below this share of its column's size, a root gives way to a straight line.
_ROOT_KNEE = 1e-2


class Scaler:
    """Standardises each column, gives each level the same weight, and makes the total variance 1.

    With `rooted`, a term of level n is first replaced by its signed n-th root, which tames the
    long tails of the high levels. Columns that do not vary become 0.
    """

    def __init__(self, terms: Floats, layout: Layout | None, rooted: bool = False) -> None:
        levels = np.ones(terms.shape[1], np.intp) if layout is None else layout.levels
        self.centre, spread = _moments(terms)
        size = np.hypot(self.centre, spread)
        varies = spread > _CONSTANT * size
        if layout is not None:
            varies &= size > _ZERO * min((size ** (1 / levels)).max(), 1) ** levels
        self.powers = (1 / levels - 1) / 2 if rooted else None
        self.knees = np.where(varies, _ROOT_KNEE * size, 1) ** 2
        if rooted:
            self.centre, spread = _moments(self._roots(terms))
        counts = np.bincount(levels, varies)
        shares = np.sqrt(counts[levels] * np.count_nonzero(counts))
        self.factor = np.divide(1, spread * shares, out=np.zeros(len(levels)), where=varies)

    def __call__(self, terms: Floats) -> Floats:
        scaled = self._roots(terms) - self.centre
        scaled *= self.factor
        return scaled

    def _roots(self, terms: Floats) -> Floats:
        return terms if self.powers is None else terms * (terms**2 + self.knees) ** self.powers


def _moments(terms: Floats) -> tuple[Floats, Floats]:
    centre = np.ones(len(terms)) @ terms / len(terms)
    deviations = terms - centre
    return centre, np.sqrt(np.einsum("ij,ij->j", deviations, deviations) / len(terms))
