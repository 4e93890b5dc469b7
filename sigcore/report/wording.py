"""Sentences about a result that the report and the Fit page share."""

from typing import Any

import numpy as np
import pandas as pd

from ..evaluation.result import Evaluation
from ..evaluation.scores import BRIER, score, shown
from ..evaluation.screening import wild
from ..evaluation.study import Study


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
    if result.coverage:
        interval = f"{shown(last['low'])} to {shown(last['high'])}"
        sentence += f" ({result.coverage.level:.0%} interval {interval})"
    doubt = " Do not rely on it: the series ends on a wild value."
    return f"{sentence}.{doubt * _ends_wildly(result.study, name)}"


def _ends_wildly(study: Study, name: str) -> bool:
    """A slip and the start of a new level look alike, and no model has learnt from either."""
    if study.classes or (history := study.series(name).get(study.target_name)) is None:
        return False
    known = history.dropna().to_numpy(np.float64)
    return len(known) - 1 in wild(known, len(known))


def spelled_time(time: Any, times: Any) -> str:
    """One of a study's `times`. A date keeps its time of day unless they are all at midnight."""
    if isinstance(time, pd.Timestamp):
        written = str(time.tz_localize(None)).removesuffix(":00")
        # Dates that came with several offsets are kept in UTC.
        zone = " UTC" * (time.tzname() == "UTC")
        return written.removesuffix(" 00:00") if times.is_normalized else written + zone
    return str(time) if isinstance(time, pd.Timedelta) else f"time {time:.15g}"
