"""The Discover page's settings, as they appear in its links."""

from sigcore.augment.chain import parse_steps
from sigcore.discovery import inputs
from sigcore.gallery import GALLERY, SERIES
from sigcore.limits import MAX_FILE_COLUMNS, MAX_STREAMS
from sigcore.reading import rows_or_time

from ... import launch
from ...controls.chain import Steps, parse_chain, spell_chain
from ...settings import Setting, Settings

EXAMPLES = SERIES | GALLERY
TITLES = {"upload": "Your own file"} | {key: entry.title for key, entry in EXAMPLES.items()}
QUESTIONS = {
    "unusual": "What is unusual?",
    "leads": "What leads what?",
    "groups": "Do two groups differ?",
}

SETTINGS = Settings("discover")
DATA = SETTINGS.choice("data", "upload" if launch.opening_file else "bike-hours", TITLES)
QUESTION = SETTINGS.choice("question", "unusual", QUESTIONS)
AUGMENT: Setting[Steps] = SETTINGS.add(
    "augment", parse_steps(inputs.AUGMENT), parse_chain, spell_chain
)
# Time and a basepoint, which the other two questions need, would only add false pairs to this one.
LEAD_AUGMENT: Setting[Steps] = SETTINGS.add("lead-augment", (), parse_chain, spell_chain)
# Rows or a duration, as typed. Empty leaves it to the data.
WINDOW = SETTINGS.add("window", "", str.strip)
REFERENCE = SETTINGS.switch("reference", False)
RANK = SETTINGS.number("rank", 1, 1, MAX_STREAMS)
PAIR = SETTINGS.number("pair", 1, 1, MAX_STREAMS)
# Columns and their values go by number, since a link holds nothing of a visitor's file.
SPLIT = SETTINGS.number("split", 1, 1, MAX_FILE_COLUMNS)
FIRST = SETTINGS.number("first", 1, 1, MAX_STREAMS)
SECOND = SETTINGS.number("second", 2, 1, MAX_STREAMS)
TIME = SETTINGS.add("time", "", str.strip)

OF_THE_DATA = (WINDOW, REFERENCE, RANK, PAIR, SPLIT, FIRST, SECOND, TIME)
DATA.owns(*OF_THE_DATA)
SPLIT.owns(FIRST, SECOND)
LEAD_AUGMENT.owns(PAIR)
for _setting in (AUGMENT, WINDOW, REFERENCE):
    _setting.owns(RANK)


def window() -> int | str | None:
    return rows_or_time(WINDOW.value) if WINDOW.value else None
