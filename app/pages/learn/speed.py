"""A signature does not see speed, until time is a channel."""

from dataclasses import replace

import streamlit as st

import sigcore as sc
from sigcore.exploring.examples import EXAMPLES
from sigcore.teaching.experiments import slow_down

from ...components.sketchpad import Sketchpad
from ...readouts import table
from ...settings import Settings
from .lesson import Figures, Lesson, in_explore
from .parts import drawing, verdict

THREE = EXAMPLES["three"].stream
FAST = Sketchpad("learn-fast", THREE, single_stroke=True)
SLOW = Sketchpad("learn-slow", single_stroke=True)

SETTINGS = Settings("learn-speed")
SLOWER = SETTINGS.number("slower", 1, 1, 5)
TIMED = SETTINGS.switch("time", False)


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.slider("Replay it this many times slower", 1, 5, **SLOWER.bind())
        st.toggle("Add time", **TIMED.bind())
    # Until it is drawn on, the second pad replays the first.
    replay = replace(SLOW, example=slow_down(drawing(FAST), SLOWER.value))
    streams = {"fast": drawing(FAST), "slow": drawing(replay)}
    with st.container(horizontal=True, wrap=False):
        FAST.show(height=290, hint="Draw a 3 fast")
        replay.show(height=290, hint="Or draw it slowly")
    fast, slow = paths = [sc.add_time(s) if TIMED.value else s for s in streams.values()]
    words = [(1,), (2,), (1, 2), (2, 1), *([(3,), (1, 3)] if TIMED.value else [])]
    rows = {}
    for name, path in zip(streams, paths, strict=True):
        terms = sc.signature(path)
        rows[f"{name}: {path.times[-1]:.1f} s, {len(path)} rows"] = [terms[word] for word in words]
    table((f"S({','.join(fast.channels[n - 1] for n in word)})" for word in words), rows)
    if SLOW.stream is None or TIMED.value:
        verdict("The two", fast, slow)
    else:
        st.info("Any difference comes from the shapes that you drew, and none from their speed.")


def figures() -> Figures:
    slow = slow_down(THREE, 3)
    return {
        "fast": sc.signature(THREE)[1, 2],
        "slow": sc.signature(slow)[1, 2],
        "timed_fast": sc.signature(sc.add_time(THREE))[1, 3],
        "timed_slow": sc.signature(sc.add_time(slow))[1, 3],
    }


LESSON = Lesson(
    SETTINGS,
    show,
    figures,
    lambda: in_explore(
        "three", augment="time" if TIMED.value else "none", tab="compare", change="re-time"
    ),
    (FAST, SLOW),
)
