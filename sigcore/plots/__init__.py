"""Figure builders. Each returns a Plotly figure; its `.spec(...)` returns the plain dictionary."""

from .paths import overlay_figure, path_figure, recovery_figure, stream_figure
from .terms import bars_figure, decay_figure, matrix_figure, term_figure

__all__ = [
    "bars_figure",
    "decay_figure",
    "matrix_figure",
    "overlay_figure",
    "path_figure",
    "recovery_figure",
    "stream_figure",
    "term_figure",
]
