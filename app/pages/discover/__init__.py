"""Discover: with no labels, what is unusual, what leads what, and do two groups differ?"""

import streamlit as st

from ...controls.chain import chain_control
from ...controls.tabs import tabs
from ...text import plain, refusals_shown
from . import groups, leads, unusual
from .settings import AUGMENT, LEAD_AUGMENT, QUESTION, QUESTIONS, SETTINGS
from .source import choose_data

ANSWERS = {"unusual": unusual.render, "leads": leads.render, "groups": groups.render}


def render() -> None:
    SETTINGS.load()
    row = st.container(horizontal=True, vertical_alignment="bottom", key="discover-toolbar")
    source = choose_data(row)
    if source is None:
        return
    chain = LEAD_AUGMENT if QUESTION.value == "leads" else AUGMENT
    with row.container(horizontal=True, vertical_alignment="bottom", key="discover-chain"):
        chain_control(chain.key, chain.value, chain.set)
    answer = ANSWERS[tabs(QUESTION, QUESTIONS, **QUESTIONS)]
    with refusals_shown():
        answer(source, row)
    if source.credit:
        st.caption(plain(source.credit))
