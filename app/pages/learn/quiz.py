"""Predict, and then reveal. A lecturer can reveal without choosing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from ... import state
from ...readouts import number
from ...settings import controlled
from .lesson import Figures, Text


@dataclass
class _Attempt:
    guess: str | None = None
    revealed: bool = False


def render(name: str, text: Text, figures: Callable[[], Figures]) -> bool:
    """Show the question, and say whether it has been revealed."""
    attempt = _attempt(name)
    with st.container(border=True, gap="xsmall"):
        st.markdown(f"**Predict.** {text.question}")
        if attempt.revealed:
            shown = {blank: number(value, 3) for blank, value in figures().items()}
            verdict = {None: "", text.answer: ":green[**Right.**] "}.get(
                attempt.guess, ":orange[**Not quite.**] "
            )
            st.markdown(f"{verdict}**{text.answer}.** {text.reveal.format_map(shown)}")
            return True
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.radio(
                "Your prediction",
                text.options,
                index=None,
                label_visibility="collapsed",
                width="stretch",
                **controlled(f"guess-{name}", attempt.guess, partial(setattr, attempt, "guess")),
            )
            st.button(
                "Reveal", type="primary", on_click=partial(setattr, attempt, "revealed", True)
            )
    return False


def reset(name: str) -> None:
    attempt = _attempt(name)
    attempt.guess, attempt.revealed = None, False


def _attempt(name: str) -> _Attempt:
    return state.kept(f"attempt-{name}", _Attempt)
