"""The Terms tab: which terms matter, the cases that show them, and expected signatures."""

import streamlit as st

from sigcore.evaluation.explaining import NOTHING_PREDICTED, TERMS_SHOWN, Explanation
from sigcore.plots.fit_reasons import expected_figure, term_examples_figure, terms_figure

from ...components.chart import chart
from ...controls.tabs import subtabs
from ...text import plain
from .settings import DATA, SETTINGS, TERMS_VIEW
from .streams import inspect
from .work import Fitted

TERM = SETTINGS.number("term", 1, 1, TERMS_SHOWN)
DATA.owns(TERM)

_HEIGHT = 380
_VIEWS = {"effects": "Terms that matter", "expected": "Expected signatures"}


def render(fitted: Fitted) -> None:
    view = subtabs(TERMS_VIEW, _VIEWS)
    if not fitted.result.verdict.predicts:
        st.info(NOTHING_PREDICTED.sentence)
    elif view == "expected":
        _expected(fitted)
    elif (explanation := fitted.explanations().at(fitted.result.at)).table.empty:
        st.info(plain(explanation.sentence))
    else:
        _terms(fitted, explanation)


def _terms(fitted: Fitted, explanation: Explanation) -> None:
    study, row = fitted.study, min(TERM.value, len(explanation.table)) - 1
    examples = explanation.examples[row]
    left, right = st.columns([5, 6])
    with left:
        figure = terms_figure.spec(study, explanation.table, row)
        chart(
            figure,
            "fit-terms",
            height=figure["layout"]["height"],
            label=_VIEWS["effects"],
            on_click=lambda clicked: TERM.set(clicked + 1),
            toolbar=False,
        )
    with right:
        chart(
            term_examples_figure.spec(study, examples),
            "fit-term-examples",
            height=_HEIGHT,
            label="The held-out streams with the most and the least of the chosen term",
            on_click=lambda place: inspect(study, int([*examples.most, *examples.least][place])),
            toolbar=False,
        )
    st.caption(
        f"{plain(explanation.sentence)} Click a term for the held-out {study.noun}s with the most "
        "and the least of it. A direction is given only where those bear it out."
    )


def _expected(fitted: Fitted) -> None:
    space = fitted.space()
    figure = fitted.remember("fit expected", lambda: expected_figure.spec(fitted.study, space))
    chart(figure, "fit-expected", height=_HEIGHT, label=_VIEWS["expected"])
    st.caption(
        "Each group's mean signature, on standardised paths, in the terms where the groups "
        "differ most. Green is above the overall mean, and red below."
    )
