"""Drag the two changes, and watch the path and its seven terms."""

from dataclasses import replace

import numpy as np
import streamlit as st

from sigcore import Stream
from sigcore.exploring.playback import play
from sigcore.exploring.term import Term
from sigcore.first_change import RULE, answers, corner_path, terms_of
from sigcore.first_change.formula import spell
from sigcore.first_change.task import rule_accuracy

from ...components.changes import changes_view
from ...components.playback import path_view, scene_of, term_list
from ...readouts import number
from ...settings import controlled
from .settings import BASEPOINT, ROWS, changes, move

VERDICTS = {1: "hr is first", 0: "a tie", -1: "temp is first"}

_SQUARE = Stream([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
_CHECKED_ROWS = 6
_HEIGHT = 320


def render() -> None:
    rows, moved, based = ROWS.value, np.array(changes()), BASEPOINT.value
    with st.container(horizontal=True, vertical_alignment="center"):
        _cases(rows)
        st.toggle("Basepoint", help="Start the path at (0, 0).", **BASEPOINT.bind())
    playback = play(corner_path(moved, rows, basepoint=based))
    streams, square, terms = st.columns([8, 5, 7])
    with streams:
        changes_view(changes(), rows, "changes", on_move=move, height=_HEIGHT)
    with square:
        path_view(scene_of(playback, Term((1, 2), log=True), _SQUARE), "square", height=_HEIGHT)
    with terms:
        seven = {term: values for term, values in playback.running.items() if not term.is_area}
        term_list(replace(playback, running=seven), "seven-terms", height=190)
        st.markdown(f"Shaded area: **{number(playback.signature.area())}**")
        _verdict(float(terms_of(moved, rows, basepoint=based) @ RULE), int(answers(moved)))

    idea, basepoint = st.columns(2, gap="medium")
    idea.markdown(
        "**Drag the two handles.** The order of the rises decides which way the path goes round "
        "the square. The waiting leaves no mark, so N makes no difference."
    )
    (right, count), (without, _) = (
        rule_accuracy(RULE, _CHECKED_ROWS, basepoint=on) for on in (True, False)
    )
    basepoint.markdown(
        "**Why the basepoint?** Without it, “starts at 1” looks like “never changes”. Of all "
        f"{count} streams with {_CHECKED_ROWS} rows, the rule gets {right} with it and {without} "
        "without."
    )


def _cases(rows: int) -> None:
    early, late = rows // 3, 2 * rows // 3
    cases = {
        "hr first": [early, late],
        "temp first": [late, early],
        "one row apart": [early, early + 1],
        "a tie": [early, early],
        "hr never changes": [rows, late],
        "hr starts at 1": [0, late],
    }
    current = next((name for name, case in cases.items() if case == changes()), None)
    st.pills(
        "Cases",
        list(cases),
        label_visibility="collapsed",
        wrap=True,
        **controlled(
            "first-change-case", current, lambda name: move(cases.get(name or "", changes()))
        ),
    )


def _verdict(value: float, answer: int) -> None:
    working = f"{spell(RULE)} = **{number(value)}**  \n"
    if min(changes()) == ROWS.value:
        st.info(f"{working}Nothing changes, so neither is first.")
    elif value == answer:
        st.success(f"{working}Right: {VERDICTS[answer]}.")
    else:
        st.error(f"{working}Wrong: {VERDICTS[answer]}. Turn the basepoint on.")
