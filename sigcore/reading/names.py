"""What a column's name says about it."""

import re
from collections.abc import Sequence

from ..base.errors import InputError
from ..base.wording import quoted

# Columns that the reader adds.
FILE_COLUMN, CLASS_COLUMN, SPLIT_COLUMN, RUN_COLUMN = "(file)", "(file class)", "(split)", "(run)"

_PEOPLE = "patient|subject|subj|participant|person|user|customer|animal"
_EQUIPMENT = "device|station|instance|entity"
_THINGS = (
    "stream|series|sequence|record|recording|case|trial|session|episode|run|ticker|symbol|file"
)
_NUMBERED = " ?(id|no|nr|number|name|code)?"
_UNITS = "[mnu]?s|secs?|seconds?|millis|mins?|minutes?|h|hrs|hours?|d|days?|utc|gmt|local|unix"
_STEPS = "(time|date|frame|step) ?(id|idx|index|no|nr|number|steps?|points?)"
_COUNTERS = "(sample|packet|seq|scan|line) ?(id|index|no|num|number|counter)?|(.* )?counter"
_AFTERWARDS = (
    r"died|dead|deaths?|alive|mortality|expire\w*|surviv\w*|discharge\w*|readmi\w*|los|stay|"
    r"status|event|censor\w*|result|diagnosis|dx|final|last|end|ended|total|duration|length|"
    r"follow ?up|fu ?time|after|post|next|future|fail\w*|rul|churn\w*|predict\w*|days|time|y"
)
_MEANINGS = {
    "id": (
        rf"(?!{_STEPS}$)((.* )?(id|uu?id|identifier)|id .*|pid|mrn|u?subjid|"
        rf"({_PEOPLE}|{_EQUIPMENT}|{_THINGS}){_NUMBERED})"
    ),
    "subject": (
        rf"({_PEOPLE}|individual|volunteer|client|speaker|writer|student|athlete|player|driver|"
        rf"mouse|rat){_NUMBERED}|pid|mrn|u?subjid"
    ),
    # These can also be a length, a date or a kind, so they are ids only if the data agrees.
    "maybe id": rf"(stay|admission|encounter|visit){_NUMBERED}",
    "equipment": rf"({_EQUIPMENT}|sensor|logger){_NUMBERED}",
    "time": rf"(t|time|times|time ?stamp|date ?time|date|ts|(uhr)?zeit|datum)( ({_UNITS}))?",
    "maybe time": (
        rf"(.* |chart|up)?(time|date|datum|time ?stamp)( ({_UNITS}))?|time ?stamp .*|{_STEPS}|step|"
        r"point|(.* )?elapsed.*|frame|tick|epoch|cycle|period|visit|quarter|ms|millis|"
        r"(second|sec|minute|hour|day|week|month|year)s?|(.* )?since .*"
    ),
    "birth": r"dob|(.* )?(birth\w*|born|geburt\w*)( .*)?",
    "year": "year|yr|yy|yyyy|jahr",
    "quarter": "quarter|qtr|quartal",
    "day of year": "doy|day of year|julian day",
    "month": "month|mon?|mm|monat",
    "day": "day|dd|dy|tag",
    "hour": "hour|hh|hr|stunde",
    "minute": "minute|min|mn|mm",
    "second": "second|sec|ss",
    "target": r"(.* )?(target|label|class|outcome)s?|(target|label|class|outcome) .*|response",
    "split": r"split|(data ?|sub)?set|fold|partition|train test|(is )?(train|test)(ing)?",
    "variable": (
        r"(variable|var|parameter|param|measure|measurement|channel|metric|signal|feature|kind|"
        r"sensor|item|indicator|attribute|analyte|key|field|element|vital|lab|test)"
        r"( ?(name|id|code|type))?|name|type"
    ),
    "value": r"(obs |result |numeric )?(value|val)|value ?num|reading|result|measurement",
    "row number": r"|column 1|index|idx|row( ?(id|no|num|number|names?))?|unnamed \d+|no|nr|n",
    "counter": rf"{_COUNTERS}|index|idx|frame( id)?",
    "description": r"(.* )?(name|code|lat|latitude|lon|long|longitude|elevation)",
    "remark": r"(remark|note|comment|bemerkung|kommentar)s?",
    "known before": r"age( .*)?|sex|gender|height|weight|bmi|ethnicity|race",
    "known after": rf"(.* )?({_AFTERWARDS})( .*)?",
}


def words(name: str) -> str:
    """A name as lower-case words: "PatientID" and "patient_id" are both "patient id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def is_named(name: str, *meanings: str) -> bool:
    """Whether a name suggests any of these meanings."""
    return any(re.fullmatch(_MEANINGS[meaning], words(name)) for meaning in meanings)


def unique_names(header: Sequence[str]) -> list[str]:
    """The header, with unnamed columns numbered and repeats told apart."""
    names: dict[str, None] = {}
    for n, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {n}"
        while name in names:
            name = f"{name} ({n})"
        names[name] = None
    return list(names)


def find(wanted: str, names: Sequence[str], what: str = "column") -> str:
    """The name meant, forgiving case and outer spaces."""
    if wanted in names:
        return wanted
    close = [name for name in names if name.casefold() == str(wanted).strip().casefold()]
    if not close:
        raise InputError(f'There is no {what} "{wanted}". Choose from {quoted(names, 20)}.')
    return close[0]


def listed(wanted: str | Sequence[str] | None, names: Sequence[str]) -> list[str]:
    """An option as a list. A string is split at its commas, unless it is one of the names."""
    if isinstance(wanted, str):
        return [wanted] if wanted in names else re.findall("[^,]+", wanted)
    return list(wanted or [])


def find_all(
    wanted: str | Sequence[str] | None, names: Sequence[str], what: str = "column"
) -> list[str]:
    """The names meant by an option."""
    return list(dict.fromkeys(find(name, names, what) for name in listed(wanted, names)))


def find_present(wanted: str | Sequence[str] | None, names: Sequence[str]) -> list[str]:
    """Those of the names that an option asks for. It may ask for others too."""
    asked = {str(name).strip().casefold() for name in listed(wanted, names)}
    return [name for name in names if name.casefold() in asked]
