"""What is asked of the data. One choice of design brings in the options that it needs."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from sigcore import Dataset
from sigcore.evaluation.study import KINDS, Study, TargetKind, prepare
from sigcore.evaluation.suggestions import Typical
from sigcore.reading.windows import cut_windows

from ...controls.length import Length, length_input
from ...settings import controlled
from ...state import remember
from ...text import code
from .settings import CHANNEL, CUTOFF, DESIGN, DESIGNS, EVERY, HORIZON, KIND, WINDOW
from .source import Source

_FEW_SERIES = 10


@dataclass(frozen=True)
class Question:
    kind: TargetKind | None = None
    cutoff: Length | None = None
    every: Length | None = None
    forecast: tuple[tuple[str, Any], ...] = ()
    """The arguments of `cut_windows`, if the page is to cut the data."""

    def study(self, data: Dataset) -> Study:
        cut = cut_windows(data, **dict(self.forecast)) if self.forecast else data
        return prepare(cut, kind=self.kind, cutoff=self.cutoff, every=self.every)


def choose_question(source: Source) -> Question:
    """Show the controls, best in a horizontal container."""
    data, is_cut = source.data, source.data.sources is not None
    design = _opening_design(source) if is_cut else DESIGN.value or _opening_design(source)
    st.selectbox(
        "Predict from",
        list(DESIGNS),
        format_func=DESIGNS.__getitem__,
        label_visibility="collapsed",
        disabled=is_cut,
        width=165,
        **controlled(DESIGN.key, design, DESIGN.set),
    )
    typical = remember("fit typical", data, partial(Typical, data), public=source.public)
    if is_cut:
        question = Question(KIND.value)
    elif design == "forecast":
        target = data.channels[CHANNEL.within(len(data.channels)) - 1]
        window = typical.window if WINDOW.value is None else WINDOW.value
        horizon = typical.horizon if HORIZON.value is None else HORIZON.value
        cut = {"window": window, "horizon": horizon, "target": target}
        question = Question(KIND.value, forecast=tuple(cut.items()))
    else:
        every = (EVERY.value or source.every or typical.every) if design == "moments" else None
        question = Question(KIND.value, CUTOFF.value, every)
    options = st.popover("Options", key="fit-question", on_change="rerun")
    if options.open:
        with options, st.container(width=340):
            _options(source, question, typical)
    return question


def _opening_design(source: Source) -> str:
    data = source.data
    if data.sources is not None:
        return "whole" if data.windowing and data.windowing.history is None else "forecast"
    if WINDOW.value or (data.targets is None and len(data) < _FEW_SERIES):
        return "forecast"
    return "moments" if EVERY.value or source.every else "whole"


def _options(source: Source, question: Question, typical: Typical) -> None:
    data, clock, forecast = source.data, typical.clock, dict(question.forecast)
    if data.sources is not None:
        where = "" if source.public else " Change them under Columns and notes."
        st.caption(f"This data is already cut into sliding windows.{where}")
    elif forecast:
        st.selectbox(
            "Channel to forecast",
            data.channels,
            **controlled(
                CHANNEL.key, forecast["target"], lambda x: CHANNEL.set(data.channels.index(x) + 1)
            ),
        )
        length_input("From the last", WINDOW, forecast["window"], clock, counts_rows=True)
        length_input("How far ahead", HORIZON, forecast["horizon"], clock, counts_rows=True)
    else:
        if question.every:
            length_input("Predict every", EVERY, question.every, clock)
        length_input("Cut-off: use only the first", CUTOFF, question.cutoff, clock)
        st.caption(
            f"A typical stream lasts {clock.describe(typical.duration)}. No prediction sees a "
            "later row, and a stream that has ended takes no part."
        )
    st.segmented_control(
        f"Treat {code(forecast.get('target') or data.target_name or 'target')} as",
        ["auto", *KINDS],
        format_func=str.capitalize,
        required=True,
        **controlled(KIND.key, KIND.value or "auto", _store_kind),
    )


def _store_kind(chosen: Any) -> None:
    KIND.set(None if chosen == "auto" else chosen)
