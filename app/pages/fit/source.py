"""The first row of the page: which data, and what is asked of it."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import streamlit as st

from sigcore import Dataset, gallery
from sigcore.evaluation.scores import shown
from sigcore.evaluation.script import call
from sigcore.evaluation.task import KINDS, durations, infer_kind
from sigcore.generators import GENERATORS

from ...controls.upload import current_upload, upload_panel
from ...settings import controlled
from ...state import remember
from ...text import code, plain
from .settings import AUTO, CUTOFF, DATA, KIND, TAB, TITLES, start_afresh

_MOST_NAMED = 6


@dataclass(frozen=True)
class Source:
    data: Dataset
    loading: str
    """Python that gives the same data."""
    options: dict[str, Any] = field(default_factory=dict)
    """The arguments that it was read with."""
    public: bool = True
    credit: str = ""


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
    source, about = _upload() if DATA.value == "upload" else _example(DATA.value)
    if source is None:
        return None
    with row:
        _choose_question(source)
        st.caption(plain(about), width="stretch")
        st.button(
            "Back to my recipe" if AUTO.value else "Find the best recipe",
            icon=":material/undo:" if AUTO.value else ":material/search:",
            type="secondary" if AUTO.value else "primary",
            key="fit-search",
            on_click=_switch_search,
        )
    return source


@cache
def _example(key: str) -> tuple[Source, str]:
    if entry := gallery.GALLERY.get(key):
        source = Source(gallery.load(key), call("gallery.load", key), credit=entry.credit)
        return source, entry.description
    make = GENERATORS[key].make
    return Source(make(), call(f"generators.{make.__name__}")), GENERATORS[key].answer


def _upload() -> tuple[Source | None, str]:
    data = upload_panel()
    if data is None:
        return None, ""
    request = current_upload()
    names = [file.name for file in request.files]
    outcomes = {"outcomes": request.outcomes.name} if request.outcomes else {}
    files = names if len(names) > 1 else names[0]
    loading = call("sc.read_streams", files, **outcomes, **request.options)
    more = f" and {len(data.channels) - _MOST_NAMED} more" if data.channels[_MOST_NAMED:] else ""
    channels = ", ".join(f'"{name}"' for name in data.channels[:_MOST_NAMED]) + more
    about = f'Predicting "{data.target_name}" from {channels}.' if data.target_name else ""
    return Source(data, loading, request.options, public=False), about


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


def _switch_search() -> None:
    AUTO.set(not AUTO.value)
    TAB.set("recipes" if AUTO.value else "score")
