"""A signature does not see speed, until time is a channel."""

from dataclasses import replace

import streamlit as st

import sigcore as sc
from sigcore.exploring.examples import EXAMPLES
from sigcore.teaching.pace import slow_down

from ...components.sketchpad import Sketchpad
from ...readouts import table
from ...settings import Settings
from .lesson import Figures, Lesson, Link, in_explore
from .parts import drawing, verdict

THREE = EXAMPLES["three"].stream
FIRST = Sketchpad("learn-fast", THREE, joins_within=0)
SECOND = Sketchpad("learn-slow", joins_within=0)

SETTINGS = Settings("learn-speed")
SLOWER = SETTINGS.number("slower", 1, 1, 5)
TIMED = SETTINGS.switch("time", False)


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.slider("Replay the second this many times slower", 1, 5, **SLOWER.bind())
        st.toggle("Add time", **TIMED.bind())
    left, right = st.columns(2)
    with left:
        FIRST.show(height=290, hint="Draw fast")
    with right:
        _second_pad().show(height=290, hint="Or slowly")
    first, second = paths = [sc.apply_chain(stream, _chain()) for stream in _streams()]
    words = [(1,), (2,), (1, 2), (2, 1), *([(1, 3)] if TIMED.value else [])]
    rows = {}
    for name, path in zip(("first", "second"), paths, strict=True):
        terms = sc.signature(path)
        rows[f"{name}: {path.times[-1]:.1f} s, {len(path)} rows"] = [terms[word] for word in words]
    table((f"S({','.join(first.channels[n - 1] for n in word)})" for word in words), rows)
    if SECOND.stream is None or TIMED.value:
        verdict("The two", first, second)
    else:
        st.info("Any difference comes from the shapes that you drew, and none from their speed.")


def _second_pad() -> Sketchpad:
    """Until it is drawn on, it copies the first."""
    return replace(SECOND, example=drawing(FIRST))


def _streams() -> tuple[sc.Stream, sc.Stream]:
    return drawing(FIRST), slow_down(drawing(_second_pad()), SLOWER.value)


def _chain() -> str:
    return "time" if TIMED.value else ""


def figures() -> Figures:
    slow = slow_down(THREE, 3)
    return {
        "fast": sc.signature(THREE)[1, 2],
        "slow": sc.signature(slow)[1, 2],
        "timed_fast": sc.signature(sc.add_time(THREE))[1, 3],
        "timed_slow": sc.signature(sc.add_time(slow))[1, 3],
    }


def links() -> list[Link]:
    first, second = _streams()
    streams = {"Lesson 6: the second drawing": second, "the first drawing": first}
    return [in_explore(streams, _chain(), tab="compare")]


LESSON = Lesson(SETTINGS, show, figures, links, (FIRST, SECOND))
