"""Level 1 is displacement, and level 2 is area."""

import streamlit as st

import sigcore as sc
from sigcore.exploring.examples import EXAMPLES
from sigcore.exploring.playback import play
from sigcore.exploring.term import Term
from sigcore.signatures.words import words

from ...components.playback import scene_of, scrubber, term_list
from ...components.sketchpad import Sketchpad
from ...settings import Settings
from ...text import plain
from .lesson import Figures, Lesson, in_explore
from .parts import AREA, drawing

PAD = Sketchpad("learn-levels", EXAMPLES["loop"].stream, single_stroke=True)

SETTINGS = Settings("learn-levels")
TERM = SETTINGS.choice("term", AREA, [*map(Term, words(2, 2)), AREA])


def show() -> None:
    playback, term = play(drawing(PAD)), TERM.value
    PAD.show(height=305, scene=scene_of(playback, term))
    scrubber(playback, "levels-scrubber")
    terms, meaning = st.columns([3, 2])
    with terms:
        term_list(playback, "levels-terms", chosen=term, on_choose=TERM.set, height=220)
    meaning.latex(term.formula())
    meaning.markdown(plain(term.sentence(playback.path.channels)))


def figures() -> Figures:
    eight = EXAMPLES["eight"].stream
    return {
        "first": sc.signature(eight, end=1).area(),
        "second": sc.signature(eight, start=1).area(),
        "whole": sc.signature(eight).area(),
    }


LESSON = Lesson(SETTINGS, show, figures, lambda: in_explore("loop", term=str(TERM.value)), (PAD,))
