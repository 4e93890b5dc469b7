"""The error falls with depth, but only on streams like the training streams."""

import streamlit as st

from sigcore import term_count
from sigcore.plots.lessons import predictions_figure
from sigcore.plots.rivals import RIVAL_COLOURS, rivals_figure
from sigcore.plots.style import axis
from sigcore.teaching.experiments import (
    DEPTHS,
    MAXIMUM_TESTED,
    MAXIMUM_TRAINED,
    SCALES,
    Predictions,
    maximum_by_depth,
)

from ...background import remember_heavy
from ...components.chart import chart
from ...readouts import metrics
from ...settings import Settings
from .lesson import Figures, Lesson, Link

SETTINGS = Settings("learn-regression")
DEPTH = SETTINGS.choice("depth", 2, DEPTHS)
SCALE = SETTINGS.choice("scale", 1.0, SCALES)

_HEIGHT = 320


def show() -> None:
    with st.container(horizontal=True, gap="medium"):
        st.select_slider("Depth", DEPTHS, **DEPTH.bind())
        st.select_slider(
            "Make the new walks wilder", SCALES, format_func="× {:g}".format, **SCALE.bind()
        )
    results, depth, scale = _results(), DEPTH.value, SCALE.value
    scales = {"usual": 1.0} | ({"wilder": scale} if scale > 1 else {})
    errors = {name: [results[n, size].error for n in DEPTHS] for name, size in scales.items()}
    left, right = st.columns(2)
    with left:
        up = axis("error", type="log", dtick=1) if scale > 1 else axis("error", rangemode="tozero")
        figure = rivals_figure.spec(DEPTHS, errors, axis("depth"), up, depth)
        chart(figure, "errors", height=_HEIGHT, label="The error against depth", toolbar=False)
    with right:
        figure = predictions_figure.spec(results[depth, scale], "maximum", RIVAL_COLOURS[scale > 1])
        chart(
            figure, "maxima", height=_HEIGHT, label="Predicted against true maximum", toolbar=False
        )
    shown = {f"Error on {name} walks": results[depth, size].error for name, size in scales.items()}
    metrics({"Terms": term_count(2, depth) + 1, **shown})
    st.caption(f"Trained on {MAXIMUM_TRAINED:,} walks. The error is the root mean square miss.")


def _results() -> dict[tuple[int, float], Predictions]:
    return remember_heavy("maximum by depth", (), maximum_by_depth, public=True)


def figures() -> Figures:
    results = _results()
    return {
        f"{kind}_{depth}": results[depth, scale].error
        for kind, scale in (("usual", 1.0), ("wild", 4.0))
        for depth in (2, 6)
    }


def links() -> list[Link]:
    walks = {"data": "maximum", "count": str(MAXIMUM_TRAINED), "test": str(MAXIMUM_TESTED)}
    return [Link("fit", {**walks, "augment": "time", "depth": str(DEPTH.value)})]


LESSON = Lesson(SETTINGS, show, figures, links)
