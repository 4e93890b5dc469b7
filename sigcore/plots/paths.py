"""Figures of streams and paths."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..base.arrays import Flags, Floats
from ..base.errors import InputError
from ..exploring.geometry import carried_cells, reset_steps, same_scale_suits
from ..exploring.thinning import drawn_rows
from ..streams.stream import RowKind, Stream, StreamLike, as_stream
from .style import ACCENT, MUTED, ROOMY, FigureBuilder, Spec, Trace, axis, colour, escape, spec

_MOST_MARKED = 200
_MOST_LANES = 8


@FigureBuilder
def stream_figure(stream: StreamLike) -> Spec:
    """The first few channels against time, one above another. Carried values are hollow.

    Parameters
    ----------
    stream : Stream, DataFrame or array of shape (length, channels)
        Its first 8 channels are drawn, and a long one is thinned, keeping its extremes.

    Returns
    -------
    plotly.graph_objects.Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> len(stream_figure([(0, 0), (2, 0), (2, 3)]).data)
    2
    """
    stream = as_stream(stream)
    rows, carried = drawn_rows(stream), carried_cells(stream)
    lanes = stream.channels[:_MOST_LANES]
    size, unit = stream.clock.axis_unit(stream.times[-1])
    traces, axes = [], {}
    for n, name in enumerate(lanes):
        number = n + 1 if n else ""
        top = 1 - n / len(lanes)
        axes[f"yaxis{number}"] = axis(name, domain=[top - 0.88 / len(lanes), top], nticks=4)
        traces.append(
            {
                "x": stream.times[rows] / size,
                "y": stream.values[rows, n],
                "yaxis": f"y{number}",
                "name": escape(name),
                "mode": "lines+markers" if len(stream) <= _MOST_MARKED else "lines",
                "line": {"color": colour(n)},
                "marker": {"symbol": np.where(carried[rows, n], "circle-open", "circle")},
            }
        )
    across = axis(unit, anchor=traces[-1]["yaxis"])
    return spec(traces, xaxis=across, showlegend=False, **axes)


@FigureBuilder
def path_figure(path: StreamLike, channels: Sequence[str] | None = None) -> Spec:
    """A path in two or three of its channels, with its start, direction and end.

    Reset legs are dotted, and rows with a carried value are hollow.

    Parameters
    ----------
    path : Stream, DataFrame or array of shape (length, channels)
        The path to draw.
    channels : sequence of str, optional
        One, two or three channel names; the first two by default. One is drawn against time.

    Returns
    -------
    plotly.graph_objects.Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> path = sc.invisibility_reset([(0, 0), (2, 0), (2, 3)])
    >>> path_figure(path, path.channels).data[0].type
    'scatter3d'
    """
    path = as_stream(path)
    shown = _positions(path, channels or path.channels[:2])
    if len(shown) == 1:
        alone = Stream(path.readings[:, shown], path.times, channels)
        return stream_figure.spec(alone.edited(clock=path.clock))
    rows = drawn_rows(path)
    points, resets = path.values[rows][:, shown], reset_steps(path, rows.astype(np.float64))
    traces = [
        line(_steps(points, ~resets), "path"),
        line(_steps(points, resets), "reset leg", MUTED, dash="dot"),
    ]
    if len(path) <= _MOST_MARKED:
        carried = carried_cells(path)[:, shown].any(axis=1)
        measured = (path.kinds == RowKind.DATA) & ~carried
        traces.append(_markers(points[measured], "measured", "circle"))
        traces.append(_markers(points[carried], "carried", "circle-open"))
    traces += _direction(points)
    traces.append(_markers(points[:1], "start", "square", size=11, color=MUTED))
    traces.append(_markers(points[-1:], "end", "diamond", size=12, color=MUTED))
    names = [path.channels[n] for n in shown]
    return spec([trace for trace in traces if len(trace["x"])], **plane_axes(names, points))


@FigureBuilder
def overlay_figure(paths: Mapping[str, Stream], plane: Sequence[int] = (0, 1)) -> Spec:
    """Named paths in one plane. The first is the reference, and is grey.

    Parameters
    ----------
    paths : mapping of str to Stream
        The paths, by their names in the legend. Paths of one channel are drawn against time.
    plane : pair of int
        The positions, from 0, of the channels across and up.

    Returns
    -------
    plotly.graph_objects.Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> corner, chord = sc.Stream([(0, 0), (2, 0), (2, 3)]), sc.Stream([(0, 0), (2, 3)])
    >>> overlay_figure({"corner": corner, "chord": chord}).data[0].name
    'corner'
    """
    traces, everything = [], []
    for n, (name, path) in enumerate(paths.items()):
        rows, shade = drawn_rows(path), colour(n - 1) if n else MUTED
        alone = len(path.channels) == 1
        names = ["time", *path.channels] if alone else [path.channels[n] for n in plane]
        columns = [path.times, path.values[:, 0]] if alone else [path.values[:, n] for n in plane]
        everything.append(points := np.column_stack(columns)[rows])
        start = _markers(points[:1], "start", "square", size=9, color=shade)
        # The reference is broad and faint, so that it shows under a path that follows it exactly.
        look = {} if n else {"line": {"color": shade, "width": 7}, "opacity": 0.4}
        traces += [line(points, name, shade) | look, start | {"showlegend": False}]
    return spec(traces, **plane_axes(names, np.vstack(everything)))


@FigureBuilder
def recovery_figure(original: Stream, recovered: Mapping[str, Stream]) -> Spec:
    """Small panels of two-channel paths, each moved to start where the original does.

    Parameters
    ----------
    original : Stream
        The path that is drawn in grey in every panel.
    recovered : mapping of str to Stream
        Each panel's path, by its title of one or two lines.

    Returns
    -------
    plotly.graph_objects.Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> corner = sc.Stream([(0, 0), (2, 0), (2, 3)])
    >>> found = sc.recover_path(sc.signature(corner, 3))
    >>> len(recovery_figure(corner, {"depth 3": found.path}).data)
    2
    """
    traces, layout, titles = [], {}, []
    points = original.values[drawn_rows(original), :2]
    bands = -(-len(recovered) // 3)
    for n, (title, path) in enumerate(recovered.items()):
        number = n + 1 if n else ""
        left, top = n % 3 / 3, 1 - n // 3 / bands
        on = {"xaxis": f"x{number}", "yaxis": f"y{number}", "hoverinfo": "skip"}
        traces.append(line(points, "original", MUTED, width=1.5) | on)
        traces.append(line(path.values[:, :2] - path.values[0, :2] + points[0], title) | on)
        layout[f"xaxis{number}"] = {"visible": False, "domain": [left + 0.01, left + 0.32]}
        layout[f"yaxis{number}"] = {
            "visible": False,
            "domain": [top - 0.98 / bands, top - 0.22 / bands],
            "scaleanchor": f"x{number}",
        }
        place = {"x": left + 1 / 6, "y": top, "xref": "paper", "yref": "paper"}
        anchors = {"xanchor": "center", "yanchor": "top", "showarrow": False}
        titles.append({"text": escape(title).replace("\n", "<br>"), **place, **anchors})
    margin = {"l": 0, "r": 0, "t": 0, "b": 0}
    return spec(traces, annotations=titles, showlegend=False, margin=margin, **layout)


def line(points: Floats, name: str, shade: str = ACCENT, **style: Any) -> Trace:
    """A line through points in two or three dimensions."""
    width = 2.5 if points.shape[1] == 2 else 5
    stroke = {"color": shade, "width": width, **style}
    return _trace(points, name) | {"mode": "lines", "line": stroke}


def plane_axes(names: Sequence[str], points: Floats) -> dict[str, Any]:
    """Axes for two or three channels, to one scale where that leaves the path readable."""
    axes = {f"{letter}axis": axis(name) for letter, name in zip("xyz", names, strict=False)}
    # Zoom outlasts any change but one of channels.
    layout: dict[str, Any] = {"uirevision": escape(names)}
    if len(names) == 3:
        camera = {"eye": {"x": 1.1, "y": -1.8, "z": 0.9}, "center": {"z": -0.15}}
        return layout | {"scene": axes | {"aspectmode": "cube", "camera": camera}}
    if same_scale_suits(points):
        axes["yaxis"]["scaleanchor"] = "x"
    return layout | axes | {"margin": ROOMY}


def _positions(path: Stream, names: Sequence[str]) -> list[int]:
    if not set(names) <= set(path.channels) or len(names) > 3:
        raise InputError(f"Choose up to three of {list(path.channels)}; got {list(names)}.")
    return [path.channels.index(name) for name in names]


def _trace(points: Floats, name: str) -> Trace:
    kind = "scatter3d" if points.shape[1] == 3 else "scatter"
    return {"type": kind, "name": escape(name), **dict(zip("xyz", points.T, strict=False))}


def _markers(points: Floats, name: str, symbol: str, size: int = 7, color: str = ACCENT) -> Trace:
    marker = {"symbol": symbol, "size": size if points.shape[1] == 2 else size / 2, "color": color}
    return _trace(points, name) | {"mode": "markers", "marker": marker}


def _steps(points: Floats, kept: Flags) -> Floats:
    """The kept steps of a line, with a NaN wherever it breaks off."""
    broken = np.insert(points, np.flatnonzero(~kept) + 1, np.nan, axis=0)
    return broken if kept.any() else points[:0]


def _direction(points: Floats) -> list[Trace]:
    """A few arrows, at the middles of steps spread along the path."""
    steps = np.diff(points, axis=0)
    moving = np.flatnonzero(steps.any(axis=1))
    chosen = moving[len(moving) // 12 :: len(moving) // 6 + 1]
    if points.shape[1] == 3 or not len(chosen):
        return []
    pairs = np.stack([points[chosen], points[chosen] + steps[chosen] / 2], axis=1).reshape(-1, 2)
    arrows: Trace = _markers(pairs, "direction", "arrow") | {
        "showlegend": False,
        "hoverinfo": "skip",
    }
    sizes = np.tile([0, 12], len(chosen))
    arrows["marker"] |= {"angleref": "previous", "size": sizes, "opacity": 1, "line": {"width": 0}}
    return [arrows]
