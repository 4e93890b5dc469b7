"""Figures of Discover's answers. A click on a mark gives its row in the answer's table."""

import numpy as np
import pandas as pd

from ..base.arrays import evenly_spaced
from ..discovery.groups import GroupComparison
from ..discovery.leads import Leads
from ..discovery.unusual import Unusual
from ..exploring.thinning import drawn_rows
from .claims import claims_spec
from .examples import examples_figure, time_values
from .style import (
    ACCENT,
    DIVERGING,
    MUTED,
    NEGATIVE,
    FigureBuilder,
    Spec,
    axis,
    colour,
    escape,
    spec,
)

_MOST_POINTS = 400
_MOST_CHANNELS = 16
_MOST_BARS = 5


@FigureBuilder
def unusual_figure(unusual: Unusual, chosen: int = 0) -> Spec:
    """The novelty of each stream or event, in the order of the data. Row `chosen` is ringed."""
    table = unusual.table
    rows = np.union1d(
        np.append(np.flatnonzero(table["unfamiliar"])[:_MOST_POINTS], chosen),
        evenly_spaced(len(table), _MOST_POINTS),
    )
    shown, is_series = table.iloc[rows], "start" in table
    x = time_values(pd.Index(shown["start"])) if is_series else unusual.positions[rows] + 1
    points = {
        "x": x,
        "y": shown["novelty"].to_numpy(),
        "customdata": rows,
        "hovertext": [escape(f"number {row + 1}: id {table['id'].iloc[row]}") for row in rows],
        "hoverinfo": "x+y+text",
        "mode": "markers",
        "marker": {
            "color": np.where(shown["unfamiliar"], NEGATIVE, ACCENT),
            "size": np.where(shown["unfamiliar"], 9, 6),
            "opacity": 0.7,
            "line": {"width": 0},
        },
    }
    at = int(rows.searchsorted(chosen))
    ring = {
        "x": x[at : at + 1],
        "y": [table["novelty"].iloc[chosen]],
        "mode": "markers",
        "marker": {"symbol": "circle-open", "size": 19, "color": NEGATIVE, "line": {"width": 2}},
        "hoverinfo": "skip",
    }
    limit = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": 1, "y1": 1}
    return spec(
        [points, ring],
        xaxis=axis("when it starts" if is_series else "place in the data", zeroline=False),
        yaxis=axis("novelty (flagged past 1)", rangemode="tozero"),
        shapes=[limit | {"line": {"color": MUTED, "dash": "dash", "width": 1.5}}],
        showlegend=False,
        uirevision=len(table),
    )


@FigureBuilder
def unusual_example_figure(unusual: Unusual, row: int = 0) -> Spec:
    """One unusual stream or stretch, beside the one that is most like it."""
    (name, stream), (other_name, other) = unusual.example(row)
    examples = [([f"Number {row + 1}", name], stream), (["The most like it", other_name], other)]
    return examples_figure.spec(examples, unusual.channels[row])


@FigureBuilder
def leads_figure(leads: Leads) -> Spec:
    """Which channel leads which, from the first mover down. Each cell gives the delay in rows."""
    names = list(dict.fromkeys([*leads.order, *leads.channels]))[:_MOST_CHANNELS]
    shades, rows = np.zeros((len(names), len(names))), np.full((len(names), len(names)), -1)
    delays = np.full(shades.shape, "", dtype=object)
    among = leads.table["leader"].isin(names) & leads.table["follower"].isin(names)
    for row, lead in leads.table[among].iterrows():
        down, across = names.index(lead["leader"]), names.index(lead["follower"])
        rows[down, across] = rows[across, down] = row
        if lead["found"]:
            shades[down, across] = 0.75 if lead["direction"] == "same" else -0.75
            delays[down, across] = f"{lead['delay']:.0f}" if round(lead["delay"]) else "<1"
    labels = [escape(name) for name in names]
    cells = {"type": "heatmap", "x": labels, "y": labels, "xgap": 2, "ygap": 2, "showscale": False}
    grid = cells | {
        "z": 1 - np.eye(len(names)),
        "colorscale": [[0, "rgba(128, 136, 152, 0)"], [1, "rgba(128, 136, 152, 0.1)"]],
        "hoverinfo": "skip",
    }
    found = cells | {
        "z": shades,
        "text": [[escape(delay) for delay in row] for row in delays],
        "texttemplate": "%{text}",
        "textfont": {"color": "white"},
        "customdata": rows,
        "colorscale": DIVERGING,
        "zmin": -1,
        "zmax": 1,
        "hoverinfo": "x+y",
    }
    plain = {"type": "category", "showgrid": False, "fixedrange": True}
    down_axis = axis("leader", autorange="reversed", **plain)
    return spec([grid, found], xaxis=axis("follower", **plain), yaxis=down_axis)


@FigureBuilder
def lead_example_figure(leads: Leads, row: int = 0) -> Spec:
    """A leader and its follower on one scale. A follower that moves the other way is upturned."""
    _, pair = leads.example(row)
    is_opposite = leads.table["direction"].iloc[row] == "opposite"
    rows, traces = drawn_rows(pair), []
    for place, name in enumerate(pair.channels):
        values, way = pair.values[:, place], -1 if place and is_opposite else 1
        traces.append(
            {
                "x": time_values(pair.index[rows]),
                "y": way * (values[rows] - values.mean()) / (values.std() or 1),
                "name": escape(f"{name}, upside down" if way < 0 else name),
                "mode": "lines",
                "line": {"color": colour(leads.channels.index(name)), "width": 2},
                "hoverinfo": "x+name",
            }
        )
    across = {"nticks": 4, "tickangle": 0}
    return spec(
        traces, xaxis=across, yaxis=axis("standard deviations", zeroline=False), showlegend=True
    )


@FigureBuilder
def differences_figure(comparison: GroupComparison) -> Spec:
    """The terms in which two groups differ most. Each meaning once; grey is chance."""
    table = comparison.terms().drop_duplicates(["meaning", "more"]).head(_MOST_BARS)
    claims = table[["term", "meaning", "more"]].to_numpy().tolist()
    return claims_spec(claims, table["difference"].to_numpy(), "difference, in standard deviations")


@FigureBuilder
def typical_figure(comparison: GroupComparison) -> Spec:
    """A typical stream of each group, in the channels where they differ most."""
    examples = [
        ([name, label], stream)
        for name, (label, stream) in zip(comparison.names, comparison.typical, strict=True)
    ]
    return examples_figure.spec(examples, comparison.channels)
