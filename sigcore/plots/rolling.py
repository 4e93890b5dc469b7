"""A figure of one term through time."""

from typing import Any

import numpy as np
import pandas as pd

from ..exploring.sliding import Curve
from ..exploring.thinning import drawn_rows
from ..streams.stream import Stream
from .style import ACCENT, ROOMY, FigureBuilder, Spec, axis, escape, spec


@FigureBuilder
def curve_figure(curve: Curve, name: str, marked: "pd.Index[Any] | None" = None) -> Spec:
    """A term against the time at which its window ends. Each point carries that window's last row.

    `marked` holds the first and last times of a window to shade.
    """
    rows = drawn_rows(Stream(curve.values.to_numpy()))
    trace = {
        "x": _plottable(curve.values.index[rows]),
        "y": curve.values.to_numpy()[rows],
        "customdata": curve.last_rows[rows],
        "mode": "lines",
        "line": {"color": ACCENT, "width": 1.5},
        "hovertemplate": "%{y:.4g}<extra></extra>",
    }
    shapes = []
    if marked is not None:
        start, end = _plottable(marked)
        band = {"type": "rect", "x0": start, "x1": end, "y0": 0, "y1": 1, "yref": "paper"}
        shapes.append(band | {"fillcolor": ACCENT, "opacity": 0.3, "line": {"color": ACCENT}})
    return spec(
        [trace],
        yaxis=axis(name, nticks=4, fixedrange=True),
        shapes=shapes,
        hovermode="x",
        hoverdistance=-1,
        margin=ROOMY | {"t": 4, "b": 24},
        uirevision=escape(curve.values.index[-1]),
    )


def _plottable(times: "pd.Index[Any]") -> list[Any]:
    """Plotly has no axis for durations, and knows no time zones."""
    if isinstance(times, pd.DatetimeIndex):
        return list(np.datetime_as_string(times.tz_localize(None).to_numpy(), unit="auto"))
    return list((times.total_seconds() if isinstance(times, pd.TimedeltaIndex) else times).tolist())
