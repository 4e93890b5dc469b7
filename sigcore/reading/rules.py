"""What makes a reading suspect, with every threshold. docs/files.md prints this table."""

from enum import Enum


class Rule(Enum):
    """When a reading is suspect, what is tried in its place, and the limit that {} stands for."""

    WRAPPING_ID = (
        "The id goes up by one and wraps, in {:.0%} of rows, while time runs on",
        "No id",
        0.9,
    )
    FIXED_TIME = ("The time never changes within a stream", "Another time, or the order of rows")
    ONE_ROW = ("Every stream has one row", "The last id column as the time")
    REPEATED_TIMES = (
        "Over {:.0%} of rows repeat a time in their stream",
        "Columns of labels as part of the id, or one as the variable",
        0.1,
    )
    RESTARTING_TIME = (
        "The time starts again, after {:.0f} rows or more on average, and no column says why",
        "A stream for each run",
        3,
    )
    TAKING_TURNS = (
        "There is no id, and a column of labels changes in {:.0%} of rows",
        "That column as the id",
        0.9,
    )
    CHANGING_TARGET = (
        "The target changes within a stream, but not within another id column or `stay`",
        "That column as part of the id",
    )
    UNUSED_TIME = (
        "There is no time, but a column counts each stream's rows or has a year in every cell",
        "That column as the time",
    )
    ID_SPELLING = (
        "Two ids differ only in letter case or trailing punctuation",
        "One stream if their times interlock, and two if they share a time",
    )
    DATE_ORDER = (
        "Day, month and year can be read in several orders",
        "The only order in which the rows run one way, given {:.0f} different dates",
        5,
    )
    JOIN = (
        "An outcomes file has several possible keys",
        "Of those with {:.0%} of the most matches, the one named like the id",
        0.5,
    )
    SECOND_CLOCK = (
        "A channel is named as a time, and has a correlation of {} with the time",
        "Leaving it out",
        0.999,
    )
    TELLTALE = (
        "A covariate that was not asked for explains {:.0%} of the target's variance",
        "Leaving it out",
        0.8,
    )

    def __init__(self, suspect: str, remedy: str, limit: float = 0) -> None:
        self.suspect, self.remedy, self.limit = suspect.format(limit), remedy.format(limit), limit
