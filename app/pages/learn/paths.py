"""Three ways to join the same rows, and three ways to size them."""

import numpy as np
import streamlit as st

import sigcore as sc
from sigcore.exploring.examples import EXAMPLES
from sigcore.exploring.playback import play

from ...components.playback import path_view, scene_of
from ...components.sketchpad import Sketchpad
from ...readouts import metrics, number
from ...settings import Settings
from .lesson import Figures, Lesson, Link, in_explore
from .parts import AREA, drawing

CHAINS = {"linear": "", "rectilinear": "rectilinear", "spline": "spline"}
PAD = Sketchpad("learn-paths", EXAMPLES["zigzag"].stream, "points")

SETTINGS = Settings("learn-paths")
JOIN = SETTINGS.choice("join", "linear", CHAINS)


def show() -> None:
    st.segmented_control(
        "Join the rows", list(CHAINS), format_func=str.capitalize, required=True, **JOIN.bind()
    )
    stream = drawing(PAD)
    playback = play(sc.apply_chain(stream, CHAINS[JOIN.value]))
    left, right = st.columns(2)
    with left:
        PAD.show(height=300, hint="Drag a point")
    with right:
        path_view(scene_of(playback, AREA), "joined", height=300)
    terms = playback.signature
    metrics({"Move in x": terms[1], "Move in y": terms[2], "Shaded area": terms.area()})
    one, two, most = (number(sc.stream_norm(stream, order)) for order in (1, 2, np.inf))
    st.markdown(
        f"The stream's norm is **{two}** if a row's size is its length, **{one}** if it is "
        f"|x| + |y|, and **{most}** if it is the larger of the two."
    )


def figures() -> Figures:
    stream = EXAMPLES["zigzag"].stream
    return {
        join: sc.signature(sc.apply_chain(stream, chain)).area() for join, chain in CHAINS.items()
    }


def links() -> list[Link]:
    return [in_explore({"Lesson 4: your points": drawing(PAD)}, CHAINS[JOIN.value])]


LESSON = Lesson(SETTINGS, show, figures, links, (PAD,))
