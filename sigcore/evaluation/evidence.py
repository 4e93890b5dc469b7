"""What the held-out cases say of each term on its own, whatever weight a model gave it."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import stdtr

from ..base.arrays import Floats, Indices
from ..models import Featuriser
from .facts import Fact, Facts, Meaning, centred_ranks, sample_for_facts
from .readable import readable
from .sampling import sampled
from .study import Study

# The chance that any of a model's columns seems to go with a target that it has nothing to do with.
_FALSE_ALARMS = 0.05
# The held-out cases that are looked at. Among many terms, fewer could bear none out.
_CASES = (150, 10_000)
_MOST_NUMBERS = 2_000_000
_EXAMPLES = 2


class Claim(NamedTuple):
    meaning: str
    direction: str
    """What cases with that meaning tend to have. Empty unless the held-out cases show it."""
    most: Indices
    least: Indices
    channels: list[str]


class Evidence:
    """A featuriser's readable columns on the held-out cases, beside their targets."""

    def __init__(self, study: Study, featuriser: Featuriser) -> None:
        self._study, self._featuriser = study, featuriser
        held_out = np.sort(study.split.held_out)
        most = int(np.clip(_MOST_NUMBERS // len(featuriser.names), *_CASES))
        self._rows = held_out[sampled(len(held_out), most)]
        self._values = readable(study.features(featuriser, self._rows), featuriser.layout)
        self._units = np.unique(study.split.units[self._rows], return_inverse=True)[1]
        targets = study.learned[self._rows, None]
        self._outcomes = 1.0 * (
            targets == np.arange(len(study.classes)) if study.classes else targets
        )
        self._ranks = centred_ranks(self._values)
        sizes = np.maximum(np.abs(self._outcomes).sum(axis=0), 1)
        self._mean_ranks = self._ranks.T @ self._outcomes / sizes
        self._sample = sample_for_facts(study.streams.lengths[self._rows])
        self._facts = Facts(study.streams.take(self._rows[self._sample]).streams())
        self._columns = featuriser.layout.columns
        self._meanings: dict[int, list[Meaning]] = {}
        self._claims: dict[tuple[int, ...], Claim] = {}

    def support(self, columns: Indices, pushes: Floats) -> Floats:
        """Each column's rank correlation with what the model pushes it towards (columns, k).

        It is 0 unless the two go together by more than chance.
        """
        signs = np.ones(len(columns)) if self._study.classes else np.sign(pushes[:, 0])
        return self._borne_out(columns, signs, self._favoured(columns, 1, pushes))

    def claim(self, column: int, push: Floats) -> Claim:
        """What a column means and, if that is borne out, what it points to."""
        sign = self._meanings_of(column)[0].sign
        first = self._claim(column, sign, push)
        if first.direction or len(self._study.classes) <= 2:
            return first
        # With many classes, a term's two ends point to different ones, and only one may be sure.
        second = self._claim(column, -sign, push)
        return second if second.direction else first

    def _favoured(self, columns: Indices, sign: int, pushes: Floats) -> Indices:
        """Of the classes that the model favours at one end of each column, the nearest to it."""
        ranks = np.where(sign * pushes > 0, sign * self._mean_ranks[columns], -np.inf)
        return np.asarray(ranks.argmax(axis=1))

    def _claim(self, column: int, sign: int, push: Floats) -> Claim:
        outcome = int(self._favoured(np.array([column]), sign, push[None])[0])
        key = column, sign, outcome, 1 if self._study.classes else int(np.sign(sign * push[0]))
        if key not in self._claims:  # Most recur from one penalty to the next.
            self._claims[key] = self._worded(*key)
        return self._claims[key]

    def _worded(self, column: int, sign: int, outcome: int, rise: int) -> Claim:
        facts = [fact if way == sign else fact.opposite for fact, way in self._meanings_of(column)]
        study, fact = self._study, facts[0]
        direction = ""
        if self._borne_out(np.array([column]), np.array([sign * rise]), np.array([outcome]))[0]:
            true = (other for other in facts if self._follows(rise * other.values, outcome))
            fact = next(true, None) or self._literally(column, sign)
            direction = (
                f"{study.target_name} = {study.classes[outcome]}"
                if study.classes
                else f"{'higher' if rise > 0 else 'lower'} {study.learned_name}"
            )
        # A case is a good example if it has much of both the term and the plain fact.
        both = centred_ranks(
            np.column_stack([sign * self._values[self._sample, column], fact.values])
        )
        order = self._rows[self._sample][np.argsort(both[:, 0] + both[:, 1] / 2, kind="stable")]
        channels = self._facts.sources(self._letters(column))
        return Claim(fact.high, direction, order[::-1][:_EXAMPLES], order[:_EXAMPLES], channels)

    def _borne_out(self, columns: Indices, signs: Floats, outcomes: Indices) -> Floats:
        level = _FALSE_ALARMS / (2 * self._outcomes.shape[1] * self._values.shape[1])
        values, ranks = signs * self._values[:, columns], signs * self._ranks[:, columns]
        return _rise_together(values, ranks, self._outcomes, outcomes, self._units, level)

    def _follows(self, fact: Floats, outcome: int) -> bool:
        """Whether the plain fact, which is what a reader would check, goes with the outcome too."""
        known = ~np.isnan(fact)
        cases, values = self._sample[known], fact[known, None]
        outcomes, units = self._outcomes[cases], self._units[cases]
        level = _FALSE_ALARMS / 2
        ranks = centred_ranks(values)
        return bool(_rise_together(values, ranks, outcomes, np.array([outcome]), units, level)[0])

    def _meanings_of(self, column: int) -> list[Meaning]:
        if column not in self._meanings:
            found = []
            if column < len(self._columns):
                values, layout = self._values[self._sample, column], self._featuriser.layout
                found = self._facts.meanings(values, self._columns[column], layout.channels)
            self._meanings[column] = found or [Meaning(self._literally(column, 1), 1)]
        return self._meanings[column]

    def _literally(self, column: int, sign: int) -> Fact:
        name = "this term" if column < len(self._columns) else self._featuriser.names[column]
        amounts = ["this term", *(one.name for one in self._featuriser.coding.covariates)]
        values = self._values[self._sample, column]
        fact = Fact(f"{name} is high", f"{name} is low", values)
        if name not in amounts:  # A flag, such as "sex = F" or "age is missing".
            fact = Fact(name, f"not ({name})", values)
        return fact if sign > 0 else fact.opposite

    def _letters(self, column: int) -> list[str]:
        word = self._columns[column].word if column < len(self._columns) else ()
        return [self._featuriser.layout.channels[letter - 1] for letter in word]


def _rise_together(
    values: Floats, ranks: Floats, outcomes: Floats, which: Indices, units: Indices, level: float
) -> Floats:
    """Each column's rank correlation with its outcome, or 0 unless it is surely positive.

    The means must agree. Cases of one unit are not independent, so their evidence counts once.
    """
    units = np.unique(units, return_inverse=True)[1]
    if (count := int(units.max(initial=0)) + 1) < 3:
        return np.zeros(len(which))
    needed, which = np.unique(which, return_inverse=True)
    outcomes = outcomes[:, needed]
    others = centred_ranks(outcomes)[:, which]
    sums = csr_array((np.ones(len(units)), (units, np.arange(len(units))))) @ (ranks * others)
    errors = np.maximum(sums.std(axis=0, ddof=1) / np.sqrt(count), 1e-12)
    is_sure = stdtr(count - 1, -sums.mean(axis=0) / errors) < level
    covariances = (values * (outcomes - outcomes.mean(axis=0))[:, which]).sum(axis=0)
    sizes = np.maximum(np.linalg.norm(ranks, axis=0) * np.linalg.norm(others, axis=0), 1e-12)
    return np.where(is_sure & (covariances > 0), sums.sum(axis=0) / sizes, 0)
