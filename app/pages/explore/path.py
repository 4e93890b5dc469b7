"""The Path tab: step through the chain, as a figure or as rows."""

import streamlit as st

from sigcore.augment.chain import Step
from sigcore.augment.stages import Stage, stages
from sigcore.exploring.geometry import telling_letters
from sigcore.exploring.pieces import piece_of_stage
from sigcore.plots.paths import path_figure, stream_figure

from ...components.chart import chart
from ...controls.chain import Steps
from ...controls.tabs import subtabs
from ...settings import controlled, key_for
from ...state import remember
from .exploration import Exploration
from .settings import AUGMENT, AXES, PATH_VIEW, STAGE

VIEWS = {"path": "Path", "stream": "Against time", "rows": "Rows", "increments": "Increments"}
_MOST_ROWS = 2_000


def render(exploration: Exploration) -> None:
    stream, steps, shares = exploration.stream, exploration.steps, exploration.shares
    chain = remember(
        "stages",
        (stream, steps, shares),
        lambda: [piece_of_stage(stage, shares) for stage in stages(stream, steps)],
    )
    number = _choose_stage(chain)
    stage = chain[number]
    with st.container(horizontal=True, vertical_alignment="center"):
        subtabs(PATH_VIEW, VIEWS)
        _rescale_switch(steps)
    if PATH_VIEW.value == "path":
        figure = path_figure.spec(stage.path, _choose_channels(chain[: number + 1]))
        chart(figure, "explore-path-figure", height=340, label="The path")
    elif PATH_VIEW.value == "stream":
        figure = stream_figure.spec(stage.path)
        chart(figure, "explore-path-figure", height=380, label="The channels against time")
    else:
        table = stage.table(steps=PATH_VIEW.value == "increments", most=_MOST_ROWS)
        st.dataframe(table, height=min(390, 38 + 28 * len(table)), hide_index=True, row_height=28)
        if len(stage.path) > _MOST_ROWS:
            st.caption(f"The first {_MOST_ROWS:,} rows. Export has them all.")


def _choose_stage(chain: list[Stage]) -> int:
    last = len(chain) - 1
    number = last if STAGE.value is None else STAGE.value
    if number > last:
        STAGE.does_not_apply()
        number = last
    if last:
        labels = [f"{n} · {stage.label}" if n else stage.label for n, stage in enumerate(chain)]
        st.pills(
            "Stage",
            range(len(chain)),
            format_func=labels.__getitem__,
            required=True,
            wrap=True,
            label_visibility="collapsed",
            **controlled(
                key_for(STAGE.key, labels), number, lambda n: STAGE.set(None if n == last else n)
            ),
        )
    stage = chain[number]
    rows, channels = stage.path.values.shape
    st.caption(f"{stage.summary} Rows: {rows:,}. Channels: {channels}.")
    return number


def _rescale_switch(steps: Steps) -> None:
    others = tuple(step for step in steps if step.name != "rescale")

    def switch(on: bool) -> None:
        axes = AXES.value  # which outlast this change of chain, as it moves no channel
        AUGMENT.set((*others, Step("rescale")) if on else others)
        AXES.set(axes)

    st.toggle(
        "Rescale",
        help="Gives every channel a range of 1, as the last step of the chain.",
        **controlled("explore-rescale", others != steps, switch),
    )


def _choose_channels(chain: list[Stage]) -> list[str]:
    channels = chain[-1].path.channels
    if max(AXES.value, default=0) > len(channels):
        AXES.does_not_apply()
    if len(channels) <= 2:
        return list(channels)
    letters = [letter for letter in AXES.value if letter <= len(channels)]
    letters = letters or telling_letters([stage.path.channels for stage in chain])
    st.multiselect(
        "Two channels, or three for 3-D",
        range(1, len(channels) + 1),
        format_func=lambda letter: channels[letter - 1],
        max_selections=3,
        select_all=False,
        **controlled(key_for(AXES.key, channels), letters, lambda new: AXES.set(tuple(new))),
    )
    return [channels[letter - 1] for letter in letters]
