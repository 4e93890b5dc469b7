"""What was read from an upload, and the controls that change how it is read."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import streamlit as st

from sigcore import Dataset
from sigcore.files import NamedBytes, read_preview
from sigcore.files.assembly import UNITS
from sigcore.tables import gaps_table

from ..settings import controlled
from ..state import remember

_LAYOUTS = {
    "long": "A sample",
    "wide": "A whole stream",
    "measurements": "One measurement",
}


@dataclass(frozen=True)
class Request:
    """Files, and the arguments of `read_streams` to read them with."""

    files: list[NamedBytes]
    outcomes: NamedBytes | None = None
    options: dict[str, Any] = field(default_factory=dict)

    def changed(self, **options: Any) -> "Request":
        merged = {
            name: value for name, value in (self.options | options).items() if value is not None
        }
        return replace(self, options=merged)


def summary(data: Dataset) -> str:
    lengths = remember("lengths", data, lambda: sorted({len(stream) for stream in data.streams}))
    rows = " to ".join(f"{length:,}" for length in dict.fromkeys([lengths[0], lengths[-1]]))
    streams, channels = len(data), len(data.channels)
    return (
        f"**{streams:,} stream{'s' * (streams > 1)}** of {rows} rows, "
        f"{channels} channel{'s' * (channels > 1)}"
    )


def render(
    request: Request,
    data: Dataset | None,
    preview: pd.DataFrame | None,
    ask: Callable[[Request], None],
) -> None:
    """`data` is None if the request failed. `ask` takes the request with any change."""

    def option(name: str, value: Any) -> dict[str, Any]:
        def store(chosen: Any) -> None:
            ask(request.changed(**{name: None if chosen == [] else chosen}))

        return controlled(f"upload-{name}", request.options.get(name, value), store)

    columns, gaps, layout, outcomes = st.tabs(["Columns", "Gaps", "Layout and windows", "Outcomes"])
    with columns:
        if preview is not None:
            st.dataframe(preview, hide_index=True, row_height=26)
            _roles(request, data, list(preview.columns), option)
    if data:
        gaps.dataframe(remember("gaps", data, lambda: gaps_table(data)), hide_index=True)
    with layout:
        _layout(option)
    with outcomes:
        _outcomes(request, ask)


def _roles(
    request: Request, data: Dataset | None, names: list[str], option: Callable[..., dict[str, Any]]
) -> None:
    roles = data.roles if data else {}
    with st.container(horizontal=True):
        for role in ("id", "time", "target", "split"):
            found = next((name for name in roles if roles[name] == role), "" if data else None)
            if role == "target" and request.outcomes:
                continue
            st.selectbox(
                role.capitalize(),
                ["", *names],
                index=None,
                format_func=lambda name: name or "(none)",
                placeholder="Work it out",
                **option(role, found),
            )
    used = list(data.channels) if data else []
    choices = list(dict.fromkeys([*names, *used, *request.options.get("channels", ())]))
    st.multiselect("Channels", choices, placeholder="Work them out", **option("channels", used))


def _layout(option: Callable[..., dict[str, Any]]) -> None:
    with st.container(horizontal=True):
        st.selectbox(
            "Each row is",
            list(_LAYOUTS),
            index=None,
            format_func=_LAYOUTS.__getitem__,
            placeholder="Work it out",
            **option("layout", None),
        )
        st.selectbox(
            "Dates become", list(UNITS), format_func=UNITS.__getitem__, **option("time_unit", "s")
        )
    st.caption("To predict along one long series, cut it into sliding windows and choose a target.")
    with st.container(horizontal=True):
        st.number_input(
            "Rows in a window", 2, value=None, placeholder="No windows", **option("slide", None)
        )
        st.number_input("Target, rows ahead", 0, **option("ahead", 1))
        st.number_input("Rows between windows", 1, **option("stride", 1))


def _outcomes(request: Request, ask: Callable[[Request], None]) -> None:
    def uploaded() -> None:
        file = st.session_state["upload-outcomes"]
        outcomes = file and NamedBytes(file.name, file.getvalue())
        ask(replace(request, outcomes=outcomes).changed(target=None))

    st.file_uploader(
        "A file with an id and a target for each stream", key="upload-outcomes", on_change=uploaded
    )
    if request.outcomes and (listing := read_preview([request.outcomes], {})) is not None:
        chosen = request.options.get("target")
        st.selectbox(
            "Target",
            list(listing.columns),
            index=None,
            placeholder="Work it out",
            **controlled("upload-target", chosen, lambda name: ask(request.changed(target=name))),
        )
        st.button(
            "Stop using these outcomes",
            on_click=lambda: ask(replace(request, outcomes=None).changed(target=None)),
        )
