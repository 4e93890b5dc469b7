"""The Recipes tab: the leaderboard of the automatic search."""

import streamlit as st

from sigcore.augment.chain import parse_steps
from sigcore.models import MODELS, Recipe

from ...text import plain
from .settings import adopt
from .work import Fitted

# The widths add up to what a 1280-pixel screen leaves. The error comes first, for narrower ones.
_COLUMNS = {
    "error": st.column_config.NumberColumn(format="%.4f", width=62),
    "weight": st.column_config.NumberColumn(format="percent", step=0.01, width=60),
    "streams": st.column_config.NumberColumn("tried on", format="localized", width=66),
    "model": st.column_config.TextColumn(width=118),
    "depth": st.column_config.NumberColumn(width=54),
    "windows": st.column_config.NumberColumn(width=70),
    "augment": st.column_config.TextColumn("augmentations", width=345),
}


def render(fitted: Fitted) -> None:
    board = fitted.result.fit.model.leaderboard_
    labelled = board.assign(
        model=[MODELS[name].label for name in board["model"]],
        augment=board["augment"].map(_chain_label),
    )
    selected = st.dataframe(
        labelled[list(_COLUMNS)],
        height=370,
        row_height=30,
        hide_index=True,
        column_config=_COLUMNS,
        # A selection is a row's number, which means nothing on another board.
        key=f"fit-leaderboard-{hash((fitted.key, fitted.is_final))}",
        on_select="rerun",
        selection_mode="single-row",
    ).selection.rows
    row = board.iloc[min(selected[0], len(board) - 1) if selected else 0]
    chosen = Recipe(row["augment"], int(row["depth"]), int(row["windows"]), row["model"])
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"Edit the {'selected' if selected else 'best'} recipe"
        st.button(label, icon=":material/edit:", on_click=adopt, args=(chosen,))
        size = f"{row['terms']:,} terms, penalty {row['penalty']:.3g}"
        st.markdown(f":small[{plain(_chain_label(row['augment']))}: {size}]", width="stretch")
    st.caption(
        "Error is within the training streams: 1 is a blind guess. The score is for the weighted "
        "average. A recipe picked from this list can score a little too well."
    )


def _chain_label(chain: str) -> str:
    labels = []
    for step in parse_steps(chain):
        options = ", ".join(str(step).split(":")[1:])
        labels.append(step.augmentation.label + f" ({options})" * bool(options))
    return ", ".join(labels) or "None"
