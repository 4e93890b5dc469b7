"""A drawn data set, and what a model makes of a new drawing."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..augment.channels import rescale
from ..base.arrays import Floats
from ..teaching.drawings import Drawings
from ..teaching.shapes import outline
from .paths import line
from .style import MUTED, NEGATIVE, FigureBuilder, Spec, Trace, colour, escape, spec

_FEWEST_COLUMNS = 5
# Each drawing has a cell of side 1, and fills this much of it.
_FILLED = 0.66


@FigureBuilder
def probabilities_figure(names: Sequence[str], probabilities: Mapping[str, float]) -> Spec:
    """A bar for each class, under its name. A class with no probability has an empty bar."""
    rows = np.arange(len(names))
    bar = {"type": "bar", "orientation": "h", "y": rows, "width": 0.3, "hoverinfo": "skip"}
    track = bar | {"x": np.ones(len(names)), "marker": {"color": MUTED, "opacity": 0.2}}
    shares = [probabilities.get(name, 0) for name in names]
    filled = bar | {"x": shares, "marker": {"color": list(map(colour, range(len(names))))}}
    labels = [
        {"text": f"{_percent(probabilities.get(name))}{escape(name)}", "x": 0, "y": row - 0.15}
        | {"xanchor": "left", "yanchor": "bottom", "showarrow": False}
        for row, name in enumerate(names)
    ]
    down = [len(names) - 0.7, -0.7]
    return _bare([track, filled], [0, 1], down, annotations=labels, barmode="overlay")


@FigureBuilder
def drawings_figure(drawings: Drawings, read_as: Mapping[str, Sequence[str]]) -> Spec:
    """A row of small pictures for each class, each with an arrow where it ends.

    Those that were `read_as` another class are ringed. Each has a cross, whose `customdata` is
    its class's name and its position in that class.
    """
    traces: list[Trace] = []
    places, owners, misread = [], [], []
    for row, (name, streams) in enumerate(drawings.classes.items()):
        for column, drawing in enumerate(streams):
            kept = outline(drawing).values[:, :2]
            points = rescale(kept, keep_shape=True).values * (_FILLED, -_FILLED) + (column, row)
            traces.append(line(points, name, colour(row), width=2) | _arrowhead(len(points)))
            places.append((column, row))
            owners.append((name, column))
        misread += [(n, row) for n, read in enumerate(read_as.get(name, ())) if read != name]
    traces.append(_crosses(np.reshape(places, (-1, 2))) | {"customdata": owners})
    rings = [
        {"type": "rect", "x0": x - 0.46, "x1": x + 0.46, "y0": y - 0.46, "y1": y + 0.46}
        | {"line": {"color": NEGATIVE, "width": 1.5, "dash": "dot"}}
        for x, y in misread
    ]
    columns = max(_FEWEST_COLUMNS, *drawings.counts.values(), 0)
    figure = _bare(traces, [-0.5, columns - 0.5], [len(drawings.classes) - 0.5, -0.5], shapes=rings)
    figure["layout"]["xaxis"] |= {"constrain": "domain", "constraintoward": "left"}
    figure["layout"]["yaxis"] |= {"constrain": "domain", "scaleanchor": "x"}
    return figure


def _arrowhead(points: int) -> Trace:
    sizes = np.pad([10], (points - 1, 0))
    arrow = {"symbol": "arrow", "angleref": "previous", "opacity": 1, "line": {"width": 0}}
    return {"mode": "lines+markers", "marker": arrow | {"size": sizes}, "hoverinfo": "skip"}


def _crosses(places: Floats) -> Trace:
    return {
        "x": places[:, 0] + 0.38,
        "y": places[:, 1] - 0.36,
        "mode": "markers",
        "marker": {"symbol": "x-thin", "size": 7, "line": {"color": MUTED, "width": 1.5}},
        "hovertemplate": "Remove<extra></extra>",
    }


def _percent(probability: float | None) -> str:
    return "" if probability is None else f"<b>{100 * probability:.0f}&#37;</b> "


def _bare(traces: list[Trace], across: list[float], down: list[float], **layout: Any) -> Spec:
    x, y = ({"visible": False, "fixedrange": True, "range": ends} for ends in (across, down))
    margin = dict.fromkeys("lrtb", 0)
    return spec(traces, xaxis=x, yaxis=y, showlegend=False, margin=margin, **layout)
