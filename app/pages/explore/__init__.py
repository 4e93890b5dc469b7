"""Explore: touch a path, and see what every term of its signature means."""

import streamlit as st

from sigcore import InputError

from ...controls.tabs import tabs
from ...text import plain, refusals_shown
from . import compare, export, inspect, path, recover, stage, terms, toolbar
from .exploration import explore
from .settings import SETTINGS, TAB
from .source import choose_stream

TABS = {
    "terms": terms.render,
    "path": path.render,
    "inspect": inspect.render,
    "compare": compare.render,
    "recover": recover.render,
    "export": export.render,
}


def render() -> None:
    SETTINGS.load()
    toolbar.render()
    picture, numbers = st.columns([11, 9], gap="medium")
    with picture:
        source = choose_stream()
    if source is None:
        return
    with numbers:
        tabs(TAB, TABS)
        try:
            exploration = explore(source)
        except InputError as refusal:
            # The stream stays on show, so that the visitor can mend it.
            exploration = None
            st.error(plain(str(refusal)))
    with picture:
        stage.render(source, exploration)
    if exploration:
        with numbers, refusals_shown():
            TABS[TAB.value](exploration)
