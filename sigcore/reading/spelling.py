"""How people write gaps, numbers and dates. The patterns suit both `re` and Arrow."""

import pyarrow as pa
import pyarrow.compute as pc

# A spreadsheet's #N/A, in English and the other languages of western Europe.
NOT_AVAILABLE = "#n/a #na #nv #n/d #n/b #i/t #saknas! #puuttuu!"
_GAP_WORDS = "na n/a n.a. <na> nan -nan nat null none nil missing - -- --- – — ? . .. : \\n"
GAPS = {"", "NaN", "NaT"} | {
    case(word)
    for word in f"{_GAP_WORDS} {NOT_AVAILABLE}".split()
    for case in (str.lower, str.upper, str.title)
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
WHOLE = r"-?\d+(?:\.0*)?|-?\d\.\d?0*e\+0\d"

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = rf"(?:{'|'.join(MONTHS)})(?:r?uary|ch|il|e|y|ust|t|(?:t?em|o)ber)?\.?"
QUARTER = "Q[1-4]"
WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?"
YEAR = r"(?:1[89]|20)\d\d"
DISTANT_TIME = r"\d{10,19}(?:\.\d+)?"
THREE_NUMBERS = r"(?P<first>\d\d?)[./-] ?(?P<second>\d\d?)[./-] ?(?P<third>\d{4}|\d\d)\b"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = "|".join(
    [
        rf"(?:\d{{4}}[./-]\d\d?[./-]\d\d?|\d{{8}}[T _]\d|{THREE_NUMBERS}).*",
        rf"(?:[a-z]+,? )?(?:{_DAY}[ ./-]*{MONTH}|{MONTH}[ /-]+{_DAY}),?[ /-]?\d\d.*",
        rf"\d{{4}}(?:[/-](?:0?[1-9]|1[0-2])|[ :/-]?(?:{QUARTER}|{MONTH}|[MW]\d\d?))",
        rf"(?:{QUARTER}[ /-]?|{MONTH}[ /-]?|\d\d?[/-]){YEAR}|(?:{QUARTER}|{MONTH})-\d\d",
    ]
)
CLOCK = r"(?:\d+ days?,? )?\d+:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[ap]m)?"


def only_mark(cells: pa.Array) -> str | None:
    """The decimal mark that some cells need, unless others need the other one."""
    point, comma = (pc.match_substring_regex(cells, f"^(?:{NUMBER_WITH[m]})$") for m in ".,")
    needs_point = bool(pc.any(pc.and_not(point, comma)).as_py())
    needs_comma = bool(pc.any(pc.and_not(comma, point)).as_py())
    return None if needs_point == needs_comma else "." if needs_point else ","
