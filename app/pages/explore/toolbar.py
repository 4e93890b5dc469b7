"""The row of controls that every view of the page depends on."""

import streamlit as st

from ...controls.chain import chain_control
from ...navigation import handed
from .settings import AUGMENT, DEPTH, LOG, MAX_DEPTH, SOURCE, SOURCES, steps


def render() -> None:
    brought = handed().stream is not None
    if SOURCE.value == "handed" and not brought:  # a link cannot carry the stream
        SOURCE.does_not_apply()
        SOURCE.set("draw")
    with st.container(horizontal=True, vertical_alignment="bottom", key="explore-toolbar"):
        st.segmented_control(
            "Stream",
            [name for name in SOURCES if brought or name != "handed"],
            format_func=SOURCES.__getitem__,
            required=True,
            wrap=True,
            size="large",
            **SOURCE.bind(),
        )
        chain_control("explore-chain", steps(), AUGMENT.set)
        st.slider("Depth", 1, MAX_DEPTH, width=170, **DEPTH.bind())
        st.toggle("Log-signature", **LOG.bind())
