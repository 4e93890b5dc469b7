"""One term of a signature, and what it means in symbols and in words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..base.errors import InputError
from ..signatures.words import Word, bracket_halves, is_lyndon, term_name

_FALLS = "Each fall reverses the sign."


@dataclass(frozen=True)
class Term:
    """A signature term, or with `log` a log-signature term. Level-2 log terms are signed areas.

    It is written "1,2", or "log:1,2".
    """

    word: Word
    log: bool = False

    @classmethod
    def parse(cls, text: str) -> "Term":
        if not re.fullmatch(r"(log:)?[1-9]\d*(,[1-9]\d*)*", text):
            raise InputError(f'A term is written like "1,2" or "log:1,2"; got "{text}".')
        term = cls(tuple(map(int, text.removeprefix("log:").split(","))), text.startswith("log"))
        if term.log and not is_lyndon(term.word):
            raise InputError(f"Log terms are indexed by Lyndon words, and {term.word} is not one.")
        return term

    @classmethod
    def opening(cls, channels: Sequence[str], depth: int, *, log: bool = False) -> "Term":
        """The term to show first: the first channel's area with its own past, or with the next."""
        if len(channels) < 2 or depth < 2:
            return cls((1,), log)
        past = channels[0].removesuffix(" lead") + " lag"
        partner = next((n for n, name in enumerate(channels, 1) if name.startswith(past)), 2)
        return cls((1, partner), log=True)

    def __str__(self) -> str:
        return f"log:{self.letters}" if self.log else self.letters

    @property
    def letters(self) -> str:
        return ",".join(map(str, self.word))

    @property
    def level(self) -> int:
        return len(self.word)

    @property
    def is_area(self) -> bool:
        return self.log and self.level == 2

    @property
    def symbol(self) -> str:
        if not self.log or self.level <= 2:
            return f"{'A' if self.is_area else 'L' if self.log else 'S'}({self.letters})"
        numbers = [str(letter) for letter in range(1, max(self.word) + 1)]
        return "L" + term_name(self.word, numbers, log=True).replace(" ", "")

    def name(self, channels: Sequence[str]) -> str:
        return term_name(self.word, channels, log=self.log)

    def formula(self) -> str:
        """Its definition in LaTeX. Channels appear by number, so it holds no user's text."""
        first, last = self.word[0], self.word[-1]
        if self.level == 1:
            body = (
                rf"\int dX^{{{first}}} = X^{{{first}}}_\text{{end}} - X^{{{first}}}_\text{{start}}"
            )
        elif self.is_area:
            body = rf"\tfrac12\big(S({first},{last}) - S({last},{first})\big)"
        elif self.log:
            body = rf"\text{{the coefficient of }} {self.symbol[1:]} \text{{ in }} \log S"
        else:
            order = " < ".join(f"t_{{{n}}}" for n in range(1, self.level + 1))
            moves = r"\,".join(f"dX^{{{x}}}_{{t_{{{n}}}}}" for n, x in enumerate(self.word, 1))
            body = rf"\int_{{{order}}} {moves}"
        return f"{self.symbol} = {body}"

    def sentence(self, channels: Sequence[str]) -> str:
        """What it measures, in channel names. It holds whichever way the channels move."""
        names = [f'"{channels[letter - 1]}"' for letter in self.word]
        first, last = names[0], names[-1]
        order = (
            f"When {first} moves before {last}, it is positive if they go the same way, "
            "and negative if one rises and the other falls."
        )
        if self.level == 1:
            return f"How far {first} moves from start to end. The route does not matter."
        if self.is_area:
            return f"The signed area between the path and its chord. {order}"
        if self.log:
            left, right = (
                term_name(half, channels, log=True) for half in bracket_halves(self.word)
            )
            return (
                f'How much "{left}" comes before "{right}", beyond what lower levels imply. '
                f"{_FALLS}"
            )
        if len(set(self.word)) == 1:
            return (
                f"The displacement of {first} to the power {self.level}, over {self.level}!. "
                "It says nothing that level 1 does not."
            )
        if self.level == 2:
            return f"Each move of {last}, weighted by how far {first} has already moved. {order}"
        return f"How much the path moves in {', then '.join(names)}, in that order. {_FALLS}"
