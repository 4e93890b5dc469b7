"""For each of three augmentations, two streams that look the same without it."""

import numpy as np
import streamlit as st

import sigcore as sc
from sigcore.exploring.examples import EXAMPLES
from sigcore.plots import overlay_figure

from ...components.chart import chart
from ...settings import Settings
from .lesson import Figures, Lesson, Link, in_explore
from .parts import verdict

# For each augmentation: its example, and what sets the second stream apart.
PAIRS = {
    "time": ("time", "B's middle rows come later by"),
    "time-difference": ("time", "B pauses before its fourth row for"),
    "invisibility-reset": ("reset", "B is higher by"),
}

SETTINGS = Settings("learn-augmentations")
AUGMENT = SETTINGS.choice("augment", "time", PAIRS)
APPLIED = SETTINGS.switch("applied", False)
AMOUNT = SETTINGS.number("amount", 3, 0, 3)
AUGMENT.owns(APPLIED)


def show() -> None:
    name = AUGMENT.value
    st.segmented_control(
        "Augmentation",
        list(PAIRS),
        format_func=lambda name: sc.AUGMENTATIONS[name].label,
        required=True,
        label_visibility="collapsed",
        **AUGMENT.bind(),
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.slider(PAIRS[name][1], 0, 3, **AMOUNT.bind())
        st.toggle(f"Add {sc.AUGMENTATIONS[name].label.lower()}", **APPLIED.bind())
    a, b = pair(name, AMOUNT.value)
    first, second = (sc.apply_chain(one, _chain()) for one in (a, b))
    left, right = st.columns(2)
    with left:
        _draw(a, b, "streams")
    with right:
        _draw(_in_plane(first), _in_plane(second), "paths")
    verdict("A and B", first, second)


def pair(name: str, amount: float) -> tuple[sc.Stream, sc.Stream]:
    stream = EXAMPLES[PAIRS[name][0]].stream
    values, times = stream.values.copy(), stream.times.copy()
    if name == "time":
        times[1:-1] += amount
    elif name == "time-difference":
        times[3:] += amount
    else:
        values += amount
    return stream, sc.Stream(values, times)


def _chain() -> str:
    return AUGMENT.value if APPLIED.value else ""


def _in_plane(path: sc.Stream) -> sc.Stream:
    """With one channel, a path only slides to and fro along a line."""
    if len(path.channels) > 1:
        return path
    return sc.Stream(np.pad(path.values, ((0, 0), (0, 1))), channels=["x", "no second channel"])


def _draw(a: sc.Stream, b: sc.Stream, what: str) -> None:
    figure = overlay_figure.spec({"A": a, "B": b})
    # Time and x have no scale in common.
    figure["layout"]["yaxis"]["scaleanchor"] = False
    chart(figure, f"pair-{what}", height=340, label=f"The two {what}", toolbar=False)


def figures() -> Figures:
    low, high = (sc.invisibility_reset(one) for one in pair("invisibility-reset", 3))
    return {"low": sc.signature(low)[1], "high": sc.signature(high)[1]}


def links() -> list[Link]:
    a, b = pair(AUGMENT.value, AMOUNT.value)
    return [in_explore({"Lesson 8: stream B": b, "stream A": a}, _chain(), tab="compare")]


LESSON = Lesson(SETTINGS, show, figures, links)
