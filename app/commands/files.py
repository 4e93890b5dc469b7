"""The arguments that say how to read a file, shared by the commands that take one."""

import argparse
import shlex
import sys
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from sigcore.base.errors import InputError
from sigcore.reading import (
    CHOICES,
    AmbiguityError,
    Options,
    Reading,
    Schema,
    read_like,
    read_streams,
    rows_or_time,
)

_COLUMNS = {
    "id": "the column that says which stream a row belongs to",
    "time": "the column of times, or DATE,CLOCK",
    "channels": "the columns to use as channels, as A,B",
    "target": 'the column to predict, or "(file class)" for names such as walk_01.csv',
    "split": "the column that says train or test",
    "group": "the column that says whose a stream is; a group is held out together",
    "covariates": "the columns that are constant in a stream and enter the model, as A,B",
    "variable": "with one measurement a row, the column that names the channel",
    "value": "with one measurement a row, the column of numbers",
}
_CHOICES = {
    "layout": "whether a row is a sample (long) or a stream (wide)",
    "dates": "how to read 01/02/2024, or whether 45352.5 is a spreadsheet date",
    "decimal": "the decimal mark",
    "time_unit": "the unit that dates become (default: s), or that plain times are in",
    "id_spelling": "whether Anna and ANNA are two streams (exact) or one (loose)",
}


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="one or more tables")
    columns = parser.add_argument_group("columns", 'Inferred unless given; "" means none.')
    for name, meaning in _COLUMNS.items():
        columns.add_argument(f"--{name}", metavar="COLUMN", help=meaning)
    windows = parser.add_argument_group("sliding windows", "Give rows, or a time such as 6h.")
    for name, meaning in (
        ("window", "cut each stream into windows of this length"),
        ("step", "from one window to the next (default: 1 row)"),
        ("horizon", "from a window's end to its target (default: 1 row)"),
    ):
        windows.add_argument(f"--{name}", type=rows_or_time, metavar="ROWS_OR_TIME", help=meaning)
    form = add_new_file_arguments(parser)
    _add_choices(form, "layout", "time_unit", "id_spelling")


def add_new_file_arguments(parser: argparse.ArgumentParser) -> Any:
    """The arguments that a file may need even when it is read like an earlier one."""
    outcomes = parser.add_argument_group("outcomes")
    outcomes.add_argument("--outcomes", type=Path, metavar="FILE", help="a table of targets by id")
    outcomes.add_argument("--outcomes-sheet", metavar="SHEET", help="the sheet that holds them")
    outcomes.add_argument("--join", metavar="COLUMN", help="its column of ids")
    form = parser.add_argument_group("format")
    form.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether a row names the columns"
    )
    form.add_argument("--sheet", help="the sheet of a workbook (default: the largest)")
    _add_choices(form, "dates", "decimal")
    return form


def _add_choices(group: Any, *names: str) -> None:
    for name in names:
        flag, shown = f"--{name.replace('_', '-')}", "|".join(CHOICES[name])
        group.add_argument(flag, metavar=shown, help=_CHOICES[name])


def read_files(args: argparse.Namespace) -> Reading:
    """The streams that the arguments describe."""
    return _naming_flags(partial(read_streams, args.files, **_options(args)))


def read_new_file(
    paths: Path | list[Path], model: Reading | Schema, args: argparse.Namespace | None = None
) -> Reading:
    """Other files, read as `model` was. `args` are those of `add_new_file_arguments`."""
    return _naming_flags(partial(read_like, paths, model, **_options(args) if args else {}))


def _options(args: argparse.Namespace) -> dict[str, Any]:
    names = ["outcomes", *(field.name for field in fields(Options))]
    return {name: value for name in names if (value := getattr(args, name, None)) is not None}


def report(data: Reading) -> None:
    """Say what was read and done. Call it last, so that a refusal is the only line printed."""
    print(data.summary, *data.notes, sep="\n", file=sys.stderr)


def _naming_flags(read: Callable[[], Reading]) -> Reading:
    try:
        return read()
    except AmbiguityError as doubt:
        raise InputError(doubt.spelled(_as_flag)) from doubt


def _as_flag(option: str, value: str) -> str:
    return f"--{option.replace('_', '-')} {shlex.quote(value)}"
