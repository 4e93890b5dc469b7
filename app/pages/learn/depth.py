"""What each depth remembers of a drawing, and in how few numbers. It is a guessing game."""

from functools import partial

import streamlit as st

import sigcore as sc
from sigcore.augment.editing import with_values
from sigcore.exploring.examples import EXAMPLES
from sigcore.exploring.inversion import recover_each_depth
from sigcore.plots.lessons import guess_figure

from ...background import remember_heavy
from ...components.chart import chart
from ...components.sketchpad import Sketchpad
from ...readouts import metrics
from ...settings import Settings
from .lesson import REVEALED, Figures, Lesson, Link, in_explore
from .parts import drawing

PAD = Sketchpad("learn-depth", EXAMPLES["three"].stream)
DEEPEST = 6

SETTINGS = Settings("learn-depth")
DEPTH = SETTINGS.number("depth", 2, 1, DEEPEST)

_HEIGHT = 320
_MATCHED = 1e-3


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        depth = st.slider("Depth", 1, DEEPEST, **DEPTH.bind())
        st.button("New game", on_click=_new_game)
    stream, revealed = drawing(PAD), REVEALED.value
    pad, picture = st.columns(2)
    with pad:
        hint = "" if revealed else "Draw a letter unseen"
        PAD.show(height=_HEIGHT, hint=hint, hidden=not revealed)
    metrics(
        {
            "Signature terms, without the 1": sc.term_count(2, depth),
            "Log-signature terms": sc.term_count(2, depth, log=True),
        }
    )
    with picture:
        work = partial(recover_each_depth, sc.log_signature(stream, DEEPEST))
        public = stream is PAD.example
        found = remember_heavy("lesson recovery", stream, work, public=public)[depth - 1]
        path = with_values(found.path, found.path.values + stream.values[0])
        figure = guess_figure.spec(path, stream if revealed else None)
        chart(
            figure,
            "recovered",
            height=_HEIGHT,
            label=f"A path recovered from depth {depth}",
            toolbar=False,
        )
    if found.error < _MATCHED:
        st.caption("This is one of many paths with these log terms.")
    else:
        st.caption(f"The search came within {found.error:.1%} of these log terms.")


def _new_game() -> None:
    PAD.clear()
    REVEALED.reset()
    DEPTH.reset()


def figures() -> Figures:
    return {"terms": sc.term_count(2, 4), "log_terms": sc.term_count(2, 4, log=True)}


def links() -> list[Link]:
    streams = {"Lesson 12: your drawing": drawing(PAD)}
    return [in_explore(streams, tab="recover", log="yes", depth=str(DEPTH.value))]


LESSON = Lesson(SETTINGS, show, figures, links, (PAD,))
