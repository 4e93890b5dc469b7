"""Counts and lists, as sentences and messages give them."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    plural = f"{noun}es" if noun.endswith("ch") else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"


def quoted(names: Sequence[object], most: int = 8) -> str:
    """Names for a message, cut short if there are many or they are long."""
    shown = ", ".join(f'"{str(name)[:60]}"' for name in names[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def in_prose(items: Sequence[str], *, quote: bool = False) -> str:
    """As in "a, b and c"."""
    *others, last = (f'"{item}"' if quote else item for item in items)
    return f"{', '.join(others)} and {last}" if others else last
