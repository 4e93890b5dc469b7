"""The Inspect tab: every term, however many there are."""

import streamlit as st

from sigcore.exploring.playback import value_of
from sigcore.exploring.term import Term
from sigcore.output.tables import search_terms, terms_table
from sigcore.plots.terms import bars_figure, decay_figure, matrix_figure
from sigcore.signatures.signature import Terms

from ...components.chart import chart
from ...controls.tabs import subtabs
from ...state import remember
from ...text import plain
from .exploration import Exploration
from .settings import TERM, TERMS_VIEW

_VIEWS = {"bars": "Bars", "matrix": "Level 2", "table": "Table", "decay": "Level sizes"}
_HEIGHT = 440


def render(exploration: Exploration) -> None:
    terms, term = exploration.playback.terms, exploration.term
    view = subtabs(TERMS_VIEW, _VIEWS)
    if view == "decay":
        figure = decay_figure.spec(exploration.playback.signature, exploration.path)
        chart(figure, "explore-inspect", height=_HEIGHT, label="The size of each level")
        st.caption("The factorial wins in the end, which is why a signature can be cut off.")
        return
    if view == "table":
        _table(terms)
    else:
        build = bars_figure.spec if view == "bars" else matrix_figure.spec
        figure = remember("inspect", (terms, view), lambda: build(terms))
        chart(figure, "explore-inspect", height=_HEIGHT, label="The terms", on_click=_choose)
    sentence = plain(term.sentence(terms.channels))
    st.markdown(f"**{plain(term.symbol)} = {value_of(term, terms):.6g}.** {sentence}")


def _choose(text: str | None) -> None:
    if text:
        TERM.set(Term.parse(text))


def _table(terms: Terms) -> None:
    query = st.text_input(
        "Search",
        placeholder="Search by channel name, or by letters such as 1,2",
        label_visibility="collapsed",
        key="explore-search",
    )
    table = search_terms(remember("table", terms, lambda: terms_table(terms)), query)

    def choose_row() -> None:
        for row, _ in st.session_state["explore-table"].selection.cells:
            word = table["word"].iloc[row]
            if word:
                TERM.set(Term(Term.parse(word).word, terms.log))

    st.dataframe(
        table,
        height=min(_HEIGHT - 55, 38 + 28 * len(table)),
        hide_index=True,
        row_height=28,
        column_config={"value": st.column_config.NumberColumn(format="%.6g")},
        key="explore-table",
        on_select=choose_row,
        selection_mode="single-cell",
    )
