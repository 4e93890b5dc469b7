"""The Predict tab: the final model's answers for a new file, or for a digit as it is drawn."""

from collections.abc import Hashable
from functools import partial

import streamlit as st

from sigcore import Stream
from sigcore.evaluation import Predictor
from sigcore.evaluation.drawing import recognise
from sigcore.evaluation.study import Study
from sigcore.output.export import to_csv
from sigcore.plots.fit_reasons import drawing_figure

from ...background import remember_heavy
from ...components.chart import chart
from ...components.sketchpad import Sketchpad
from ...controls.download import download
from ...controls.upload import upload_panel
from ...controls.upload_state import current_upload
from ...text import code, plain, refusals_shown
from .settings import DATA
from .work import Fitted

_TWO = [(3.4, 5), (4, 6), (5.2, 6.2), (6, 5.4), (5.7, 4), (4.6, 2.4), (3.3, 1.2), (6.6, 1.1)]
PAD = Sketchpad("fit-digit", Stream(_TWO, channels=["x", "y"]))
_HEIGHT = 400
_SLOT = "fit-new"


def render(fitted: Fitted) -> None:
    study, model = fitted.study, fitted.predictor()
    if DATA.value == "digits" and study.classes and study.design in ("whole", "cutoff"):
        _draw_a_digit(study, model)
    predict_file(model, of=fitted.source.data)


def predict_file(model: Predictor, of: Hashable) -> None:
    """Ask for a file, and show the model's answers. The file is let go when `of` changes."""
    like, needs = model.expected_file, [*model.channels, *model.covariates]
    new = upload_panel(_SLOT, like=like, of=of, label="A file of new streams to predict")
    if current_upload(_SLOT, of).refusal:
        return
    if new is None:
        st.caption(f"It needs the columns {', '.join(map(code, needs))}.")
        return
    table = remember_heavy("fit answers", (model, new), partial(model.predict, new))
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Predictions", "new-predictions.csv", lambda: to_csv(table))
        if "unfamiliar" in table and (count := table["unfamiliar"].sum()):
            st.warning(
                f"Unlike anything in training: {count:,} of {len(table):,}, where about 1 in 100 "
                "is usual. Check their units and categories, and do not trust their predictions."
            )
    if unanswered := model.unanswered(new, table):
        st.caption(plain(unanswered))
    # The newest prediction is the one that matters, so it comes first.
    shown = table.sort_values("time", ascending=False, kind="stable") if "time" in table else table
    st.dataframe(shown, height=300, hide_index=True, row_height=28)


def _draw_a_digit(study: Study, model: Predictor) -> None:
    pad, answer = st.columns(2)
    with answer, refusals_shown():
        _read_digit(study, model)
    # Last, since the pad then reports again, which would cancel whatever was still to come.
    with pad:
        PAD.show(height=_HEIGHT, hint="Draw a digit. Clear before the next.")


def _read_digit(study: Study, model: Predictor) -> None:
    if PAD.stream is None:
        st.caption("The probabilities appear as you draw.")
        return
    seen = recognise(model, PAD.stream)
    figure = drawing_figure.spec(study, seen)
    chart(figure, "fit-chances", height=_HEIGHT, label="The probability of each digit")
    likeliest, chance = study.classes[seen.chances.argmax()], seen.chances.max()
    opening = "Read backwards, this" if seen.backwards else "This"
    warning = " :orange[It is unlike any digit in training.]" if seen.unfamiliar else ""
    st.markdown(f"{opening} looks like **{plain(likeliest)}** ({chance:.0%}).{warning}")
