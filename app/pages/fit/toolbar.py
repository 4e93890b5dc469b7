"""The recipe: its controls, or the search that replaces them."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sigcore.evaluation import Evaluation
from sigcore.limits import MAX_WINDOWS
from sigcore.models import MODELS
from sigcore.report.wording import recipe_sentence

from ...controls.chain import chain_control
from ...settings import controlled
from ...text import plain
from . import settings
from .settings import AUGMENT, AUTO, DATA, DEPTH, MAX_DEPTH, MODEL, PENALTY, TAB, WINDOWS
from .source import Source


def offer_search(source: Source) -> None:
    """The end of the first row."""
    if source.public:
        st.caption(plain(source.about), width="stretch")
        upload = partial(DATA.set, "upload")
        st.button("Upload a file", icon=":material/upload:", type="tertiary", on_click=upload)
    else:
        st.space("stretch")
    st.button(
        "Back to my recipe" if AUTO.value else "Find the best recipe",
        icon=":material/undo:" if AUTO.value else ":material/search:",
        type="secondary" if AUTO.value else "primary",
        key="fit-search",
        on_click=_switch_search,
    )


def _switch_search() -> None:
    AUTO.set(not AUTO.value)
    TAB.set("recipes" if AUTO.value else "score")


def name_the_best(result: Evaluation) -> None:
    st.caption(
        f"{plain(recipe_sentence(result))} Each fold chose afresh, from its training streams "
        "alone. To keep it fair, baselines may use a kernel too."
    )


def choose_recipe() -> DeltaGenerator:
    """Show the controls, and give the place for the penalty, which has to wait for the fit."""
    row = st.container(horizontal=True, vertical_alignment="bottom", key="fit-toolbar")
    recipe = settings.recipe()
    reads = MODELS[recipe.model].reads
    with row:
        chain_control("fit-chain", settings.steps(recipe), AUGMENT.set)
        depth = controlled(DEPTH.key, recipe.depth, DEPTH.set)
        st.slider("Depth", 1, MAX_DEPTH, width=130, disabled=reads == "paths", **depth)
        st.slider(
            "Windows",
            1,
            MAX_WINDOWS,
            width=110,
            disabled=reads != "terms",
            help="1 is the whole stream. 2 adds its halves, 3 its quarters, and so on.",
            **controlled(WINDOWS.key, recipe.windows, WINDOWS.set),
        )
        st.selectbox(
            "Model",
            list(MODELS),
            format_func=lambda name: MODELS[name].label,
            help=MODELS[recipe.model].summary,
            width=170,
            **MODEL.bind(),
        )
    return row.container(horizontal=True, vertical_alignment="bottom", width=240, gap="xsmall")


def choose_penalty(result: Evaluation) -> None:
    if result.fit.path is None or len(result.fit.path) == 1:
        return
    penalties = result.fit.model.head_.penalties.tolist()
    # Each model has its own path, so each gets its own slider.
    key = f"{PENALTY.key}-{result.recipe.model}"
    st.select_slider(
        "Penalty",
        penalties,
        format_func=lambda penalty: f"{float(f'{penalty:.2g}'):g}",
        **controlled(key, penalties[result.place], PENALTY.set),
    )
    st.button(
        "Auto",
        key="fit-auto-penalty",
        type="tertiary",
        disabled=result.at is None,
        help="Let each fold choose its penalty from its own training streams.",
        on_click=PENALTY.reset,
    )
