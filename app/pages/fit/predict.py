"""The Predict tab: the final model's answers for a new file, or for a digit as it is drawn."""

import streamlit as st

from sigcore import Stream
from sigcore.evaluation.drawing import as_digit
from sigcore.evaluation.fitting import outputs_of
from sigcore.evaluation.space import Space
from sigcore.plots.fit_reasons import drawing_figure

from ...components.chart import chart
from ...components.sketchpad import Sketchpad
from ...text import code, refusals_shown
from .settings import DATA
from .study import Study

_TWO = [(3.4, 5), (4, 6), (5.2, 6.2), (6, 5.4), (5.7, 4), (4.6, 2.4), (3.3, 1.2), (6.6, 1.1)]
PAD = Sketchpad("fit-digit", Stream(_TWO, channels=["x", "y"]))
_NEIGHBOURS = 5
_HEIGHT = 400


def render(study: Study) -> None:
    if DATA.value == "digits" and study.task.classes:
        _draw_a_digit(study, study.space())


@st.fragment
def _draw_a_digit(study: Study, space: Space) -> None:
    task, result = study.task, study.result
    pad, answer = st.columns(2)
    with pad:
        PAD.show(height=_HEIGHT, hint="Draw a digit. Clear before the next.")
    if PAD.stream is None:
        answer.caption("The probabilities appear as you draw.")
        return
    with answer, refusals_shown():
        digit = as_digit(PAD.stream)
        chances = outputs_of(task, result.fit.model, [digit], result.at)[0]
        nearest, distances = space.nearest([digit], _NEIGHBOURS)
        figure = drawing_figure.spec(task, chances, digit.values, nearest[0])
        chart(figure, "fit-chances", height=_HEIGHT, label="The probability of each digit")
    warning = ":orange[It is unlike any digit in training, so do not trust this.]"
    st.markdown(
        f"This looks like {code(task.classes[chances.argmax()])} ({chances.max():.0%}). "
        f"{warning if distances[0, 0] > 1 else ''}"
    )
