"""The Export tab: tables, an image, Python that gives the same numbers, and a link."""

from collections.abc import Callable
from urllib.parse import urlencode

import pandas as pd
import streamlit as st

from sigcore.exploring.pieces import times_of
from sigcore.exploring.snippet import signature_snippet
from sigcore.output.export import to_csv
from sigcore.output.tables import stream_table, terms_table
from sigcore.plots.terms import term_figure

from ...components.chart import chart
from ...controls.download import download
from ...state import remember, visitor
from .exploration import Exploration
from .settings import SOURCE


def render(exploration: Exploration) -> None:
    stream, path, terms = exploration.stream, exploration.path, exploration.playback.terms
    with st.container(horizontal=True):
        _download("Stream", lambda: stream_table(stream, gaps=True))
        _download("Path", lambda: stream_table(path))
        _download("Terms", lambda: terms_table(terms))

    inputs = (path, exploration.term)
    figure = remember("term figure", inputs, lambda: term_figure.spec(path, exploration.term))
    chart(
        figure,
        "explore-image",
        height=230,
        label="The path and the term",
        saveable=True,
        toolbar=False,
    )

    window = times_of(exploration.whole, exploration.shares) if exploration.windowed else None
    st.code(signature_snippet(stream, exploration.steps, terms, window), height=150)

    query = urlencode(visitor().address, safe=":,")
    st.code(f"{(st.context.url or '').rstrip('/')}/?{query}".removesuffix("?"), language=None)
    data = "and the example" if SOURCE.value == "gallery" else "but never your data"
    st.caption(f"This link carries the settings, {data}.")


def _download(label: str, table: Callable[[], pd.DataFrame]) -> None:
    download(f"{label} CSV", f"{label.lower()}.csv", lambda: to_csv(table()), "text/csv")
