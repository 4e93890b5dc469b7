"""Figures of why a model answers as it does."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Indices
from ..evaluation.contributions import Contributions
from ..evaluation.drawing import Recognition
from ..evaluation.explaining import Examples
from ..evaluation.scores import shown
from ..evaluation.space import Space
from ..evaluation.study import Study
from .claims import claims_spec, shortened
from .examples import examples_figure
from .fit_scores import SHADES, stream_points, thinned, translucent
from .paths import line
from .style import (
    ACCENT,
    DIVERGING,
    MUTED,
    NEGATIVE,
    PALETTE,
    POSITIVE,
    FigureBuilder,
    Spec,
    axis,
    colour,
    escape,
    spec,
    tick_labels,
)

_MOST_EXPECTED = 14
_LOW_TO_HIGH = [[0, translucent(PALETTE[0])], [1, translucent(PALETTE[1])]]


@FigureBuilder
def terms_figure(study: Study, table: pd.DataFrame, chosen: int | None = None) -> Spec:
    """The effect of each term, with its interval. One with no direction of its own is grey."""
    return claims_spec(
        table[["term", "meaning", "points to"]].to_numpy().tolist(),
        table["effect"].to_numpy(np.float64),
        shortened(f"typical effect on {'the log odds' if study.classes else study.learned_name}"),
        table[["low", "high"]].to_numpy(np.float64),
        chosen,
    )


@FigureBuilder
def term_examples_figure(study: Study, examples: Examples) -> Spec:
    """The held-out cases with the most and the least of a term, each with its actual target."""
    cases = []
    for heading, positions in (("Most", examples.most), ("Least", examples.least)):
        for position in positions.tolist():
            actual = study.learned[position]
            outcome = study.classes[actual] if study.classes else shown(actual)
            cases.append(
                ([heading, f"id {study.ids[position]}", f"→ {outcome}"], study.stream(position))
            )
    return examples_figure.spec(cases, examples.channels)


@FigureBuilder
def contributions_figure(contributions: Contributions) -> Spec:
    """What each term adds to one prediction."""
    parts = contributions.parts.to_numpy()
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": parts,
        "y": np.arange(len(parts)),
        "marker": {"color": np.where(parts < 0, NEGATIVE, POSITIVE)},
        "hoverinfo": "x",
    }
    # On two lines, as the chart is narrow.
    title = f"{_label(contributions.towards)},<br>added to {shown(round(contributions.start, 9))}"
    down = _listed([_label(name) for name in contributions.parts.index])
    return spec(
        [bars],
        xaxis={"title": {"text": title}},
        yaxis=down,
        margin={"l": 8, "r": 8, "t": 4, "b": 8},
    )


@FigureBuilder
def expected_figure(study: Study, space: Space) -> Spec:
    """Each class's mean signature, in the terms where the classes differ most."""
    terms = space.contrasts.std().nlargest(_MOST_EXPECTED).index
    means = space.expected[terms].to_numpy().T
    heatmap = {
        "type": "heatmap",
        "x": [escape(name) for name in space.expected.index],
        "z": space.contrasts[terms].to_numpy().T.round(3),
        "text": [[f"{mean:.2g}" for mean in row] for row in means],
        "texttemplate": "%{text}" if len(space.expected) <= 12 else "",
        "hoverinfo": "x+text",
        "colorscale": DIVERGING,
        "zmid": 0,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    labels = tick_labels(study.classes)
    across = axis(study.learned_name, type="category", showgrid=False, labelalias=labels)
    return spec([heatmap], xaxis=across, yaxis=_listed([_label(name) for name in terms]))


@FigureBuilder
def map_figure(study: Study, space: Space, chosen: int | None = None) -> Spec:
    """The held-out streams in the plane that spreads their signatures most, coloured by target."""
    rows = study.split.held_out[thinned(len(study.split.held_out))]
    # A wild stream is drawn at the edge, so that it does not squash all the others.
    low, high = np.quantile(space.map, [0.02, 0.98], axis=0)
    x, y = space.map.clip(low - (high - low) / 2, high + (high - low) / 2)[:, [0, -1]].T
    targets = study.targets[rows]
    if study.classes:
        members = [(n, rows[targets == n]) for n in np.unique(targets)]
        traces = [
            stream_points(x[some], y[some], some, study, color=translucent(colour(n)), symbol=n % 5)
            | {"name": escape(study.classes[n])}
            for n, some in members
        ]
    else:
        bar = {
            "thickness": 8,
            "outlinewidth": 0,
            "title": axis(study.target_name)["title"] | {"side": "right"},
        }
        shading = {"color": targets, "colorscale": _LOW_TO_HIGH, "colorbar": bar}
        traces = [stream_points(x[rows], y[rows], rows, study, **shading)]
    if chosen is not None:
        ring = {"symbol": "circle-open", "size": 18, "color": NEGATIVE, "line": {"width": 3}}
        one = np.array([chosen])
        traces.append(stream_points(x[one], y[one], one, study, **ring) | {"showlegend": False})
    across, up = (
        axis(f"{share:.0%} of the variance", showticklabels=False)
        for share in space.shares[[0, -1]]
    )
    legend = 0 < len(study.classes) <= len(PALETTE)
    return spec(traces, xaxis=across, yaxis=up, showlegend=legend, uirevision=id(space))


@FigureBuilder
def gram_figure(study: Study, rows: Indices, gram: Floats) -> Spec:
    """A Gram matrix of streams in order of their target. Blocks mean that like goes with like."""
    targets = study.targets[rows]
    if study.classes:
        places = [np.flatnonzero(targets == n).mean() for n in np.unique(targets)]
        names = list(tick_labels([study.classes[n] for n in np.unique(targets)]).values())
    else:
        places = np.linspace(0, len(rows) - 1, 5).round().tolist()
        names = [shown(targets[int(place)]) for place in places]
    heatmap = {
        "type": "heatmap",
        "z": gram.round(3),
        "colorscale": SHADES,
        "colorbar": {"thickness": 8, "outlinewidth": 0},
        "hoverinfo": "z",
    }
    ticks = {"tickvals": places, "ticktext": names, "showgrid": False, "zeroline": False}
    side = axis(study.target_name, constrain="domain", **ticks)
    return spec([heatmap], xaxis=side, yaxis=side | {"autorange": "reversed", "scaleanchor": "x"})


@FigureBuilder
def drawing_figure(study: Study, seen: Recognition) -> Spec:
    """The probability of each class, above a drawing's points and its nearest training streams."""
    chances, nearest = seen.chances, study.split.training[seen.nearest]
    bars = {
        "type": "bar",
        "x": [escape(name) for name in study.classes],
        "y": chances,
        "marker": {"color": np.where(chances == chances.max(), ACCENT, MUTED)},
        "hoverinfo": "y",
    }
    streams = study.streams.take(nearest).streams()
    shapes = [seen.digit.values, *(stream.values for stream in streams)]
    traces = [
        line(points * (0.006, 0.01) + (n - 0.3, 0), "", MUTED if n else ACCENT, width=2)
        | {
            "mode": "lines+markers",
            "marker": {"size": 4},
            "xaxis": "x2",
            "yaxis": "y2",
            "hoverinfo": "skip",
        }
        for n, points in enumerate(shapes)
    ]
    labels = ["yours", *map(escape, study.named(study.targets[nearest]))]
    bare = {"showgrid": False, "zeroline": False, "fixedrange": True}
    places = {"tickvals": list(range(len(labels))), "range": [-0.5, len(labels) - 0.5]}
    return spec(
        [bars, *traces],
        xaxis={"type": "category", "fixedrange": True},
        yaxis=axis("probability", range=[0, 1], domain=[0.4, 1], tickformat=".0%", fixedrange=True),
        xaxis2=axis("and the nearest in training", anchor="y2", ticktext=labels, **places, **bare),
        yaxis2={"domain": [0, 0.22], "range": [-0.1, 1.1], "showticklabels": False, **bare},
        showlegend=False,
    )


def _label(text: str) -> str:
    return escape(shortened(text))


def _listed(labels: Sequence[str]) -> dict[str, object]:
    """An axis that lists rows from the top down."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": labels, "ticklabelstandoff": 6}
    return ticks | {
        "autorange": "reversed",
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
    }
