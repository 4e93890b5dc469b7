"""The controls that join a table of outcomes to an upload."""

from dataclasses import replace
from functools import partial

import streamlit as st

from sigcore.base.wording import counted
from sigcore.output.export import to_csv
from sigcore.reading import Reading, sheet_names

from ..settings import controlled
from ..text import code
from .download import download
from .upload_picker import file_picker
from .upload_roles import choice
from .upload_state import File, Request, Upload

# What was chosen for one table of outcomes means nothing for the next.
_AFRESH = dict.fromkeys(("target", "join", "covariates", "group", "outcomes_sheet"))


def outcome_controls(
    upload: Upload, request: Request, data: Reading | None, names: list[str]
) -> None:
    """`names` are the columns of the outcomes, if there are any."""

    def use(files: list[File]) -> None:
        upload.ask(replace(request.with_options(**_AFRESH), outcomes=next(iter(files), None)))

    join = data.join if data else None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(sheets := sheet_names(*request.outcomes or request.files[0])) > 1:
            choice(upload, request, "outcomes_sheet", "From the sheet", sheets, "(none)", **_AFRESH)
        if names:
            shown = request.options.get("join") or (join.columns if join else [])
            chosen = [
                name for name in ([shown] if isinstance(shown, str) else shown) if name in names
            ]
            bound = controlled(
                upload.key("join"), chosen, lambda new: upload.change(join=new or None)
            )
            st.multiselect("Join by", names, placeholder="Infer", **bound)
        if request.outcomes:
            remove = f"Remove {code(request.outcomes[0])}"
            st.button(remove, key=upload.key("no-outcomes"), on_click=partial(use, []))
    if join and len(unmatched := join.unmatched()):
        lacking = counted(len(join.without_outcome), "stream")
        spare = counted(len(join.without_stream), "id")
        st.caption(f"No outcome for {lacking}, and no stream for {spare}.")
        st.dataframe(unmatched, hide_index=True, height=150)
        download("Unmatched ids", "unmatched.csv", lambda: to_csv(unmatched))
    elif join:
        st.caption("Every stream has an outcome, and every outcome a stream.")
    file_picker(upload, "outcomes", "A table with a row for each id", use, several=False)
