"""The Export tab: features, predictions, and a script that reproduces the score."""

import streamlit as st

from sigcore.evaluation.script import evaluation_script
from sigcore.output.export import to_csv

from ...controls.download import download
from .work import Fitted


def render(fitted: Fitted) -> None:
    result = fitted.result
    script = evaluation_script(result, fitted.source.loading)
    with st.container(horizontal=True):
        download("Script", "fit.py", lambda: script)
        download("Held-out predictions", "predictions.csv", lambda: to_csv(result.held_out()))
        download("Features", "features.csv", lambda: to_csv(result.features()))
    st.code(script, wrap_lines=True)
    place = "" if fitted.source.public else " Run it in the folder that holds your file."
    st.caption(
        f"The script prints the score on this page.{place} Features are in the data's units."
    )
