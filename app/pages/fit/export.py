"""The Export tab: a report, the model, the tables, and a script that reproduces the score."""

from functools import partial

import streamlit as st

from sigcore.evaluation.script import evaluation_script
from sigcore.output.export import to_csv
from sigcore.report import report_html

from ...controls.download import download
from .work import Fitted


def render(fitted: Fitted) -> None:
    result, source = fitted.result, fitted.source
    report, _ = st.columns(2, border=True)
    with report:
        download("Report", "report.html", partial(report_html, result), "text/html")
        st.caption(
            "One page to hand on, which opens offline and prints well: the verdict, the pictures "
            "and the reasons. It quotes no id and no row of the data."
        )
    script = evaluation_script(result, source.loading, dict(fitted.question.forecast))
    with st.container(horizontal=True):
        download("Script", "fit.py", lambda: script)
        download("Held-out predictions", "predictions.csv", lambda: to_csv(result.held_out()))
        download("Features", "features.csv", lambda: to_csv(result.features()))
    st.code(script, wrap_lines=True, height=230)
    place = " Run it in the folder that holds your file." * bool(getattr(source.data, "files", ()))
    st.caption(
        f"The script prints the score on this page.{place} Features are in the data's units."
    )
