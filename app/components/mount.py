"""Placing one of this folder's JavaScript views on the page."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import orjson
import streamlit as st

from .. import state

_LOADER = Path(__file__).with_name("mount.js").read_text(encoding="utf-8")


def mount(
    view: str,
    key: str,
    props: dict[str, Any],
    *,
    height: int = 1,
    on_report: Callable[[Any], None] | None = None,
) -> None:
    """Show `view`.js with these props. While `key` stays the same, it updates in place.

    What the view reports goes to `on_report` before the page reruns. A view whose key
    begins with "unseen-" takes no room.
    """

    def reported() -> None:
        report = st.session_state[key].get("report")
        if on_report and report is not None:
            state.visitor().has_reported = True
            on_report(report["value"])

    data = orjson.dumps(
        {"view": view, "props": props},
        option=orjson.OPT_SERIALIZE_NUMPY,
        default=lambda array: array.tolist(),  # text, strided and pandas arrays
    )
    # Plotly styles its charts from the document's head, which a shadow root would shut out.
    component = st.components.v2.component("sigcore", js=_LOADER, isolate_styles=False)
    component(key=key, data=data, height=height, on_report_change=reported)
