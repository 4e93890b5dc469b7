"""The arguments that say how to read a file, shared by `features` and `fit`."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sigcore import Dataset, InputError, read_streams
from sigcore.errors import AmbiguityError
from sigcore.files.read import CHOICES

_OPTIONS: dict[str, dict[str, Any]] = {
    "id": {"metavar": "COLUMN", "help": "the column that names each stream"},
    "time": {"metavar": "COLUMN", "help": "the column of times"},
    "channels": {"metavar": "A,B", "type": lambda text: text.split(","), "help": "their columns"},
    "target": {"metavar": "COLUMN", "help": "the column to predict"},
    "split": {"metavar": "COLUMN", "help": "the column that says train or test"},
    "outcomes": {"metavar": "FILE", "help": "a file of targets, joined by id"},
    "layout": {"help": "a row for each sample, stream or measurement"},
    "decimal": {"metavar": "MARK", "help": "the decimal mark: . or ,"},
    "dates": {"help": "how to read 01/02/2024"},
    "time_unit": {"help": "what dates are turned into (default: s)"},
    "sheet": {"metavar": "NAME", "help": "the workbook's sheet (default: the largest)"},
    "slide": {"metavar": "ROWS", "type": int, "help": "cut each series into windows this long"},
    "ahead": {"metavar": "ROWS", "type": int, "help": "from a window's end to its target"},
    "stride": {"metavar": "ROWS", "type": int, "help": "from one window to the next"},
}


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file of streams, or several")
    group = parser.add_argument_group(
        "reading", 'Columns are inferred unless named. "" says that there is no such column.'
    )
    for name, details in _OPTIONS.items():
        group.add_argument(f"--{name.replace('_', '-')}", choices=CHOICES.get(name), **details)


def file_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments for `read_streams` that were given."""
    return {name: getattr(args, name) for name in _OPTIONS if getattr(args, name) is not None}


def read_files(args: argparse.Namespace) -> Dataset:
    with questions_as_flags():
        return read_streams(args.files, **file_options(args))


def print_notes(data: Dataset) -> None:
    """Say how the file was read. This comes last, so that a refusal stays one line."""
    roles = [role for role in dict.fromkeys(data.roles.values()) if role != "left out"]
    columns = (
        f"{role}: {', '.join(name for name in data.roles if data.roles[name] == role)}"
        for role in roles
    )
    print(
        f"Read {len(data):,} stream{'s' * (len(data) > 1)} ({'; '.join(columns)}).", file=sys.stderr
    )
    for note in data.notes:
        print(note, file=sys.stderr)


@contextmanager
def questions_as_flags() -> Iterator[None]:
    try:
        yield
    except AmbiguityError as error:
        flags = " or ".join(f"--{error.option} {value}" for value in error.readings)
        raise InputError(f"{error.question} Settle it with {flags}") from error
