"""The Predict tab: the final model's answers for a new file, or for a digit as it is drawn."""

from functools import partial

import streamlit as st

from sigcore import Dataset, Stream
from sigcore.evaluation.drawing import recognise
from sigcore.output.export import to_csv
from sigcore.plots.fit_reasons import drawing_figure
from sigcore.reading import Reading, read_like, read_streams

from ... import state
from ...background import remember_heavy
from ...components.chart import chart
from ...components.sketchpad import Sketchpad
from ...controls.download import download
from ...controls.upload_state import File
from ...text import code, plain, refusals_shown
from .settings import DATA
from .work import Fitted

_TWO = [(3.4, 5), (4, 6), (5.2, 6.2), (6, 5.4), (5.7, 4), (4.6, 2.4), (3.3, 1.2), (6.6, 1.1)]
PAD = Sketchpad("fit-digit", Stream(_TWO, channels=["x", "y"]))
_HEIGHT = 400


def render(fitted: Fitted) -> None:
    if (
        DATA.value == "digits"
        and fitted.study.classes
        and fitted.study.design in ("whole", "cutoff")
    ):
        _draw_a_digit(fitted)
    _predict_file(fitted)


def _predict_file(fitted: Fitted) -> None:
    # Keyed by the data, so that a file picked for one set is not read for the next.
    kept: dict[Dataset, File] = state.kept("fit new file", dict)
    data = fitted.source.data

    def picked() -> None:
        kept.clear()
        if file := st.session_state["fit-new-file"]:
            kept[data] = (file.name, file.getvalue())

    st.file_uploader("A file of new streams to predict", key="fit-new-file", on_change=picked)
    if (file := kept.get(data)) is None:
        st.caption(f"It needs the channels {', '.join(map(code, data.channels))}, and no target.")
        return
    new = state.remember("fit new", (data, file), partial(_read, file, data))
    result = fitted.result
    inputs = (fitted.model_key, new)
    table = remember_heavy("fit answers", inputs, partial(result.predict, new))
    if unfamiliar := table["unfamiliar"].sum():
        st.warning(
            f"{unfamiliar:,} of {len(table):,} streams are unlike any in training, where about "
            "1 in 100 is usual. Check their units, and do not trust their predictions."
        )
    st.dataframe(table, height=260, hide_index=True, row_height=28)
    download("Predictions", "new-predictions.csv", lambda: to_csv(table))


def _read(file: File, like: Dataset) -> Dataset:
    if isinstance(like, Reading):
        return read_like(file, like)
    return read_streams(file, channels=like.channels, target="", split="")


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
