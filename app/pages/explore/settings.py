"""Explore's settings, as they appear in its links."""

from functools import partial

from sigcore import gallery
from sigcore.augment.chain import parse_steps
from sigcore.exploring.comparing import VARIATIONS
from sigcore.exploring.examples import EXAMPLES
from sigcore.exploring.term import Term
from sigcore.signatures.words import words
from sigcore.streams.clock import parse_duration

from ... import launch
from ...controls.chain import Steps, parse_chain, spell_chain
from ...settings import Setting, Settings

MAX_DEPTH = 10
DEFORM_DEPTH = 4
MOVABLE = [Term(word, log=True) for word in words(2, DEFORM_DEPTH, log=True)]

DATA_SETS = gallery.GALLERY | gallery.SERIES
SOURCES = {
    "draw": "Draw",
    "points": "Points",
    "series": "Series",
    "type": "Type",
    "gallery": "Gallery",
    "upload": "Upload",
    "handed": "Brought in",
}


def _parse_window(text: str) -> tuple[int, int]:
    start, end = map(int, text.split("-"))
    if not 0 <= start <= end <= 100:
        raise ValueError
    return start, end


def _parse_span(text: str) -> int | str:
    if text.isdecimal() and int(text) > 1:
        return int(text)
    if not parse_duration(text):
        raise ValueError
    return text


def _parse_count(text: str, least: int = 1) -> int:
    if int(text) < least:
        raise ValueError
    return int(text)


def _parse_letters(text: str) -> tuple[int, ...]:
    return tuple(dict.fromkeys(Term.parse(text).word))[:3]


SETTINGS = Settings("explore")
SOURCE = SETTINGS.choice("source", "upload" if launch.opening_file else "draw", SOURCES)
EXAMPLE = SETTINGS.choice("example", "lead-lag", [*EXAMPLES, *DATA_SETS])
STREAM = SETTINGS.add("stream", 1, _parse_count)
# None leaves the chain to the source: a series, for one, opens with lead-lag.
AUGMENT: Setting[Steps | None] = SETTINGS.add("augment", None, parse_chain, spell_chain)
DEPTH = SETTINGS.number("depth", 2, 1, MAX_DEPTH)
LOG = SETTINGS.switch("log", False)
TERM: Setting[Term | None] = SETTINGS.add("term", None, Term.parse)
WINDOW = SETTINGS.add("window", (0, 100), _parse_window, lambda ends: f"{ends[0]}-{ends[1]}")
# A long stream's sliding window: its rows or duration, and the row at which the one on show ends.
SPAN: Setting[int | str | None] = SETTINGS.add("span", None, _parse_span)
AT: Setting[int | None] = SETTINGS.add("at", None, _parse_count)
TAB = SETTINGS.choice("tab", "terms", ["terms", "path", "inspect", "compare", "recover", "export"])
# None is the last stage of the chain.
STAGE: Setting[int | None] = SETTINGS.add("stage", None, partial(_parse_count, least=0))
AXES: Setting[tuple[int, ...]] = SETTINGS.add(
    "axes", (), _parse_letters, lambda letters: Term(letters).letters
)
PATH_VIEW = SETTINGS.choice("show", "path", ["path", "stream", "rows", "increments"])
TERMS_VIEW = SETTINGS.choice("view", "bars", ["bars", "matrix", "table", "decay"])
VARIATION: Setting[str | None] = SETTINGS.choice("change", "reverse", [None, *VARIATIONS])
RECOVERY = SETTINGS.choice("recover", "depths", ["depths", "deform"])
MOVED = SETTINGS.choice("move", Term((1, 2), log=True), MOVABLE)
AMOUNT = SETTINGS.number("by", 0.5, -1.0, 1.0)

# These point into the data, so they mean nothing for other data.
OF_THE_DATA = (STREAM, TERM, WINDOW, SPAN, AT, AXES)
SOURCE.owns(*OF_THE_DATA, STAGE)
EXAMPLE.owns(*OF_THE_DATA, STAGE, AUGMENT)
STREAM.owns(AT)
AUGMENT.owns(STAGE, AXES)
STAGE.owns(AXES)


def steps() -> Steps:
    """The visitor's chain, or else the one that suits the source."""
    if AUGMENT.value is not None:
        return AUGMENT.value
    if SOURCE.value == "gallery" and EXAMPLE.value in EXAMPLES:
        return parse_steps(EXAMPLES[EXAMPLE.value].augment)
    return parse_steps("lead-lag" if SOURCE.value == "series" else "")
