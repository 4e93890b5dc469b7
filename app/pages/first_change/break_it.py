"""Spoil the streams, and see which model minds."""

from functools import partial

import streamlit as st

from sigcore.first_change.race import MODELS
from sigcore.first_change.remarks import stress_remarks
from sigcore.first_change.stress import NOISES, STREAMS, STRIDES, Conditions, Outcome, stress

from ...background import remember_heavy
from ...components.playback import stream_view
from ...readouts import table
from ...settings import controlled
from ...state import remember
from .settings import (
    CHANNELS,
    DEPTH,
    EVERY,
    IRREGULAR,
    NOISE,
    ROWS,
    TEST_ROWS,
    lengths,
)


def render() -> None:
    controls, picture, results = st.columns([16, 15, 19], gap="medium")
    with controls:
        conditions = _choose_conditions()
    with results:
        outcome = _outcome(conditions)
        unable = ["can't read", ""]
        scores = {
            model: [f"{accuracy:.1%}", f"{outcome.error[model]:.2f}"]
            for model, accuracy in outcome.accuracy.items()
        }
        table(["right order", "error"], {model: scores.get(model, unable) for model in MODELS})
    with picture:
        stream_view(outcome.example, "stress-stream", height=360)
        st.caption(
            f"One of {STREAMS} test streams, after training on {STREAMS}. The error is the root "
            "mean square miss of scores that should be 1 for the true order, else 0."
        )
    # Last, since the remarks try other conditions, which may take as long again.
    with results:
        remarks = st.empty()
        remarks.markdown("\n\n".join(stress_remarks(conditions, _outcome)))


def _choose_conditions() -> Conditions:
    rows = ROWS.value
    st.select_slider("Noise", NOISES, **NOISE.bind())
    st.select_slider("Read one row in", STRIDES, **EVERY.bind())
    st.select_slider(
        "Rows in a test stream",
        lengths(rows),
        format_func="{:,}".format,
        **controlled(
            TEST_ROWS.key,
            TEST_ROWS.value or rows,
            lambda length: TEST_ROWS.set(None if length == rows else length),
        ),
    )
    st.toggle("Irregular times", **IRREGULAR.bind())
    with st.container(horizontal=True):
        st.segmented_control("Channels", [2, 3, 4], required=True, **CHANNELS.bind())
        st.segmented_control("Depth", [1, 2, 3, 4], required=True, **DEPTH.bind())
    return Conditions(
        rows,
        TEST_ROWS.value or rows,
        NOISE.value,
        EVERY.value,
        IRREGULAR.value,
        CHANNELS.value,
        DEPTH.value,
    )


def _outcome(conditions: Conditions) -> Outcome:
    recall = remember if conditions.is_light else remember_heavy
    return recall("stress", conditions, partial(stress, conditions), public=True)
