"""`sigcore features`: the signature terms of each stream in a file, as CSV."""

import argparse
import sys
from pathlib import Path

from sigcore import InputError
from sigcore.export import to_csv
from sigcore.features import feature_matrix
from sigcore.tables import feature_table

from .files import add_file_arguments, print_notes, read_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--depth", type=int, default=2, help="default: 2")
    parser.add_argument("--augment", default="", metavar="CHAIN", help="such as time,lead-lag")
    parser.add_argument("--windows", type=int, default=1, help="dyadic levels (default: 1)")
    parser.add_argument("--log", action="store_true", help="give log-signature terms")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="default: standard output")


def run(args: argparse.Namespace) -> None:
    inputs = [Path(name) for name in (*args.files, args.outcomes) if name]
    if args.output and args.output.exists() and any(map(args.output.samefile, inputs)):
        raise InputError(f'"{args.output}" is the input. Write the terms to another file.')
    data = read_files(args)
    terms, layout = feature_matrix(data, args.augment, args.depth, args.windows, log=args.log)
    id_name = next((name for name, role in data.roles.items() if role == "id"), "id")
    table = to_csv(feature_table(data.ids, terms, layout.names, id_name))
    if args.output:
        args.output.write_bytes(table)
    else:
        sys.stdout.buffer.write(table)
    print_notes(data)
