"""The pages, and the ways from one to another."""

from importlib import import_module
from typing import NoReturn

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from sigcore import Stream

from . import state

# Titles by URL path. The page's package has the same name, with underscores. Pages have no icons,
# because Streamlit would fetch one from a font host for the browser's tab.
PAGES = {"explore": "Explore", "fit": "Fit", "first-change": "First change", "learn": "Learn"}
HOME = "explore"


def page(name: str) -> StreamlitPage:
    def render() -> None:
        # Imported on the first visit, so that Explore opens without waiting for scikit-learn.
        import_module(f".pages.{name.replace('-', '_')}", __package__).render()

    return st.Page(render, title=PAGES[name], url_path=name, default=name == HOME)


def link(name: str, label: str, **settings: str) -> None:
    """A link that opens a page with these settings, written as in its URL."""
    st.page_link(page(name), label=label, query_params=settings)


def open_in_explore(stream: Stream, title: str, **settings: str) -> NoReturn:
    """Show a stream in Explore. It travels in the visitor's state, never in the URL."""
    state.visitor().handed_over = (title, stream)
    st.switch_page(page("explore"), query_params={"source": "handed", **settings})
