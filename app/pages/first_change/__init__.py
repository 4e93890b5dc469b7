"""First change: a task about order, which seven terms solve at any length."""

import numpy as np
import streamlit as st

from sigcore import term_count
from sigcore.first_change import polynomial_count, resized

from ...settings import controlled
from . import break_it, learn_it, play, race
from .settings import CHANNELS, DEPTH, PART, ROWS, SETTINGS, changes, lengths, move

PARTS = {
    "play": ("1. Play", play.render),
    "fit": ("2. Fit", learn_it.render),
    "race": ("3. Race", race.render),
    "break": ("4. Break it", break_it.render),
}


def render() -> None:
    SETTINGS.load()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.segmented_control(
            "Which channel changes first?",
            list(PARTS),
            format_func=lambda part: PARTS[part][0],
            required=True,
            **PART.bind(),
        )
        st.select_slider(
            "Rows in a stream, N",
            lengths(ROWS.value),
            format_func="{:,}".format,
            **controlled(ROWS.key, ROWS.value, _resize),
        )
        channels, depth = (CHANNELS.value, DEPTH.value) if PART.value == "break" else (2, 2)
        # The width is fixed so that the slider holds still as the count grows.
        with st.container(horizontal=True, gap="medium", width=410):
            st.metric("Signature terms", 1 + term_count(channels, depth), width="content")
            quadratics = polynomial_count(ROWS.value, channels=channels)
            st.metric("Quadratics in the samples", f"{quadratics:,}")
    with st.container(key="teach-first-change"):
        PARTS[PART.value][1]()


def _resize(rows: int) -> None:
    move(resized(np.array(changes()), ROWS.value, rows).tolist())
    ROWS.set(rows)
