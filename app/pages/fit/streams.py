"""The Streams tab: a map of signature space, and one held-out stream with its prediction."""

from functools import partial

import numpy as np
import streamlit as st

from sigcore.evaluation.explaining import contributions
from sigcore.evaluation.scores import shown
from sigcore.plots.fit_reasons import contributions_figure, map_figure

from ... import state
from ...components.chart import chart
from ...components.playback import stream_view
from ...controls.chain import spell_chain
from ...navigation import open_in_explore
from ...settings import controlled
from ...text import code
from .settings import TAB, steps
from .terms import stand_in_note
from .work import Fitted


def inspect(position: int) -> None:
    """Open a stream in this tab. An empty cell of the confusion matrix gives -1."""
    if position >= 0:
        _choice()["position"] = position
        TAB.set("streams")


def render(fitted: Fitted) -> None:
    study, space, linear = fitted.study, fitted.space(), fitted.explainable()
    position = _choose_stream(fitted)
    left, right = st.columns(2)
    with left:
        figure = map_figure.spec(study, space, position)
        chart(figure, "fit-map", height=410, label="A map of the streams", on_click=inspect)
    with right:
        stream_view(study.stream(position), "fit-stream", height=200)
        work = partial(contributions, study, linear.fit, position, linear.at, most=6)
        parts = fitted.remember("fit contributions", work, position, linear.at)
        label = "Each term's contribution"
        chart(contributions_figure.spec(parts), "fit-contributions", height=195, label=label)
    note = stand_in_note(fitted, linear)
    st.caption(f"Like signatures lie close together. Click one to see it. {note}")


def _choice() -> dict[str, int]:
    return state.kept("fit stream", dict)


def _choose_stream(fitted: Fitted) -> int:
    study, result = fitted.study, fitted.result
    held_out = np.sort(study.split.held_out)
    place = min(int(held_out.searchsorted(_choice().get("position", 0))), len(held_out) - 1)
    position = int(held_out[place])
    output = result.outputs[study.split.held_out == position][0]
    if study.classes:
        actual = code(study.classes[study.targets[position]])
        predicted = f"{code(study.classes[output.argmax()])} ({output.max():.0%})"
    else:
        actual, predicted = shown(study.targets[position]), shown(output)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.number_input(
            "Held-out stream",
            1,
            len(held_out),
            label_visibility="collapsed",
            width=130,
            **controlled("fit-place", place + 1, lambda n: inspect(int(held_out[n - 1]))),
        )
        about = f"id {code(study.ids[position])}: predicted {predicted}, actual {actual}"
        st.markdown(about, width="stretch")
        if st.button("Open in Explore", icon=":material/gesture:"):
            chain = spell_chain(steps(result.recipe))
            open_in_explore(
                study.stream(position), f'Stream "{study.ids[position]}"', augment=chain
            )
    return position
