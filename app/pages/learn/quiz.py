"""Predict, and then reveal. A lecturer can reveal without choosing."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from ... import state
from ...readouts import number
from ...settings import controlled
from .lesson import REVEALED, Figures, Text


def render(name: str, text: Text, figures: Callable[[], Figures]) -> bool:
    """Show the question, and say whether it has been revealed."""
    guess = _guesses().get(name)
    with st.container(border=True, gap="xsmall"):
        st.markdown(f"**Predict.** {text.question}")
        if REVEALED.value:
            shown = {blank: number(value, 3) for blank, value in figures().items()}
            verdicts = {None: "", text.answer: ":green[**Right.**] "}
            verdict = verdicts.get(guess, ":orange[**Not quite.**] ")
            st.markdown(f"{verdict}**{text.answer}.** {text.reveal.format_map(shown)}")
            return True
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.radio(
                "Your prediction",
                text.options,
                index=None,
                label_visibility="collapsed",
                width="stretch",
                **controlled(f"guess-{name}", guess, partial(_guesses().__setitem__, name)),
            )
            st.button("Reveal", type="primary", on_click=REVEALED.set, args=(True,))
    return False


def reset(name: str) -> None:
    _guesses().pop(name, None)
    REVEALED.reset()


def _guesses() -> dict[str, str | None]:
    return state.kept("guesses", dict)
