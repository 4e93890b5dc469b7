"""The upload panel. What it has read survives page switches, and a later upload that fails."""

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

from sigcore import Dataset, InputError, read_streams
from sigcore.errors import AmbiguityError
from sigcore.files import NamedBytes, load, read_preview

from .. import launch, state
from ..text import code, plain
from . import upload_details
from .upload_details import Request


@dataclass
class _Panel:
    waiting: Request | None = None
    read: tuple[Request, Dataset] | None = None
    failed: tuple[Request, InputError, pd.DataFrame | None] | None = None
    uploads: int = 0

    def ask(self, request: Request) -> None:
        self.waiting = request

    def answer(self) -> None:
        if (request := self.waiting) is None:
            return
        try:
            data = read_streams(request.files, outcomes=request.outcomes, **request.options)
            self.read, self.failed = (request, data), None
        except InputError as error:
            preview = read_preview(request.files, request.options)
            self.failed = (request, error.with_traceback(None), preview)
        if self.waiting is request:
            self.waiting = None


def current_upload() -> Request:
    """What the data from `upload_panel` was read from."""
    read = _panel().read
    return read[0] if read else Request([])


def upload_panel() -> Dataset | None:
    """Show the panel, and return the visitor's data if there is any."""
    panel = _panel()
    with st.container(gap="xsmall"):
        if panel.waiting:
            with st.spinner("Reading"):
                panel.answer()
        row = st.container(horizontal=True, vertical_alignment="center", key="upload-row")
        with row:
            _uploader(panel)
            _paster(panel)
            if panel.read or panel.failed:
                _details(panel)
        if panel.failed:
            _problem(panel, *panel.failed[:2])
        if panel.read is None:
            st.caption(
                "CSV, text, Excel, Parquet, .npy or .ts. Usually a row is one sample: an id, a "
                "time, the channels and perhaps a target. Several files become several streams. "
                "Your data stays on the machine that runs sigcore."
            )
            return None
        request, data = panel.read
        names = code(request.files[0].name) + " and others" * (len(request.files) > 1)
        st.markdown(f"{names}: {upload_details.summary(data)}")
        if data.notes:
            st.caption(plain(" ".join(data.notes)))
    return data


def _panel() -> _Panel:
    opening = launch.opening_file
    return state.kept("upload", lambda: _Panel(Request([load(opening)]) if opening else None))


def _uploader(panel: _Panel) -> None:
    # A new key empties the widget, so the next upload replaces this one and does not join it.
    key = f"upload-files-{panel.uploads}"

    def uploaded() -> None:
        if files := [NamedBytes(file.name, file.getvalue()) for file in st.session_state[key]]:
            panel.uploads += 1
            panel.ask(Request(files))

    st.file_uploader(
        "Files of streams",
        accept_multiple_files=True,
        label_visibility="collapsed",
        key=key,
        on_change=uploaded,
    )


def _paster(panel: _Panel) -> None:
    def pasted() -> None:
        if cells := st.session_state["upload-cells"]:
            panel.ask(Request([NamedBytes("pasted.txt", cells.encode())]))

    box = st.popover(
        "Paste", icon=":material/content_paste:", key="upload-paste", on_change="rerun"
    )
    if box.open:
        label = "Paste cells from a spreadsheet, then press Ctrl+Enter"
        box.text_area(label, height=200, width=420, key="upload-cells", on_change=pasted)


def _details(panel: _Panel) -> None:
    box = st.popover(
        "Preview and columns", icon=":material/table:", key="upload-details", on_change="rerun"
    )
    if not box.open:
        return
    with box, st.container(width=640):
        if panel.failed:
            request, _, preview = panel.failed
            upload_details.render(request, None, preview, panel.ask)
        elif panel.read:
            request, data = panel.read
            upload_details.render(request, data, data.preview, panel.ask)


def _problem(panel: _Panel, request: Request, error: InputError) -> None:
    if isinstance(error, AmbiguityError):
        st.warning(plain(f"{error.question} Which is it?"), icon=":material/help:")
        with st.container(horizontal=True):
            for value, reading in error.readings.items():
                settled = request.changed(**{error.option: value})
                st.button(plain(reading), on_click=partial(panel.ask, settled))
        return
    st.error(plain(str(error)), icon=":material/error:")
    if panel.read:
        st.button("Keep the earlier data", on_click=partial(setattr, panel, "failed", None))
