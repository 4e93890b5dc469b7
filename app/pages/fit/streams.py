"""The Streams tab: one held-out case with its prediction, on a map or through time."""

from functools import partial

import numpy as np
import streamlit as st

from sigcore.evaluation.contributions import contributions
from sigcore.evaluation.explaining import NOTHING_PREDICTED
from sigcore.evaluation.scores import shown
from sigcore.evaluation.study import Study
from sigcore.plots.fit_reasons import contributions_figure, map_figure
from sigcore.plots.fit_time import risk_figure
from sigcore.report.wording import spelled_time

from ...components.chart import chart
from ...components.playback import stream_view
from ...controls.chain import spell_chain
from ...navigation import open_in_explore
from ...settings import controlled
from ...text import code, plain
from .settings import STREAM, TAB, steps
from .work import Fitted


def inspect(study: Study, position: int) -> None:
    """Open a case in this tab. An empty cell of the confusion matrix gives -1."""
    if position >= 0:
        STREAM.set(int(np.sum(study.split.held_out <= position)))
        TAB.set("streams")


def render(fitted: Fitted) -> None:
    study = fitted.study
    position, show = _choose_case(fitted), partial(inspect, study)
    over_time = study.design == "moments"
    left, right = st.columns([3, 2] if over_time else 2)
    with left:
        if over_time:
            figure, label = risk_figure.spec(fitted.result, position), "A stream through time"
            chart(figure, "fit-risk", height=410, label=label, on_click=show)
            hint = "Each prediction sees only the rows before it. Click one to see why."
        else:
            figure = map_figure.spec(study, fitted.space(), position)
            chart(figure, "fit-map", height=410, label="A map of the streams", on_click=show)
            hint = "Like signatures lie close together. Click one to see it."
    with right:
        if not over_time:
            stream_view(study.stream(position), "fit-stream-view", height=200)
        note = _contributions(fitted, position, height=410 if over_time else 195)
    st.caption(f"{hint} {plain(note)}")


def _contributions(fitted: Fitted, position: int, height: int) -> str:
    """Draw each term's part in one prediction, and give what must be said of that."""
    fit, at, note = fitted.result.fit, fitted.result.at, ""
    if not fitted.result.verdict.predicts:
        return NOTHING_PREDICTED.sentence
    if not fit.is_linear:
        explanations = fitted.explanations()
        fit, at, note = explanations.fit, None, explanations.at().sentence
        if explanations.at().table.empty:
            return note
    work = partial(contributions, fitted.study, fit, position, at, most=6)
    figure = contributions_figure.spec(fitted.remember("fit contributions", work, position, at))
    chart(figure, "fit-contributions", height=height, label="Each term's contribution")
    return note


def _choose_case(fitted: Fitted) -> int:
    """The setting counts held-out cases. With moments, the control steps from stream to stream."""
    study, held_out = fitted.study, np.sort(fitted.study.split.held_out)
    lasts = np.arange(len(held_out))
    if study.elapsed is not None:
        lasts = np.flatnonzero(np.diff(study.elapsed[held_out], append=0) <= 0)
    place = number - 1 if (number := STREAM.within(len(held_out))) else lasts[0]
    position = int(held_out[place])
    with st.container(horizontal=True, vertical_alignment="center"):
        st.number_input(
            "Held-out stream",
            1,
            len(lasts),
            label_visibility="collapsed",
            width=130,
            **controlled(
                STREAM.key,
                int(lasts.searchsorted(place)) + 1,
                lambda number: STREAM.set(int(lasts[number - 1]) + 1),
            ),
        )
        st.markdown(_describe(fitted, position), width="stretch")
        if st.button("Open in Explore", icon=":material/gesture:"):
            chain, title = (
                spell_chain(steps(fitted.result.recipe)),
                f'Stream "{study.ids[position]}"',
            )
            open_in_explore(study.stream(position), title, augment=chain)
    return position


def _describe(fitted: Fitted, position: int) -> str:
    study, result = fitted.study, fitted.result
    output = result.outputs[study.split.held_out == position][0]
    if study.classes:
        number = int(output.argmax())
        if study.design == "moments" or result.threshold is not None:
            number = study.classes.index(result.detection.positive)
        predicted = f"{output[number]:.0%} chance of {code(study.classes[number])}"
        actual = code(study.classes[study.targets[position]])
    else:
        predicted, actual = f"predicted {shown(output)}", shown(study.targets[position])
    when = ""
    if study.elapsed is not None:
        when = f" after {study.timing.describe(study.elapsed[position])}"
    elif study.times is not None:
        when = f" at {plain(spelled_time(study.times[position], study.times))}"
    return f"id {code(study.ids[position])}{when}: {predicted}, actual {actual}"
