"""A download button whose file is made only when it is clicked."""

from collections.abc import Callable

import streamlit as st


def download(
    label: str, name: str, contents: Callable[[], str | bytes], mime: str | None = None
) -> None:
    st.download_button(label, contents, name, mime, icon=":material/download:", on_click="ignore")
