"""A bar for each of some terms, under the words that say what the term means."""

import textwrap
from collections.abc import Sequence

import numpy as np

from ..base.arrays import Floats
from .paths import line
from .style import ACCENT, MUTED, Spec, axis, escape, spec

_LINE_WIDTH = 52
_LINE_PIXELS = 15
_AXIS_PIXELS = 52
# The room for a bar, in lines of text.
_BAR = 1.2


def claims_spec(
    claims: Sequence[Sequence[str]],
    sizes: Floats,
    title: str,
    intervals: Floats | None = None,
    chosen: int | None = None,
) -> Spec:
    """Each claim is a term, its meaning, and what that points to. With nothing there, it is grey.

    Words on an axis would leave no room for the bars on a phone. The layout's `height` suits the
    words, and a click on them or on a bar gives the claim's place.
    """
    texts = [_lines(*claim, is_chosen=place == chosen) for place, claim in enumerate(claims)]
    heights = np.array([len(lines) + _BAR for lines in texts])
    ends = heights.cumsum()
    levels, reach = (
        ends - 0.6 * _BAR,
        1.03 * (sizes if intervals is None else intervals).max(initial=0),
    )
    across = {"type": "bar", "orientation": "h", "customdata": np.arange(len(claims))}
    rows = across | {
        "x": np.full(len(claims), reach),
        "y": ends - heights / 2,
        "width": heights,
        "marker": {
            "color": [_shade(place == chosen) for place in range(len(claims))],
            "line": {"width": 0},
        },
        "hoverinfo": "text",
        "hovertext": [f"{size:.3g}" for size in sizes],
    }
    colours = [ACCENT if direction else MUTED for *_, direction in claims]
    bars = across | {
        "x": sizes,
        "y": levels,
        "width": 0.55,
        "marker": {"color": colours, "opacity": 0.75},
        "hoverinfo": "skip",
    }
    traces = [rows, bars]
    if intervals is not None:
        ranges = np.column_stack([intervals, np.full(len(claims), np.nan)]).ravel()
        whiskers = line(np.column_stack([ranges, levels.repeat(3)]), "", MUTED, width=1.5)
        traces.append(whiskers | {"hoverinfo": "skip"})
    style = {"x": 0, "xref": "paper", "xanchor": "left", "yanchor": "bottom", "align": "left"}
    words = [
        style
        | {"text": "<br>".join(lines), "y": level - 0.2, "showarrow": False, "font": {"size": 12}}
        for lines, level in zip(texts, levels, strict=True)
    ]
    return spec(
        traces,
        xaxis=axis(title, range=[0, reach or 1], showgrid=False, fixedrange=True),
        yaxis={"visible": False, "range": [heights.sum(), -0.2], "fixedrange": True},
        annotations=words,
        barmode="overlay",
        showlegend=False,
        margin={"l": 0, "r": 8, "t": 0, "b": 8},
        height=round(_LINE_PIXELS * heights.sum() + _AXIS_PIXELS),
    )


def _lines(term: str, meaning: str, direction: str, *, is_chosen: bool) -> list[str]:
    pieces = [meaning, f"→ {direction}"] if direction else [meaning]
    if len(" ".join(pieces)) <= _LINE_WIDTH:
        pieces = [" ".join(pieces)]
    wrapped = (textwrap.wrap(piece, _LINE_WIDTH, max_lines=2, placeholder="…") for piece in pieces)
    lines = [escape(text) for some in wrapped for text in some]
    name = f'<span style="color:{MUTED}">{escape(shortened(term))}</span>'
    return [name, *(f"<b>{text}</b>" if is_chosen else text for text in lines)]


def shortened(text: str, width: int = _LINE_WIDTH) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def _shade(is_chosen: bool) -> str:
    return f"rgba(74, 118, 224, {0.09 * is_chosen})"
