"""A few streams side by side, as examples of a claim."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..exploring.thinning import drawn_rows
from ..streams.clock import Clock
from ..streams.stream import Stream
from .style import FigureBuilder, Spec, Trace, axis, colour, escape, spec

_MOST_LANES = 3
_MOST_MARKED = 60
_MOST_DRAWN = 400
_GAP = 0.04
# The letters that fit across a phone.
_TITLE_WIDTH = 50
_DAY_IN_MS = 86_400_000
_SHORT_DATES = [
    {"dtickrange": [None, 59_999], "value": "%H:%M:%S"},
    {"dtickrange": [60_000, _DAY_IN_MS - 1], "value": "%H:%M"},
    {"dtickrange": [_DAY_IN_MS, "M11"], "value": "%-d %b"},
]


@FigureBuilder
def examples_figure(
    examples: Sequence[tuple[Sequence[str], Stream]], channels: Sequence[str] = ()
) -> Spec:
    """A column for each stream, under its lines of title, and a lane for each channel.

    The streams share each lane's scale. A click gives the stream's place among the examples.
    Streams of x and y alone are drawn in the plane.
    """
    own = examples[0][1].channels
    lanes = [name for name in channels if name in own][:_MOST_LANES] or own[:_MOST_LANES]
    is_drawing = own == ("x", "y")
    lanes, traces, titles = ["y"] if is_drawing else lanes, [], []
    axes: dict[str, Any] = {}
    for column, (title, stream) in enumerate(examples):
        across, is_dated, unit = _domain(column, len(examples)), stream.index.dtype.kind == "M", ""
        if stream.clock.unit and not (is_dated or is_drawing):
            size, unit = stream.clock.axis_unit(stream.times[-1])
            stream = stream.edited(times=stream.times / size, clock=Clock())
        for lane, name in enumerate(lanes):
            number = _number(column * len(lanes) + lane)
            up = [1 - edge for edge in reversed(_domain(lane, len(lanes)))]
            traces.append(
                _trace(stream, name, is_drawing, column)
                | {"xaxis": f"x{number}", "yaxis": f"y{number}"}
            )
            shared = {"domain": up, "anchor": f"x{number}", "nticks": 4, "zeroline": False}
            axes[f"yaxis{number}"] = (
                shared | {"matches": f"y{_number(lane)}", "showticklabels": False}
                if column
                else axis(name, **shared)
            )
            axes[f"xaxis{number}"] = {
                "domain": across,
                "anchor": f"y{number}",
                "nticks": 3,
                "tickangle": 0,
                "tickformatstops": _SHORT_DATES if is_dated else [],
                "zeroline": False,
                "showticklabels": lane == len(lanes) - 1,
                **axis(unit * (lane == len(lanes) - 1)),
            } | ({"matches": f"x{_number(column * len(lanes))}"} if lane else {})
        heading, *about = (_wrapped(line, len(examples)) for line in title)
        place = {"x": sum(across) / 2, "y": 1, "xref": "paper", "yref": "paper"}
        titles.append(
            {"text": "<br>".join([f"<b>{heading}</b>", *about]), "showarrow": False, **place}
            | {"xanchor": "center", "yanchor": "bottom", "font": {"size": 11}}
        )
    top = 22 + 15 * max(str(title["text"]).count("<br>") for title in titles)
    margin = {"l": 8, "r": 8, "t": top, "b": 8}
    return spec(traces, annotations=titles, margin=margin, showlegend=False, **axes)


def _wrapped(text: str, columns: int) -> str:
    pieces = text.replace(" to ", "\nto ").splitlines() or [""]
    width = _TITLE_WIDTH // columns
    lines = (textwrap.wrap(piece, width, max_lines=2, placeholder="…") for piece in pieces)
    return "<br>".join(escape(line) for some in lines for line in some)


def time_values(index: Any) -> Any:
    """Real times as Plotly takes them: dates as the text of their local time, and else numbers."""
    if index.dtype.kind == "M":
        return index.tz_localize(None).astype(str).tolist()
    return (index.total_seconds() if index.dtype.kind == "m" else index).to_numpy(np.float64)


def _trace(stream: Stream, name: str, is_drawing: bool, place: int) -> Trace:
    channel = stream.channels.index(name)
    rows = drawn_rows(stream.edited(values=stream.values[:, [channel]]), _MOST_DRAWN)
    rows = rows[stream.measured[rows, channel]]
    return {
        "x": stream.values[rows, 0] if is_drawing else time_values(stream.index[rows]),
        "y": stream.values[rows, channel],
        "customdata": [place] * len(rows),
        "mode": "lines+markers" if len(rows) <= _MOST_MARKED else "lines",
        "line": {"color": colour(0 if is_drawing else channel), "width": 2},
        # A drawing's first point is larger, to show which way it goes.
        "marker": {"size": np.where(rows == 0, 10, 4) if is_drawing else 4, "opacity": 1},
        "hoverinfo": "x+y",
    }


def _domain(place: int, count: int) -> list[float]:
    size = (1 + _GAP) / count
    return [place * size, min((place + 1) * size - _GAP, 1)]


def _number(place: int) -> str:
    return str(place + 1) if place else ""
