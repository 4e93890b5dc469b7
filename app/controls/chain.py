"""The control that adds, orders, configures and removes augmentations."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import streamlit as st

from sigcore import AUGMENTATIONS
from sigcore.augment.chain import Step, parse_steps
from sigcore.augment.table import Option, Value

from ..settings import controlled

Steps: TypeAlias = tuple[Step, ...]

MAX_STEPS = len(AUGMENTATIONS)


def parse_chain(text: str) -> Steps:
    """A chain as written in a link."""
    steps = () if text == "none" else parse_steps(text)
    if len(steps) > MAX_STEPS:
        raise ValueError
    return steps


def spell_chain(steps: Steps | None) -> str:
    return ",".join(map(str, steps or ())) or "none"


def chain_control(key: str, steps: Steps, store: Callable[[Steps], None]) -> None:
    """Show `steps`, and hand each edited chain to `store`. Best in a horizontal container."""
    names = list(dict.fromkeys(step.name for step in steps))

    def choose(chosen: list[str]) -> None:
        added = (Step(name) for name in chosen if name not in names)
        store((*(step for step in steps if step.name in chosen), *added))

    st.multiselect(
        "Augmentations",
        list(AUGMENTATIONS),
        format_func=lambda name: AUGMENTATIONS[name].label,
        placeholder="Add an augmentation",
        select_all=False,
        **controlled(f"{key}-names", names, choose),
    )
    details = st.popover(
        ":material/tune:",
        help="Order and options",
        disabled=not steps,
        key=f"{key}-details",
        on_change="rerun",
    )
    if details.open:
        with details:
            for position in range(len(steps)):
                _step_editor(f"{key}-{position}", steps, position, store)


def _step_editor(key: str, steps: Steps, position: int, store: Callable[[Steps], None]) -> None:
    before, step, after = steps[:position], steps[position], steps[position + 1 :]
    entry = step.augmentation
    with st.container(horizontal=True, vertical_alignment="center", width=440):
        st.markdown(f"**{position + 1}. {entry.label}**  \n:gray[{entry.summary}]", width=270)
        st.button(
            "Earlier",
            key=f"{key}-earlier",
            type="tertiary",
            disabled=not before,
            on_click=partial(store, (*before[:-1], step, *before[-1:], *after)),
        )
        remove = partial(store, before + after)
        st.button("Remove", key=f"{key}-remove", type="tertiary", on_click=remove)
    values = entry.defaults | dict(step.options)

    def configure(name: str, value: Value) -> None:
        store((*before, Step.configured(step.name, values | {name: value}), *after))

    for option in entry.options:
        _option(
            f"{key}-{option.name}", option, values[option.name], partial(configure, option.name)
        )


def _option(key: str, option: Option, value: Value, store: Callable[[Value], None]) -> None:
    if isinstance(value, bool):
        st.toggle(option.label, **controlled(key, value, store))
    elif isinstance(value, str):
        st.segmented_control(
            option.label, option.choices, required=True, **controlled(key, value, store)
        )
    elif isinstance(value, int):
        st.number_input(option.label, min(value, 1), **controlled(key, value, store))
    else:
        st.pills(
            option.label,
            sorted({1, 2, 3, 4, 5, 8, 12, 24, *value}),
            selection_mode="multi",
            **controlled(key, list(value), lambda chosen: store(tuple(sorted(chosen)) or value)),
        )
