"""The measurement loop loses nothing, but its signature does."""

import numpy as np
import streamlit as st

import sigcore as sc
from sigcore.exploring.examples import EXAMPLES
from sigcore.plots import overlay_figure

from ...components.chart import chart
from ...components.playback import stream_view
from ...readouts import number, table
from ...settings import Settings
from .lesson import Figures, Lesson, Link, in_explore
from .parts import verdict

ORIGINAL = EXAMPLES["patient"].stream

SETTINGS = Settings("learn-increments")
FOURTH = SETTINGS.number("fourth", 37.0, 35.0, 40.0)
SKIPPED = SETTINGS.switch("skipped", False)
TIMED = SETTINGS.switch("time", False)

_HEIGHT = 255
# The loop's legs to and from 0 °C would leave no room for the readings.
_TEMPERATURES = [34.5, 40.5]


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.slider("Fourth reading", 35.0, 40.0, step=0.5, format="%.1f °C", **FOURTH.bind())
        st.toggle("Skip the second", **SKIPPED.bind())
        st.toggle("Add time first", **TIMED.bind())
    stream = patient(FOURTH.value, SKIPPED.value)
    original, loop = (sc.apply_chain(one, _chain()) for one in (ORIGINAL, stream))
    left, right = st.columns(2)
    with left:
        if TIMED.value:
            _draw(original, loop, across=1, up=0)
        else:
            stream_view(stream, "patient", height=_HEIGHT)
    with right:
        _draw(original, loop, *((1, 2) if TIMED.value else (0, 1)))
    steps = sc.increments(sc.measurement_loop(stream))
    heads = (f"step {n}" if n == 1 else str(n) for n in range(1, len(steps) + 1))
    table(heads, {"temp moves": steps[:, 0], "flag moves": steps[:, 1]})
    recovered = sc.undo_measurement_loop(sc.from_increments(steps)).readings[:, 0]
    readings = ", ".join("skipped" if np.isnan(value) else number(value) for value in recovered)
    st.markdown(f"Recovered from these increments alone: **{readings}**.")
    verdict("Yours and the original", original, loop)


def patient(fourth: float, skipped: bool = False) -> sc.Stream:
    readings = ORIGINAL.values[:, 0].copy()
    readings[[1, 3]] = np.nan if skipped else readings[1], fourth
    return sc.Stream(readings, channels=ORIGINAL.channels)


def _chain() -> str:
    return "time,measurement-loop" if TIMED.value else "measurement-loop"


def _draw(original: sc.Stream, loop: sc.Stream, across: int, up: int) -> None:
    figure = overlay_figure.spec({"original": original, "yours": loop}, (across, up))
    layout = figure["layout"]
    layout["yaxis"]["scaleanchor"] = False
    if 0 in (across, up):
        layout["yaxis" if across else "xaxis"]["range"] = _TEMPERATURES
    label = f"The loop, {loop.channels[up]} against {loop.channels[across]}"
    chart(figure, f"loop-{across}-{up}", height=_HEIGHT, label=label, toolbar=False)


def figures() -> Figures:
    calm, fever = (sc.measurement_loop(stream) for stream in (ORIGINAL, patient(40)))
    return {"calm": sc.signature(calm).area(), "fever": sc.signature(fever).area()}


def links() -> list[Link]:
    yours = patient(FOURTH.value, SKIPPED.value)
    streams = {"Lesson 3: your patient": yours, "the original": ORIGINAL}
    return [in_explore(streams, _chain(), tab="path", show="increments")]


LESSON = Lesson(SETTINGS, show, figures, links)
