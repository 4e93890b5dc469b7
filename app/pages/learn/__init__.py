"""Learn: short lessons, each one screen. This is the frame that they share."""

from functools import partial

import streamlit as st

from ...navigation import link, open_in_explore
from ...settings import Settings, controlled
from ...shell import PROJECTOR
from . import quiz
from .lesson import NAMES, Lesson, find, text_of

SETTINGS = Settings("learn")
LESSON = SETTINGS.choice("lesson", NAMES[0], NAMES)


def render() -> None:
    SETTINGS.load()
    name = LESSON.value
    lesson, text = find(name), text_of(name)
    lesson.settings.load()
    with st.container(horizontal=True, vertical_alignment="center"):
        _navigation(name)
        st.button("Reset", icon=":material/restart_alt:", on_click=partial(_reset, name, lesson))
        st.space("stretch")
        _links(lesson, text.title)
    words, demo = st.columns([5, 7], gap="medium")
    with words, st.container(key="teach-text"):
        st.subheader(text.headline, anchor=False)
        st.markdown(text.idea)
        if quiz.render(name, text, lesson.figures) and not PROJECTOR.value:
            st.markdown(text.more)
    with demo, st.container(key="teach-demo"):
        lesson.show()


def _navigation(name: str) -> None:
    at = NAMES.index(name)
    previous, following = NAMES[max(at - 1, 0)], NAMES[min(at + 1, len(NAMES) - 1)]
    st.selectbox(
        "Lesson",
        NAMES,
        format_func=lambda name: f"{NAMES.index(name) + 1}. {text_of(name).title}",
        label_visibility="collapsed",
        width=320,
        **controlled(LESSON.key, name, _go),
    )
    st.button("Previous", disabled=previous == name, on_click=partial(_go, previous))
    st.button("Next", disabled=following == name, on_click=partial(_go, following))


def _go(name: str) -> None:
    # The last lesson's settings leave the URL. The rerun writes back those that still apply.
    st.query_params.clear()
    LESSON.set(name)


def _reset(name: str, lesson: Lesson) -> None:
    lesson.settings.reset()
    quiz.reset(name)
    for pad in lesson.pads:
        pad.reset()


def _links(lesson: Lesson, title: str) -> None:
    drawn = next((pad.stream for pad in lesson.pads if pad.stream is not pad.example), None)
    for page, settings in lesson.links().items():
        label = f"Open in {page.replace('-', ' ').capitalize()} →"
        if page != "explore" or drawn is None:
            link(page, label, **settings)
        elif st.button(label, type="tertiary"):
            # A link cannot carry the visitor's own drawing.
            open_in_explore(
                drawn, f"Your drawing from “{title}”", **settings | {"source": "handed"}
            )
