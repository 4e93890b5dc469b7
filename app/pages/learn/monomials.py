"""Polynomials can follow any curve, but an exact fit is unstable."""

import numpy as np
import streamlit as st

from sigcore.exploring.examples import EXAMPLES
from sigcore.plots.lessons import polynomials_figure
from sigcore.teaching.polynomials import POINTS, fit_polynomials

from ...components.chart import chart
from ...readouts import metrics
from ...settings import Settings
from ...state import remember
from .lesson import Figures, Lesson, Link, in_explore

SOLVERS = {"plain": "Plain", "svd": "SVD", "ridge": "Ridge", "lasso": "Lasso"}
EXACT = len(POINTS) - 1

SETTINGS = Settings("learn-monomials")
DEGREE = SETTINGS.number("degree", 3, 1, EXACT)
SOLVER = SETTINGS.choice("solver", "plain", SOLVERS)
NOISY = SETTINGS.switch("noise", True)


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.slider("Degree", 1, EXACT, **DEGREE.bind())
        st.segmented_control(
            "Fit", list(SOLVERS), format_func=SOLVERS.__getitem__, required=True, **SOLVER.bind()
        )
        st.toggle("Noise", **NOISY.bind())
    choice = (DEGREE.value, SOLVER.value, NOISY.value)
    fits = remember("polynomials", choice, lambda: fit_polynomials(*choice), public=True)
    chart(
        polynomials_figure.spec(fits),
        "polynomials",
        height=320,
        label="The fit and its readings",
        toolbar=False,
    )
    metrics(
        {
            "Worst miss at a reading": fits.miss_at_points,
            "Worst miss of the curve": fits.miss_anywhere,
            "Largest weight": float(np.abs(fits.weights).max()),
            "Powers used": int(np.count_nonzero(fits.weights[:, 0])),
        }
    )
    if NOISY.value:
        st.caption("Each faint line fits the same points measured again, with fresh noise.")


def figures() -> Figures:
    low, exact = fit_polynomials(DEGREE.default), fit_polynomials(EXACT)
    return {
        "low": low.miss_anywhere,
        "exact": exact.miss_anywhere,
        "ridge": fit_polynomials(EXACT, "ridge").miss_anywhere,
    }


def links() -> list[Link]:
    step = EXAMPLES["monomials"]
    return [in_explore({step.title: step.stream}, depth=str(min(DEGREE.value, 10)))]


LESSON = Lesson(SETTINGS, show, figures, links)
