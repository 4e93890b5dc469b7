"""Words, which index the terms of a signature. Letters count from 1, one for each channel."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

Word = tuple[int, ...]


def words(channels: int, depth: int, *, log: bool = False) -> list[Word]:
    """The word of each term, by level and then alphabetically. Log terms have Lyndon words."""
    if log:
        return list(_lyndon_words(channels, depth))
    letters = range(1, channels + 1)
    return [word for level in range(1, depth + 1) for word in product(letters, repeat=level)]


def word_index(word: Word, channels: int) -> int:
    """Where a word's term stands in a signature's values."""
    position = 0
    for letter in word:
        position = position * channels + letter
    return position - 1


def is_lyndon(word: Word) -> bool:
    """Whether the word comes strictly before each of its proper suffixes."""
    return all(word < word[cut:] for cut in range(1, len(word)))


@lru_cache(maxsize=8)
def _lyndon_words(channels: int, depth: int) -> tuple[Word, ...]:
    return tuple(filter(is_lyndon, words(channels, depth)))


def term_name(word: Word, channels: Sequence[str], *, log: bool = False) -> str:
    """A term in channel names: "hr, temp", or "[hr, [hr, temp]]" for a log term."""
    if len(word) == 1:
        return _delimited(channels[word[0] - 1])
    if not log:
        return ", ".join(_delimited(channels[letter - 1]) for letter in word)
    left, right = (term_name(part, channels, log=True) for part in bracket_halves(word))
    return f"[{left}, {right}]"


def term_names(channels: Sequence[str], depth: int, *, log: bool = False) -> list[str]:
    """The name of every term, in order."""
    return [term_name(word, channels, log=log) for word in words(len(channels), depth, log=log)]


def bracket_halves(word: Word) -> tuple[Word, Word]:
    """Split a Lyndon word before its longest Lyndon suffix, as its bracket does."""
    cut = next(cut for cut in range(1, len(word)) if is_lyndon(word[cut:]))
    return word[:cut], word[cut:]


def _delimited(channel: str) -> str:
    # Unquoted, a channel called "a, b" would share its name with the term of "a" then "b".
    return f'"{channel}"' if ", " in channel else channel


def shuffle_product(first: Sequence[int], second: Sequence[int]) -> dict[Word, int]:
    """Every interleaving of two words, with how often it arises.

    The product of two terms of a signature is the sum of the terms of these words.

    Parameters
    ----------
    first, second : sequence of int
        The two words.

    Returns
    -------
    dict from tuple of int to int
        Each word of len(first) + len(second) letters, and its count.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.shuffle_product((1,), (1, 2))
    {(1, 1, 2): 2, (1, 2, 1): 1}
    """
    return dict(Counter(_interleavings(tuple(first), tuple(second))))


def _interleavings(first: Word, second: Word) -> Iterator[Word]:
    if not first or not second:
        yield first + second
        return
    yield from ((first[0], *rest) for rest in _interleavings(first[1:], second))
    yield from ((second[0], *rest) for rest in _interleavings(first, second[1:]))
