"""The Curves tab: the held-out score against depth, penalty and training size."""

import streamlit as st

from sigcore.evaluation.curves import curve_recipe, depth_curve, penalty_curve, size_curve
from sigcore.plots.fit_scores import curve_figure

from ...components.chart import chart
from ...controls.tabs import subtabs
from ...text import plain
from .settings import AUTO, CURVE
from .work import Fitted

_ADVICE = {
    "depth": "Deeper terms help until there are too many for the data.",
    "penalty": "A penalty picked from this curve flatters the score.",
    "size": "If the curve has not levelled off, more data would help.",
}


def render(fitted: Fitted) -> None:
    study, result = fitted.study, fitted.result
    titles = {"depth": "Depth", "penalty": "Penalty", "size": f"Training {study.noun}s"}
    against, fit, at = subtabs(CURVE, titles), result.fit, result.at
    ringed = f"The ring is {curve_recipe(fit, at)}."
    if against == "depth":
        curve = fitted.work_out("fit depths", depth_curve, fit, at)
        current = float(result.recipe.depth)
    elif against == "size":
        curve = fitted.work_out("fit sizes", size_curve, fit, at)
        current = max(curve)
    else:
        curve = fitted.remember("fit penalties", lambda: penalty_curve(study, fit))
        current, ringed = float(result.recipe.penalty), f"The ring is {result.recipe}."
        if at is None:
            ringed += " The headline can differ, as there each fold chose its own penalty."
    if AUTO.value:
        ringed += " The headline is the whole search's; this recipe was chosen with these in view."
    title = titles[against].lower()
    figure = curve_figure.spec(title, curve, current, log=against != "depth")
    chart(figure, "fit-curve-chart", height=380, label=f"Score against {title}")
    st.caption(f"{plain(ringed)} The band is the 95% interval. {_ADVICE[against]}")
