"""The Recover tab: run the signature backwards, to see what a depth remembers."""

from functools import partial

import streamlit as st

import sigcore as sc
from sigcore.exploring.geometry import geometry_of
from sigcore.exploring.inversion import deform, flattened, recover_each_depth
from sigcore.plots.paths import overlay_figure, recovery_figure

from ...background import remember_heavy
from ...components.chart import chart
from ...controls.tabs import subtabs
from ...state import remember
from ...text import code
from .exploration import Exploration
from .settings import AMOUNT, DEFORM_DEPTH, MOVABLE, MOVED, RECOVERY

_DEEPEST = 6


def render(exploration: Exploration) -> None:
    path = exploration.path
    plane = geometry_of(exploration.term, len(path.channels)).plane
    flat = remember("flat", (path, plane), lambda: flattened(path, plane))
    view = subtabs(RECOVERY, {"depths": "Depths 1 to 6", "deform": "Move a log term"})
    (_depths if view == "depths" else _deform)(flat)
    st.caption(
        f"In the plane of {' and '.join(map(code, flat.channels))}. Each blue path is **one of "
        "many** with these terms. The error is what the search left, relative to the terms' size."
    )


def _depths(flat: sc.Stream) -> None:
    terms = remember("deepest", flat, lambda: sc.log_signature(flat, _DEEPEST))
    recovered = remember_heavy("recovered", terms, partial(recover_each_depth, terms))
    panels = {
        f"depth {depth}, error {found.error:.0e}": found.path
        for depth, found in enumerate(recovered, start=1)
    }
    chart(
        recovery_figure.spec(flat, panels), "explore-recovered", height=440, label="Recovered paths"
    )


def _deform(flat: sc.Stream) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Log term", MOVABLE, format_func=lambda term: term.symbol, width=170, **MOVED.bind()
        )
        st.slider("Move it", -1.0, 1.0, step=0.05, **AMOUNT.bind())
    term, amount = MOVED.value, AMOUNT.value
    found, before, after = remember(
        "deformed", (flat, term, amount), lambda: deform(flat, term.word, amount, DEFORM_DEPTH)
    )
    figure = overlay_figure.spec({"original": flat, "deformed": found.path})
    chart(figure, "explore-deformed", height=340, label="The path and its deformation")
    st.markdown(
        f"{code(term.symbol)} goes from {before:.4g} to **{after:.4g}**. The other log terms to "
        f"depth {DEFORM_DEPTH} hold still. Error: {found.error:.0e}."
    )
