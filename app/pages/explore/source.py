"""Where the stream comes from: a sketchpad, typed values, the gallery, a file or another page."""

from dataclasses import dataclass

import streamlit as st

from sigcore import Dataset, Stream, gallery
from sigcore.exploring.examples import EXAMPLES
from sigcore.reading import read_typed

from ... import state
from ...components.saved import saved
from ...components.sketchpad import Sketchpad
from ...controls.upload import upload_panel
from ...navigation import handed
from ...settings import controlled, tie
from ...text import code, plain, refusals_shown
from .settings import DATA_SETS, EXAMPLE, OF_THE_DATA, SOURCE, STREAM

PADS = {
    "draw": Sketchpad("explore-draw", EXAMPLES["loop"].stream),
    "points": Sketchpad("explore-points", EXAMPLES["zigzag"].stream, "points"),
    "series": Sketchpad("explore-series", EXAMPLES["wave"].stream, "series"),
}
_BLANK = {"series": Stream([0]), "other": Stream([(0, 0)], channels=["x", "y"])}
_TYPED = "time, hr, temp\n0, 70, 36.5\n2, 92,\n5, 95, 38.2\n8, 88, 37.5"
_FULL_HEIGHT = 440


@dataclass(frozen=True)
class Source:
    stream: Stream
    height: int
    """The room that this source's own controls leave for the picture."""
    pad: Sketchpad | None = None
    is_settled: bool = True
    """False while the browser may yet send other rows in place of these."""


def choose_stream() -> Source | None:
    if pad := PADS.get(SOURCE.value):
        blank = _BLANK["series" if pad.mode == "series" else "other"]
        return Source(pad.stream or blank, _FULL_HEIGHT, pad)
    with refusals_shown():
        return {"type": _typed, "gallery": _gallery, "upload": _upload, "handed": _handed}[
            SOURCE.value
        ]()
    return None


def _typed() -> Source:
    typed = saved("typed")
    typed.keep(ask=True)
    text = _TYPED if typed.value is None else typed.value
    st.text_area(
        "One row a line, or one list such as 1, 6, 3, 9, 5. An empty cell is a gap.",
        height=150,
        **controlled("explore-typed", text, typed.set),
    )
    data = state.remember("typed", text, lambda: read_typed(text))
    if data.notes:
        st.caption(plain(" ".join(data.notes)))
    return Source(_one_of(data), _FULL_HEIGHT - 165, is_settled=typed.is_restored)


def _gallery() -> Source:
    titles = {key: entry.title for key, entry in (EXAMPLES | DATA_SETS).items()}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(
            "Example",
            list(titles),
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            width=290,
            **EXAMPLE.bind(),
        )
        if EXAMPLE.value in EXAMPLES:
            return Source(EXAMPLES[EXAMPLE.value].stream, _FULL_HEIGHT - 52)
        stream = _one_of(gallery.load(EXAMPLE.value))
        st.caption(plain(DATA_SETS[EXAMPLE.value].credit), width="content")
    return Source(stream, _FULL_HEIGHT - (52 if EXAMPLE.value in gallery.SERIES else 90))


def _upload() -> Source | None:
    data = upload_panel()
    if data is None:
        return None
    tie(data, *OF_THE_DATA)
    with st.container(horizontal=True, vertical_alignment="center"):
        return Source(_one_of(data), _FULL_HEIGHT - 110)


def _handed() -> Source | None:
    sent = handed()
    st.caption(plain(sent.title))
    return None if sent.stream is None else Source(sent.stream, _FULL_HEIGHT - 38)


def _one_of(data: Dataset) -> Stream:
    if STREAM.value > len(data):
        STREAM.does_not_apply()
    if len(data) == 1:
        return data.streams[0]
    n = STREAM.value - 1 if STREAM.value <= len(data) else 0
    st.number_input(
        "Stream",
        1,
        len(data),
        label_visibility="collapsed",
        width=140,
        **controlled(STREAM.key, n + 1, STREAM.set),
    )
    about = f"of {len(data):,}: id {code(data.ids[n])}"
    if data.targets is not None:
        target = data.targets[n]
        shown = f"{target:.6g}" if isinstance(target, float) else target
        about += f", {code(data.target_name or 'target')} = {code(shown)}"
    st.markdown(about, width="content")
    return data.streams[n]
