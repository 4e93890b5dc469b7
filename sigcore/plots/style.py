"""What all figures share: colours, margins, and the escaping of names."""

import html
import textwrap
from collections.abc import Callable, Collection
from functools import update_wrapper
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeAlias

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

P = ParamSpec("P")
Trace: TypeAlias = dict[str, Any]
Spec: TypeAlias = dict[str, Any]

# These show on light and dark pages. From the fifth on, each is the furthest from those before it
# as seen with either kind of red-green colour blindness.
PALETTE = (
    *("#3d85e0", "#d99000", "#cc79a7", "#009e73", "#946424"),
    *("#b4b464", "#74b4f4", "#7464a4", "#f494a4", "#c45454"),
)
POSITIVE, NEGATIVE, MUTED, ACCENT = "#14a38b", "#e4572e", "#808898", "#4a76e0"
# From negative to positive by way of transparency, so that it suits any background.
DIVERGING = [
    [0, NEGATIVE],
    [0.5, "rgba(228, 87, 46, 0)"],
    [0.5, "rgba(20, 163, 139, 0)"],
    [1, POSITIVE],
]
# Room for a legend and two titled axes. Plotly draws a figure again whenever it has to make room.
ROOMY = {"l": 58, "r": 8, "t": 34, "b": 44}
_TICK_LETTERS = 12
_MOST_WRAPPED_TICKS = 5


def colour(position: int) -> str:
    """The colour of a channel or class. Augmentations append channels, so each keeps its own."""
    return PALETTE[position % len(PALETTE)]


def escape(name: object) -> str:
    """A name that Plotly shows as written, not as HTML, LaTeX or a `%{y}` placeholder."""
    return html.escape(str(name), quote=False).replace("%", "&#37;").replace("$", "&#36;")


def axis(title: str, **options: Any) -> dict[str, Any]:
    """An axis with an escaped title."""
    return {"title": {"text": escape(title)}, **options}


def tick_labels(names: Collection[str]) -> dict[str, str]:
    """For each escaped name, a label that is too narrow to squeeze out the picture."""

    def label(name: str) -> str:
        lines = textwrap.wrap(name, _TICK_LETTERS)
        if len(lines) <= (3 if len(names) <= _MOST_WRAPPED_TICKS else 1):
            return "<br>".join(map(escape, lines))
        # Long names tend to differ at one end or the other.
        return escape(f"{name[: _TICK_LETTERS // 2]}…{name[-_TICK_LETTERS // 2 :]}")

    return {escape(name): label(name) for name in names}


def spec(traces: list[Trace], **layout: Any) -> Spec:
    """A figure as plain data, with tight margins and any legend above it."""
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
    frame = {"margin": {"l": 8, "r": 8, "t": 24, "b": 8}, "legend": legend, "hovermode": "closest"}
    return {"data": traces, "layout": frame | layout}


class FigureBuilder(Generic[P]):
    """Decorates a function that returns a spec, so that calling it gives a Plotly figure.

    The app calls `.spec` instead: Plotly's validation takes longer than the rest of a rerun.
    """

    def __init__(self, build: Callable[P, Spec]) -> None:
        self.spec = build
        update_wrapper(self, build)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> "Figure":
        from plotly.graph_objects import Figure

        return Figure(self.spec(*args, **kwargs)).update_layout(template="plotly_white")
