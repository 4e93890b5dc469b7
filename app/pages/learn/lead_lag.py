"""Lead-lag turns a series' roughness into area."""

import numpy as np
import streamlit as st

import sigcore as sc
from sigcore.exploring.comparing import reverse
from sigcore.exploring.examples import EXAMPLES
from sigcore.exploring.playback import play

from ...components.playback import path_view, scene_of, scrubber
from ...components.sketchpad import Sketchpad
from ...readouts import number, table
from ...settings import Settings
from .lesson import Figures, Lesson, Link, in_explore
from .parts import AREA, drawing

SERIES = EXAMPLES["lead-lag"].stream
PAD = Sketchpad("learn-lead-lag", SERIES, "series")
VARIANTS = {
    "basic": "lead-lag",
    "delay-2": "lead-lag:delays=2",
    "two-pasts": "lead-lag:delays=1+2",
    "no-pause": "lead-lag:delays=1+2:pause=no",
    "from-zero": "lead-lag:pad=zero",
}
# The other variants give the same area, whatever is drawn.
_WHY_NOT = {"no-pause": "lead and lag move at once", "from-zero": "the first value counts too"}
_ROWS_SHOWN = 10

SETTINGS = Settings("learn-lead-lag")
VARIANT = SETTINGS.choice("variant", "basic", VARIANTS)


def show() -> None:
    st.segmented_control(
        "Variant",
        list(VARIANTS),
        format_func=lambda name: name.replace("-", " ").capitalize(),
        required=True,
        label_visibility="collapsed",
        **VARIANT.bind(),
    )
    stream = drawing(PAD)
    path = sc.apply_chain(stream, VARIANTS[VARIANT.value])
    playback = play(path)
    left, right = st.columns(2)
    with left:
        PAD.show(height=260, hint="Draw left to right")
    with right:
        path_view(scene_of(playback, AREA), "lead-lag-path", height=260)
    scrubber(playback, "lead-lag-scrubber")
    rows = path.values[:_ROWS_SHOWN]
    heads = (f"row {n}" if n == 1 else str(n) for n in range(1, len(rows) + 1))
    table(heads, dict(zip(path.channels, rows.T, strict=True)))
    area, half = playback.signature.area(), np.square(sc.increments(stream)).sum() / 2
    remark = (
        "They are equal" if np.isclose(area, half) else f"They differ: {_WHY_NOT[VARIANT.value]}"
    )
    st.markdown(
        f"Shaded area: **{number(area)}**. Half the sum of squared steps: **{number(half)}**. "
        f"{remark}."
    )


def figures() -> Figures:
    forwards, backwards = (sc.signature(sc.lead_lag(one)) for one in (SERIES, reverse(SERIES)))
    honest, cheat = forwards[2, 1], forwards[1, 2]
    return {"area": backwards.area(), "honest": honest, "cheat": cheat, "gain": cheat - honest}


def links() -> list[Link]:
    return [in_explore({"Lesson 7: your series": drawing(PAD)}, VARIANTS[VARIANT.value])]


LESSON = Lesson(SETTINGS, show, figures, links, (PAD,))
