"""Present: the class as a row of steps, which a clicker moves through."""

from typing import NoReturn

import streamlit as st

from .class_plan import STEPS
from .components.mount import mount
from .navigation import EVERYWHERE, go
from .settings import Setting

STEP: Setting[int | None] = EVERYWHERE.choice("step", None, [step.number for step in STEPS])


def presenting() -> bool:
    return STEP.value is not None


def render() -> None:
    """The button that starts the class or, during it, the title bar that replaces the menu."""
    number = STEP.value
    if number is None:
        if st.button("Present", key="present-start", type="tertiary", icon=":material/slideshow:"):
            _open(1)
        return
    with st.container(key="present-bar", gap=None):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.header(STEPS[number - 1].point, anchor=False, width="stretch")
            with st.container(horizontal=True, vertical_alignment="center", width="content"):
                _turn("Previous step", "chevron_left", number - 1)
                st.text(f"{number} / {len(STEPS)}")
                _turn("Next step", "chevron_right", number + 1)
                st.button("Leave", type="tertiary", on_click=STEP.reset)
        props = {"step": number, "points": [step.point for step in STEPS]}
        mount("clicker", "clicker", props, height=14, on_report=_move)


def _turn(label: str, icon: str, number: int) -> None:
    exists = 1 <= number <= len(STEPS)
    key = f"present-turn-{icon}"
    if st.button(label, key, icon=f":material/{icon}:", disabled=not exists) and exists:
        _open(number)


def _move(request: dict[str, int]) -> None:
    # After a change of page, Streamlit delivers the report that caused it once more.
    if request["from"] == STEP.value:
        _open(request["to"])


def _open(number: int) -> NoReturn:
    step = STEPS[number - 1]
    go(step.page, **step.settings)
