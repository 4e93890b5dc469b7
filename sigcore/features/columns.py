"""What each column of a feature matrix holds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..base.arrays import Indices
from ..base.counting import level_sizes, term_count
from ..signatures.words import Word, term_name, words


class TermColumn(NamedTuple):
    window: tuple[int, int]
    """(2, 4) is the second of four windows, and (1, 1) is the whole stream."""
    word: Word
    name: str
    """Such as "hr lead, hr lag", or "hr, temp (window 2 of 4)"."""


@dataclass(frozen=True)
class Layout:
    """Columns run through the windows from coarse to fine, and within each through the words."""

    channels: tuple[str, ...]
    """The channels of the augmented path."""
    depth: int
    windows: int = 1
    log: bool = False

    @property
    def window_count(self) -> int:
        return int(2**self.windows - 1)

    @property
    def terms(self) -> int:
        """The number of columns for each window."""
        return term_count(len(self.channels), self.depth, log=self.log)

    def __len__(self) -> int:
        return self.window_count * self.terms

    @property
    def columns(self) -> list[TermColumn]:
        named = [
            (word, term_name(word, self.channels, log=self.log))
            for word in words(len(self.channels), self.depth, log=self.log)
        ]
        windows = [(n + 1, 2**split) for split in range(self.windows) for n in range(2**split)]
        return [
            TermColumn((n, of), word, name if of == 1 else f"{name} (window {n} of {of})")
            for n, of in windows
            for word, name in named
        ]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def levels(self) -> Indices:
        """The length of each column's word."""
        sizes = level_sizes(len(self.channels), self.depth, log=self.log)
        return np.tile(np.repeat(np.arange(1, self.depth + 1), sizes), self.window_count)

    def positions_in(self, larger: "Layout") -> Indices:
        """Where these columns stand among those of a greater depth, or of more windows."""
        starts = np.arange(self.window_count) * larger.terms
        return (starts[:, None] + np.arange(self.terms)).ravel()
