"""Learn: short lessons, each one screen. This is the frame that they share."""

import streamlit as st

from ...navigation import go, link, open_in_explore
from ...present import presenting
from ...shell import PROJECTOR
from . import quiz
from .lesson import LESSON, NAMES, SETTINGS, Lesson, find, text_of


def render() -> None:
    SETTINGS.load()
    name = LESSON.value
    lesson, text = find(name), text_of(name)
    lesson.settings.load()
    if not presenting():
        with st.container(horizontal=True, vertical_alignment="center"):
            _navigation(name)
            st.button("Reset", icon=":material/restart_alt:", on_click=_reset, args=(name, lesson))
            st.space("stretch")
            _links(lesson)
    words, demo = st.columns([5, 7], gap="medium")
    with words, st.container(key="teach-text"):
        if not presenting():
            st.subheader(text.headline, anchor=False)
        st.markdown(text.idea)
        if quiz.render(name, text, lesson.figures) and not PROJECTOR.value:
            st.markdown(text.more)
    with demo, st.container(key="teach-demo"):
        lesson.show()


def _navigation(name: str) -> None:
    at = NAMES.index(name)
    chosen = st.selectbox(
        "Lesson",
        NAMES,
        at,
        format_func=lambda name: f"{NAMES.index(name) + 1}. {text_of(name).title}",
        label_visibility="collapsed",
        width=300,
    )
    if st.button("Previous", disabled=at == 0):
        chosen = NAMES[max(at - 1, 0)]
    if st.button("Next", disabled=at == len(NAMES) - 1):
        chosen = NAMES[min(at + 1, len(NAMES) - 1)]
    if chosen != name:
        go("learn", lesson=chosen)


def _reset(name: str, lesson: Lesson) -> None:
    lesson.settings.reset()
    quiz.reset(name)
    for pad in lesson.pads:
        pad.reset()


def _links(lesson: Lesson) -> None:
    for page, settings, streams in lesson.links():
        label = f"Open in {page.replace('-', ' ').capitalize()} →"
        if not streams:
            link(page, label, **settings)
        elif st.button(label, type="tertiary"):
            (title, stream), *others = streams.items()
            open_in_explore(stream, title, others[0] if others else None, **settings)
