"""The Kernel tab: the Gram matrix, and what it costs beside the terms themselves."""

from dataclasses import replace

import streamlit as st

from sigcore import term_count
from sigcore.evaluation.gram import KERNELS, gram_sample
from sigcore.models import MODELS
from sigcore.plots.fit_reasons import gram_figure

from ...components.chart import chart
from .settings import KERNEL, adopt
from .work import Fitted


def render(fitted: Fitted) -> None:
    study, used = fitted.study, fitted.result.recipe
    picture, words = st.columns([3, 2])
    with words:
        st.radio("Kernel", KERNELS, format_func=lambda name: MODELS[name].label, **KERNEL.bind())
        recipe = replace(used, model=KERNEL.value, penalty="auto")
        st.caption(MODELS[recipe.model].summary)
        st.markdown(_costs(fitted))
        same = recipe.model == used.model
        st.button("Fit with this kernel", disabled=same, on_click=adopt, args=(recipe,))
    with picture:
        rows, gram = fitted.work_out("fit gram", gram_sample, recipe)
        figure = gram_figure.spec(study, rows, gram)
        chart(figure, "fit-gram", height=420, label="The Gram matrix")
        st.caption(f"{len(rows)} training streams in order of their target. 1 means alike.")


def _costs(fitted: Fitted) -> str:
    streams, layout = len(fitted.study.split.training), fitted.result.fit.model.featuriser_.layout
    rows = [f"| Gram matrix | {streams:,} | {streams**2:,} |"]
    for depth in range(max(layout.depth, 2), max(layout.depth, 2) + 5, 2):
        terms = layout.window_count * term_count(len(layout.channels), depth)
        rows.append(f"| Terms to depth {depth} | {terms:,} | {streams * terms:,} |")
    return "\n".join([f"| For M = {streams:,} | Columns | Numbers |", "|---|--:|--:|", *rows])
