"""`sigcore fit`: say whether signatures predict a file's target."""

import argparse
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from sigcore.base.errors import InputError
from sigcore.evaluation import Evaluation, evaluate
from sigcore.evaluation.explaining import TERMS_SHOWN, Explanation
from sigcore.evaluation.scores import Score, shown
from sigcore.evaluation.study import KINDS
from sigcore.models import MODELS
from sigcore.saving import contents

from .files import add_file_arguments, read_files, read_new_file, report
from .output import print_json, print_predictions, report_unanswered, showing_progress

_MOST_ROWS = 12
_RECIPE = ("augment", "depth", "windows", "model", "penalty")
_STUDY = ("kind", "cutoff", "every", "threshold", "seed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    study = parser.add_argument_group("study", "A TIME is like 6h, or a number in the file's unit.")
    study.add_argument("--kind", choices=KINDS, help="what the target is (default: inferred)")
    for name, meaning in (
        ("cutoff", "use each stream's first TIME"),
        ("every", "predict this often"),
    ):
        study.add_argument(f"--{name}", type=number_or_text, metavar="TIME", help=meaning)
    study.add_argument(
        "--threshold", type=float, metavar="P", help="predict the rarest class from probability P"
    )
    study.add_argument("--shuffle", action="store_true", help="also score shuffled targets")
    study.add_argument("--seed", type=int, default=0, help="deals the folds (default: 0)")
    recipe = parser.add_argument_group("recipe", "Each is chosen automatically unless it is given.")
    recipe.add_argument("--augment", default="auto", metavar="CHAIN", help="such as time,basepoint")
    recipe.add_argument("--depth", type=whole_or_auto, default="auto")
    recipe.add_argument("--windows", type=whole_or_auto, default="auto", help="dyadic levels")
    recipe.add_argument("--model", choices=["auto", *MODELS], default="auto")
    recipe.add_argument("--penalty", type=number_or_auto, default="auto")
    output = parser.add_argument_group("output")
    output.add_argument("--predict", type=Path, metavar="FILE", help="print its predictions as CSV")
    output.add_argument("--save", type=Path, metavar="MODEL", help="keep the model for `predict`")
    output.add_argument(
        "--no-novelty",
        dest="novelty",
        action="store_false",
        help="leave the check for unfamiliar streams out of the saved model",
    )
    output.add_argument("--report", type=Path, metavar="OUT.html", help="write a report to hand on")
    output.add_argument("--json", action="store_true", help="print everything as one JSON object")


def run(args: argparse.Namespace) -> None:
    _check_destinations(args)
    with showing_progress() as progress:
        data = read_files(args)
        # Read before the fit, so that a bad file is refused at once.
        new = read_new_file(args.predict, data) if args.predict else None
        options = {name: getattr(args, name) for name in (*_RECIPE, *_STUDY)}
        result = evaluate(data, **options, progress=progress)
        explanation = result.explanation(TERMS_SHOWN, progress)
        shuffled = result.shuffled(progress) if args.shuffle else None
        predictions = None if new is None else result.predict(new, progress)
        forecast = result.forecast() if result.study.design == "forecast" else None
        if args.save:
            progress(0, "Saving the model")
            result.save(args.save, novelty=args.novelty)
        if args.report:
            progress(0, "Writing the report")
            result.report(args.report)
    report(data)
    if args.save:
        held = contents(result.predictor, novelty=args.novelty)
        print(f"Saved {args.save}. {held}", file=sys.stderr)
    if new is not None and predictions is not None:
        report_unanswered(result.predictor, new, predictions)
    if args.json:
        extras: dict[str, Any] = {"terms": explanation.table, "explained": explanation.sentence}
        extras |= {"forecast": forecast, "predictions": predictions}
        print_json(_as_json(result, shuffled) | extras)
        return
    text = _as_text(result, explanation, shuffled, forecast)
    print(text, file=sys.stdout if predictions is None else sys.stderr)
    if predictions is not None:
        print_predictions(predictions)


def whole_or_auto(text: str) -> int | str:
    return text if text == "auto" else int(text)


def number_or_auto(text: str) -> float | str:
    return text if text == "auto" else float(text)


def number_or_text(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def _check_destinations(args: argparse.Namespace) -> None:
    """Refuse now, and not after the fit, a file that could not be written or must not be."""
    taken = [path.resolve() for path in (*args.files, args.outcomes, args.predict) if path]
    for path in filter(None, (args.save, args.report)):
        if path.is_dir() or not path.resolve().parent.is_dir():
            why = "it is a folder" if path.is_dir() else "its folder does not exist"
            raise InputError(f"Cannot write {path}: {why}.")
        if path.resolve() in taken:
            raise InputError(f"Writing {path} would replace a file in use. Choose another name.")
        taken.append(path.resolve())


def _as_text(
    result: Evaluation,
    explanation: Explanation,
    shuffled: Score | None,
    forecast: pd.DataFrame | None,
) -> str:
    parts = [repr(result) + (f"\nShuffled targets: {shuffled}" if shuffled else "")]
    if result.study.design == "moments":
        table = result.over_time().pivot(index="time", columns="model", values="value")
        table = table[["signatures", *list(result.baselines)[1:]]].rename_axis(columns=None)
        table.index = table.index.map(result.study.timing.describe)
        parts.append(f"{result.score.direction} as time passes:\n{_table(table.reset_index())}")
    if forecast is not None:
        parts.append(f"Forecast:\n{_table(forecast.drop(columns='novelty'))}")
    lines = [explanation.sentence] + [
        f"  {row['term']}: {row['meaning']} -> {row['points to'] or 'direction not borne out'} "
        f"(effect {shown(row['effect'])}, in {row['stability']:.0%} of folds)"
        for row in explanation.table.to_dict("records")
    ]
    return "\n\n".join([*parts, "\n".join(lines)])


def _table(table: pd.DataFrame) -> str:
    text = table.to_string(index=False, float_format=shown, max_rows=_MOST_ROWS)
    return "\n".join(f"  {line}" for line in text.splitlines())


def _as_json(result: Evaluation, shuffled: Score | None) -> dict[str, Any]:
    def numbers(score: Score) -> dict[str, Any]:
        return {"metric": score.metric, "value": score.value, "interval": [score.low, score.high]}

    study, detection = result.study, None
    if study.classes:
        found = result.detection
        names = ("positive", "threshold", "recall", "precision")
        detection = {name: getattr(found, name) for name in names}
    return {
        "question": study.question,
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
        "summary": study.summary,
        "warnings": result.warnings,
        "recipe": result.recipe.parameters,
        "brier": numbers(result.brier) if study.classes else None,
        "detection": detection,
        "over_time": result.over_time() if study.design == "moments" else None,
        "coverage": asdict(result.coverage) if result.coverage else None,
    }
