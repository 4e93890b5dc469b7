"""What leads what? A matrix of the leads, and one pair drawn together."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sigcore.discovery.leads import CAVEAT, search_leads
from sigcore.plots.discovery import lead_example_figure, leads_figure

from ...components.chart import chart
from ...navigation import open_in_explore
from ...text import plain
from .picker import row_picker
from .settings import LEAD_AUGMENT, PAIR
from .source import Source

_HEIGHT = 300


def render(source: Source, toolbar: DeltaGenerator) -> None:
    leads = source.work_out(search_leads, LEAD_AUGMENT.value)
    st.markdown(f"**{plain(leads.sentence)}** {plain(leads.order_sentence)}")
    left, right = st.columns([2, 3], gap="medium")
    row, is_opened = row_picker(PAIR, "Pair", len(leads.table), leads.describe)
    if is_opened:
        name, pair = leads.example(row)
        open_in_explore(pair, name, augment="none")
    with left:
        label = "Which channel leads which. Click a cell to see the pair"
        chart(
            leads_figure.spec(leads),
            "discover-leads",
            height=_HEIGHT,
            label=label,
            on_click=_choose,
            toolbar=False,
        )
    with right:
        figure = lead_example_figure.spec(leads, row)
        chart(
            figure,
            "discover-together",
            height=_HEIGHT,
            label="The pair, drawn together",
            toolbar=False,
        )
    st.caption(
        "A cell gives the delay in rows: green if the follower moves the same way, and red if the "
        f"opposite. The pair is drawn where it fits that best. {CAVEAT}"
    )


def _choose(row: int) -> None:
    if row >= 0:  # A channel is no pair with itself.
        PAIR.set(row + 1)
