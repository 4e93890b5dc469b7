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
from .lesson import Figures, Lesson, in_explore
from .parts import AREA, drawing

SERIES = EXAMPLES["lead-lag"].stream
PAD = Sketchpad("learn-lead-lag", SERIES, "series")
VARIANTS = {
    "basic": ("lead-lag", "They are equal, whatever you draw."),
    "delay-2": ("lead-lag:delays=2", "A longer wait, but the same path."),
    "two-pasts": ("lead-lag:delays=1+2", "Each past gives this area."),
    "no-pause": ("lead-lag:delays=1+2:pause=no", "All move at once, so they differ."),
    "from-zero": ("lead-lag:pad=zero", "Now the first value counts too."),
}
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
    stream, (chain, remark) = drawing(PAD), VARIANTS[VARIANT.value]
    path = sc.apply_chain(stream, chain)
    playback = play(path)
    with st.container(horizontal=True, wrap=False):
        PAD.show(height=300, hint="Draw left to right")
        path_view(scene_of(playback, AREA), "lead-lag-path", height=300)
    scrubber(playback, "lead-lag-scrubber")
    rows = path.values[:_ROWS_SHOWN]
    heads = (f"row {n}" if n == 1 else str(n) for n in range(1, len(rows) + 1))
    table(heads, dict(zip(path.channels, rows.T, strict=True)))
    st.markdown(
        f"Shaded area: **{number(playback.signature.area())}**. Half the sum of squared steps: "
        f"**{number(np.square(sc.increments(stream)).sum() / 2)}**. {remark}"
    )


def figures() -> Figures:
    forwards, backwards = (sc.signature(sc.lead_lag(one)) for one in (SERIES, reverse(SERIES)))
    return {"area": backwards.area(), "honest": forwards[2, 1], "cheat": forwards[1, 2]}


LESSON = Lesson(
    SETTINGS,
    show,
    figures,
    lambda: in_explore("lead-lag", augment=VARIANTS[VARIANT.value][0]),
    (PAD,),
)
