"""How long computations report their progress."""

from collections.abc import Callable
from typing import TypeAlias

# Called with the share done, from 0 to 1, and what is happening. Raising from it stops the work.
Progress: TypeAlias = Callable[[float, str], None]


def silent(share: float, activity: str) -> None:
    """Report nothing."""


def stretch(progress: Progress, start: float, length: float, name: str = "") -> Progress:
    """Report one part's progress as that stretch of the whole, under its name if it has one."""
    prefix = f"{name}: " if name else ""
    return lambda share, activity: progress(start + share * length, prefix + activity)
