"""The controls that change how an upload is read."""

from functools import partial
from typing import Any

import streamlit as st

from sigcore.base.errors import InputError
from sigcore.reading import Reading, preview

from .. import state
from ..settings import controlled
from .upload_state import Request, Upload

_FORMATS: dict[str, tuple[str, dict[Any, str]]] = {
    "layout": ("A row is", {"long": "a sample", "wide": "a whole stream"}),
    "header": ("Column names", {True: "in the first row", False: "none"}),
    "decimal": ("Decimals", {".": "36.5", ",": "36,5"}),
    "dates": (
        "Dates",
        {
            "day-first": "day first",
            "month-first": "month first",
            "serial": "spreadsheet numbers",
            "none": "plain numbers",
        },
    ),
    "time_unit": ("Count dates in", {"s": "seconds", "min": "minutes", "h": "hours", "D": "days"}),
}


def role_controls(upload: Upload, request: Request, data: Reading | None, names: list[str]) -> None:
    """Each role shows its columns, whether inferred or chosen."""
    shown: dict[str, Any] = vars(data.roles) | {"target": data.target_name} if data else {}
    shown |= request.options
    empty = "(none)" if data else "Infer"

    def choose(role: str, columns: Any) -> None:
        chosen = columns or (None if role == "channels" else "")
        upload.change(**_released(request.options, role, columns), **{role: chosen})

    def several(role: str, choices: list[str]) -> None:
        chosen = [name for name in shown.get(role, ()) if name in choices]
        bound = controlled(f"upload-{role}", chosen, partial(choose, role))
        st.multiselect(role.capitalize(), choices, placeholder=empty, **bound)

    def one(role: str, choices: list[str]) -> None:
        chosen = shown.get(role) if shown.get(role) in ["", *choices] else None
        bound = controlled(f"upload-{role}", chosen, partial(choose, role))
        st.selectbox(
            role.capitalize(),
            ["", *choices],
            None,
            lambda name: name or "(none)",
            placeholder=empty,
            **bound,
        )

    with st.container(horizontal=True):
        several("id", names)
        several("time", names)
    with st.container(horizontal=True):
        outcomes = state.remember("upload-outcomes", request, partial(_outcome_columns, request))
        one("target", outcomes or names)
        one("split", names)
    if data and data.roles.variable:
        shown["channels"] = data.channels
        several("channels", list(data.variables))
    elif not data or data.roles.layout == "long":
        several("channels", names)


def window_controls(upload: Upload, request: Request) -> None:
    st.caption("Cut long series into windows, and predict the target some rows after each.")
    with st.container(horizontal=True):
        for option, label, least, default in (
            ("window", "Rows in a window", 2, None),
            ("step", "Rows between starts", 1, 1),
            ("horizon", "Rows ahead", 0, 1),
        ):
            bound = _bound(upload, option, request.options.get(option, default))
            st.number_input(label, least, value=default, step=1, placeholder="No windows", **bound)


def format_controls(upload: Upload, request: Request) -> None:
    with st.container(horizontal=True):
        for option, (label, meanings) in _FORMATS.items():
            st.selectbox(
                label,
                list(meanings),
                None,
                format_func=meanings.__getitem__,
                placeholder="seconds" if option == "time_unit" else "Infer",
                width=200,
                **_bound(upload, option, request.options.get(option)),
            )
        bound = _bound(upload, "sheet", request.options.get("sheet"))
        st.text_input("Sheet of a workbook", None, placeholder="The largest", width=200, **bound)


def _released(options: dict[str, Any], role: str, columns: Any) -> dict[str, Any]:
    """The other chosen roles, without the columns that are now given to `role`."""
    taken = {columns} if isinstance(columns, str) else set(columns or [])
    others = {"id", "time", "channels", "target", "split"} - {role}
    if options.get("window") and role in ("channels", "target"):  # a series may predict itself
        others -= {"channels", "target"}
    released: dict[str, Any] = {}
    for other in others & options.keys():
        if isinstance(chosen := options[other], list):
            released[other] = [name for name in chosen if name not in taken] or None
        elif chosen in taken:
            released[other] = None
    return released


def _bound(upload: Upload, option: str, value: Any) -> dict[str, Any]:
    return controlled(f"upload-{option}", value, lambda new: upload.change(**{option: new}))


def _outcome_columns(request: Request) -> list[str]:
    try:
        return list(preview(request.outcomes).columns) if request.outcomes else []
    except InputError:  # the panel already shows it
        return []
