"""The picture: the stream, its path with the chosen term's geometry, and the means to play it."""

import streamlit as st

from ...components.playback import path_view, scene_of, scrubber, stream_view
from .exploration import Exploration, window_times
from .settings import WINDOW, steps
from .source import Source


def render(source: Source, exploration: Exploration | None) -> None:
    scene = None
    if exploration:
        whole = exploration.whole if exploration.windowed else None
        scene = scene_of(exploration.playback, exploration.term, whole)
    # A drawing with no augmentation is its own path, so the geometry goes under the ink.
    pad_is_path = source.pad is not None and source.pad.mode != "series" and not steps()
    with st.container(horizontal=True, wrap=False, key="explore-stage"):
        if source.pad:
            source.pad.show(height=source.height, scene=scene if pad_is_path else None)
        else:
            stream_view(source.stream, "explore-lanes", height=source.height)
        if scene and not pad_is_path:
            path_view(scene, "explore-plane", height=source.height)
    if exploration:
        scrubber(exploration.playback, "explore-scrubber")
        start, end = window_times(exploration.whole)
        label = f"Time window: {start:.6g} to {end:.6g}"
        st.slider(label, 0, 100, format="%d%%", **WINDOW.bind())
