"""The upload panel. Once a file is read it is one line, with the rest behind two buttons."""

from collections.abc import Hashable
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sigcore import Dataset
from sigcore.base.errors import InputError
from sigcore.base.wording import counted
from sigcore.reading import (
    AmbiguityError,
    ChangingTargetError,
    Reading,
    Schema,
    preview,
    typed_file,
)

from .. import state
from ..components.saved import saved
from ..text import code, plain
from .upload_outcomes import outcome_controls
from .upload_picker import file_picker
from .upload_roles import format_controls, role_controls, window_controls
from .upload_state import MAIN, File, Request, Upload, current_upload

_PREVIEW_COLUMNS = 40
_FIRST_WINDOW = 10
_FORMATS = "CSV, TSV, Excel, Parquet, .npy or .ts: one file or several"


def upload_panel(
    slot: str = MAIN,
    *,
    line: DeltaGenerator | None = None,
    like: Dataset | Schema | None = None,
    of: Hashable = None,
    label: str | None = None,
) -> Reading | None:
    """The visitor's streams: the same object on every rerun, until they change something.

    Each `slot` holds its own file, until `of` changes. It is read `like` other data, if that is
    given. The file's name and buttons go in `line`, and messages here.
    """
    upload, label = current_upload(slot, of), label or _FORMATS
    upload.follow(like.schema if isinstance(like, Reading) else like)
    if upload.is_waiting:
        with st.spinner("Reading"):
            upload.read()
    _mention_any_loss(upload)
    if upload.refusal:
        _refusal(upload, upload.refusal)
    if upload.latest is None:
        _sources(upload, label)
        if slot == MAIN:
            st.caption(
                "Usually a row is one sample: an id, a time, the channels and perhaps a target. "
                "Your data stays on the machine that runs sigcore."
            )
        return None
    row = (st if line is None else line).container(
        horizontal=True, vertical_alignment="center", width="content", key=upload.key("line")
    )
    if upload.loaded and upload.data:
        size = state.remember(upload.key("size"), upload.data, partial(_size, upload.data))
        row.markdown(f"{code(upload.loaded.name)}  \n:small[{size}]", width="content")
    # The label is fixed, because a popover closes when its label changes.
    details = row.popover("Columns and notes", key=upload.key("details"), on_change="rerun")
    if details.open:
        with details, st.container(width=660):
            _details(upload, upload.latest)
    if (another := row.popover("Replace", key=upload.key("another"), on_change="rerun")).open:
        with another, st.container(width=520):
            _sources(upload, label)
    return upload.data


def _mention_any_loss(upload: Upload) -> None:
    """The browser remembers the file's name, and which session held the file."""
    held, session = saved(upload.key("name")), state.visitor().session
    if upload.loaded and held.value != (now := [session, upload.loaded.name]):
        held.set(now)
    elif upload.latest is None and held.value and held.value[0] != session:
        st.warning(
            f"The server no longer holds {code(held.value[1])}: the page was reloaded, the "
            "connection was lost for too long, or the server restarted. Choose it again.",
            icon=":material/cloud_off:",
        )
    held.keep()


def _sources(upload: Upload, label: str) -> None:
    def start(files: list[File]) -> None:
        upload.ask(Request(files))
        st.session_state[upload.key("another")] = False

    def paste() -> None:
        try:
            start([typed_file(st.session_state[upload.key("cells")])])
        except InputError as refusal:
            upload.refusal = refusal.with_traceback(None)

    file_picker(upload, "files", label, start, several=True)
    with st.expander("Paste cells instead"), st.form(upload.key("paste"), border=False):
        st.text_area("Cells copied from a spreadsheet", key=upload.key("cells"))
        st.form_submit_button("Read", key=upload.key("read"), on_click=paste)


def _refusal(upload: Upload, refusal: InputError) -> None:
    # With several files, the message itself says which is at fault.
    is_named = str(refusal).startswith(('In "', "In the outcomes"))
    is_lone = upload.latest and upload.latest is not upload.loaded and len(upload.latest.files) == 1
    name = f"{code(upload.latest.name)}: " if upload.latest and is_lone and not is_named else ""
    answers: dict[str, dict[str, object]] = {}
    if isinstance(refusal, AmbiguityError):
        st.info(f"{name}{plain(refusal.question)} Which is it?", icon=":material/help:")
        answers = {meaning: {refusal.option: value} for value, meaning in refusal.choices.items()}
    else:
        st.error(name + plain(str(refusal)), icon=":material/error:")
    if isinstance(refusal, ChangingTargetError):
        answers = {f"Forecast it from windows of {_FIRST_WINDOW} rows": {"window": _FIRST_WINDOW}}
    with st.container(horizontal=True):
        for n, (meaning, options) in enumerate(answers.items()):
            answer = partial(upload.change, **options)
            st.button(plain(meaning), key=upload.key(f"answer-{n}"), on_click=answer)
        if upload.loaded:
            undo = partial(upload.ask, upload.loaded)
            st.button("Keep what I had", key=upload.key("undo"), on_click=undo)


def _details(upload: Upload, request: Request) -> None:
    data = upload.data if request is upload.loaded else None
    top: pd.DataFrame | None
    if data:
        top, joined = data.preview, list(data.join.names) if data.join else []
    else:
        top, joined = state.remember(upload.key("top"), request, partial(_unread, request))
    names = ["Columns", "Notes and gaps", "Outcomes", "Format"]
    columns, notes, outcomes, form, *windows = st.tabs(names + ["Windows"] * (upload.like is None))
    with columns:
        if top is not None:
            role_controls(upload, request, data, list(top.columns), joined)
            st.dataframe(top.iloc[:, :_PREVIEW_COLUMNS], height=150, row_height=28)
    with notes:
        if data:
            st.markdown("\n".join(f"- {plain(note)}" for note in [data.summary, *data.notes]))
            share = st.column_config.ProgressColumn(min_value=0, max_value=1, format="percent")
            gaps = state.remember(upload.key("gaps"), data, partial(_gaps, data))
            st.dataframe(gaps, hide_index=True, column_config={"share of rows": share})
    with outcomes:
        outcome_controls(upload, request, data, joined)
    with form:
        format_controls(upload, request)
    for tab in windows:
        with tab:
            window_controls(upload, request)


def _unread(request: Request) -> tuple[pd.DataFrame | None, list[str]]:
    """The top of a table that was refused, and the columns of its outcomes."""
    try:
        top, outcomes = preview(request.files, request.outcomes, **request.options)
    except InputError:  # the panel already shows it
        return None, []
    return top, [] if outcomes is None else list(outcomes.columns)


def _size(data: Dataset) -> str:
    notes = f", {counted(len(data.notes), 'note')}" if data.notes else ""
    lengths = list(map(len, data.windowing.series if data.windowing else data))
    shortest = f"{min(lengths):,} to " if min(lengths) < max(lengths) else ""
    size = f"{counted(len(lengths), 'stream')} of {shortest}{counted(max(lengths), 'row')}"
    size = counted(len(data), "window") if data.windowing else size
    return f"{size}, {counted(len(data.channels), 'channel')}{notes}"


def _gaps(data: Dataset) -> pd.DataFrame:
    streams = data.windowing.series if data.windowing else data
    gaps = ~np.concatenate([stream.measured for stream in streams])
    return pd.DataFrame(
        {"channel": data.channels, "gaps": gaps.sum(axis=0), "share of rows": gaps.mean(axis=0)}
    )
