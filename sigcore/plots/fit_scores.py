"""Figures of how well a fit did. A point that stands for streams has one's position as its data."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..base.arrays import Floats, Indices, evenly_spaced
from ..evaluation.scores import Score, roc_curve
from ..evaluation.study import Study
from .paths import line
from .style import ACCENT, MUTED, NEGATIVE, FigureBuilder, Spec, Trace, axis, colour, escape, spec

_MOST_POINTS = 600
_MOST_CURVES = 10
SHADES = [[0, "rgba(74, 118, 224, 0.04)"], [1, "rgba(74, 118, 224, 0.8)"]]


def thinned(count: int) -> Indices:
    """Evenly spaced positions, few enough to draw at once."""
    return evenly_spaced(count, _MOST_POINTS)


def translucent(shade: str) -> str:
    """Hundreds of markers paint sooner in a translucent colour than with an opacity each."""
    return "rgba({}, {}, {}, 0.65)".format(*bytes.fromhex(shade[1:]))


def stream_points(x: Floats, y: Floats, rows: Indices, study: Study, **marker: Any) -> Trace:
    """A marker for each stream, with its id on hover."""
    return {
        "x": x.astype(np.float32),
        "y": y.astype(np.float32),
        "customdata": rows,
        "hovertext": [escape(f"id {study.ids[row]}") for row in rows],
        "hoverinfo": "x+y+text",
        "mode": "markers",
        "marker": {"color": translucent(ACCENT), "size": 7} | marker,
    }


@FigureBuilder
def predicted_figure(study: Study, outputs: Floats, residuals: bool = False) -> Spec:
    """Held-out predictions against the truth, or their errors against the predictions."""
    drawn = thinned(len(outputs))
    rows, predicted = study.split.held_out[drawn], outputs[drawn]
    actual, name = study.targets[rows], study.target_name
    x, y = (predicted, actual - predicted) if residuals else (actual, predicted)
    ends = np.array([x.min(), x.max()])
    ideal = line(np.column_stack([ends, ends * (not residuals)]), "", MUTED, dash="dash", width=1.5)
    titles = ("predicted", "actual − predicted") if residuals else (f"actual {name}", "predicted")
    return spec(
        [ideal | {"hoverinfo": "skip"}, stream_points(x, y, rows, study)],
        xaxis=axis(titles[0]),
        yaxis=axis(titles[1]),
        showlegend=False,
    )


@FigureBuilder
def confusion_figure(study: Study, outputs: Floats) -> Spec:
    """Held-out counts by actual and predicted class. A cell stands for its surest stream."""
    rows, size = study.split.held_out, len(study.classes)
    cells = study.targets[rows] * size + outputs.argmax(axis=1)
    counts = np.bincount(cells, minlength=size**2).reshape(size, size)
    examples, rising = np.full(size**2, -1), np.argsort(outputs.max(axis=1))
    examples[cells[rising]] = rows[rising]
    names = [escape(name) for name in study.classes]
    heatmap = {
        "type": "heatmap",
        "x": names,
        "y": names,
        "z": (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).round(3),
        "text": np.where(counts > 0, counts.astype(str), ""),
        "customdata": examples.reshape(size, size),
        "texttemplate": "%{text}" if size <= 12 else "",
        "hoverinfo": "x+y+text",
        "colorscale": SHADES,
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    cell = {"type": "category", "showgrid": False, "fixedrange": True}
    down = axis(f"actual {study.target_name}", autorange="reversed", **cell)
    return spec([heatmap], xaxis=axis("predicted", **cell), yaxis=down)


@FigureBuilder
def roc_figure(study: Study, outputs: Floats) -> Spec:
    """Each class against the rest. Two classes need only one curve."""
    actual = study.targets[study.split.held_out]
    numbers = [1] if len(study.classes) == 2 else np.unique(actual)[:_MOST_CURVES]
    chance = line(np.array([(0.0, 0), (1, 1)]), "chance", MUTED, dash="dash", width=1.5)
    curves = [
        line(roc_curve(actual == n, outputs[:, n]).round(4), study.classes[n], colour(n), width=2)
        for n in numbers
    ]
    return spec(
        [chance | {"showlegend": False}, *curves],
        xaxis=axis("false positive rate"),
        yaxis=axis("true positive rate"),
    )


@FigureBuilder
def curve_figure(
    title: str, curve: Mapping[float, Score], current: float, log: bool = False
) -> Spec:
    """A held-out score, in the band of its interval, against one setting. `current` is ringed."""
    x, scores = list(curve), list(curve.values())
    values = [score.value for score in scores]
    band = {
        "x": x + x[::-1],
        "y": [score.low for score in scores] + [score.high for score in scores[::-1]],
        "fill": "toself",
        "fillcolor": "rgba(74, 118, 224, 0.15)",
        "mode": "none",
        "hoverinfo": "skip",
    }
    means = line(np.column_stack([x, values]), "") | {"mode": "lines+markers", "hoverinfo": "x+y"}
    ringed = [n for n, place in enumerate(x) if place == current]
    ring = {
        "x": [x[n] for n in ringed],
        "y": [values[n] for n in ringed],
        "mode": "markers",
        "marker": {"symbol": "circle-open", "size": 16, "color": NEGATIVE, "line": {"width": 2}},
        "hoverinfo": "skip",
    }
    ticks = {"tickvals": x} if len(x) < 10 else {"dtick": 1, "exponentformat": "power"}
    across, up = axis(title, type="log" if log else "linear", **ticks), axis(scores[0].direction)
    return spec([band, means, ring], xaxis=across, yaxis=up, showlegend=False, uirevision=title)
