"""The Terms tab: the terms beside the picture, and the chosen one explained."""

import streamlit as st

from ...components.playback import running_view, term_list
from ...text import plain
from .exploration import Exploration
from .settings import TERM


def render(exploration: Exploration) -> None:
    playback, term = exploration.playback, exploration.term
    terms = playback.terms
    listed = sum(followed.log == terms.log for followed in playback.running)
    count = len(terms) + (not terms.log)
    which = (
        "" if listed == len(terms) else f" These are the {listed} largest; Inspect has them all."
    )
    kind = "log-signature" if terms.log else "signature"
    st.caption(f"The {kind} has {count:,} term{'s' * (count > 1)}.{which} Choose one to see it.")
    term_list(playback, "explore-terms", chosen=term, on_choose=TERM.set, height=222)
    st.latex(term.formula())
    st.markdown(plain(term.sentence(playback.path.channels)))
    running_view(playback, term, "explore-running", height=110)
