"""Which data the page works on: an example, or the visitor's own file."""

from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sigcore import Dataset, gallery
from sigcore.evaluation.script import call, reading_call
from sigcore.generators import GENERATORS, sample

from ...controls.upload import upload_panel
from ...controls.upload_state import current_upload
from ...settings import tie
from ...state import remember
from .settings import COUNT, DATA, OF_FILE, OF_TARGET, ROWS, TEST, TITLES


@dataclass(frozen=True)
class Source:
    data: Dataset
    loading: str
    """Python that gives the same data."""
    about: str = ""
    credit: str = ""
    every: str | None = None
    """How often to predict, if the example opens on a prediction at every moment."""
    public: bool = True


def choose_data() -> None:
    st.selectbox(
        "Data",
        list(TITLES),
        format_func=TITLES.__getitem__,
        label_visibility="collapsed",
        width=200,
        **DATA.bind(),
    )


def load_source(row: DeltaGenerator) -> Source | None:
    """An upload puts its name in `row`, and any question or refusal below."""
    if DATA.value == "upload":
        return _upload(row)
    size = (COUNT.value, ROWS.value, TEST.value)
    example = partial(_example, DATA.value, *size)
    return remember(f"fit example {DATA.value}", size, example, public=True)


def _example(key: str, count: int, rows: int, test: int) -> Source:
    if entry := (gallery.GALLERY | gallery.SERIES).get(key):
        return Source(gallery.load(key), call("gallery.load", key), entry.description, entry.credit)
    generator = GENERATORS[key]
    if count:
        data, loading = (
            sample(key, count, rows, test),
            call("generators.sample", key, count, rows, test),
        )
    else:
        data, loading = generator.make(), call(f"generators.{generator.make.__name__}")
    return Source(data, loading, generator.answer, every=generator.every)


def _upload(row: DeltaGenerator) -> Source | None:
    data, upload = upload_panel(line=row), current_upload()
    if data is None or upload.refusal:
        return None
    tie(upload.file, *(setting for setting in OF_FILE if setting not in OF_TARGET))
    tie(data, *OF_TARGET)
    return Source(data, reading_call(data), public=False)
