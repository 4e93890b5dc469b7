"""Pieces that several lessons use."""

import numpy as np
import streamlit as st

from sigcore import Stream
from sigcore.base.arrays import Floats
from sigcore.exploring.comparing import compare
from sigcore.exploring.term import Term
from sigcore.plots.style import MUTED

from ...components.curves import Curve, curves_view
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


def predictions_view(truth: Floats, predicted: Floats, target: str, shade: str) -> None:
    """A dot for each stream. A perfect model puts them all on the diagonal."""
    diagonal = np.repeat([[truth.min()], [truth.max()]], 2, axis=1)
    curves = [
        Curve(diagonal, MUTED, "perfect", "faint"),
        Curve(np.column_stack([truth, predicted]), shade, style="dots"),
    ]
    curves_view(curves, (f"true {target}", "predicted"), f"predicted-{target}")
