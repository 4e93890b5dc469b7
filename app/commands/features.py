"""`sigcore features`: the signature terms of each stream in a file, as CSV."""

import argparse
import sys
from pathlib import Path

import pandas as pd

from sigcore import AUGMENTATIONS
from sigcore.errors import InputError
from sigcore.export import to_csv
from sigcore.features import feature_matrix

from .files import add_file_arguments, read_files, report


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
    data = read_files(args)
    terms, layout = feature_matrix(data, args.augment, args.depth, args.windows, log=args.log)
    table = pd.DataFrame(terms, columns=list(layout.names), copy=False)
    table.insert(0, " / ".join(data.roles.id) or "id", data.ids, allow_duplicates=True)
    if args.output:
        args.output.write_bytes(to_csv(table))
    else:
        sys.stdout.buffer.write(to_csv(table))
    report(data)
