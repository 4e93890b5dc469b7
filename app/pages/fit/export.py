"""The Export tab: a report, the model, the tables, and a script that reproduces the score."""

import io
from functools import partial

import streamlit as st

from sigcore.evaluation import Predictor
from sigcore.evaluation.script import evaluation_script
from sigcore.output.export import to_csv
from sigcore.report import report_html
from sigcore.saving import contents, save_model

from ...controls.download import download
from ...text import plain
from .settings import NOVELTY
from .work import Fitted


def render(fitted: Fitted) -> None:
    report, model = st.columns(2, border=True)
    # These two may wait for a worker, so the rest is shown first.
    _script_and_tables(fitted)
    with model:
        _model(fitted.predictor())
    with report:
        _report(fitted)


def _report(fitted: Fitted) -> None:
    result = fitted.result
    explanation = fitted.explanations().at(result.at) if result.verdict.predicts else None
    download("Report", "report.html", partial(report_html, result, explanation), "text/html")
    st.caption(
        "One page to hand on, which opens offline and prints well: the verdict, the pictures and "
        "the reasons. It quotes no id and no row of the data."
    )


def _model(model: Predictor) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Model", "model.sigcore", partial(_model_file, model, NOVELTY.value))
        st.checkbox("With its check for unfamiliar streams", **NOVELTY.bind())
    st.caption(plain(contents(model, novelty=NOVELTY.value)))


def _script_and_tables(fitted: Fitted) -> None:
    result, source = fitted.result, fitted.source
    script = evaluation_script(result, source.loading, dict(fitted.question.forecast))
    with st.container(horizontal=True):
        download("Script", "fit.py", lambda: script)
        download("Held-out predictions", "predictions.csv", lambda: to_csv(result.held_out()))
        download("Features", "features.csv", lambda: to_csv(result.features()))
    st.code(script, wrap_lines=True, height=205)
    place = " Run it in the folder that holds your file." * bool(getattr(source.data, "files", ()))
    st.caption(
        f"The script prints the score on this page.{place} Features are in the data's units."
    )


def _model_file(predictor: Predictor, novelty: bool) -> bytes:
    save_model(predictor, file := io.BytesIO(), novelty=novelty)
    return file.getvalue()
