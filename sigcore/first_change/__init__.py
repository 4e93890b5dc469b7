"""The first-change task: channels step once from 0 to 1, and the question is which went first.

`task` has the streams and the exact rule. `formula` learns that rule, `race` sets signatures
against models of the raw samples, `stress` spoils the data, and `remarks` puts their results in
words.
"""

from .task import (
    CHANNELS,
    RULE,
    answers,
    corner_path,
    every_stream,
    polynomial_count,
    random_changes,
    resized,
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
    "resized",
    "samples",
    "terms_of",
]
