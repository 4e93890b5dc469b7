"""A figure of several named results against one setting."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .paths import line
from .style import ACCENT, FigureBuilder, Spec, colour, spec

# Apart from the first two channels' colours, and told apart by their dashes too.
_STYLES = ((ACCENT, "solid"), (colour(2), "dash"), (colour(3), "dot"))


@FigureBuilder
def rivals_figure(
    places: ArrayLike,
    results: Mapping[str, ArrayLike],
    across: dict[str, Any],
    up: dict[str, Any],
) -> Spec:
    """Up to three lines on these axes."""
    traces = [
        line(np.column_stack([places, values]), name, shade, dash=dash) | {"mode": "lines+markers"}
        for (name, values), (shade, dash) in zip(results.items(), _STYLES, strict=False)
    ]
    return spec(traces, xaxis=across | {"tickvals": places}, yaxis=up)
