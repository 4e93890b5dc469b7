"""What a column's name says about it."""

import re
from collections.abc import Sequence

_THINGS = (
    "patient|subject|participant|person|user|customer|stream|series|sequence|record|recording|"
    "case|trial|session|episode|run|instance|entity|device|station|ticker|symbol|animal|file"
)
_SUBJECTS = (
    "patient|subject|subj|participant|person|individual|volunteer|user|customer|client|animal|"
    "speaker|writer|student|athlete|player|driver|mouse|rat"
)
_AFTERWARDS = (
    r"died|dead|deaths?|alive|mortality|expire\w*|surviv\w*|discharge\w*|readmi\w*|los|stay|"
    r"status|event|censor\w*|result|diagnosis|dx|final|last|end|ended|total|duration|length|"
    r"follow ?up|fu ?time|after|post|next|future|fail\w*|rul|churn\w*|score|grade|cost|"
    r"predict\w*|days|time|y"
)
_UNITS = "[mnu]?s|secs?|seconds?|millis|mins?|minutes?|h|hrs|hours?|d|days?|utc|local|unix"
_ROLES = {
    "id": rf"(.* )?(id|uu?id|identifier)|id .*|pid|mrn|({_THINGS}) ?(id|no|nr|number|name|code)?",
    "subject": rf"({_SUBJECTS}) ?(id|no|nr|number|name|code)?|pid|mrn|u?subjid",
    "known before": r"(.* )?(age|sex|gender|height|ethnicity|race)|age .*|bmi|weight( kg)?",
    "known after": rf"(.* )?({_AFTERWARDS})( .*)?",
    "time": rf"(t|time|times|time ?stamp|date ?time|date|ts|zeit|datum)( ({_UNITS}))?",
    "maybe time": (
        r"(.* |chart)?(time|date|timestamp)|(time ?)?(step|point)|elapsed.*|frame|tick|epoch|"
        r"period|visit|(second|sec|minute|hour|day|week|month|year)s?|ms|time since .*"
    ),
    "target": r"(.* )?(target|label|class|outcome)s?|(target|label|class|outcome) .*|response",
    "split": r"split|(data ?|sub)?set|fold|partition|train test|(is )?(train|test)(ing)?",
    "variable": (
        r"(variable|var|parameter|param|measure|measurement|channel|metric|signal|feature|"
        r"sensor|item|indicator|attribute|analyte|key)( ?(name|id))?|name|type"
    ),
    "value": r"value|val|value ?num|reading|result",
    "row number": r"|column 1|index|idx|row( ?(id|no|num|number|names?))?|unnamed \d+|no|nr|n",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}


def words(name: str) -> str:
    """A name as lower-case words: "PatientID" and "patient_id" are both "patient id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def is_named(name: str, role: str) -> bool:
    return bool(_PATTERNS[role].fullmatch(words(name)))


def role_by_name(name: str) -> str | None:
    """The first of the main roles that a name suggests."""
    return next((role for role in ("id", "time", "target") if is_named(name, role)), None)


def unique_names(header: Sequence[str]) -> list[str]:
    """The header, with unnamed columns numbered and repeats told apart."""
    names: dict[str, None] = {}
    for n, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {n}"
        while name in names:
            name = f"{name} ({n})"
        names[name] = None
    return list(names)
