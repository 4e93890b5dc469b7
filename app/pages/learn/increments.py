"""The measurement loop loses nothing, but its signature does."""

import numpy as np
import streamlit as st

import sigcore as sc
from sigcore.exploring.examples import EXAMPLES
from sigcore.plots.style import MUTED, colour

from ...components.curves import Curve, curves_view
from ...components.playback import stream_view
from ...readouts import number, table
from ...settings import Settings
from .lesson import Figures, Lesson, in_explore
from .parts import verdict

ORIGINAL = EXAMPLES["patient"].stream

SETTINGS = Settings("learn-increments")
FOURTH = SETTINGS.number("fourth", 37.0, 35.0, 40.0)
SKIPPED = SETTINGS.switch("skipped", False)
TIMED = SETTINGS.switch("time", False)


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.slider("Fourth reading", 35.0, 40.0, step=0.5, format="%.1f °C", **FOURTH.bind())
        st.toggle("Skip the second", **SKIPPED.bind())
        st.toggle("Add time first", **TIMED.bind())
    stream = patient(FOURTH.value, SKIPPED.value)
    loop = sc.measurement_loop(stream)
    with st.container(horizontal=True, wrap=False):
        stream_view(stream, "patient", height=240)
        curves = [
            Curve(sc.measurement_loop(ORIGINAL).values, MUTED, "original", "broad"),
            Curve(loop.values, colour(0), "yours", "path"),
        ]
        bounds = [(34.5, 40), (0, 1.1)]
        curves_view(curves, ("temp", "measured"), "loop", bounds=bounds, height=240)
    steps = sc.increments(loop)
    heads = (f"step {n}" if n == 1 else str(n) for n in range(1, len(steps) + 1))
    table(heads, {"temp moves": steps[:, 0], "flag moves": steps[:, 1]})
    recovered = sc.undo_measurement_loop(sc.from_increments(steps)).readings[:, 0]
    readings = ", ".join("skipped" if np.isnan(value) else number(value) for value in recovered)
    st.markdown(f"Recovered from these increments alone: **{readings}**.")
    verdict(
        "Your stream and the original",
        *(sc.apply_chain(one, _chain()) for one in (ORIGINAL, stream)),
    )


def patient(fourth: float, skipped: bool = False) -> sc.Stream:
    readings = ORIGINAL.values[:, 0].copy()
    readings[[1, 3]] = np.nan if skipped else readings[1], fourth
    return sc.Stream(readings, channels=ORIGINAL.channels)


def _chain() -> str:
    return "time,measurement-loop" if TIMED.value else "measurement-loop"


def figures() -> Figures:
    calm, fever = (sc.measurement_loop(stream) for stream in (ORIGINAL, patient(40)))
    return {"calm": sc.signature(calm).area(), "fever": sc.signature(fever).area()}


LESSON = Lesson(
    SETTINGS,
    show,
    figures,
    lambda: in_explore("patient", augment=_chain(), tab="path", show="increments"),
)
