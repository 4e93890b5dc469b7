"""A figure of lines and markers, on a canvas. Plotly is too slow with hundreds of markers."""

from collections.abc import Callable
from typing import Any

from sigcore.plots.style import Spec

from .mount import mount


def plot(
    figure: Spec,
    key: str,
    *,
    height: int,
    label: str,
    on_click: Callable[[Any], None] | None = None,
) -> None:
    """Like `chart`, without zoom. `on_click` gets the clicked marker's `customdata`."""
    mount("plot", key, {"figure": figure, "label": label}, height=height, on_report=on_click)
