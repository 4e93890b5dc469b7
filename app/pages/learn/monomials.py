"""Polynomials can follow any curve, but an exact fit is unstable."""

import numpy as np
import streamlit as st

from sigcore.plots.style import ACCENT, MUTED, colour
from sigcore.teaching.experiments import GRID, POINTS, fit_polynomials, hidden_curve

from ...components.curves import Curve, curves_view
from ...readouts import metrics
from ...settings import Settings
from ...state import remember
from .lesson import Figures, Lesson, in_explore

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
    first, *others = (np.column_stack([GRID, curve]) for curve in fits.curves.T)
    curves = [
        Curve(np.column_stack([GRID, hidden_curve(GRID)]), MUTED, "hidden curve", "broad"),
        *(Curve(points, ACCENT, style="faint") for points in others),
        Curve(first, ACCENT, "fit"),
        Curve(np.column_stack([POINTS, fits.readings[:, 0]]), colour(1), "readings", "dots"),
    ]
    curves_view(curves, ("x", "y"), "polynomials", bounds=[(0, 1), (-0.9, 1.1)], height=350)
    metrics(
        {
            "Worst miss at a reading": fits.miss_at_points,
            "Worst miss of the curve": fits.miss_anywhere,
            "Largest weight": float(np.abs(fits.weights).max()),
            "Powers used": int(np.count_nonzero(fits.weights[:, 0])),
        }
    )
    st.caption("Each faint line fits the same points measured again, with fresh noise.")


def figures() -> Figures:
    low, exact = fit_polynomials(DEGREE.default), fit_polynomials(EXACT)
    return {
        "low": low.miss_anywhere,
        "exact": exact.miss_anywhere,
        "weight": float(np.abs(exact.weights).max()),
        "ridge": fit_polynomials(EXACT, "ridge").miss_anywhere,
    }


LESSON = Lesson(
    SETTINGS, show, figures, lambda: in_explore("monomials", depth=str(min(DEGREE.value, 10)))
)
