"""The picture: the stream, its path with the chosen term's geometry, and the means to play it."""

import pandas as pd
import streamlit as st

from sigcore import Stream
from sigcore.exploring.pieces import times_of

from ...components.playback import path_view, scene_of, scrubber, stream_view
from ...text import refusals_shown
from . import sliding
from .exploration import Exploration
from .settings import WINDOW, steps
from .source import Source

_CURVE_ROOM, _LOWEST = 185, 200


def render(source: Source, exploration: Exploration | None) -> None:
    scene, long = None, exploration.sliding if exploration else None
    height = max(source.height - _CURVE_ROOM, _LOWEST) if long else source.height
    if exploration:
        whole = exploration.whole if exploration.windowed else None
        scene = scene_of(exploration.playback, exploration.term, whole)
    # A drawing with no augmentation is its own path, so the geometry goes under the ink.
    pad_is_path = source.pad is not None and source.pad.mode != "series" and not steps()
    with st.container(horizontal=True, wrap=False, key="explore-stage"):
        if source.pad:
            source.pad.show(height=height, scene=scene if pad_is_path else None)
        else:
            stream_view((exploration or source).stream, "explore-lanes", height=height)
        if scene and not pad_is_path:
            path_view(scene, "explore-plane", height=height)
    if not exploration:
        return
    scrubber(exploration.playback, "explore-scrubber")
    if long:
        with refusals_shown():
            sliding.render(
                long, exploration.steps, exploration.term, len(exploration.path.channels)
            )
    if long and long.chosen:
        sliding.position_slider(long, f"Window: {_extent(long.chosen, WINDOW.default)}")
    else:
        label = f"Time window: {_extent(exploration.whole, WINDOW.value)}"
        st.slider(label, 0, 100, format="%d%%", **WINDOW.bind())


def _extent(path: Stream, shares: tuple[int, int]) -> str:
    times = times_of(path, shares)
    ends = path.clock.real(times)
    if isinstance(ends, pd.DatetimeIndex):
        is_long = ends[1] - ends[0] >= pd.Timedelta(hours=1)
        return " to ".join(ends.strftime("%Y-%m-%d %H:%M" if is_long else "%Y-%m-%d %H:%M:%S"))
    return f"{times[0]:.6g} to {times[1]:.6g} {path.clock.unit or ''}".strip()
