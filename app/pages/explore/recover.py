"""The Recover tab: run the signature backwards, to see what a depth remembers."""

from functools import partial

import streamlit as st

from sigcore import increments
from sigcore.exploring.geometry import geometry_of
from sigcore.exploring.inversion import Recovered
from sigcore.exploring.plane import Plane
from sigcore.plots.paths import overlay_figure, recovery_figure

from ...background import remember_heavy
from ...components.chart import chart
from ...controls.tabs import subtabs
from ...readouts import number
from ...settings import controlled, key_for
from ...state import remember
from ...text import code, plain
from .exploration import Exploration
from .settings import AMOUNT, DEFORM_DEPTH, MOVABLE, MOVED, RECOVERY

_DEEPEST = 6
# The relative error in the terms beyond which a search has failed.
_MISSED = 0.02


def render(exploration: Exploration) -> None:
    path = exploration.path
    channels = geometry_of(exploration.term, len(path.channels)).plane
    plane = remember("plane", (path, channels), lambda: Plane.of(path, channels))
    if not increments(plane.path).any():
        st.info("This path does not move in the chosen term's plane, so every term there is 0.")
        return
    view = subtabs(RECOVERY, {"depths": "Depths 1 to 6", "deform": "Move a log term"})
    (_depths if view == "depths" else _deform)(plane)


def _depths(plane: Plane) -> None:
    recovered = remember_heavy("recovered", plane, partial(plane.recover, _DEEPEST))
    panels = {
        f"depth {depth}\n{plane.distance(found.path):.1%} away": found.path
        for depth, found in enumerate(recovered, start=1)
    }
    figure = recovery_figure.spec(plane.path, panels)
    chart(figure, "explore-recovered", height=400, label="Recovered paths", toolbar=False)
    _caption(plane, recovered, "Its mean distance from the grey one is a share of that one's size.")


def _deform(plane: Plane) -> None:
    symbols = {term: plane.symbol(term) for term in MOVABLE}
    term, amount = MOVED.value, AMOUNT.value
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Log term",
            MOVABLE,
            format_func=symbols.__getitem__,
            width=170,
            **controlled(key_for(MOVED.key, symbols.values()), term, MOVED.set),
        )
        st.slider("Move it", -1.0, 1.0, step=0.05, **AMOUNT.bind())
    found, before, after = remember(
        "deformed", (plane, term, amount), lambda: plane.deform(term.word, amount, DEFORM_DEPTH)
    )
    figure = overlay_figure.spec({"original": plane.path, "deformed": found.path})
    chart(figure, "explore-deformed", height=300, label="The path and its deformation")
    st.markdown(
        f"{code(symbols[term])} goes from {number(before)} to **{number(after)}**. The plane's "
        f"other log terms to depth {DEFORM_DEPTH} hold still."
    )
    _caption(plane, [found])


def _caption(plane: Plane, found: list[Recovered], more: str = "") -> None:
    worst = max(one.error for one in found)
    missed = f" The search missed the terms by up to {worst:.0%}." if worst > _MISSED else ""
    st.caption(
        f"In the plane of {' and '.join(map(code, plane.path.channels))}. A blue path is **one of "
        f"many** with its terms. {plain(more + missed)}"
    )
