"""Figures of a signature's terms. Points that stand for a term carry it as their `customdata`."""

import math

import numpy as np

from ..base.errors import InputError
from ..exploring.geometry import geometry_of, outline, winding_numbers
from ..exploring.playback import largest_terms, play, value_of
from ..exploring.term import Term
from ..signatures.signature import Signature, Terms
from ..signatures.words import Word, is_lyndon
from ..streams.stream import StreamLike, as_stream, increments
from .paths import line, path_figure
from .style import (
    ACCENT,
    DIVERGING,
    MUTED,
    NEGATIVE,
    POSITIVE,
    ROOMY,
    FigureBuilder,
    Spec,
    Trace,
    axis,
    escape,
    spec,
)

_MOST_BARS = 240
_GRID = 220


@FigureBuilder
def bars_figure(terms: Terms, title: str = "") -> Spec:
    """Bars with a row and a scale for each level. Of many terms, only the largest are drawn.

    Parameters
    ----------
    terms : Signature or LogSignature
        The terms, of which up to 240 are drawn.
    title : str
        A heading for the figure.

    Returns
    -------
    plotly.graph_objects.Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> bars_figure(sc.signature([(0, 0), (2, 0), (2, 3)])).data[1].y.tolist()
    [2.0, 6.0, 0.0, 4.5]
    """
    shown = largest_terms(terms, _MOST_BARS)
    traces, layout = [], {}
    for level in range(1, terms.depth + 1):
        row = [term for term in shown if term.level == level]
        values = np.array([terms[term.word] for term in row])
        number, top = level if level > 1 else "", 1 - (level - 1) / terms.depth
        traces.append(
            {
                "type": "bar",
                "x": [term.letters for term in row],
                "y": values,
                "xaxis": f"x{number}",
                "yaxis": f"y{number}",
                "customdata": [str(term) for term in row],
                "hovertext": [escape(term.name(terms.channels)) for term in row],
                "hoverinfo": "x+y+text",
                "marker": {"color": np.where(values < 0, NEGATIVE, POSITIVE)},
            }
        )
        labelled = len(row) * level <= (12 if title else 32) and terms.depth <= 5
        layout[f"xaxis{number}"] = {
            "anchor": f"y{number}",
            "type": "category",
            "showticklabels": labelled,
        }
        domain = [top - 0.72 / terms.depth, top]
        name = f"level {level}" if terms.depth <= 6 else str(level)
        layout[f"yaxis{number}"] = axis(name, domain=domain, anchor=f"x{number}", nticks=3)
    layout["title"] = {"text": escape(title), "x": 0.55, "font": {"size": 13}}
    return spec(
        traces,
        showlegend=False,
        bargap=0.35,
        uirevision=len(terms),
        margin=ROOMY | {"t": 24, "b": 24},
        **layout,
    )


@FigureBuilder
def matrix_figure(terms: Terms) -> Spec:
    """Level 2, with a row for each first letter. Log terms are areas.

    Parameters
    ----------
    terms : Signature or LogSignature
        Terms to depth 2 or more.

    Returns
    -------
    plotly.graph_objects.Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> matrix_figure(sc.signature([(0, 0), (2, 0), (2, 3)])).data[0].z.tolist()
    [[2.0, 6.0], [0.0, 4.5]]
    """
    if terms.depth < 2:
        raise InputError("The matrix shows level 2. Raise the depth to 2 or more.")
    count = len(terms.channels)
    if isinstance(terms, Signature):
        matrix = terms.level(2)
    else:
        matrix = np.zeros((count, count))
        matrix[np.triu_indices(count, 1)] = terms.levels[1]
        matrix -= matrix.T
    letters = range(1, count + 1)
    words = [[(min(i, j), max(i, j)) if terms.log else (i, j) for j in letters] for i in letters]
    names = [escape(name) for name in terms.channels]
    heatmap = {
        "type": "heatmap",
        "x": names,
        "y": names,
        "z": matrix,
        "customdata": [[_key(word, terms.log) for word in row] for row in words],
        "colorscale": DIVERGING,
        "zmid": 0,
        "xgap": 2,
        "ygap": 2,
        "showscale": count > 8,
        "texttemplate": "%{z:.4~g}" if count <= 8 else "",
        "hoverinfo": "x+y+z",
    }
    plain = {"type": "category", "showgrid": False}
    down = axis("first letter", autorange="reversed", **plain)
    return spec([heatmap], xaxis=axis("second letter", **plain), yaxis=down)


