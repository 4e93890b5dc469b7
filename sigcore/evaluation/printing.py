"""An Evaluation as a terminal and a notebook show it."""

from html import escape
from typing import TYPE_CHECKING

import pandas as pd

from ..streams.display import html_card
from .scores import shown

if TYPE_CHECKING:
    from .result import Evaluation


def as_text(result: "Evaluation") -> str:
    scores = {"signatures": result.score} | result.baselines
    width = max(map(len, scores))
    rows = [f"  {name:{width}}  {score}" for name, score in scores.items()]
    above = [str(result.verdict), result.study.summary, *result.warnings]
    return "\n".join([*above, "", *rows, "", *_details(result)])


def as_html(result: "Evaluation") -> str:
    scores = {"signatures": result.score} | result.baselines
    rows = [(shown(score.value), score.interval) for score in scores.values()]
    table = pd.DataFrame(rows, list(scores), [result.score.direction, "95% interval"])
    lines = map(escape, [result.study.summary, *result.warnings, *_details(result)])
    return f"{html_card(str(result.verdict), table)}<p>{'<br>'.join(lines)}</p>"


def _details(result: "Evaluation") -> list[str]:
    study, members = result.study, len(result.fit.model.members_)
    lines = [f"Also: {result.other_score}" + (f"; {result.brier.brief}" if study.classes else "")]
    if study.classes and (study.metrics[0] == "AUC" or result.threshold is not None):
        lines.append(str(result.detection))
    if result.coverage:
        lines.append(str(result.coverage))
    averaged = f", the best of {members} averaged" if members > 1 else ""
    return [*lines, f"Recipe{averaged}: {result.recipe}"]
