"""The line under an answer's pictures: which of its rows they show, and why."""

from collections.abc import Callable

import streamlit as st

from ...settings import Setting
from ...text import plain


def row_picker(
    setting: Setting[int], label: str, count: int, describe: Callable[[int], str]
) -> tuple[int, bool]:
    """The chosen row, from 0, and whether to open it in Explore. The visitor counts from 1."""
    row = setting.within(count) - 1
    number, words, button = st.columns([2, 11, 2.4], vertical_alignment="center")
    number.number_input(label, 1, count, label_visibility="collapsed", **setting.bind())
    words.markdown(plain(f"{label} {row + 1:,} of {count:,}. {describe(row)}"))
    is_opened = button.button("Open in Explore", icon=":material/gesture:", width="stretch")
    return row, is_opened
