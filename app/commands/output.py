"""What commands print: progress on a terminal, JSON, and tables of predictions."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import orjson
import pandas as pd

from sigcore.base.progress import Progress, silent
from sigcore.output.export import to_csv
from sigcore.streams.dataset import Dataset

if TYPE_CHECKING:  # It brings scikit-learn, which `sigcore features` does without.
    from sigcore.evaluation import Predictor


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """One line on standard error that is kept up to date and then cleared, if someone watches."""

    def show(share: float, activity: str) -> None:
        line = f"{share:4.0%} {activity}"[:79] if activity else ""
        print(f"{line:79}", end="\r", file=sys.stderr, flush=True)

    progress = show if sys.stderr.isatty() else silent
    progress(0, "Reading")  # as every command does first
    try:
        yield progress
    finally:
        progress(1, "")


def print_json(everything: Any) -> None:
    """A table becomes a list of rows, and a date the text that CSV has for it."""

    def plain(value: Any) -> Any:
        return value.to_dict("records") if isinstance(value, pd.DataFrame) else str(value)

    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
    sys.stdout.buffer.write(orjson.dumps(everything, plain, options))


def report_unanswered(model: "Predictor", new: Dataset, predictions: pd.DataFrame) -> None:
    if sentence := model.unanswered(new, predictions):
        print(sentence, file=sys.stderr)


def print_predictions(predictions: pd.DataFrame) -> None:
    """As CSV, which is then all that standard output holds."""
    sys.stdout.buffer.write(to_csv(predictions))
