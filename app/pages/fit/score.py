"""The Score tab: predicted against actual and residuals, or confusion and ROC."""

from typing import Any

import streamlit as st

from sigcore.plots.fit_scores import confusion_figure, predicted_figure, roc_figure

from ...components.chart import chart
from .streams import inspect
from .work import Fitted

_HEIGHT = 420


def render(fitted: Fitted) -> None:
    study, outputs = fitted.study, fitted.result.outputs
    options: dict[str, Any] = {"height": _HEIGHT, "on_click": inspect}
    with st.container(horizontal=True):
        if study.classes:
            confusion = confusion_figure.spec(study, outputs)
            chart(confusion, "fit-confusion", label="Confusion matrix", **options)
            chart(roc_figure.spec(study, outputs), "fit-roc", label="ROC curves", **options)
        else:
            predicted, residuals = (predicted_figure.spec(study, outputs, r) for r in (False, True))
            chart(predicted, "fit-predicted", label="Predicted against actual", **options)
            chart(residuals, "fit-residuals", label="Residuals", **options)
    clickable = "a cell to see one of its streams" if study.classes else "a point to see its stream"
    st.caption(f"Every prediction here is of a held-out stream. Click {clickable}.")
