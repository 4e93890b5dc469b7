"""Spoil the streams, and see which model minds."""

from functools import partial

import streamlit as st

from sigcore.exploring.term import Term
from sigcore.first_change.race import MODELS
from sigcore.first_change.stress import STREAMS, Conditions, Outcome, stress

from ...background import remember_heavy
from ...components.playback import stream_view
from ...readouts import number, table
from ...settings import controlled
from ...state import remember
from .settings import (
    CHANNELS,
    DEPTH,
    EVERY,
    IRREGULAR,
    NOISE,
    NOISES,
    ROWS,
    STRIDES,
    TEST_ROWS,
    lengths,
)


def render() -> None:
    controls, picture, results = st.columns([4, 6, 10], gap="medium")
    with controls:
        conditions = _choose_conditions()
    with results:
        recall = remember_heavy if conditions.noise else remember
        outcome = recall("stress", conditions, partial(stress, conditions), public=True)
        unable = ["can't read", ""]
        scores = {
            model: [f"{accuracy:.1%}", f"{outcome.error[model]:.2f}"]
            for model, accuracy in outcome.accuracy.items()
        }
        table(["right order", "error"], {model: scores.get(model, unable) for model in MODELS})
        st.markdown("\n\n".join(_remarks(conditions, outcome)))
    with picture:
        stream_view(outcome.example, "stress-stream", height=380)
        st.caption(
            f"One of {STREAMS} test streams, after training on {STREAMS} others. A model should "
            "score the true order 1 and every other 0. The error is its root mean square miss."
        )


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


def _remarks(conditions: Conditions, outcome: Outcome) -> list[str]:
    trained, tested = outcome.rows_read
    remarks = []
    if conditions.noise:
        remarks.append(
            "**Noise** encloses area of its own, and more of it the more rows are read. The raw "
            "models average it away. To help the signature, read fewer rows."
        )
    if conditions.every > 1:
        remarks.append(
            f"**Coarser sampling** leaves {tested:,} rows. In {outcome.merged:.1%} of the test "
            "streams two changes now share a row, and no model can be sure of their order."
        )
    if conditions.irregular:
        remarks.append(
            "**Irregular times** read each stream in bursts and lulls of its own. The path stays "
            "the same, unless a lull hides two changes."
        )
    if trained != tested:
        remarks.append(
            f"**Another length** gives the same terms. A raw model has weights for {trained:,} "
            f"rows, so it cannot read {tested:,} until they are resampled."
        )
    if conditions.depth == 1:
        remarks.append("**Depth 1** sees that each channel rose, but not when.")
    elif conditions.channels > 2:
        remarks.append(_about_orders(conditions, outcome))
    return remarks or [
        "Nothing is spoilt yet. Before you move a control, predict which model will suffer."
    ]


def _about_orders(conditions: Conditions, outcome: Outcome) -> str:
    terms = outcome.example_orders
    if not terms:
        return (
            f"**Depth {conditions.depth}** sees {conditions.depth} channels at a time. The order "
            "can be pieced together, but no sum of terms equals it, so an error remains. "
            f"Try depth {conditions.channels}."
        )
    largest, runner_up = sorted(terms, key=lambda word: -abs(terms[word]))[:2]
    return (
        f"**Depth {conditions.channels} sees the whole order,** with a term for each of the "
        f"{len(terms)}. In this stream {Term(largest).symbol} = {number(terms[largest], 2)}, and "
        f"the next in size is {number(terms[runner_up], 2)}."
    )
