"""Figures without what they hold of single cases: ids, exact values, and their order."""

import numpy as np

from ..base.arrays import Floats
from ..plots.style import Spec, Trace

_ABOUT_A_CASE = ("customdata", "hovertext", "hovertemplate")
# A little under the width of a marker.
_PLACES_ON_AN_AXIS = 120


def anonymous(figure: Spec) -> Spec:
    """The same picture. Where a marker stands for a case, everything is moved to a coarse grid."""
    traces = [
        {k: v for k, v in trace.items() if k not in _ABOUT_A_CASE} for trace in figure["data"]
    ]
    if any("customdata" in trace and trace.get("mode") == "markers" for trace in figure["data"]):
        points = np.vstack([_points(trace) for trace in traces])
        cell = np.ptp(points, axis=0) / _PLACES_ON_AN_AXIS
        traces = [_on_grid(trace, np.where(cell > 0, cell, 1)) for trace in traces]
    return figure | {"data": traces}


def _points(trace: Trace) -> Floats:
    return np.column_stack([trace["x"], trace["y"]]).astype(np.float64)


def _on_grid(trace: Trace, cell: Floats) -> Trace:
    centres = (np.floor(_points(trace) / cell) + 0.5) * cell
    x, y = centres[np.lexsort(centres.T[::-1])].T
    return trace | {"x": x, "y": y}
