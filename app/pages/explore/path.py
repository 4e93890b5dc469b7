"""The Path tab: step through the chain, as a figure or as rows."""

import streamlit as st

import sigcore as sc
from sigcore.augment.chain import Step
from sigcore.augment.stages import Stage, stages
from sigcore.exploring.term import Term
from sigcore.plots.paths import path_figure, stream_figure

from ... import state
from ...components.chart import chart
from ...controls.chain import Steps
from ...controls.tabs import subtabs
from ...settings import controlled
from .exploration import Exploration
from .settings import AUGMENT, AXES, PATH_VIEW

VIEWS = {"path": "Path", "stream": "Against time", "rows": "Rows", "increments": "Increments"}
_MOST_ROWS = 2_000


def render(exploration: Exploration) -> None:
    stream, steps = exploration.stream, exploration.steps
    stage = _choose_stage(state.remember("stages", (stream, steps), lambda: stages(stream, steps)))
    with st.container(horizontal=True, vertical_alignment="center"):
        subtabs(PATH_VIEW, VIEWS)
        _rescale_switch(steps)
    if PATH_VIEW.value == "path":
        figure = path_figure.spec(stage.path, _choose_channels(stage.path))
        chart(figure, "explore-path-figure", height=360, label="The path")
    elif PATH_VIEW.value == "stream":
        figure = stream_figure.spec(stage.path)
        chart(figure, "explore-path-figure", height=410, label="The channels against time")
    else:
        table = stage.table(steps=PATH_VIEW.value == "increments", most=_MOST_ROWS)
        st.dataframe(table, height=min(390, 38 + 28 * len(table)), hide_index=True, row_height=28)
        if len(stage.path) > _MOST_ROWS:
            st.caption(f"The first {_MOST_ROWS:,} rows. Export has them all.")


def _choose_stage(chain: list[Stage]) -> Stage:
    # Kept for each chain, so that a new chain opens on its last step.
    labels = tuple(stage.label for stage in chain)
    chosen = state.kept("explore-stage", dict[tuple[str, ...], int])
    number = chosen.get(labels, len(chain) - 1)
    if len(chain) > 1:
        st.pills(
            "Stage",
            range(len(chain)),
            format_func=lambda n: f"{n} · {labels[n]}" if n else labels[n],
            required=True,
            label_visibility="collapsed",
            **controlled("explore-step", number, lambda n: chosen.update({labels: n})),
        )
    stage = chain[number]
    rows, channels = stage.path.values.shape
    st.caption(f"{stage.summary} Rows: {rows:,}. Channels: {channels}.")
    return stage


def _rescale_switch(steps: Steps) -> None:
    others = tuple(step for step in steps if step.name != "rescale")
    st.toggle(
        "Rescale",
        help="Gives every channel a range of 1, as the last step of the chain.",
        **controlled(
            "explore-rescale",
            others != steps,
            lambda on: AUGMENT.set((*others, Step("rescale")) if on else others),
        ),
    )


def _choose_channels(path: sc.Stream) -> list[str]:
    count = len(path.channels)
    letters = [letter for letter in AXES.value if letter <= count]
    letters = letters or list(Term.opening(path.channels, depth=2).word)
    if count > 2:
        st.multiselect(
            "Two channels, or three for 3-D",
            range(1, count + 1),
            format_func=lambda letter: path.channels[letter - 1],
            max_selections=3,
            select_all=False,
            **controlled("explore-axes", letters, lambda new: AXES.set(tuple(new))),
        )
    return [path.channels[letter - 1] for letter in (letters if count > 2 else range(1, count + 1))]
