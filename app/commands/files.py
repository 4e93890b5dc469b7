"""The arguments that say how to read a file, shared by the commands that take one."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path

from sigcore.base.errors import InputError
from sigcore.reading import CHOICES, AmbiguityError, Options, Reading, read_like, read_streams

_COLUMNS = {
    "id": "the column that says which stream a row belongs to",
    "time": "the column of times, or DATE,CLOCK",
    "channels": "the columns to use as channels, as A,B",
    "target": "the column to predict",
    "split": "the column that says train or test",
    "variable": "with one measurement a row, the column that names the channel",
    "value": "with one measurement a row, the column of numbers",
}
_CHOICES = {
    "layout": "whether a row is a sample (long) or a stream (wide)",
    "dates": "how to read 01/02/2024, or whether 45352.5 is a spreadsheet date",
    "decimal": "the decimal mark",
    "time_unit": "the unit that dates become (default: s)",
}


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="one or more tables")
    columns = parser.add_argument_group("columns", 'Inferred unless given; "" means none.')
    for name, meaning in _COLUMNS.items():
        columns.add_argument(f"--{name}", metavar="COLUMN", help=meaning)
    columns.add_argument("--outcomes", type=Path, metavar="FILE", help="a table of targets by id")
    windows = parser.add_argument_group("sliding windows")
    for name, meaning in (
        ("window", "cut each stream into windows of this many rows"),
        ("step", "rows from one window to the next (default: 1)"),
        ("horizon", "rows from a window's end to its target (default: 1)"),
    ):
        windows.add_argument(f"--{name}", type=int, metavar="ROWS", help=meaning)
    form = parser.add_argument_group("format")
    for name, meaning in _CHOICES.items():
        shown = "|".join(CHOICES[name])
        form.add_argument(f"--{name.replace('_', '-')}", metavar=shown, help=meaning)
    form.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether a row names the columns"
    )
    form.add_argument("--sheet", help="the sheet of a workbook (default: the largest)")


def read_files(args: argparse.Namespace) -> Reading:
    """The streams that the arguments describe."""
    given = {field.name: getattr(args, field.name) for field in fields(Options)}
    options = {name: value for name, value in given.items() if value is not None}
    return _naming_flags(partial(read_streams, args.files, outcomes=args.outcomes, **options))


def read_new_file(path: Path, model: Reading) -> Reading:
    """Another file, read as `model` was."""
    return _naming_flags(partial(read_like, path, model))


def report(data: Reading) -> None:
    """Say what was read and done. Call it last, so that a refusal is the only line printed."""
    print(data.summary, *data.notes, sep="\n", file=sys.stderr)


def _naming_flags(read: Callable[[], Reading]) -> Reading:
    try:
        return read()
    except AmbiguityError as doubt:
        raise InputError(doubt.spelled("--{} {}")) from doubt
