"""Scores with their intervals. They stand beside every tab, and paint far sooner than Plotly."""

from collections.abc import Mapping

from sigcore.evaluation.scores import Score, shown

from .mount import mount


def scores_view(scores: Mapping[str, Score], key: str, *, height: int = 190) -> None:
    """A row for each score. The first is the one on trial."""
    rows = [
        {"name": name, "text": shown(score.value), "title": str(score)}
        | {"low": score.low, "value": score.value, "high": score.high}
        for name, score in scores.items()
    ]
    about = f"{next(iter(scores.values())).direction}, with 95% intervals"
    mount("scores", key, {"rows": rows, "about": about}, height=height)
