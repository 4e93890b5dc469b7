"""The controls that change how an upload is read."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from sigcore.reading import Reading, rows_or_time, sheet_names
from sigcore.reading.names import find_present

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
            "year-first": "year first",
            "serial": "spreadsheet numbers",
            "none": "plain numbers",
        },
    ),
    "time_unit": ("Unit of time", {"s": "seconds", "min": "minutes", "h": "hours", "D": "days"}),
    "id_spelling": ("Anna and ANNA are", {"loose": "one stream", "exact": "two streams"}),
}
# A column has one of these roles at a time. A group may be an id too.
_EXCLUSIVE = {"id", "time", "channels", "target", "split", "covariates", "variable", "value"}
_HELP = {
    "group": "Whose each stream is. A group's streams are held out together.",
    "covariates": "Constant in each stream, and known before the outcome.",
    "variable": "With one measurement a row, the column that names the channel.",
    "value": "With one measurement a row, the column of numbers.",
}


def role_controls(
    upload: Upload, request: Request, data: Reading | None, names: list[str], outcomes: list[str]
) -> None:
    """Each role shows its columns, whether inferred or chosen."""
    shown: dict[str, Any] = request.options | (vars(data.roles) if data else {})
    empty = "(none)" if data else "Infer"
    either = list(dict.fromkeys([*outcomes, *names]))

    def choose(role: str, columns: Any) -> None:
        changes = _released(request.options, role, columns)
        changes[role] = columns or (None if role == "channels" else "")
        if role in ("variable", "value"):  # the channels were named for the other layout
            changes["channels"] = None
            if not columns:
                changes |= {"variable": "", "value": None}
        upload.change(**changes)

    def several(role: str, choices: list[str]) -> None:
        chosen = [name for name in _listed(shown.get(role), choices) if name in choices]
        bound = controlled(upload.key(role), chosen, partial(choose, role))
        st.multiselect(role.capitalize(), choices, placeholder=empty, help=_HELP.get(role), **bound)

    def one(role: str, choices: list[str]) -> None:
        chosen = shown.get(role) if shown.get(role) in ["", *choices] else None
        st.selectbox(
            role.capitalize(),
            ["", *choices],
            None,
            lambda name: name or "(none)",
            placeholder=empty,
            help=_HELP.get(role),
            **controlled(upload.key(role), chosen, partial(choose, role)),
        )

    with st.container(horizontal=True):
        several("id", list(dict.fromkeys([*names, *(data.roles.id if data else ())])))
        several("time", names)
        if upload.like is None:
            one("target", either)
    if upload.like is not None:
        return
    with st.container(horizontal=True):
        if data and data.roles.variable:
            shown["channels"] = data.channels
            several("channels", list(dict.fromkeys([*data.channels, *data.variables])))
        elif not data or data.roles.layout == "long":
            several("channels", names)
        several("covariates", either)
    with st.container(horizontal=True):
        for role in ("group", "split", "variable", "value"):
            one(role, either if role in ("group", "split") else names)


def window_controls(upload: Upload, request: Request) -> None:
    st.caption(
        "Cut long series into windows, and predict the target some way after each. "
        "Give a number of rows, or a time such as 6h or 2d."
    )

    def store(option: str, text: str) -> None:
        upload.change(**{option: rows_or_time(text) if text.strip() else None})

    with st.container(horizontal=True):
        for option, label, default in (
            ("window", "Window", "No windows"),
            ("step", "From one to the next", "1"),
            ("horizon", "Ahead", "1"),
        ):
            shown = str(request.options.get(option, ""))
            bound = controlled(upload.key(option), shown, partial(store, option))
            st.text_input(label, placeholder=default, **bound)


def format_controls(upload: Upload, request: Request) -> None:
    with st.container(horizontal=True):
        for option, (label, meanings) in _FORMATS.items():
            if upload.like is None or option not in ("layout", "time_unit"):
                choice(upload, request, option, label, meanings, "Infer")
        if len(sheets := sheet_names(*request.files[0])) > 1:
            # Columns were chosen for the other sheet.
            afresh = dict.fromkeys([*_EXCLUSIVE, "group"])
            choice(upload, request, "sheet", "Sheet", sheets, "The largest", **afresh)


def choice(
    upload: Upload,
    request: Request,
    option: str,
    label: str,
    meanings: Mapping[Any, str] | Sequence[str],
    empty: str,
    **also: Any,
) -> None:
    """A box that sets one option, and `also` with it. Clearing it leaves the option inferred."""
    chosen = request.options.get(option)
    st.selectbox(
        label,
        list(meanings),
        None,
        meanings.__getitem__ if isinstance(meanings, Mapping) else str,
        placeholder=empty,
        width=200,
        **controlled(upload.key(option), chosen, lambda new: upload.change(**also | {option: new})),
    )


def _listed(columns: str | Sequence[str] | None, names: list[str]) -> Sequence[str]:
    return find_present(columns, names) if isinstance(columns, str) else columns or []


def _released(options: dict[str, Any], role: str, columns: Any) -> dict[str, Any]:
    """The other chosen roles, without the columns that are now given to `role`."""
    taken = {columns} if isinstance(columns, str) else set(columns or [])
    others = _EXCLUSIVE - {role} if role in _EXCLUSIVE else set()
    if options.get("window") and role in ("channels", "target"):  # a series may predict itself
        others -= {"channels", "target"}
    released: dict[str, Any] = {}
    for other in others & options.keys():
        if isinstance(chosen := options[other], list):
            released[other] = [name for name in chosen if name not in taken] or None
        elif chosen and chosen in taken:
            released[other] = None
    return released
