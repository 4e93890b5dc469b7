"""Figures of the lessons' experiments."""

import numpy as np

from ..base.arrays import Floats
from ..streams.stream import Stream
from ..teaching.experiments import Predictions
from ..teaching.polynomials import GRID, POINTS, PolynomialFits, hidden_curve
from .fit_scores import SHADES
from .paths import line
from .style import ACCENT, MUTED, FigureBuilder, Spec, Trace, axis, colour, spec


@FigureBuilder
def polynomials_figure(fits: PolynomialFits) -> Spec:
    """One fit with its readings, over the hidden curve. The other samples' fits are faint."""
    first, *others = (np.column_stack([GRID, curve]) for curve in fits.curves.T)
    hidden = np.column_stack([GRID, hidden_curve(GRID)])
    faint = {"opacity": 0.35, "showlegend": False}
    traces = [
        line(hidden, "hidden curve", MUTED, width=7) | {"opacity": 0.35},
        *(line(points, "another fit", width=1.5) | faint for points in others),
        line(first, "fit"),
        _dots(POINTS, fits.readings[:, 0], colour(1), 10) | {"name": "readings"},
    ]
    return spec(traces, xaxis=axis("x", range=[-0.02, 1.02]), yaxis=axis("y", range=[-0.9, 1.1]))


@FigureBuilder
def predictions_figure(predictions: Predictions, target: str, shade: str = ACCENT) -> Spec:
    """A dot for each stream. A perfect model puts them all on the diagonal."""
    truth, predicted = predictions
    diagonal = np.repeat([[truth.min()], [truth.max()]], 2, axis=1)
    traces = [
        line(diagonal, "perfect", MUTED, dash="dash", width=1.5),
        _dots(truth, predicted, shade, 6) | {"name": "a new walk"},
    ]
    return spec(traces, xaxis=axis(f"true {target}"), yaxis=axis("predicted"))


@FigureBuilder
def kernel_figure(gram: Floats) -> Spec:
    """A Gram matrix, shaded more strongly where two streams are more alike."""
    # A few large walks would otherwise leave every other cell blank.
    low, high = np.quantile(gram, [0.02, 0.98]).tolist()
    numbers = np.arange(1, len(gram) + 1)
    cells = {"type": "heatmap", "x": numbers, "y": numbers, "z": gram.round(3), "hoverinfo": "z"}
    shades = {"colorscale": SHADES, "zmin": low, "zmax": high}
    key = {"colorbar": {"thickness": 8, "outlinewidth": 0}}
    side = {"constrain": "domain", "showgrid": False, "tickvals": numbers[[0, -1]]}
    return spec(
        [cells | shades | key],
        xaxis=axis("K for each pair of training walks", **side),
        yaxis=side | {"autorange": "reversed", "scaleanchor": "x"},
    )


@FigureBuilder
def guess_figure(recovered: Stream, drawing: Stream | None = None) -> Spec:
    """A recovered path to one scale, with a dot at its start. The drawing, if given, lies under."""
    answers = [] if drawing is None else [line(drawing.values, "drawing", MUTED, width=7)]
    start = _dots(recovered.values[:1, 0], recovered.values[:1, 1], ACCENT, 11) | {
        "showlegend": False
    }
    traces = [
        *(one | {"opacity": 0.35} for one in answers),
        line(recovered.values, "recovered"),
        start,
    ]
    # Plotly cannot find a range of its own for a path that barely moves.
    points = np.vstack([path.values for path in (recovered, drawing) if path is not None])
    across, up = np.column_stack([points.min(axis=0) - 0.5, points.max(axis=0) + 0.5]).tolist()
    x, y = axis("x", range=across), axis("y", range=up, scaleanchor="x")
    return spec(traces, showlegend=True, xaxis=x, yaxis=y)


def _dots(x: Floats, y: Floats, shade: str, size: int) -> Trace:
    return {"x": x, "y": y, "mode": "markers", "marker": {"color": shade, "size": size}}
