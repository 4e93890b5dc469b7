"""The Recipes tab: the leaderboard of the automatic search."""

import streamlit as st

from sigcore.models import Recipe

from .settings import adopt
from .work import Fitted


def render(fitted: Fitted) -> None:
    board = fitted.result.fit.model.leaderboard_
    selected = st.dataframe(
        board,
        height=390,
        row_height=30,
        hide_index=True,
        column_config={
            "used": None,
            "weight": st.column_config.NumberColumn(format="percent", step=0.01),
            "penalty": st.column_config.NumberColumn(format="%.2g"),
            "error": st.column_config.NumberColumn(format="%.4f"),
        },
        key="fit-leaderboard",
        on_select="rerun",
        selection_mode="single-row",
    ).selection.rows
    row = board.iloc[selected[0] if selected and selected[0] < len(board) else 0]
    chosen = Recipe(row["augment"], int(row["depth"]), int(row["windows"]), row["model"])
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"Edit the {'selected' if selected else 'best'} recipe"
        st.button(label, icon=":material/edit:", on_click=adopt, args=(chosen,))
        st.caption(
            "Error is within the training streams: 1 is a blind guess. The score is for the "
            "weighted average. A recipe picked from this list can score a little too well.",
            width="stretch",
        )
