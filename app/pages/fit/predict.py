"""The Predict tab: the final model's answers for a new file, or for a digit as it is drawn."""

from collections.abc import Hashable, Sequence
from functools import partial

import streamlit as st

from sigcore import Dataset, Stream
from sigcore.evaluation import Evaluation, Predictor
from sigcore.evaluation.drawing import recognise
from sigcore.output.export import to_csv
from sigcore.plots.fit_reasons import drawing_figure
from sigcore.reading import Schema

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
    study, data = fitted.study, fitted.source.data
    if DATA.value == "digits" and study.classes and study.design in ("whole", "cutoff"):
        _draw_a_digit(fitted)
    needs = [*data.channels, *study.covariate_names]
    predict_file(fitted.result, fitted.model_key, needs, like=data, of=data)


def predict_file(
    model: Evaluation | Predictor,
    key: Hashable,
    needs: Sequence[str],
    *,
    like: Dataset | Schema,
    of: Hashable,
) -> None:
    """Ask for a file, and show the model's answers. `key` changes whenever they could.

    The file is read `like` the training data, and is let go when `of` changes.
    """
    new = upload_panel(_SLOT, like=like, of=of, label="A file of new streams to predict")
    if current_upload(_SLOT, of).refusal:
        return
    if new is None:
        st.caption(f"It needs the columns {', '.join(map(code, needs))}.")
        return
    table = remember_heavy("fit answers", (key, new), partial(model.predict, new))
    if "unfamiliar" in table and (unfamiliar := table["unfamiliar"].sum()):
        st.warning(
            f"{unfamiliar:,} of {len(table):,} predictions are for data unlike any in training, "
            "where about 1 in 100 is usual. Check its units, and do not trust those predictions."
        )
    # The newest prediction is the one that matters, so it comes first.
    shown = table.sort_values("time", ascending=False, kind="stable") if "time" in table else table
    st.dataframe(shown, height=300, hide_index=True, row_height=28)
    download("Predictions", "new-predictions.csv", lambda: to_csv(table))


def _draw_a_digit(fitted: Fitted) -> None:
    pad, answer = st.columns(2)
    with pad:
        PAD.show(height=_HEIGHT, hint="Draw a digit. Clear before the next.")
    if PAD.stream is None:
        answer.caption("The probabilities appear as you draw.")
        return
    with answer, refusals_shown():
        model = fitted.remember("fit reader", lambda: fitted.result.predictor, fitted.result.at)
        seen = recognise(model, PAD.stream)
        figure = drawing_figure.spec(fitted.study, seen)
        chart(figure, "fit-chances", height=_HEIGHT, label="The probability of each digit")
        likeliest, chance = fitted.study.classes[seen.chances.argmax()], seen.chances.max()
        opening = "Read backwards, this" if seen.backwards else "This"
        warning = " :orange[It is unlike any digit in training.]" if seen.unfamiliar else ""
        st.markdown(f"{opening} looks like **{plain(likeliest)}** ({chance:.0%}).{warning}")
