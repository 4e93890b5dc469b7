"""The first row of the page: which data, and what is asked of it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sigcore import Dataset, gallery
from sigcore.evaluation.scores import shown
from sigcore.evaluation.script import call
from sigcore.evaluation.study import KINDS, durations, infer_kind
from sigcore.generators import GENERATORS

from ...controls.upload import upload_panel
from ...controls.upload_state import current_upload
from ...settings import controlled
from ...state import remember
from ...text import code, plain
from . import drawing
from .settings import AUTO, CUTOFF, DATA, KIND, TAB, TITLES, start_afresh


@dataclass(frozen=True)
class Source:
    data: Dataset
    loading: str
    """Python that gives the same data."""
    about: str = ""
    credit: str = ""
    public: bool = True


def choose_data() -> Source | None:
    row = st.container(horizontal=True, vertical_alignment="center", key="fit-data-row")
    row.selectbox(
        "Data",
        list(TITLES),
        format_func=TITLES.__getitem__,
        label_visibility="collapsed",
        width=200,
        **DATA.bind(then=start_afresh),
    )
    if DATA.value == "draw":
        drawing.render(row)
        return None
    source = _upload(row) if DATA.value == "upload" else _example(DATA.value)
    if source is None:
        return None
    with row:
        _choose_question(source)
        if source.about:
            st.caption(plain(source.about), width="stretch")
            st.button(
                "Upload a file", icon=":material/upload:", type="tertiary", on_click=_open_upload
            )
        else:
            st.space("stretch")
        st.button(
            "Back to my recipe" if AUTO.value else "Find the best recipe",
            icon=":material/undo:" if AUTO.value else ":material/search:",
            type="secondary" if AUTO.value else "primary",
            key="fit-search",
            on_click=_switch_search,
        )
    return source


@cache
def _example(key: str) -> Source:
    if entry := gallery.GALLERY.get(key):
        return Source(gallery.load(key), call("gallery.load", key), entry.description, entry.credit)
    generator = GENERATORS[key]
    return Source(generator.make(), call(f"generators.{generator.make.__name__}"), generator.answer)


def _upload(row: DeltaGenerator) -> Source | None:
    upload = current_upload()
    # Once there is a file, the panel is one line, and fits in the row.
    with row.container(gap=None, width="content") if upload.latest else st.container():
        data = upload_panel()
    if data is None or (request := upload.loaded) is None:
        return None
    names = [name for name, _ in request.files]
    outcomes = {"outcomes": request.outcomes[0]} if request.outcomes else {}
    files = names if len(names) > 1 else names[0]
    loading = call("sc.read_streams", files, **outcomes, **request.options)
    return Source(data, loading, public=False)


def _choose_question(source: Source) -> None:
    data = source.data
    inferred = remember("kind", data, lambda: infer_kind(data), public=source.public)
    kind, unit = KIND.value or inferred, f" {data.time_unit}" if data.time_unit else ""
    rows = "all rows" if CUTOFF.value is None else f"first {CUTOFF.value:g}{unit}"
    options = st.popover(f"{kind.capitalize()}, {rows}", key="fit-question", on_change="rerun")
    if not options.open:
        return
    options.segmented_control(
        f"Treat {code(data.target_name or 'target')} as",
        KINDS,
        format_func=str.capitalize,
        required=True,
        **controlled(KIND.key, kind, lambda new: KIND.set(None if new == inferred else new)),
    )
    options.number_input(
        "Cut-off: use only this much time from the start of each stream",
        min_value=0.0,
        value=None,
        format="%g",
        placeholder="No cut-off",
        **CUTOFF.bind(),
    )
    lasting = durations(data.streams)
    options.caption(
        f"Half the streams last {shown(float(np.median(lasting)))}{unit} or less, and the longest "
        f"{shown(lasting.max())}{unit}. Gaps are filled after the cut, so nothing looks ahead."
    )


def _open_upload() -> None:
    DATA.set("upload")
    start_afresh()


def _switch_search() -> None:
    AUTO.set(not AUTO.value)
    TAB.set("recipes" if AUTO.value else "score")
