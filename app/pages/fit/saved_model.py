"""A saved model in place of data: there is nothing to fit, so it goes straight to predicting."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sigcore import load_model
from sigcore.saving import contents

from ...controls.upload_picker import file_picker
from ...controls.upload_state import File, Request, current_upload
from ...state import remember
from ...text import code, plain
from .predict import predict_file
from .settings import DATA

_SLOT = "fit-model"


def catch_upload() -> None:
    """Take over a model that was given where a table was asked for."""
    tables = current_upload()
    if tables.latest and [name.endswith(".sigcore") for name, _ in tables.latest.files] == [True]:
        _open(tables.latest.files)
        tables.ask(tables.loaded)
        DATA.set("model")


def render(row: DeltaGenerator) -> None:
    upload, label = current_upload(_SLOT), "A model that sigcore saved, such as model.sigcore"
    if (request := upload.latest) is None:
        file_picker(upload, "files", label, _open, several=False)
        st.caption("The Export tab and `sigcore fit --save` write one. Opening it runs no code.")
        return
    row.markdown(code(request.name), width="content")
    if (another := row.popover("Replace", key=upload.key("another"), on_change="rerun")).open:
        with another, st.container(width=520):
            file_picker(upload, "files", label, _open, several=False)
    model = remember("fit saved model", request, partial(load_model, request.files[0]))
    about, answers = st.columns([5, 11], gap="medium")
    with about:
        st.markdown(
            f"#### {plain(model.question)}\nHeld out when it was saved: {plain(model.score)}.",
            anchors=False,
        )
        st.caption(plain(contents(model)))
    with answers:
        predict_file(model, of=request)


def _open(files: list[File]) -> None:
    upload = current_upload(_SLOT)
    upload.ask(Request(files))
    st.session_state[upload.key("another")] = False
