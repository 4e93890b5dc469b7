"""Sentences about a result that the report and the Fit page share."""

from typing import Any

import numpy as np
import pandas as pd

from ..evaluation.result import Evaluation
from ..evaluation.scores import BRIER, score, shown


def recipe_sentence(result: Evaluation) -> str:
    """The final model's recipe, and how many others it is averaged with."""
    members = len(result.fit.model.members_)
    if members == 1:
        return f"The recipe is {result.recipe}."
    return f"The model averages {members} recipes, led by {result.recipe}."


def brier_sentence(result: Evaluation) -> str:
    """The Brier score beside that of knowing only how common each class is."""
    study = result.study
    counts = np.bincount(study.targets[study.split.training], minlength=len(study.classes))
    blind = score(study, np.tile(counts / counts.sum(), (len(result.outputs), 1)), BRIER)
    return (
        f"The Brier score is {shown(result.brier.value)} (95% interval {result.brier.interval}), "
        f"against {shown(blind.value)} for giving every {study.noun} the overall rates. It is "
        "the probabilities' mean squared error, so lower is better."
    )


def next_value_sentence(result: Evaluation, name: str) -> str:
    """The furthest forecast past the end of the series with this id."""
    coming = result.forecast(novelty=False)
    if (own := coming[coming["id"] == name]).empty:
        return "This series has no full window at its end, so nothing is forecast past it."
    last = own.iloc[-1]
    when = spelled_time(last["time"], result.study.times)
    sentence = f"The forecast for {when} is {shown(last['predicted'])}"
    if not result.coverage:
        return f"{sentence}."
    interval = f"{shown(last['low'])} to {shown(last['high'])}"
    return f"{sentence} ({result.coverage.level:.0%} interval {interval})."


def spelled_time(time: Any, times: Any) -> str:
    """One of a study's `times`. A date keeps its time of day unless they are all at midnight."""
    if isinstance(time, pd.Timestamp):
        written = str(time.tz_localize(None)).removesuffix(":00")
        return written.removesuffix(" 00:00") if times.is_normalized else written
    return str(time) if isinstance(time, pd.Timedelta) else f"time {time:.15g}"
