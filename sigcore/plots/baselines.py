"""The figure that sets a score beside its baselines."""

import numpy as np

from ..evaluation.result import Evaluation
from ..evaluation.scores import Score, shown
from .style import ACCENT, MUTED, FigureBuilder, Spec, Trace, axis, escape, spec

# Pixels. With room for its labels from the start, Plotly draws the figure once.
_LETTER, _VALUE = 6, 56


@FigureBuilder
def baselines_figure(result: Evaluation, shuffled: Score | None = None) -> Spec:
    """The score and each baseline's, with their 95% intervals, on one scale.

    Parameters
    ----------
    result : Evaluation
        As `evaluate` returns it.
    shuffled : Score, optional
        From `result.shuffled()`, for a last row.

    Returns
    -------
    Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> from sigcore import generators
    >>> result = sc.evaluate(generators.ward(40), **sc.Recipe().parameters)
    >>> baselines_figure(result).layout.xaxis.title.text
    'accuracy (higher is better)'
    """
    scores = {"signatures": result.score} | result.baselines
    scores |= {"shuffled targets": shuffled} if shuffled else {}
    ours, *others = scores.values()
    labels = [f"{escape(name)}  <b>{shown(score.value)}</b>" for name, score in scores.items()]
    rows = {
        "tickvals": list(range(len(labels))),
        "ticktext": labels,
        "ticklabelstandoff": 8,
        "range": [len(labels) - 0.5, -0.5],
        "zeroline": False,
        "fixedrange": True,
    }
    across = axis(
        ours.direction, showgrid=False, zeroline=False, showticklabels=False, fixedrange=True
    )
    return spec(
        [_intervals([ours], 0, ACCENT), _intervals(others, 1, MUTED)],
        xaxis=across,
        yaxis=rows,
        showlegend=False,
        margin={"l": _LETTER * max(map(len, scores)) + _VALUE, "r": 8, "t": 0, "b": 24},
    )


def _intervals(scores: list[Score], first_row: int, shade: str) -> Trace:
    low, value, high = np.array([(score.low, score.value, score.high) for score in scores]).T
    reach = {"array": high - value, "arrayminus": value - low}
    return {
        "x": value,
        "y": first_row + np.arange(len(scores)),
        "error_x": reach | {"color": shade, "thickness": 3, "width": 0},
        "hovertext": [escape(score) for score in scores],
        "hoverinfo": "text",
        "mode": "markers",
        "marker": {"color": shade, "size": 10},
    }
