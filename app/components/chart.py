"""A Plotly chart that updates in place. `st.plotly_chart` remounts, flickers and loses its zoom."""

from collections.abc import Callable
from typing import Any

from sigcore.plots.style import Spec

from .mount import mount


def chart(
    figure: Spec,
    key: str,
    *,
    height: int = 360,
    label: str = "Chart",
    on_click: Callable[[Any], None] | None = None,
    saveable: bool = False,
    toolbar: bool = True,
) -> None:
    """Draw a figure's spec. Zoom is kept until its layout's `uirevision` changes.

    `label` is read out by screen readers. `on_click` gets the clicked point's `customdata`.
    `saveable` adds a button that downloads the chart as an image. `toolbar` shows on hover.
    """
    props = {"figure": figure, "label": label, "clickable": on_click is not None}
    mount(
        "chart",
        key,
        props | {"saveable": saveable, "toolbar": toolbar},
        height=height,
        on_report=on_click,
    )