def _key(word: Word, log: bool) -> str | None:
    return None if log and not is_lyndon(word) else str(Term(word, log))


@FigureBuilder
def decay_figure(terms: Signature, path: StreamLike) -> Spec:
    """The norm of each level n, against its bound: the path's length to the n, over n!.

    Parameters
    ----------
    terms : Signature
        The path's signature.
    path : Stream, DataFrame or array of shape (length, channels)
        The path, whose length gives the bound.

    Returns
    -------
    plotly.graph_objects.Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> decay_figure(sc.signature([0, 2], 3), [0, 2]).data[0].y.round(2).tolist()
    [2.0, 2.0, 1.33]
    """
    length = np.linalg.norm(increments(path), axis=1).sum()
    sizes = [np.linalg.norm(level) for level in terms.levels]
    levels = np.arange(1, terms.depth + 1)
    bounds = [length**level / math.factorial(level) for level in levels]
    traces = [
        line(np.column_stack([levels, bounds]), "bound: lengthⁿ / n!", MUTED, dash="dash"),
        line(np.column_stack([levels, sizes]), "size of the level", ACCENT),
    ]
    up = axis("Euclidean norm", type="log", exponentformat="power")
    marked = [trace | {"mode": "lines+markers"} for trace in traces]
    return spec(marked, xaxis=axis("level", dtick=1), yaxis=up)


@FigureBuilder
def term_figure(path: StreamLike, term: Term | str = "1,2") -> Spec:
    """A path with one term's geometry: "1,2" for S(1,2), or "log:1,2" for the signed area.

    Parameters
    ----------
    path : Stream, DataFrame or array of shape (length, channels)
        The path, which is drawn in the plane of the term's first two channels.
    term : str
        Its letters, counted from 1, after "log:" for a log term.

    Returns
    -------
    plotly.graph_objects.Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> term_figure([(0, 0), (2, 0), (2, 3)], "log:1,2").layout.title.text
    'A(1,2) = 3'
    """
    path = as_stream(path)
    term = Term.parse(term) if isinstance(term, str) else term
    if max(term.word) > len(path.channels):
        raise InputError(
            f"{term.symbol} needs more channels than this path's {len(path.channels)}."
        )
    playback = play(path, term.level, log=term.log, include=term)
    geometry = geometry_of(term, len(path.channels))
    figure = path_figure.spec(path, [path.channels[n] for n in sorted(set(geometry.plane))])
    points = playback.points[:, geometry.plane]
    overlays: list[Trace] = []
    if geometry.kind == "region":
        loop = outline(points, geometry.corner)
        across, up = np.linspace(loop.min(axis=0), loop.max(axis=0), 2 * _GRID + 1)[1::2].T
        turns = (geometry.sign * winding_numbers(loop, across, up)).astype(int)
        shading = {"type": "heatmap", "x": across, "y": up, "z": turns, "zmin": -3, "zmax": 3}
        overlays.append(
            shading | {"colorscale": DIVERGING, "showscale": False, "hoverinfo": "skip"}
        )
        overlays.append(line(loop[len(points) - 1 :], "closing", MUTED, dash="dash", width=1))
    elif geometry.kind == "segments":
        shares = playback.shares(term)
        style = {"color": np.where(shares < 0, NEGATIVE, POSITIVE), "size": 16 * np.abs(shares)}
        middles = line((points[1:] + points[:-1]) / 2, "contribution")
        overlays.append(middles | {"mode": "markers", "marker": style | {"line": {"width": 0}}})
    elif len(path.channels) > 1:
        tip = np.where(np.arange(2) == geometry.axis, points[-1], points[0])
        shade = NEGATIVE if tip[geometry.axis] < points[0, geometry.axis] else POSITIVE
        overlays.append(line(np.array([points[0], tip]), "displacement", shade, width=5))
    title = f"{term.symbol} = {value_of(term, playback.terms):.6g}"
    heading = {"title": {"text": title, "x": 0.5}, "showlegend": False}
    margin = figure["layout"]["margin"] | {"t": 40}
    return {
        "data": overlays + figure["data"],
        "layout": figure["layout"] | heading | {"margin": margin},
    }
