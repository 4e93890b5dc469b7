"""The Score tab: the held-out predictions, in the pictures that suit the question."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from sigcore.plots.fit_scores import (
    calibration_figure,
    confusion_figure,
    precision_recall_figure,
    predicted_figure,
    roc_figure,
)
from sigcore.plots.fit_time import forecast_figure, over_time_figure
from sigcore.plots.style import Spec
from sigcore.report.wording import brier_sentence, next_value_sentence

from ...components.chart import chart
from ...controls.tabs import subtabs
from ...settings import controlled
from ...text import plain
from .settings import PLOT, POSITIVE, SERIES, THRESHOLD, WHOLE
from .streams import inspect
from .work import Fitted

_HEIGHT = 390
_LABELS = {
    "time": "Over time",
    "forecast": "Forecast",
    "predicted": "Predicted and actual",
    "residuals": "Residuals",
    "confusion": "Confusion and ROC",
    "threshold": "Threshold",
    "calibration": "Calibration",
}


def render(fitted: Fitted) -> None:
    study = fitted.study
    views: dict[str, Callable[[Fitted], None]] = {}
    if study.design == "moments":
        views["time"] = _over_time
    elif study.design == "forecast" and not study.classes:
        views["forecast"] = _forecast
    if study.classes:
        views |= {"confusion": _confusion, "threshold": _threshold, "calibration": _calibration}
    else:
        views |= {"predicted": _predicted, "residuals": partial(_predicted, residuals=True)}
    setting = replace(PLOT, default=next(iter(views)))
    views[subtabs(setting, {name: _LABELS[name] for name in views})](fitted)


def _predicted(fitted: Fitted, residuals: bool = False) -> None:
    figure, noun = predicted_figure.spec(fitted.result, residuals), fitted.study.noun
    label = "Residuals" if residuals else "Predicted against actual"
    show = partial(inspect, fitted.study)
    chart(figure, "fit-predicted", height=_HEIGHT, label=label, on_click=show)
    st.caption(f"Every prediction here is of a held-out {noun}. Click a point to see its {noun}.")


def _confusion(fitted: Fitted) -> None:
    result, (left, right) = fitted.result, st.columns(2)
    with left:
        _confusion_chart(fitted, _HEIGHT)
    with right:
        chart(roc_figure.spec(result), "fit-roc", height=_HEIGHT, label="ROC curves")
    hint = f"Click a cell to see one of its {fitted.study.noun}s."
    st.caption(f"{_detection(fitted)} {hint}")


def _threshold(fitted: Fitted) -> None:
    result, short = fitted.result, _HEIGHT - 100
    with st.container(horizontal=True, vertical_alignment="center"):
        _choose_class(fitted)
        level = 0.5 if result.threshold is None else result.threshold
        bound = controlled(THRESHOLD.key, level, THRESHOLD.set)
        st.slider("Predict it from a probability of", 0.0, 1.0, step=0.01, **bound)
        st.button(
            "Likeliest",
            key="fit-no-threshold",
            type="tertiary",
            disabled=result.threshold is None,
            help="Predict whichever class is likeliest, with no threshold.",
            on_click=THRESHOLD.reset,
        )
    left, right = st.columns(2)
    with left:
        _confusion_chart(fitted, short)
    with right:
        figure, label = precision_recall_figure.spec(result), "Precision against recall"
        chart(figure, "fit-precision", height=short, label=label, on_click=_set_threshold)
    st.caption(f"{plain(str(result.detection))} Predict and Export follow this choice.")


def _set_threshold(clicked: float) -> None:
    THRESHOLD.set(round(clicked, 2))


def _calibration(fitted: Fitted) -> None:
    result, (picture, words) = fitted.result, st.columns([3, 2], gap="medium")
    with picture:
        figure = calibration_figure.spec(result)
        chart(figure, "fit-calibration", height=_HEIGHT, label="Calibration")
    with words:
        _choose_class(fitted)
        st.markdown(plain(brier_sentence(result)))
        st.caption(
            f"Held-out {fitted.study.noun}s are grouped by the probability that they were given. "
            "If the probabilities are true, the dashed line crosses nearly every group's bar."
        )


def _over_time(fitted: Fitted) -> None:
    result = fitted.result
    figure = fitted.remember("fit over time", partial(over_time_figure.spec, result), result.at)
    chart(figure, "fit-over-time", height=_HEIGHT - 20, label="The score against time")
    st.caption(
        "One model predicts at every moment, and is scored on the held-out streams that are still "
        f"running. The band is its 95% interval. {_detection(fitted)}"
    )


def _forecast(fitted: Fitted) -> None:
    result, study = fitted.result, fitted.study
    names = fitted.remember(
        "fit series",
        lambda: list(dict.fromkeys(study.ids[n] for n in sorted(study.split.held_out))),
    )
    name = names[SERIES.within(len(names)) - 1]

    def work_out() -> tuple[Spec, str]:
        figure = forecast_figure.spec(result, name, recent=not WHOLE.value)
        return figure, next_value_sentence(result, name)

    figure, sentence = fitted.remember("fit forecast", work_out, result.at, name, WHOLE.value)
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(names) > 1:
            st.selectbox(
                "Series",
                names,
                label_visibility="collapsed",
                width=160,
                **controlled(SERIES.key, name, lambda new: SERIES.set(names.index(new) + 1)),
            )
        st.markdown(plain(sentence), width="stretch")
        st.toggle("Whole series", **WHOLE.bind())
    chart(figure, "fit-forecast", height=_HEIGHT - 40, label="The series and its forecasts")
    unchecked = "There are too few held-out forecasts for an interval."
    st.caption(plain(str(result.coverage or unchecked)))


def _confusion_chart(fitted: Fitted, height: int) -> None:
    figure, show = confusion_figure.spec(fitted.result), partial(inspect, fitted.study)
    chart(figure, "fit-confusion", height=height, label="Confusion matrix", on_click=show)


def _choose_class(fitted: Fitted) -> None:
    classes = fitted.study.classes
    st.selectbox(
        "Class to find",
        classes,
        width=180,
        **controlled(
            POSITIVE.key,
            fitted.result.detection.positive,
            lambda name: POSITIVE.set(classes.index(name) + 1),
        ),
    )


def _detection(fitted: Fitted) -> str:
    """A good score can hide that a rare class is mostly missed."""
    result = fitted.result
    matters = result.score.metric == "AUC" or result.threshold is not None
    return plain(str(result.detection)) if matters else ""
