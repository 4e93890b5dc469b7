"""What each depth remembers of a drawing, and in how few numbers."""

from functools import partial

import streamlit as st

import sigcore as sc
from sigcore.exploring.examples import EXAMPLES
from sigcore.exploring.inversion import recover_each_depth
from sigcore.plots.style import ACCENT, MUTED

from ...background import remember_heavy
from ...components.curves import Curve, curves_view
from ...components.sketchpad import Sketchpad
from ...readouts import metrics
from ...settings import Settings
from .lesson import Figures, Lesson, in_explore
from .parts import drawing

PAD = Sketchpad("learn-depth", EXAMPLES["three"].stream, single_stroke=True)
DEEPEST = 6

SETTINGS = Settings("learn-depth")
DEPTH = SETTINGS.number("depth", 2, 1, DEEPEST)


def show() -> None:
    depth, stream = st.slider("Depth", 1, DEEPEST, **DEPTH.bind()), drawing(PAD)
    pad, picture = st.columns(2)
    with pad:
        PAD.show(height=350, hint="Draw another shape")
    metrics(
        {
            "Signature terms, without the 1": sc.term_count(2, depth),
            "Log-signature terms": sc.term_count(2, depth, log=True),
        }
    )
    with picture:
        work = partial(recover_each_depth, sc.log_signature(stream, DEEPEST))
        public = stream is PAD.example
        found = remember_heavy("lesson recovery", stream, work, public=public)[depth - 1]
        curves = [
            Curve(stream.values, MUTED, "drawing", "broad"),
            Curve(found.path.values + stream.values[0], ACCENT, "recovered", "path"),
        ]
        curves_view(curves, ("x", "y"), "recovered", equal=True, height=350)
    st.caption(
        f"This is one of many paths with these log terms. Its relative error is {found.error:.0e}."
    )


def figures() -> Figures:
    return {"terms": sc.term_count(2, 4), "log_terms": sc.term_count(2, 4, log=True)}


LESSON = Lesson(
    SETTINGS,
    show,
    figures,
    lambda: in_explore("three", tab="recover", log="yes", depth=str(DEPTH.value)),
    (PAD,),
)
