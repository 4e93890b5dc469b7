"""A kernel fit needs M² numbers, however many terms there are."""

from functools import partial

import streamlit as st

from sigcore import term_count
from sigcore.plots.lessons import kernel_figure, predictions_figure
from sigcore.teaching.experiments import (
    KERNEL_DEPTHS,
    KERNEL_ROWS,
    KERNEL_SIZES,
    KERNEL_TESTED,
    KernelFit,
    area_by_kernel,
    kernel_recipe,
)

from ...background import remember_heavy
from ...components.chart import chart
from ...readouts import metrics
from ...settings import Settings
from .lesson import Figures, Lesson, Link

DEPTHS = {str(depth or "all"): depth for depth in KERNEL_DEPTHS}

SETTINGS = Settings("learn-kernels")
STREAMS = SETTINGS.choice("streams", 16, KERNEL_SIZES)
DEPTH = SETTINGS.choice("depth", "2", DEPTHS)

_HEIGHT = 330


def show() -> None:
    with st.container(horizontal=True, gap="medium"):
        st.select_slider("Training streams, M", KERNEL_SIZES, **STREAMS.bind())
        st.select_slider("Depth", list(DEPTHS), **DEPTH.bind())
    streams, depth = STREAMS.value, DEPTHS[DEPTH.value]
    fit = _fit(streams, depth)
    left, right = st.columns(2)
    with left:
        chart(
            kernel_figure.spec(fit.gram),
            "gram",
            height=_HEIGHT,
            label="The Gram matrix",
            toolbar=False,
        )
    with right:
        figure = predictions_figure.spec(fit.predictions, "area")
        chart(figure, "areas", height=_HEIGHT, label="Predicted against true area", toolbar=False)
    first, last = (f"{weight:+.2f}" for weight in fit.weights[[0, -1]])
    st.latex(rf"f(x) = {fit.intercept:.2f} {first}K(x_1, x) + \dots {last}K(x_{{{streams}}}, x)")
    metrics(
        {
            "Kernel values, M²": fit.gram.size,
            "Terms for each stream": term_count(2, depth) + 1 if depth else "∞",
            "Error on new walks": f"{fit.predictions.error:.3f}",
        }
    )


def _fit(streams: int, depth: int | None) -> KernelFit:
    work = partial(area_by_kernel, streams, depth)
    return remember_heavy("area by kernel", (streams, depth), work, public=True)


def figures() -> Figures:
    return {"values": 16**2, "shallow": term_count(2, 2) + 1, "deep": term_count(2, 8) + 1}


def links() -> list[Link]:
    recipe = kernel_recipe(DEPTHS[DEPTH.value])
    walks = {"data": "area", "count": STREAMS.value, "rows": KERNEL_ROWS, "test": KERNEL_TESTED}
    model = {"model": recipe.model, "depth": recipe.depth, "tab": "kernel", "kernel": recipe.model}
    return [Link("fit", {name: str(value) for name, value in (walks | model).items()})]


LESSON = Lesson(SETTINGS, show, figures, links)
