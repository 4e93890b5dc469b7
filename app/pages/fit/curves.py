"""The Curves tab: the held-out score against depth, penalty and training size."""

import streamlit as st

from sigcore.evaluation.curves import depth_curve, penalty_curve, size_curve
from sigcore.plots.fit_scores import curve_figure

from ...components.chart import chart
from ...controls.tabs import subtabs
from .settings import AUTO, CURVE
from .work import Fitted

_TITLES = {"depth": "Depth", "penalty": "Penalty", "size": "Training streams"}
_ADVICE = {
    "depth": "Deeper terms help until there are too many for the data.",
    "penalty": "One fit gives this whole curve. A penalty picked from it flatters the score.",
    "size": "If the curve has not levelled off, more streams would help.",
}


def render(fitted: Fitted) -> None:
    subtabs(CURVE, _TITLES)
    study, fit, recipe, against = fitted.study, fitted.result.fit, fitted.result.recipe, CURVE.value
    if against == "depth":
        curve, current = fitted.work_out("fit depths", depth_curve, fit), float(recipe.depth)
    elif against == "size":
        curve = fitted.work_out("fit sizes", size_curve, fit)
        current = max(curve)
    else:
        curve = fitted.remember("fit penalties", lambda: penalty_curve(study, fit))
        current = float(recipe.penalty)
    title = _TITLES[against].lower()
    figure = curve_figure.spec(title, curve, current, log=against != "depth")
    chart(figure, "fit-curve-chart", height=390, label=f"Score against {title}")
    alone = " This is the best recipe alone, chosen with these streams in view." * AUTO.value
    st.caption(f"The band is the 95% interval. {_ADVICE[against]}{alone}")
