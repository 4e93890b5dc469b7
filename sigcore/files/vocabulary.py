"""What people call their columns. Names are compared as lower-case words."""

from .table import words_of

IDS = {
    *("id", "patient", "subject", "participant", "person", "individual", "user", "customer"),
    *("stream", "series", "sequence", "case", "record", "recording", "trial", "session", "run"),
    *("episode", "track", "trajectory", "path", "device", "machine", "unit", "station", "store"),
    *("ticker", "symbol", "pid", "uid", "uuid", "mrn", "recordid", "patientid", "subjectid"),
}
TIMES = {
    *("time", "t", "times", "timestamp", "datetime", "date", "ts", "ds", "epoch", "unix"),
    *("elapsed", "charttime", "zeit", "datum", "fecha", "temps"),
}
# These stand for time only if no column has a plainer name, and no stream repeats a value.
CLOCKS = {
    *("ms", "s", "sec", "secs", "second", "seconds", "minute", "minutes", "hour", "hours", "day"),
    *("days", "week", "weeks", "month", "months", "year", "years", "period", "visit", "cycle"),
    *("step", "timestep", "frame", "tick", "sample"),
}
TIME_UNITS = {*CLOCKS, "ns", "us", "min", "mins", "h", "hrs", "d", "utc", "stamp", "time", "local"}
ROW_NUMBERS = {
    "unnamed",
    "index",
    "idx",
    "row",
    "rownames",
    "rownum",
    "line",
    "no",
    "nr",
    "obs",
    "#",
}
TARGETS = {"target", "label", "labels", "class", "outcome", "response"}
SPLITS = {"split", "set", "subset", "fold", "partition", "is test", "is train", "train test"}
TRAINING, TESTING = {"train", "training"}, {"test", "testing", "holdout"}
VALIDATION = {"val", "valid", "validation", "dev"}
VARIABLES = {
    *("variable", "var", "parameter", "channel", "measure", "measurement", "metric", "signal"),
    *(
        "feature",
        "attribute",
        "key",
        "item",
        "itemid",
        "vital",
        "concept",
        "sensor",
        "name",
        "type",
    ),
}
VALUES = {"value", "values", "val", "valuenum", "reading", "result"}


def phrase(name: str) -> str:
    return " ".join(words_of(name))


def names_an_id(name: str) -> bool:
    words = words_of(name)
    numbered = len(words) == 2 and words[1] in ("no", "nr", "number", "name", "code", "#")
    return "id" in words or (bool(words) and words[0] in IDS and (len(words) == 1 or numbered))


def names_a_time(name: str) -> bool:
    words = words_of(name)
    return bool(words) and words[0] in TIMES and set(words[1:]) <= TIME_UNITS


def names_a_row_number(name: str) -> bool:
    words = [word for word in words_of(name) if not word.isdigit()]
    return (
        bool(words) and words[0] in ROW_NUMBERS and set(words[1:]) <= {"id", "no", "number", "num"}
    )


def names_a_target(name: str) -> bool:
    words = words_of(name)
    return bool(words) and words[-1] in TARGETS


def names_a_role(name: str) -> bool:
    return names_an_id(name) or names_a_time(name) or names_a_target(name)
