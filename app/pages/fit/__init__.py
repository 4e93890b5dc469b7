"""Fit: do signatures predict the target, and why?"""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...controls.tabs import tabs
from ...text import refusals_shown
from . import (
    curves,
    drawing,
    export,
    headline,
    kernel,
    predict,
    recipes,
    saved_model,
    score,
    streams,
    terms,
    toolbar,
)
from .question import choose_question
from .settings import AUTO, DATA, SETTINGS, TAB
from .source import Source, choose_data, load_source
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
_DURING_A_SEARCH = ("score", "recipes")


def render() -> None:
    SETTINGS.load()
    saved_model.catch_upload()
    row = st.container(horizontal=True, vertical_alignment="center", key="fit-data-row")
    with row:
        choose_data()
    if DATA.value == "draw":
        drawing.render(row)
    elif DATA.value == "model":
        saved_model.render(row)
    elif source := load_source(row):
        _fit(source, row)


def _fit(source: Source, row: DeltaGenerator) -> None:
    with row:
        question = choose_question(source)
    if source.data.targets is None and not question.forecast:
        st.info(
            "There is no target to predict. Choose its column under **Columns and notes**, or "
            "ask for **A forecast** of a channel. **Discover** needs no target."
        )
        return
    with row:
        toolbar.offer_search(source)
    penalty_place = None if AUTO.value else toolbar.choose_recipe()
    fitted = fit_source(source, question)
    if penalty_place:
        with penalty_place:
            toolbar.choose_penalty(fitted.result)
    elif fitted.is_final:
        toolbar.name_the_best(fitted.result)
    answer, details = st.columns([5, 11], gap="medium")
    with answer:
        headline.render(fitted)
    with details, refusals_shown():
        tab = tabs(TAB, (name for name in TABS if AUTO.value or name != "recipes"))
        if fitted.is_final or tab in _DURING_A_SEARCH:
            TABS[tab](fitted)
        else:
            st.info("This opens when the search has finished.", icon=":material/hourglass_top:")
