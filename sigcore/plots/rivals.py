"""A figure of several named results against one setting."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .paths import line
from .style import ACCENT, MUTED, FigureBuilder, Spec, colour, spec

# Apart from the first two channels' colours, and told apart by their dashes too.
RIVAL_COLOURS = (ACCENT, colour(2), colour(3))
_DASHES = ("solid", "dash", "dot")


@FigureBuilder
def rivals_figure(
    places: ArrayLike,
    results: Mapping[str, ArrayLike],
    across: dict[str, Any],
    up: dict[str, Any],
    current: float | None = None,
) -> Spec:
    """Up to three lines on these axes, with a band at the `current` place."""
    traces = [
        line(np.column_stack([places, values]), name, shade, dash=dash) | {"mode": "lines+markers"}
        for (name, values), shade, dash in zip(
            results.items(), RIVAL_COLOURS, _DASHES, strict=False
        )
    ]
    upright = {"type": "line", "x0": current, "x1": current, "yref": "paper", "y0": 0, "y1": 1}
    band = upright | {"line": {"color": MUTED, "width": 10}, "opacity": 0.25, "layer": "below"}
    shapes = [] if current is None else [band]
    return spec(traces, xaxis=across | {"tickvals": places}, yaxis=up, shapes=shapes)
