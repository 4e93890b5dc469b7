"""Wording for the reader's notes and messages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..base.errors import InputError
from ..base.wording import quoted


class Note(str):
    """A note that quotes ids, cells or file names, and can be handed on without them."""

    discreet: str

    @classmethod
    def quoting(cls, remark: str, cells: Sequence[object]) -> "Note":
        note = cls(f"{remark}: {quoted(cells)}.")
        note.discreet = f"{remark}."
        return note

    @classmethod
    def within(cls, place: str, discreet_place: str, remark: str) -> "Note":
        note = cls(f"{place}: {remark}")
        note.discreet = f"{discreet_place}: {discreet(remark)}"
        return note


def discreet(note: str) -> str:
    return note.discreet if isinstance(note, Note) else note


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Begin any refusal with the file that it is about."""
    try:
        yield
    except InputError as error:
        error.args = (f"In {place}: {error.args[0]}", *error.args[1:])
        raise
