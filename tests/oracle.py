"""A slow, exact signature in rational numbers. It shares nothing with sigcore or iisignature.

On each straight step an iterated integral is a polynomial in time, so it is integrated as one.
"""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np
from hypothesis import strategies as st


def all_words(channels, depth):
    return [w for n in range(1, depth + 1) for w in product(range(1, channels + 1), repeat=n)]


def exact_terms(rows, depth):
    rows = [[Fraction(x) for x in row] for row in np.asarray(rows, dtype=float).tolist()]
    words = all_words(len(rows[0]), depth)
    terms = dict.fromkeys(words, Fraction(0))
    for start, end in pairwise(rows):
        polynomials = {(): [Fraction(1)]}
        for word in words:
            speed = end[word[-1] - 1] - start[word[-1] - 1]
            integral = [c * speed / (n + 1) for n, c in enumerate(polynomials[word[:-1]])]
            polynomials[word] = [terms[word], *integral]
        terms = {word: sum(polynomials[word]) for word in words}
    return terms


def exact_signature(rows, depth):
    return np.array([float(value) for value in exact_terms(rows, depth).values()])


def exact_logarithm(rows, depth):
    """log(1 + x) = x - x²/2 + …, in the tensor algebra, by word."""
    x = exact_terms(rows, depth)
    power, total = dict(x), dict(x)
    for n in range(2, depth + 1):
        power = {w: sum(power[w[:cut]] * x[w[cut:]] for cut in range(1, len(w))) for w in x}
        total = {w: total[w] + Fraction((-1) ** (n + 1), n) * power[w] for w in x}
    return total


def paths(channels=None, least=1, most=6):
    """Small paths on a grid of quarters, which floats hold exactly."""

    def of_width(width):
        row = st.lists(st.integers(-12, 12), min_size=width, max_size=width)
        return st.lists(row, min_size=least, max_size=most).map(lambda rows: np.array(rows) / 4)

    return of_width(channels) if channels else st.integers(1, 3).flatmap(of_width)
