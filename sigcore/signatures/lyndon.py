"""The Lyndon bracket basis, in which log-signatures are written, against the basis of words."""

from functools import lru_cache

import numpy as np

from ..base.arrays import Floats, Indices
from ..base.counting import term_count
from .words import Word, bracket_halves, word_index, words


def to_words(coordinates: Floats, channels: int, depth: int) -> Floats:
    """A log-signature (..., log terms) with its brackets multiplied out: (..., terms)."""
    terms = np.zeros((*coordinates.shape[:-1], term_count(channels, depth)))
    for bracket, (places, counts) in enumerate(_expansions(channels, depth)):
        terms[..., places] += coordinates[..., bracket, None] * counts
    return terms


def to_brackets(terms: Floats, channels: int, depth: int) -> Floats:
    """The reverse of `to_words`.

    A bracket holds its own word once, and otherwise only later words. So the brackets can be
    peeled off in order, with no matrix to invert, and small terms keep their digits.
    """
    places, overlaps = _triangle(channels, depth)
    coordinates = terms[..., places]
    for bracket, later, counts in overlaps:
        coordinates[..., later] -= coordinates[..., bracket, None] * counts
    return coordinates


@lru_cache(maxsize=8)
def _expansions(channels: int, depth: int) -> list[tuple[Indices, Floats]]:
    """For each bracket, where its words stand among the terms, and how often it holds each."""
    found: dict[Word, tuple[Indices, Floats]] = {}
    for word in words(channels, depth, log=True):
        if len(word) == 1:
            found[word] = np.array(word), np.ones(1)
            continue
        # Read as a number in bijective base `channels`, a word is its position counted from 1.
        left, right = bracket_halves(word)
        (lefts, left_counts), (rights, right_counts) = found[left], found[right]
        forwards = lefts[:, None] * channels ** len(right) + rights
        backwards = rights * channels ** len(left) + lefts[:, None]
        products = np.outer(left_counts, right_counts)
        numbers, same = np.unique(np.append(forwards, backwards), return_inverse=True)
        counts = np.bincount(same, np.append(products, -products))
        found[word] = numbers[counts != 0], counts[counts != 0]
    return [(numbers - 1, counts) for numbers, counts in found.values()]


@lru_cache(maxsize=8)
def _triangle(channels: int, depth: int) -> tuple[Indices, list[tuple[int, Indices, Floats]]]:
    """Where the Lyndon words stand, and which later ones each bracket holds, how often."""
    places = np.array([word_index(word, channels) for word in words(channels, depth, log=True)])
    bracket_at = np.full(term_count(channels, depth), -1)
    bracket_at[places] = np.arange(len(places))
    overlaps = []
    for bracket, (held, counts) in enumerate(_expansions(channels, depth)):
        if (is_later := bracket_at[held] > bracket).any():
            overlaps.append((bracket, bracket_at[held[is_later]], counts[is_later]))
    return places, overlaps
