"""Pieces that several lessons use."""

import streamlit as st

from sigcore import Stream
from sigcore.exploring.comparing import compare
from sigcore.exploring.term import Term

from ...components.sketchpad import Sketchpad

AREA = Term((1, 2), log=True)

_COMPARED_DEPTH = 4


def drawing(pad: Sketchpad) -> Stream:
    """What is on a pad. An empty one holds a single point."""
    blank = Stream([0]) if pad.mode == "series" else Stream([(0, 0)], channels=["x", "y"])
    return pad.stream or blank


def verdict(names: str, first: Stream, second: Stream) -> None:
    """Say whether two paths have the same signature."""
    level = compare(first, second, _COMPARED_DEPTH).parting_level
    if level is None:
        st.info(f"{names} have **the same signature**, checked to depth {_COMPARED_DEPTH}.")
    else:
        st.success(f"{names} have **different signatures**, from level {level}.")
