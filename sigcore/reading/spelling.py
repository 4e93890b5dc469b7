"""How people write gaps, numbers and dates. The patterns suit both `re` and Arrow."""

import pyarrow as pa
import pyarrow.compute as pc

_GAP_WORDS = "na n/a n.a. #n/a #na <na> nan -nan nat null none nil missing - -- --- – — ? . .. \\n"
GAPS = {"", "NaN", "NaT"} | {
    case(word) for word in _GAP_WORDS.split() for case in (str.lower, str.upper, str.title)
}

SPACERS = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'’"
UNITS = "$£€¥%"
YES, NO = "true|yes", "false|no"


def _number(mark: str, thousands: str) -> str:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}{SPACERS}]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?"
    unit = f"(?:[{SPACERS}]?[{UNITS}][{SPACERS}]?)?"
    return rf"[+\-−–]?{unit}[\-−]?{digits}{unit}|{digits}-|\({unit}{digits}{unit}\)"


NUMBER_WITH = {".": _number(".", ","), ",": _number(",", ".")}
NUMBER = "|".join([*NUMBER_WITH.values(), YES, NO, "[+-]?inf(?:inity)?"])

YEAR_LAST = r"(?P<first>\d\d?)[./-] ?(?P<second>\d\d?)[./-] ?(?P<year>\d{4}|\d\d)\b"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = "|".join(
    [
        rf"(?:\d{{4}}[./-]\d\d?[./-]\d\d?|\d{{8}}T|{YEAR_LAST}).*",
        r"\d{4}-(?:\d\d|Q[1-4])",
        rf"(?:[a-z]+,? )?(?:{_DAY}[ /-]?{_MONTH}|{_MONTH} +{_DAY}),?[ /-]?\d\d.*",
        rf"{_MONTH}[ -]\d{{4}}",
    ]
)
CLOCK = r"(?:\d+ days?,? )?\d+:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?"


def only_mark(cells: pa.Array) -> str | None:
    """The decimal mark that some cells need, unless others need the other one."""
    point, comma = (pc.match_substring_regex(cells, f"^(?:{NUMBER_WITH[m]})$") for m in ".,")
    needs_point = bool(pc.any(pc.and_not(point, comma)).as_py())
    needs_comma = bool(pc.any(pc.and_not(comma, point)).as_py())
    return None if needs_point == needs_comma else "." if needs_point else ","
