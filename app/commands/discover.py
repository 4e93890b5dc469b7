"""`sigcore discover`: what is unusual in a file, what leads what, and whether groups differ."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sigcore import Dataset
from sigcore.augment.chain import parse_steps
from sigcore.base.errors import InputError
from sigcore.base.progress import Progress, stretch
from sigcore.discovery.groups import compare_sides
from sigcore.discovery.inputs import AUGMENT
from sigcore.discovery.leads import CAVEAT, search_leads
from sigcore.discovery.sides import Sides, by_column, by_time, natural_sides
from sigcore.discovery.unusual import rank_unusual
from sigcore.discovery.wording import moment_text
from sigcore.limits import MAX_STREAMS, whole_number
from sigcore.reading import Reading

from .files import add_file_arguments, read_files, read_new_file, report
from .output import print_json, showing_progress

Answer = dict[str, Any]

_HEADINGS = {
    "unusual": "What is unusual?",
    "leads": "What leads what?",
    "groups": "Do two groups differ?",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print everything as one JSON object")
    parser.add_argument(
        "--most", type=int, default=10, metavar="N", help="rows in each table (default: 10)"
    )
    parser.add_argument(
        "--augment", metavar="A,B", help=f"for all three (default: {AUGMENT}, and none for leads)"
    )
    parser.add_argument("--seed", type=int, default=0, help="seeds the permutation test")
    two = parser.add_argument_group("two groups").add_mutually_exclusive_group()
    two.add_argument("--by", metavar="COLUMN[=A,B]", help="compare two values of this column")
    two.add_argument("--at", metavar="TIME", help="compare before and after this date or time")
    two.add_argument(
        "--reference", type=Path, metavar="FILE", help="what is usual, and the second group"
    )
    add_file_arguments(parser)


def run(args: argparse.Namespace) -> None:
    whole_number("--most", args.most, MAX_STREAMS)
    parse_steps(args.augment or "")
    column = (args.by or "").partition("=")[0]
    if column and args.target is None:
        args.target = column
    elif column and column not in (args.target, args.group):
        args.covariates = ",".join(filter(None, [args.covariates, column]))
    with showing_progress() as progress:
        data = read_files(args)
        answers = _answers(data, args, progress)
    if all(answer["found"] is None for answer in answers.values()):
        raise InputError(answers["unusual"]["sentence"])
    if args.json:
        print_json(answers)
    else:
        print(*(_as_text(_HEADINGS[name], answers[name]) for name in answers), sep="\n\n")
    report(data)


def _answers(data: Reading, args: argparse.Namespace, progress: Progress) -> dict[str, Answer]:
    column, _, values = (args.by or "").partition("=")
    reference = read_new_file(args.reference, data) if args.reference else None
    # Groups that were asked for and cannot be made are an error. Otherwise a question that the
    # data cannot answer leaves the other two standing.
    sides = None
    if reference:
        sides = Sides(data, reference, (args.files[0].name, args.reference.name))
    elif column or args.at:
        chosen = tuple(filter(None, values.split(",")))
        sides = by_column(data, column, chosen) if column else by_time(data, args.at)
    questions: dict[str, Callable[[Progress], Answer]] = {
        "unusual": lambda progress: _unusual(data, reference, args, progress),
        "leads": lambda progress: _leads(data, args, progress),
        "groups": lambda progress: _groups(data, sides, args, progress),
    }
    answers: dict[str, Answer] = {}
    for number, (name, ask) in enumerate(questions.items()):
        try:
            answers[name] = ask(stretch(progress, number / 3, 1 / 3))
        except InputError as refusal:
            answers[name] = {"found": None, "sentence": str(refusal)}
    return answers


def _unusual(
    data: Dataset, reference: Dataset | None, args: argparse.Namespace, progress: Progress
) -> Answer:
    augment = AUGMENT if args.augment is None else args.augment
    unusual = rank_unusual(data, reference, augment=augment, progress=progress)
    return {
        "found": unusual.is_found,
        "sentence": unusual.sentence,
        "notes": [unusual.describe(0)] if unusual.is_found else [],
        "window": unusual.window,
        "table": unusual.table.head(args.most),
    }


def _leads(data: Dataset, args: argparse.Namespace, progress: Progress) -> Answer:
    leads = search_leads(data, args.augment, progress)
    return {
        "found": bool(leads.order),
        "sentence": leads.sentence,
        "notes": [leads.describe(0), leads.order_sentence, CAVEAT] if leads.order else [],
        "order": leads.order,
        "table": leads.table.head(args.most),
    }


def _groups(
    data: Dataset, sides: Sides | None, args: argparse.Namespace, progress: Progress
) -> Answer:
    augment = AUGMENT if args.augment is None else args.augment
    sides, window = sides or natural_sides(data), data.windowing.window if data.windowing else None
    comparison = compare_sides(sides, window, augment, args.seed, progress)
    typical = [label for label, _ in comparison.typical]
    pairs = (f"{name}: {label}" for name, label in zip(sides.names, typical, strict=True))
    return {
        "found": comparison.differ,
        "sentence": comparison.sentence,
        "notes": [*comparison.notes, f"Typical of {'; and of '.join(pairs)}."],
        "names": sides.names,
        "p_value": comparison.p_value,
        "typical": typical,
        "table": comparison.table.head(args.most),
    }


def _as_text(heading: str, answer: Answer) -> str:
    lines = [heading, answer["sentence"], *answer.get("notes", ())]
    if answer["found"]:
        table = answer["table"]
        times = {name: moment_text for name in ("start", "end") if name in table}
        lines += ["", table.to_string(index=False, float_format="{:.3g}".format, formatters=times)]
    return "\n".join(lines)
