"""Rows of buttons that choose what a page shows. Only the chosen view is computed."""

from collections.abc import Iterable, Mapping
from typing import Any

import streamlit as st

from ..settings import Setting


def tabs(setting: Setting[str], names: Iterable[str], **labels: str) -> str:
    """A page's main tabs, across the full width. A tab with no label shows its name."""
    labelled = {name: labels.get(name, name.capitalize()) for name in names}
    return _choose("View", setting, labelled, width="stretch")


def subtabs(setting: Setting[str], labels: Mapping[str, str]) -> str:
    """The smaller choice within a tab."""
    return _choose("Show", setting, labels, size="small")


def _choose(label: str, setting: Setting[str], labels: Mapping[str, str], **look: Any) -> str:
    if setting.value not in labels:
        setting.does_not_apply()
        setting.reset()
    st.segmented_control(
        label,
        list(labels),
        format_func=labels.__getitem__,
        required=True,
        wrap=True,
        label_visibility="collapsed",
        **look,
        **setting.bind(),
    )
    return setting.value
