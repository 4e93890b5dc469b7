"""The Predict tab: the final model's answers for a new file, or for a digit as it is drawn."""

import streamlit as st

from sigcore import Stream
from sigcore.evaluation.drawing import recognise
from sigcore.evaluation.space import Space
from sigcore.plots.fit_reasons import drawing_figure

from ...components.chart import chart
from ...components.sketchpad import Sketchpad
from ...text import plain, refusals_shown
from .settings import DATA
from .study import Study

_TWO = [(3.4, 5), (4, 6), (5.2, 6.2), (6, 5.4), (5.7, 4), (4.6, 2.4), (3.3, 1.2), (6.6, 1.1)]
PAD = Sketchpad("fit-digit", Stream(_TWO, channels=["x", "y"]))
_HEIGHT = 400


def render(study: Study) -> None:
    if DATA.value == "digits" and study.task.classes:
        _draw_a_digit(study, study.space())


@st.fragment
def _draw_a_digit(study: Study, space: Space) -> None:
    pad, answer = st.columns(2)
    with pad:
        PAD.show(height=_HEIGHT, hint="Draw a digit. Clear before the next.")
    if PAD.stream is None:
        answer.caption("The probabilities appear as you draw.")
        return
    with answer, refusals_shown():
        seen = recognise(study.result, space, PAD.stream)
        figure = drawing_figure.spec(study.task, seen)
        chart(figure, "fit-chances", height=_HEIGHT, label="The probability of each digit")
        likeliest, chance = study.task.classes[seen.chances.argmax()], seen.chances.max()
        opening = "Read backwards, this" if seen.backwards else "This"
        warning = " :orange[It is unlike any digit in training.]" if seen.unfamiliar else ""
        st.markdown(f"{opening} looks like **{plain(likeliest)}** ({chance:.0%}).{warning}")
