"""The upload panel. Once a file is read it is one line, with the rest behind two buttons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from sigcore import Dataset
from sigcore.base.errors import InputError
from sigcore.limits import MAX_FILE_BYTES
from sigcore.reading import AmbiguityError, Reading, preview, typed_file
from sigcore.reading.options import counted

from .. import state
from ..text import code, plain
from .upload_roles import format_controls, role_controls, window_controls
from .upload_state import File, Request, Upload, current_upload

_PREVIEW_COLUMNS = 40


def upload_panel() -> Reading | None:
    """The visitor's streams: the same object on every rerun, until they change something."""
    upload = current_upload()
    with st.container():
        if upload.is_waiting:
            with st.spinner("Reading"):
                upload.read()
    with st.container():
        if upload.refusal:
            _refusal(upload, upload.refusal)
    if upload.latest is None:
        _sources(upload)
        st.caption(
            "Usually a row is one sample: an id, a time, the channels and perhaps a target. "
            "Your data stays on the machine that runs sigcore."
        )
        return None
    with st.container(horizontal=True, vertical_alignment="center", key="upload-line"):
        if upload.loaded and upload.data:
            size = state.remember("upload-size", upload.data, partial(_size, upload.data))
            st.markdown(f"{code(upload.loaded.name)}  \n:small[{size}]", width="content")
        # The label is fixed, because a popover closes when its label changes.
        details = st.popover("Columns and notes", key="upload-details", on_change="rerun")
        if details.open:
            with details, st.container(width=660):
                _details(upload, upload.latest)
        if (another := st.popover("Replace", key="upload-another", on_change="rerun")).open:
            with another, st.container(width=520):
                _sources(upload)
    return upload.data


def _sources(upload: Upload) -> None:
    def start(files: list[File]) -> None:
        upload.ask(Request(files))
        st.session_state["upload-another"] = False

    def paste() -> None:
        try:
            start([typed_file(st.session_state["upload-cells"])])
        except InputError as refusal:
            upload.refusal = refusal

    _picker(upload, "files", "CSV, TSV, Excel, Parquet, .npy or .ts: one file or several", start)
    with st.expander("Paste cells instead"), st.form("upload-paste", border=False):
        st.text_area("Cells copied from a spreadsheet", key="upload-cells")
        st.form_submit_button("Read", key="upload-read", on_click=paste)


def _picker(upload: Upload, name: str, label: str, use: Callable[[list[File]], None]) -> None:
    key, several = f"upload-{name}-{upload.pickers}", name == "files"

    def picked() -> None:
        if chosen := st.session_state[key]:
            upload.pickers += 1
            use([(file.name, file.getvalue()) for file in (chosen if several else [chosen])])

    st.file_uploader(
        label,
        accept_multiple_files=several,
        max_upload_size=MAX_FILE_BYTES // 1_000_000,
        key=key,
        on_change=picked,
    )


def _refusal(upload: Upload, refusal: InputError) -> None:
    name = f"{code(upload.latest.name)}: " if upload.latest else ""
    if isinstance(refusal, AmbiguityError):
        st.info(f"{name}{plain(refusal.question)} Which is it?", icon=":material/help:")
    else:
        st.error(name + plain(str(refusal)), icon=":material/error:")
    with st.container(horizontal=True):
        if isinstance(refusal, AmbiguityError):
            for n, (value, meaning) in enumerate(refusal.choices.items()):
                answer = partial(upload.change, **{refusal.option: value})
                st.button(plain(meaning), key=f"upload-answer-{n}", on_click=answer)
        if upload.loaded:
            undo = partial(upload.ask, upload.loaded)
            st.button("Keep what I had", key="upload-undo", on_click=undo)


def _details(upload: Upload, request: Request) -> None:
    data = upload.data if request is upload.loaded else None
    top = data.preview if data else state.remember("upload-top", request, partial(_top, request))
    names = ["Columns", "Notes and gaps", "Outcomes file", "Sliding windows", "Format"]
    columns, notes, outcomes, windows, form = st.tabs(names)
    with columns:
        if top is not None:
            role_controls(upload, request, data, list(top.columns))
            st.dataframe(top.iloc[:, :_PREVIEW_COLUMNS], height=180)
    with notes:
        if data:
            st.markdown("\n".join(f"- {plain(note)}" for note in [data.summary, *data.notes]))
            share = st.column_config.ProgressColumn(min_value=0, max_value=1, format="percent")
            gaps = state.remember("upload-gaps", data, partial(_gaps, data))
            st.dataframe(gaps, hide_index=True, column_config={"share of rows": share})
    with outcomes:
        _outcomes(upload, request)
    with windows:
        window_controls(upload, request)
    with form:
        format_controls(upload, request)


def _outcomes(upload: Upload, request: Request) -> None:
    def join(files: list[File]) -> None:
        upload.ask(replace(request.with_options(target=None), outcomes=next(iter(files), None)))

    _picker(upload, "outcomes", "A table with an id and a target for each stream", join)
    if request.outcomes:
        remove = f"Remove {code(request.outcomes[0])}"
        st.button(remove, key="upload-no-outcomes", on_click=partial(join, []))


def _top(request: Request) -> pd.DataFrame | None:
    try:
        return preview(request.files, **request.options)
    except InputError:  # the panel already shows it
        return None


def _size(data: Dataset) -> str:
    lengths = list(map(len, data.streams))
    notes = f", {counted(len(data.notes), 'note')}" if data.notes else ""
    shortest = f"{min(lengths):,} to " if min(lengths) < max(lengths) else ""
    return (
        f"{counted(len(data), 'stream')} of {shortest}{counted(max(lengths), 'row')}, "
        f"{counted(len(data.channels), 'channel')}{notes}"
    )


def _gaps(data: Dataset) -> pd.DataFrame:
    gaps = ~np.concatenate([stream.measured for stream in data.streams])
    return pd.DataFrame(
        {"channel": data.channels, "gaps": gaps.sum(axis=0), "share of rows": gaps.mean(axis=0)}
    )
