"""Showing users' text as text. Streamlit reads nearly every string as Markdown and LaTeX."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from sigcore.base.errors import InputError

from .workers import WorkerStopped


def plain(message: str) -> str:
    """Markdown that shows a sentence as written. What it quotes is set as by `code`."""
    parts = re.split(r'"([^"]+)"', " ".join(message.split()))
    return "".join(
        code(part) if quoted % 2 else re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", part)
        for quoted, part in enumerate(parts)
    )


def code(name: object) -> str:
    """Markdown that shows a name in a code span, where not even links or emoji are expanded."""
    text = " ".join(str(name).split())
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    # Streamlit rewrites this icon prefix before it parses, even inside a code span.
    text = text.replace(":material/", ":\N{WORD JOINER}material/")
    return f"{fence} {text} {fence}"


@contextmanager
def refusals_shown() -> Iterator[None]:
    """Show a refusal in place of the rest of the block."""
    try:
        yield
    except InputError as refusal:
        st.error(plain(str(refusal)), icon=":material/error:")
        if isinstance(refusal, WorkerStopped):
            # A failure is not remembered, so any rerun starts the work again.
            st.button("Try again", icon=":material/refresh:", key=f"again-{refusal.stage}")
