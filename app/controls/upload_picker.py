"""A file picker that hands over its files and keeps none."""

import io
from collections.abc import Callable

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from sigcore.limits import MAX_FILE_BYTES

from .upload_state import File, Upload


def file_picker(
    upload: Upload, name: str, label: str, use: Callable[[list[File]], None], *, several: bool
) -> None:
    turn = upload.pickers
    key = upload.key(f"{name}-{turn}")

    def picked() -> None:
        # Until the browser has the next picker, it reports this one's files again.
        if turn != upload.pickers or not (chosen := st.session_state[key]):
            return
        files = chosen if several else [chosen]
        if not all(isinstance(file, io.BytesIO) for file in files):  # lost with the session
            return
        upload.pickers += 1
        use([(file.name, file.getvalue()) for file in files])
        # Streamlit holds its own copy until the session ends, and has no other way to let it go.
        if run := get_script_run_ctx():
            for file in files:
                run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)  # type: ignore[attr-defined]

    size = MAX_FILE_BYTES // 1_000_000
    st.file_uploader(
        label, accept_multiple_files=several, max_upload_size=size, key=key, on_change=picked
    )
