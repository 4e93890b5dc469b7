"""The Terms tab: which terms matter, and each class's expected signature."""

import streamlit as st

from sigcore.evaluation import Evaluation
from sigcore.evaluation.explaining import important_terms
from sigcore.evaluation.scores import shown
from sigcore.plots.fit_reasons import expected_figure, terms_figure

from ...components.chart import chart
from ...controls.tabs import subtabs
from .settings import TERMS_VIEW
from .work import Fitted

_SHOWN = 8
_HEIGHT = 400
_VIEWS = {"effects": "Terms that matter", "expected": "Expected signatures"}


def render(fitted: Fitted) -> None:
    view = subtabs(TERMS_VIEW, _VIEWS)
    if view == "expected":
        space = fitted.space()
        figure = fitted.remember("fit expected", lambda: expected_figure.spec(fitted.study, space))
        chart(figure, "fit-expected", height=_HEIGHT, label=_VIEWS["expected"])
        st.caption(
            "Each group's mean signature, on standardised paths, in the terms where the groups "
            "differ most. Green is above the overall mean, and red below."
        )
        return
    linear = fitted.explainable()
    table = fitted.work_out("fit terms", important_terms, linear.fit, _SHOWN)[linear.place]
    if table.empty:
        st.info("This model uses no term. Lower the penalty, or add augmentations.")
        return
    chart(
        terms_figure.spec(fitted.study, table), "fit-terms", height=_HEIGHT, label=_VIEWS["effects"]
    )
    st.caption(
        f"{stand_in_note(fitted, linear)} Lines are 95% intervals, and the surest terms come "
        "first. On the right is the share of folds whose streams push the same way."
    )


def stand_in_note(fitted: Fitted, linear: Evaluation) -> str:
    if linear is fitted.result:
        return ""
    score = linear.score
    return f"Ridge stands in to explain this model, with {score.metric} {shown(score.value)}."
