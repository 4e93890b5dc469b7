"""The Compare tab: which changes to a stream its signature sees, and at which level."""

from functools import partial

import streamlit as st

import sigcore as sc
from sigcore.exploring.comparing import VARIATIONS, compare, varied_piece
from sigcore.exploring.geometry import geometry_of
from sigcore.exploring.pieces import piece
from sigcore.limits import check_live_size
from sigcore.plots.paths import overlay_figure
from sigcore.plots.terms import bars_figure

from ... import state
from ...components.chart import chart
from ...navigation import handed
from .exploration import Exploration, recall_for
from .settings import SOURCE, VARIATION


def render(exploration: Exploration) -> None:
    stream, steps, shares = exploration.stream, exploration.steps, exploration.shares
    terms, change = exploration.playback.terms, VARIATION.value
    st.pills(
        "Change the stream",
        list(VARIATIONS),
        format_func=str.capitalize,
        wrap=True,
        **VARIATION.bind(),
    )
    name, reference = _choose_reference(stream)
    if reference is stream and not change:
        st.info("Choose a change above, or another stream, to have two to compare.")
        return

    def paths() -> tuple[sc.Stream, sc.Stream]:
        before = piece(sc.apply_chain(reference, steps), shares)
        return before, varied_piece(stream, change, steps, shares) if change else exploration.path

    before, after = state.remember("compared", (reference, stream, steps, shares, change), paths)
    check_live_size(len(before), len(before.channels), terms.depth)
    work = partial(compare, before, after, terms.depth, log=terms.log)
    recall = recall_for(max(before, after, key=len), terms.depth)
    comparison = recall("comparison", (before, after, terms.depth, terms.log), work)

    if comparison.parting_level is None:
        st.success(f"The signatures agree at every level up to depth {terms.depth}.")
    else:
        st.info(f"The signatures first part at **level {comparison.parting_level}**.")
    names = (name, "changed" if change else "current")
    with st.container(horizontal=True, wrap=False, key="explore-compared"):
        plane = geometry_of(exploration.term, len(after.channels)).plane
        overlay = overlay_figure.spec(dict(zip(names, (before, after), strict=True)), plane)
        chart(overlay, "explore-overlay", height=300, label="The two paths", toolbar=False)
        if comparison.parting_level is None:
            return
        bars = bars_figure.spec(comparison.difference, title=f"{names[1]} minus {name}")
        chart(
            bars, "explore-differences", height=300, label="The differences by term", toolbar=False
        )


def _choose_reference(stream: sc.Stream) -> tuple[str, sc.Stream]:
    pinned = state.kept("explore-pinned", list[sc.Stream])

    def pin(*streams: sc.Stream) -> None:
        pinned[:] = streams
        VARIATION.set(None if streams else VARIATION.value or VARIATION.default)

    with st.container(horizontal=True, vertical_alignment="center"):
        if pinned:
            st.button("Unpin", icon=":material/keep_off:", on_click=pin)
            st.caption("Now draw or choose another stream.")
            return "pinned", pinned[0]
        st.button("Pin this stream", icon=":material/keep:", on_click=partial(pin, stream))
        st.caption("Then compare it with one of your own.")
    return (handed().other if SOURCE.value == "handed" else None) or ("original", stream)
