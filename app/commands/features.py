"""`sigcore features`: the signature terms of each stream in a file, as CSV."""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path

import pandas as pd

from sigcore import AUGMENTATIONS
from sigcore.augment.editing import distinct
from sigcore.base.arrays import Floats
from sigcore.base.errors import InputError
from sigcore.features import feature_matrix
from sigcore.output.export import replacing, to_csv
from sigcore.output.tables import feature_table
from sigcore.reading import Reading
from sigcore.streams.windows import Windows

from .files import add_file_arguments, read_files, report
from .output import showing_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--depth", type=int, default=2, help="the longest word (default: 2)")
    parser.add_argument(
        "--augment", metavar="A,B", help=f"in order, from: {', '.join(AUGMENTATIONS)}"
    )
    parser.add_argument(
        "--windows", type=int, default=1, metavar="N", help="dyadic levels: 2 adds the halves"
    )
    parser.add_argument("--log", action="store_true", help="give log-signatures")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="write to this file")
    add_file_arguments(parser)


def run(args: argparse.Namespace) -> None:
    inputs = [path.resolve() for path in (*args.files, args.outcomes) if path]
    if args.output and args.output.resolve() in inputs:
        raise InputError(f'"{args.output}" is being read. Write to another file.')
    with showing_progress() as progress:
        data = read_files(args)
        recipe = (args.augment, args.depth, args.windows)
        terms, layout = feature_matrix(data, *recipe, log=args.log, progress=progress)
        progress(1, "Writing")
        text = to_csv(_table(data, terms, layout.names))
    with replacing(args.output) if args.output else nullcontext(sys.stdout.buffer) as file:
        file.write(text)
        file.flush()
    report(data)


def _table(data: Reading, terms: Floats, names: list[str]) -> pd.DataFrame:
    id_name = data.roles.id[0] if len(data.roles.id) == 1 else "id"
    table = feature_table(data.ids, terms, names, id_name)
    if isinstance(data.streams, Windows) and data.roles.time:
        table.insert(1, distinct([*table.columns, "time"])[-1], data.streams.index)
    return table
