"""Small sets of the app's own numbers, as Markdown. They paint far sooner than a data frame."""

from collections.abc import Iterable, Mapping

import streamlit as st


def number(value: float, figures: int = 4) -> str:
    """A few figures, with a real minus sign and without rounding dust."""
    text = f"{value:,.0f}" if abs(value) >= 1_000 else f"{round(value, 7) + 0.0:.{figures}g}"
    return text.replace("-", "−")


def table(heads: Iterable[str], rows: Mapping[str, Iterable[float | str]]) -> None:
    """Named rows under these column heads. All text is read as Markdown."""
    heads = list(heads)
    lines = [["", *heads], ["--", *["--:"] * len(heads)]]
    for name, row in rows.items():
        lines.append([name, *(cell if isinstance(cell, str) else number(cell) for cell in row)])
    st.markdown("\n".join(f"| {' | '.join(cells)} |" for cells in lines))


def metrics(values: Mapping[str, float | str]) -> None:
    """Large numbers side by side."""
    with st.container(horizontal=True):
        for label, value in values.items():
            st.metric(label, value if isinstance(value, str) else number(value, 3))
