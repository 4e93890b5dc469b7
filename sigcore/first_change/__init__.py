"""The first-change task: channels step once from 0 to 1, and the question is which went first.

`task` has the streams and the exact rule. `formula` learns that rule, `race` sets signatures
against models of the raw samples, and `stress` spoils the data.
"""

from .task import (
    CHANNELS,
    RULE,
    answers,
    corner_path,
    every_stream,
    polynomial_count,
    random_changes,
    samples,
    terms_of,
)

__all__ = [
    "CHANNELS",
    "RULE",
    "answers",
    "corner_path",
    "every_stream",
    "polynomial_count",
    "random_changes",
    "samples",
    "terms_of",
]
