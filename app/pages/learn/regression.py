"""The error falls with depth, but only on streams like the training streams."""

import numpy as np
import streamlit as st

from sigcore import term_count
from sigcore.plots.style import ACCENT, MUTED, colour
from sigcore.teaching.experiments import DEPTHS, SCALES, Predictions, depth_study

from ...background import remember_heavy
from ...components.curves import Curve, curves_view
from ...readouts import metrics
from ...settings import Settings
from .lesson import Figures, Lesson, Links
from .parts import predictions_view

SETTINGS = Settings("learn-regression")
DEPTH = SETTINGS.choice("depth", 2, DEPTHS)
SCALE = SETTINGS.choice("scale", 1.0, SCALES)


def show() -> None:
    with st.container(horizontal=True, gap="medium"):
        st.select_slider("Depth", DEPTHS, **DEPTH.bind())
        st.select_slider(
            "Make the new walks wilder", SCALES, format_func="× {:g}".format, **SCALE.bind()
        )
    study, depth, scale = _study(), DEPTH.value, SCALE.value
    curves = []
    for size in sorted({1.0, scale}):
        errors = np.array([(n, study[n, size].error) for n in DEPTHS])
        name, shade = ("usual", ACCENT) if size == 1 else ("wilder", colour(1))
        curves += [Curve(errors, shade, name), Curve(errors, shade, style="dots")]
    top = max(curve.points[:, 1].max() for curve in curves)
    rule = Curve(np.array([(depth, 0), (depth, top)]), MUTED, style="broad")
    with st.container(horizontal=True, wrap=False):
        curves_view([rule, *curves], ("depth", "error"), "errors")
        predictions_view(*study[depth, scale], "maximum", shade)
    metrics(
        {
            "Terms": term_count(2, depth) + 1,
            "Error on usual walks": study[depth, 1.0].error,
            **({"Error on wilder walks": study[depth, scale].error} if scale > 1 else {}),
        }
    )
    st.caption("Each dot on the right is a new walk. The error is the root mean square miss.")


def _study() -> dict[tuple[int, float], Predictions]:
    return remember_heavy("depth study", (), depth_study, public=True)


def figures() -> Figures:
    study = _study()
    return {
        f"{kind}_{depth}": study[depth, scale].error
        for kind, scale in (("usual", 1.0), ("wild", 4.0))
        for depth in (2, 6)
    }


def links() -> Links:
    recipe = {"augment": "time", "depth": str(DEPTH.value), "windows": "1", "model": "ridge"}
    return {"fit": {"data": "maximum", **recipe, "tab": "curves"}}


LESSON = Lesson(SETTINGS, show, figures, links)
