"""`sigcore fit`: say whether signatures predict a file's target."""

import argparse
import sys
from pathlib import Path
from typing import Any

import orjson
import pandas as pd

from sigcore.base.progress import silent
from sigcore.evaluation import Evaluation, evaluate
from sigcore.evaluation.scores import Score, shown
from sigcore.evaluation.study import KINDS
from sigcore.models import MODELS
from sigcore.output.export import to_csv

from .files import add_file_arguments, read_files, read_new_file, report

_TERMS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--predict", type=Path, metavar="FILE", help="print its predictions as CSV")
    parser.add_argument("--json", action="store_true", help="print everything as one JSON object")
    parser.add_argument("--kind", choices=KINDS, help="what the target is (default: inferred)")
    parser.add_argument("--cutoff", type=float, metavar="TIME", help="use each stream's first TIME")
    parser.add_argument("--shuffle", action="store_true", help="also score shuffled targets")
    parser.add_argument("--seed", type=int, default=0, help="deals the folds (default: 0)")
    recipe = parser.add_argument_group("recipe", "Each is chosen automatically unless it is given.")
    recipe.add_argument("--augment", default="auto", metavar="CHAIN", help="such as time,basepoint")
    recipe.add_argument("--depth", type=whole_or_auto, default="auto")
    recipe.add_argument("--windows", type=whole_or_auto, default="auto", help="dyadic levels")
    recipe.add_argument("--model", choices=["auto", *MODELS], default="auto")
    recipe.add_argument("--penalty", type=number_or_auto, default="auto")


def run(args: argparse.Namespace) -> None:
    data = read_files(args)
    # Read before the fit, so that a bad file is refused at once.
    new = read_new_file(args.predict, data) if args.predict else None
    names = ("augment", "depth", "windows", "model", "penalty", "kind", "cutoff", "seed")
    progress = _show_progress if sys.stderr.isatty() else silent
    try:
        result = evaluate(data, **{name: getattr(args, name) for name in names}, progress=progress)
        terms = result.terms(_TERMS)
        shuffled = result.shuffled(progress) if args.shuffle else None
        predictions = None if new is None else result.predict(new)
    finally:
        progress(1, "")
    report(data)
    for note in result.study.notes:
        print(note, file=sys.stderr)
    if args.json:
        everything = _as_json(result, terms, shuffled, predictions)
        sys.stdout.buffer.write(orjson.dumps(everything, option=orjson.OPT_INDENT_2) + b"\n")
    elif predictions is None:
        print(_as_text(result, terms, shuffled))
    else:
        print(_as_text(result, terms, shuffled), file=sys.stderr)
        sys.stdout.buffer.write(to_csv(predictions))


def whole_or_auto(text: str) -> int | str:
    return text if text == "auto" else int(text)


def number_or_auto(text: str) -> float | str:
    return text if text == "auto" else float(text)


def _show_progress(share: float, activity: str) -> None:
    line = f"{share:4.0%} {activity}"[:79] if activity else ""
    print(f"{line:79}", end="\r", file=sys.stderr, flush=True)


def _as_text(result: Evaluation, terms: pd.DataFrame, shuffled: Score | None) -> str:
    lines = [repr(result), *([f"Shuffled targets: {shuffled}"] if shuffled else []), ""]
    lines.append(f"Terms that matter{'' if result.fit.is_linear else ' to a ridge stand-in'}:")
    lines += [
        f"  {row['term']}: {row['meaning']} -> {row['points to']} "
        f"(effect {shown(row['effect'])}, in {row['stability']:.0%} of folds)"
        for row in terms.to_dict("records")
    ]
    return "\n".join(lines)


def _as_json(
    result: Evaluation,
    terms: pd.DataFrame,
    shuffled: Score | None,
    predictions: pd.DataFrame | None,
) -> dict[str, Any]:
    def numbers(score: Score) -> dict[str, Any]:
        return {"metric": score.metric, "value": score.value, "interval": [score.low, score.high]}

    study = result.study
    return {
        "target": study.target_name,
        "kind": study.kind,
        "split": study.split.description,
        "streams": len(study.ids),
        "held_out": len(result.outputs),
        "score": numbers(result.score),
        "other_score": numbers(result.other_score),
        "baselines": {name: numbers(score) for name, score in result.baselines.items()},
        "shuffled": numbers(shuffled) if shuffled else None,
        "answer": result.verdict.answer,
        "verdict": result.verdict.sentence,
        "recipe": result.recipe.parameters,
        "terms": terms.to_dict("records"),
        "predictions": None if predictions is None else predictions.to_dict("records"),
    }
