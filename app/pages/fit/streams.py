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
from .study import Study
from .terms import stand_in_note


def inspect(position: int) -> None:
    """Open a stream in this tab. An empty cell of the confusion matrix gives -1."""
    if position >= 0:
        _choice()["position"] = position
        TAB.set("streams")


def render(study: Study) -> None:
    task, space, linear = study.task, study.space(), study.explainable()
    position = _choose_stream(study)
    left, right = st.columns(2)
    with left:
        figure = map_figure.spec(task, space, position)
        chart(figure, "fit-map", height=410, label="A map of the streams", on_click=inspect)
    with right:
        stream_view(task.stream(position), "fit-stream", height=200)
        work = partial(contributions, task, linear.fit, position, linear.at, most=6)
        parts = study.remember("fit contributions", work, position, linear.at)
        label = "Each term's contribution"
        chart(contributions_figure.spec(parts), "fit-contributions", height=195, label=label)
    note = stand_in_note(study, linear)
    st.caption(f"Like signatures lie close together. Click one to see it. {note}")


def _choice() -> dict[str, int]:
    return state.kept("fit stream", dict)


def _choose_stream(study: Study) -> int:
    task, result = study.task, study.result
    held_out = np.sort(task.split.held_out)
    place = min(int(held_out.searchsorted(_choice().get("position", 0))), len(held_out) - 1)
    position = int(held_out[place])
    output = result.outputs[task.split.held_out == position][0]
    if task.classes:
        actual = code(task.classes[task.targets[position]])
        predicted = f"{code(task.classes[output.argmax()])} ({output.max():.0%})"
    else:
        actual, predicted = shown(task.targets[position]), shown(output)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.number_input(
            "Held-out stream",
            1,
            len(held_out),
            label_visibility="collapsed",
            width=130,
            **controlled("fit-place", place + 1, lambda n: inspect(int(held_out[n - 1]))),
        )
        about = f"id {code(task.ids[position])}: predicted {predicted}, actual {actual}"
        st.markdown(about, width="stretch")
        if st.button("Open in Explore", icon=":material/gesture:"):
            chain = spell_chain(steps(result.recipe))
            open_in_explore(task.stream(position), f'Stream "{task.ids[position]}"', augment=chain)
    return position
