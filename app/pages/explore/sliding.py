"""Under a long stream: the chosen term through time, and the window that a click on it picks."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from sigcore import InputError, Stream
from sigcore.exploring.sliding import opening_window, share_of, term_through_time, window_choices
from sigcore.exploring.term import Term
from sigcore.plots.rolling import curve_figure
from sigcore.streams.windows import Windows

from ...background import remember_heavy
from ...components.chart import chart
from ...controls.chain import Steps
from ...settings import controlled, key_for
from ...state import remember
from .settings import AT, SPAN

# Rows times terms that the server slides along itself.
_LIGHT_WORK = 500_000


@dataclass(frozen=True)
class Sliding:
    series: Stream
    span: int | str
    last_rows: range
    """The rows, counted from 1, at which a window is full."""
    chosen: Stream | None


def slide_along(series: Stream) -> Sliding:
    span = _span(series)
    windows = remember("windows", (series, span), lambda: Windows.sliding([series], span))
    last_rows = range(windows.ends[0] + 1, len(series) + 1)
    if AT.value is None:
        return Sliding(series, span, last_rows, None)
    if AT.value > len(series):
        AT.does_not_apply()
        return Sliding(series, span, last_rows, None)
    place = max(AT.value - last_rows.start, 0)
    chosen = remember("window", (series, span, place), lambda: windows[place])
    return Sliding(series, span, last_rows, chosen)


def render(sliding: Sliding, steps: Steps, term: Term, channels: int) -> None:
    series, span, chosen = sliding.series, sliding.span, sliding.chosen
    sizes = sorted({*window_choices(series), span}, key=partial(share_of, series))
    with st.container(horizontal=True, vertical_alignment="center", key="explore-sliding"):
        st.selectbox(
            "Sliding window",
            sizes,
            format_func=lambda size: f"Windows of {_length(series, size)}",
            label_visibility="collapsed",
            width=210,
            **controlled(key_for(SPAN.key, sizes), span, SPAN.set),
        )
        st.toggle(
            "Show one window",
            **controlled(
                "explore-one", chosen is not None, lambda on: AT.set(len(series) if on else None)
            ),
        )
        st.caption("or click the curve.", width="content")
    light = len(series) * channels**term.level < _LIGHT_WORK
    work = partial(term_through_time, series, steps, term, span)
    curve = (remember if light else remember_heavy)("curve", (series, steps, term, span), work)
    marked = None if chosen is None else chosen.index[[0, -1]]
    figure = curve_figure.spec(curve, term.symbol, marked)
    label = f"{term.symbol} through time"
    chart(figure, "explore-curve", height=130, label=label, on_click=AT.set, toolbar=False)


def position_slider(sliding: Sliding, label: str) -> None:
    rows = sliding.last_rows
    at = controlled(AT.key, max(AT.value or 0, rows.start), AT.set)
    if len(rows) > 1:
        st.slider(label, rows[0], rows[-1], format="row %d", **at)
    else:
        st.caption(label)


def _span(series: Stream) -> int | str:
    try:
        if SPAN.value and share_of(series, SPAN.value) <= 0.9:
            return SPAN.value
    except InputError:  # a duration, where the times have no unit
        pass
    SPAN.does_not_apply()
    return opening_window(series)


def _length(series: Stream, size: int | str) -> str:
    clock = series.clock
    return f"{size:,} rows" if isinstance(size, int) else clock.describe(clock.span(size))
