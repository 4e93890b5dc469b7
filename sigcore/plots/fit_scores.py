"""Figures of how well a fit did. A point that stands for streams has one's position as its data."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import roc_curve

from ..base.arrays import Floats, Indices, evenly_spaced
from ..base.errors import InputError
from ..evaluation.decisions import decide
from ..evaluation.result import Evaluation
from ..evaluation.scores import Score
from ..evaluation.study import Study
from .paths import line
from .style import (
    ACCENT,
    MUTED,
    NEGATIVE,
    ROOMY,
    FigureBuilder,
    Spec,
    Trace,
    axis,
    colour,
    escape,
    spec,
    tick_labels,
)

_MOST_POINTS = 600
_MOST_CURVES = 10
_MOST_CURVE_POINTS = 200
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


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, name: str = "") -> list[Trace]:
    """A shaded interval, to go under the line that it belongs to."""
    edge = {"x": x, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip", "showlegend": False}
    shaded = {"fill": "tonexty", "fillcolor": "rgba(74, 118, 224, 0.18)", "name": escape(name)}
    return [edge | {"y": low}, edge | shaded | {"y": high, "showlegend": bool(name)}]


def ring(x: ArrayLike, y: ArrayLike) -> Trace:
    """A ring round the chosen point."""
    marker = {"symbol": "circle-open", "size": 16, "color": NEGATIVE, "line": {"width": 2}}
    plain = {"mode": "markers", "hoverinfo": "skip", "showlegend": False, "cliponaxis": False}
    return {"x": x, "y": y, "marker": marker} | plain


@FigureBuilder
def predicted_figure(result: Evaluation, residuals: bool = False) -> Spec:
    """Held-out predictions against the truth, or their errors against the predictions.

    Parameters
    ----------
    result : Evaluation
        Of a quantity.
    residuals : bool
        Whether to draw the errors.

    Returns
    -------
    Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> from sigcore import generators
    >>> result = sc.evaluate(generators.signed_area(40), **sc.Recipe().parameters)
    >>> predicted_figure(result).layout.xaxis.title.text
    'actual area'
    """
    study, drawn = result.study, thinned(len(result.outputs))
    if study.classes:
        raise InputError(f'"{study.target_name}" holds classes. Use confusion_figure.')
    rows, predicted = study.split.held_out[drawn], result.outputs[drawn]
    actual, name = study.targets[rows], study.target_name
    x, y = (predicted, actual - predicted) if residuals else (actual, predicted)
    ends = np.array([x.min(), x.max()])
    titles = ("predicted", "actual − predicted") if residuals else (f"actual {name}", "predicted")
    return spec(
        [_guide(ends, ends * (not residuals)), stream_points(x, y, rows, study)],
        xaxis=axis(titles[0]),
        yaxis=axis(titles[1]),
        uirevision=titles[1],
        showlegend=False,
        margin=ROOMY,
    )


@FigureBuilder
def confusion_figure(result: Evaluation) -> Spec:
    """Held-out counts by actual and predicted class. A cell stands for its surest stream.

    Parameters
    ----------
    result : Evaluation
        Of classes. The counts follow its threshold, if it has one.

    Returns
    -------
    Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> from sigcore import generators
    >>> result = sc.evaluate(generators.ward(40), **sc.Recipe().parameters)
    >>> confusion_figure(result).layout.yaxis.title.text
    'actual order'
    """
    study, outputs = result.study, result.outputs
    rows, size = study.split.held_out, len(study.classes)
    positive = result.detection.positive
    decided = decide(outputs, study.classes.index(positive), result.threshold)
    cells = study.targets[rows] * size + decided
    counts = np.bincount(cells, minlength=size**2).reshape(size, size)
    examples, rising = np.full(size**2, -1), np.argsort(outputs[np.arange(len(rows)), decided])
    examples[cells[rising]] = rows[rising]
    labels = tick_labels(study.classes)
    heatmap = {
        "type": "heatmap",
        "x": list(labels),
        "y": list(labels),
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
    cell = {"type": "category", "showgrid": False, "fixedrange": True, "labelalias": labels}
    down = axis(f"actual {study.target_name}", autorange="reversed", **cell)
    return spec([heatmap], xaxis=axis("predicted", **cell), yaxis=down, margin=ROOMY)


@FigureBuilder
def roc_figure(result: Evaluation) -> Spec:
    """Each class against the rest. Two classes need only one curve.

    Parameters
    ----------
    result : Evaluation
        Of classes.

    Returns
    -------
    Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> from sigcore import generators
    >>> result = sc.evaluate(generators.ward(40), **sc.Recipe().parameters)
    >>> roc_figure(result).layout.xaxis.title.text
    'false positive rate'
    """
    classes, actual = result.study.classes, result.study.targets[result.study.split.held_out]
    name = result.detection.positive
    present = np.unique(actual) if np.ptp(actual) else actual[:0]
    if len(classes) == 2:
        present = present[present == classes.index(name)]
    curves = []
    for n in present[:_MOST_CURVES]:
        rates = np.column_stack(roc_curve(actual == n, result.outputs[:, n])[:2])
        points = rates[evenly_spaced(len(rates), _MOST_CURVE_POINTS)].round(4)
        curves.append(line(points, classes[n], colour(n), width=2))
    return spec(
        [_guide([0, 1], [0, 1]), *curves],
        xaxis=_shares("false positive rate"),
        yaxis=_shares("true positive rate"),
        showlegend=len(classes) > 2,
        margin=ROOMY,
    )


@FigureBuilder
def precision_recall_figure(result: Evaluation) -> Spec:
    """What each threshold finds of the positive class, and how often its alarms are right.

    The present decisions are ringed, and the dashed line is the precision of a blind guess.
    A point has its threshold as its data.

    Parameters
    ----------
    result : Evaluation
        Of classes. `at_threshold` chooses the threshold and the class.

    Returns
    -------
    Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> from sigcore import generators
    >>> result = sc.evaluate(generators.ward(40), **sc.Recipe().parameters)
    >>> precision_recall_figure(result).layout.xaxis.title.text
    'recall: share found of order = temp first'
    """
    table, detection = result.precision_recall(), result.detection
    common = (detection.found + detection.missed) / len(result.outputs)
    curve = line(table[["recall", "precision"]].to_numpy().round(4), "") | {
        "customdata": table["threshold"].to_numpy(),
        "hovertemplate": "from %{customdata:.2f}: finds %{x}, and %{y} are right<extra></extra>",
    }
    now = ring([detection.recall], [detection.precision])
    return spec(
        [_guide([0, 1], [common, common]), curve, now],
        xaxis=_shares(f"recall: share found of {_positive(result)}"),
        yaxis=_shares("precision: share of alarms right"),
        showlegend=False,
        margin=ROOMY,
    )


@FigureBuilder
def calibration_figure(result: Evaluation) -> Spec:
    """How often the positive class occurs among held-out cases that were given a like risk.

    Parameters
    ----------
    result : Evaluation
        Of classes. `at_threshold` chooses the class.

    Returns
    -------
    Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> from sigcore import generators
    >>> result = sc.evaluate(generators.ward(40), **sc.Recipe().parameters)
    >>> calibration_figure(result).layout.xaxis.title.text
    'predicted probability of order = temp first'
    """
    table, name = result.calibration(), _positive(result)
    predicted, observed, low, high = table[["predicted", "observed", "low", "high"]].to_numpy().T
    reach = {"array": high - observed, "arrayminus": observed - low}
    bins = line(np.column_stack([predicted, observed]), "", width=1.5) | {
        "mode": "lines+markers",
        "marker": {"size": 8},
        "error_y": reach | {"thickness": 1.5, "width": 0},
        "hoverinfo": "x+y",
    }
    top = max(high.max(), predicted.max())
    return spec(
        [_guide([0, top], [0, top]), bins],
        xaxis=_shares(f"predicted probability of {name}", top),
        yaxis=_shares(f"share with {name}", top),
        showlegend=False,
        margin=ROOMY,
    )


@FigureBuilder
def curve_figure(
    title: str, curve: Mapping[float, Score], current: float, log: bool = False
) -> Spec:
    """A held-out score, in the band of its interval, against one setting. `current` is ringed."""
    x, scores = np.array(list(curve)), list(curve.values())
    low, values, high = np.array([(score.low, score.value, score.high) for score in scores]).T
    means = line(np.column_stack([x, values]), "") | {"mode": "lines+markers", "hoverinfo": "x+y"}
    traces = [*band(x, low, high), means, ring(x[x == current], values[x == current])]
    ticks = {"tickvals": x} if len(x) < 10 else {"dtick": 1, "exponentformat": "power"}
    across, up = axis(title, type="log" if log else "linear", **ticks), axis(scores[0].direction)
    return spec(traces, xaxis=across, yaxis=up, showlegend=False, uirevision=title, margin=ROOMY)


def _positive(result: Evaluation) -> str:
    return f"{result.study.target_name} = {result.detection.positive}"


def _guide(x: ArrayLike, y: ArrayLike) -> Trace:
    dashes = line(np.column_stack([x, y]), "", MUTED, dash="dash", width=1.5)
    return dashes | {"hoverinfo": "skip", "showlegend": False}


def _shares(title: str, top: float = 1) -> dict[str, Any]:
    return axis(title, tickformat=".0%", range=[-0.02 * top, 1.06 * top])
