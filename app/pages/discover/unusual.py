"""What is unusual? Every stream's novelty, and one of them beside its nearest neighbour."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sigcore.discovery.unusual import rank_unusual
from sigcore.plots.discovery import unusual_example_figure, unusual_figure

from ...components.chart import chart
from ...controls.chain import spell_chain
from ...navigation import open_in_explore
from ...state import remember
from ...text import plain
from .picker import row_picker
from .settings import AUGMENT, RANK, REFERENCE, WINDOW, window
from .source import Source, second_file

_HEIGHT = 320


def render(source: Source, toolbar: DeltaGenerator) -> None:
    toolbar.text_input(
        "Stretches of",
        placeholder="Automatic",
        help="Rows, or a time such as 6h",
        width=130,
        **WINDOW.bind(),
    )
    toolbar.toggle("Against a reference file", **REFERENCE.bind())
    reference = None
    if REFERENCE.value and (reference := second_file(source)) is None:
        return
    unusual = source.work_out(rank_unusual, reference, window(), AUGMENT.value)
    st.markdown(f"**{plain(unusual.sentence)}**")
    left, right = st.columns(2, gap="medium")

    def describe(row: int) -> str:
        return remember("discover reason", (unusual, row), lambda: unusual.describe(row))

    row, is_opened = row_picker(RANK, "Number", len(unusual.table), describe)
    if is_opened:
        (name, stream), nearest = unusual.example(row)
        open_in_explore(stream, name, nearest, augment=spell_chain(AUGMENT.value))
    with left:
        figure, label = unusual_figure.spec(unusual, row), "Novelty. Click a point to see it"
        chart(figure, "discover-novelty", height=_HEIGHT, label=label, on_click=_choose)
    with right:
        figure, label = unusual_example_figure.spec(unusual, row), "It and its nearest neighbour"
        chart(figure, "discover-unusual", height=_HEIGHT, label=label, toolbar=False)


def _choose(row: int) -> None:
    RANK.set(row + 1)
