"""Order is a tiny part of the raw samples, and all of the area."""

import numpy as np
import streamlit as st

import sigcore as sc
from sigcore.exploring.playback import play
from sigcore.first_change import CHANNELS, RULE, corner_path, polynomial_count, samples

from ...components.playback import path_view, scene_of, stream_view
from ...readouts import metrics, number
from ...settings import Settings
from .lesson import Figures, Lesson, Link, in_explore
from .parts import AREA

LENGTHS = (6, 12, 36, 120, 360, 1_200, 3_600)

SETTINGS = Settings("learn-order")
ROWS = SETTINGS.choice("rows", 6, LENGTHS)
GAP = SETTINGS.number("gap", 2, -2, 2)


def show() -> None:
    with st.container(horizontal=True, gap="medium"):
        st.select_slider("Rows, N", LENGTHS, format_func="{:,}".format, **ROWS.bind())
        st.slider("Rows by which hr leads temp", -2, 2, **GAP.bind())
    rows, changes = ROWS.value, _changes()
    stream, swapped = samples(np.array([changes, changes[::-1]]), rows)
    path = corner_path(np.array(changes), rows)
    left, right = st.columns(2)
    with left:
        stream_view(sc.Stream(stream, channels=CHANNELS), "order-stream", height=300)
    with right:
        path_view(scene_of(play(path), AREA), "order-path", height=300)
    area = sc.signature(path).area()
    metrics(
        {
            "Samples": stream.size,
            "Quadratics in them": polynomial_count(rows),
            "Signature terms": len(RULE),
        }
    )
    st.markdown(
        f"A swap alters **{np.count_nonzero(stream != swapped)}** of the "
        f"{stream.size:,} samples. The area goes from **{number(area)}** to "
        f"**{number(sc.signature(swapped).area())}**."
    )


def _changes() -> list[int]:
    hr = ROWS.value // 2 - GAP.value // 2
    return [hr, hr + GAP.value]


def figures() -> Figures:
    few, many = polynomial_count(360), polynomial_count(3_600)
    return {"few": few, "many": many, "terms": len(RULE)}


def links() -> list[Link]:
    rows, (hr, temp) = ROWS.value, _changes()
    stream = sc.Stream(samples(np.array([[hr, temp]]), rows)[0], channels=CHANNELS)
    return [
        in_explore({f"Lesson 2: hr rises at row {hr:,}, and temp at row {temp:,}": stream}),
        Link("first-change", {"rows": str(rows), "hr": str(hr), "temp": str(temp)}),
    ]


LESSON = Lesson(SETTINGS, show, figures, links)
