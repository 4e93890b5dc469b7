"""Learning the rule by least squares, and writing it down."""

import numpy as np

from ..base.arrays import Floats, Indices
from ..exploring.term import Term
from ..models.solvers import least_squares
from ..signatures.words import words
from .task import answers, terms_of

SYMBOLS = ("", *(Term(word).symbol for word in words(2, 2)))

# Each of these sums of terms is 0 on every stream of the task, so any amount can be added to a
# formula. The key is the term that it is used to remove.
IDENTITIES = {
    3: np.array([0, -0.5, 0, 1, 0, 0, 0]),
    6: np.array([0, 0, -0.5, 0, 0, 0, 1]),
    0: np.array([1.0, -1, -1, 0, 1, 1, 0]),
}

# One stream of two rows for each path that the task can produce.
CASES = {
    "hr, then temp": (0, 1),
    "only hr": (0, 2),
    "a tie": (0, 0),
    "only temp": (2, 0),
    "temp, then hr": (1, 0),
}


def learn_rule(changes: Indices, rows: int) -> Floats:
    """The smallest weights on the seven terms that fit these streams' answers."""
    targets = answers(changes)[:, None].astype(np.float64)
    fit = least_squares(terms_of(changes, rows)[:, 1:], targets, np.zeros(1))
    return np.append(fit.intercepts, fit.weights(0))


def simplified(weights: Floats) -> Floats:
    """The one equivalent formula that has no constant, no S(1,1) and no S(2,2)."""
    for term, identity in IDENTITIES.items():
        weights = weights - weights[term] * identity
    return weights


def spell(weights: Floats) -> str:
    """A weighted sum of the seven terms, to three decimal places.

    >>> spell(np.array([0, 1, -1, 0.4, 0, 0, 0]))
    'S(1) − S(2) + 0.4 S(1,1)'
    """
    parts = []
    for weight, symbol in zip(weights.round(3), SYMBOLS, strict=True):
        if weight:
            size = "" if abs(weight) == 1 and symbol else f"{abs(weight):g}"
            parts += ["−" if weight < 0 else "+", size, symbol]
    return " ".join(filter(None, parts)).removeprefix("+ ") or "0"


def by_case(weights: Floats, changes: Indices, rows: int) -> dict[str, tuple[int, int, float]]:
    """For each of `CASES`: how many of these streams it covers, its answer, and the formula's."""
    cases = np.array(list(CASES.values()))
    terms = terms_of(cases, 2)
    counts = (terms_of(changes, rows)[:, None] == terms).all(axis=2).sum(axis=0)
    return dict(zip(CASES, zip(counts, answers(cases), terms @ weights, strict=True), strict=True))
