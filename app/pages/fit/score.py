"""The Score tab: predicted against actual and residuals, or confusion and ROC."""

import streamlit as st

from sigcore.plots.fit_scores import confusion_figure, predicted_figure, roc_figure

from ...components.chart import chart
from .streams import inspect
from .study import Study

_HEIGHT = 420


def render(study: Study) -> None:
    task, outputs = study.task, study.result.outputs
    if task.classes:
        figures = {
            "Confusion matrix": confusion_figure.spec(task, outputs),
            "ROC curves": roc_figure.spec(task, outputs),
        }
    else:
        figures = {
            "Predicted against actual": predicted_figure.spec(task, outputs),
            "Residuals": predicted_figure.spec(task, outputs, residuals=True),
        }
    with st.container(horizontal=True):
        for n, (label, figure) in enumerate(figures.items()):
            chart(figure, f"fit-score-{n}", height=_HEIGHT, label=label, on_click=inspect)
    clickable = "a cell to see one of its streams" if task.classes else "a point to see its stream"
    st.caption(f"Every prediction here is of a held-out stream. Click {clickable}.")
