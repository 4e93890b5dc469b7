"""`sigcore predict`: apply a saved model to new files."""

import argparse
from pathlib import Path

from sigcore.saving import load_model

from .files import add_new_file_arguments, read_new_file, report
from .output import print_json, print_predictions, report_unanswered, showing_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL", help="from `sigcore fit --save`")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="one or more tables")
    add_new_file_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON in place of CSV")


def run(args: argparse.Namespace) -> None:
    with showing_progress() as progress:
        model = load_model(args.model)
        new = read_new_file(args.files, model.expected_file, args)
        predictions = model.predict(new, progress)
    report(new)
    report_unanswered(model, new, predictions)
    (print_json if args.json else print_predictions)(predictions)
