"""Level 1 is displacement, and level 2 is area."""

import streamlit as st

import sigcore as sc
from sigcore.augment.editing import with_values
from sigcore.exploring.examples import EXAMPLES
from sigcore.exploring.playback import play
from sigcore.exploring.term import Term
from sigcore.signatures.words import words

from ...components.playback import scene_of, scrubber, term_list
from ...components.sketchpad import Sketchpad
from ...settings import Settings
from ...text import plain
from .lesson import Figures, Lesson, Link, in_explore
from .parts import AREA, drawing

# Moved to the middle of the sheet, at twice the size.
EIGHT = with_values(EXAMPLES["eight"].stream, 2 * EXAMPLES["eight"].stream.values + (5, 3.5))
PADS = {
    "loop": Sketchpad("learn-levels", EXAMPLES["loop"].stream, joins_within=0),
    "eight": Sketchpad("learn-levels-eight", EIGHT, joins_within=0),
}

SETTINGS = Settings("learn-levels")
SHAPE = SETTINGS.choice("shape", "loop", PADS)
TERM = SETTINGS.choice("term", AREA, [*map(Term, words(2, 2)), AREA])


def show() -> None:
    pad, term = PADS[SHAPE.value], TERM.value
    playback = play(drawing(pad))
    pad.show(height=265, scene=scene_of(playback, term))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Example",
            list(PADS),
            format_func=str.capitalize,
            required=True,
            label_visibility="collapsed",
            **SHAPE.bind(),
        )
        scrubber(playback, "levels-scrubber")
    terms, meaning = st.columns([5, 4])
    with terms:
        term_list(playback, "levels-terms", chosen=term, on_choose=TERM.set, height=220)
    meaning.latex(term.formula())
    meaning.markdown(plain(term.sentence(playback.path.channels)))


def figures() -> Figures:
    return {
        "first": sc.signature(EIGHT, end=1).area(),
        "second": sc.signature(EIGHT, start=1).area(),
        "whole": sc.signature(EIGHT).area(),
    }


def links() -> list[Link]:
    return [
        in_explore({"Lesson 5: your drawing": drawing(PADS[SHAPE.value])}, term=str(TERM.value))
    ]


LESSON = Lesson(SETTINGS, show, figures, links, tuple(PADS.values()))
