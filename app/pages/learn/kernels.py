"""A kernel fit needs M² numbers, however many terms there are."""

import streamlit as st

from sigcore import term_count
from sigcore.plots.style import ACCENT
from sigcore.teaching.experiments import KERNEL_DEPTHS, KERNEL_SIZES, KernelStudy, kernel_study

from ...background import remember_heavy
from ...components.matrix import matrix_view
from ...readouts import metrics
from ...settings import Settings
from .lesson import Figures, Lesson, Links
from .parts import predictions_view

DEPTHS = {str(depth or "all"): depth for depth in KERNEL_DEPTHS}

SETTINGS = Settings("learn-kernels")
STREAMS = SETTINGS.choice("streams", 16, KERNEL_SIZES)
DEPTH = SETTINGS.choice("depth", "2", DEPTHS)


def show() -> None:
    with st.container(horizontal=True, gap="medium"):
        st.select_slider("Training streams, M", KERNEL_SIZES, **STREAMS.bind())
        st.select_slider("Depth", list(DEPTHS), **DEPTH.bind())
    streams, depth = STREAMS.value, DEPTHS[DEPTH.value]
    fit = _study().fit(streams, depth)
    with st.container(horizontal=True, wrap=False):
        matrix_view(fit.gram, "Gram matrix", "gram", reach=4)
        predictions_view(*fit.predictions, "area", ACCENT)
    first, second, last = (f"{weight:+.3f}" for weight in fit.weights[[0, 1, -1]])
    st.latex(
        rf"f(x) = {fit.intercept:.3f} {first}\,K(x_1, x) {second}\,K(x_2, x) + \dots "
        rf"{last}\,K(x_{{{streams}}}, x)"
    )
    metrics(
        {
            "Kernel values, M²": fit.gram.size,
            "Terms for each stream": term_count(2, depth) + 1 if depth else "∞",
            "Error on new walks": f"{fit.predictions.error:.3f}",
        }
    )


def _study() -> KernelStudy:
    return remember_heavy("kernel study", (), kernel_study, public=True)


def figures() -> Figures:
    return {
        "values": _study().fit(16, 8).gram.size,
        "shallow": term_count(2, 2) + 1,
        "deep": term_count(2, 8) + 1,
    }


def links() -> Links:
    depth = DEPTHS[DEPTH.value]
    kernel = "truncated-kernel" if depth else "signature-kernel"
    recipe = {"model": kernel, "kernel": kernel} | ({"depth": str(depth)} if depth else {})
    return {"fit": {"data": "area", **recipe, "tab": "kernel"}}


LESSON = Lesson(SETTINGS, show, figures, links)
