"""For each of three augmentations, two streams that look the same without it."""

import numpy as np
import streamlit as st

import sigcore as sc
from sigcore.base.arrays import Floats
from sigcore.exploring.examples import EXAMPLES
from sigcore.plots.style import colour

from ...components.curves import Curve, curves_view
from ...settings import Settings
from .lesson import Figures, Lesson, in_explore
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


def show() -> None:
    name = AUGMENT.value
    st.segmented_control(
        "Augmentation",
        list(PAIRS),
        format_func=lambda name: sc.AUGMENTATIONS[name].label,
        required=True,
        label_visibility="collapsed",
        **AUGMENT.bind(then=lambda: APPLIED.set(False)),
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.slider(PAIRS[name][1], 0, 3, **AMOUNT.bind())
        st.toggle(f"Add {sc.AUGMENTATIONS[name].label.lower()}", **APPLIED.bind())
    a, b = pair(name, AMOUNT.value)
    first, second = (sc.apply_chain(one, name if APPLIED.value else None) for one in (a, b))
    with st.container(horizontal=True, wrap=False):
        _draw([np.column_stack([one.times, one.values]) for one in (a, b)], "time", "x", "streams")
        # With one channel, the path only slides to and fro along a line.
        points = [np.pad(one.values, ((0, 0), (0, 1)))[:, :2] for one in (first, second)]
        up = first.channels[-1] if APPLIED.value else "the path stays on one line"
        _draw(points, "x", up, "paths")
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


def _draw(points: list[Floats], across: str, up: str, key: str) -> None:
    curves = [Curve(points[0], colour(0), "A", "broad"), Curve(points[1], colour(1), "B", "path")]
    curves_view(curves, (across, up), f"pair-{key}", height=330)


def figures() -> Figures:
    low, high = (sc.invisibility_reset(one) for one in pair("invisibility-reset", 3))
    return {"low": sc.signature(low)[1], "high": sc.signature(high)[1]}


LESSON = Lesson(
    SETTINGS, show, figures, lambda: in_explore(PAIRS[AUGMENT.value][0], augment=AUGMENT.value)
)
