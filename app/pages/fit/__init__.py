"""Fit: do signatures predict the target, and why?"""

import streamlit as st

from ...controls.tabs import tabs
from ...text import refusals_shown
from . import curves, export, headline, kernel, predict, recipes, score, streams, terms, toolbar
from .settings import AUTO, SETTINGS, TAB
from .source import choose_data
from .work import fit_source

TABS = {
    "score": score.render,
    "recipes": recipes.render,
    "terms": terms.render,
    "streams": streams.render,
    "curves": curves.render,
    "kernel": kernel.render,
    "predict": predict.render,
    "export": export.render,
}


def render() -> None:
    SETTINGS.load()
    source = choose_data()
    if source is None:
        return
    penalty_place = toolbar.choose_recipe()
    fitted = fit_source(source)
    with penalty_place:
        toolbar.choose_penalty(fitted.result)
    answer, details = st.columns([5, 11], gap="medium")
    with answer:
        headline.render(fitted)
    with details, refusals_shown():
        TABS[tabs(TAB, (name for name in TABS if AUTO.value or name != "recipes"))](fitted)
