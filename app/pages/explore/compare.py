"""The Compare tab: which changes to a stream its signature sees, and at which level."""

from functools import partial

import streamlit as st

import sigcore as sc
from sigcore.exploring.comparing import VARIATIONS, compare
from sigcore.limits import check_live_size
from sigcore.plots.paths import overlay_figure
from sigcore.plots.terms import bars_figure

from ... import state
from ...components.chart import chart
from .exploration import Exploration, piece, recall_for
from .settings import VARIATION


def render(exploration: Exploration) -> None:
    pinned = state.kept("explore-pinned", list[sc.Stream])
    st.pills("Change the stream", list(VARIATIONS), format_func=str.capitalize, **VARIATION.bind())
    with st.container(horizontal=True, vertical_alignment="center"):
        if pinned:
            st.button("Unpin", icon=":material/keep_off:", on_click=pinned.clear)
            st.caption("Now draw or choose another stream.")
        else:
            pin = partial(_pin, pinned, exploration.stream)
            st.button("Pin this stream", icon=":material/keep:", on_click=pin)
            st.caption("Then compare it with one of your own.")

    reference, terms = (pinned or [exploration.stream])[0], exploration.playback.terms
    inputs = (reference, exploration.path, exploration.steps, VARIATION.value)
    before, after = state.remember("compared", inputs, lambda: _paths(reference, exploration))
    check_live_size(len(before), len(before.channels), terms.depth)
    work = partial(compare, before, after, terms.depth, log=terms.log)
    recall = recall_for(max(before, after, key=len), terms.depth)
    comparison = recall("comparison", (before, after, terms.depth, terms.log), work)

    if comparison.parting_level is None:
        st.success(f"The signatures agree at every level up to depth {terms.depth}.")
    else:
        st.info(f"The signatures first part at **level {comparison.parting_level}**.")
    names = ("pinned" if pinned else "original", "changed" if VARIATION.value else "current")
    with st.container(horizontal=True, wrap=False, key="explore-compared"):
        overlay = overlay_figure.spec(dict(zip(names, (before, after), strict=True)))
        chart(overlay, "explore-overlay", height=320, label="The two paths")
        bars = bars_figure.spec(comparison.difference, title=f"{names[1]} minus {names[0]}")
        chart(bars, "explore-differences", height=320, label="The differences by term")


def _pin(pinned: list[sc.Stream], stream: sc.Stream) -> None:
    pinned[:] = [stream]
    VARIATION.set(None)


def _paths(reference: sc.Stream, exploration: Exploration) -> tuple[sc.Stream, sc.Stream]:
    changed = exploration.stream
    if VARIATION.value:
        changed = VARIATIONS[VARIATION.value](changed)
    before, after = (sc.apply_chain(stream, exploration.steps) for stream in (reference, changed))
    return piece(before), piece(after)
