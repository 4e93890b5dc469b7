"""Draw your own data set: name some classes, draw a few of each, and watch a model learn them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sigcore import InputError, Stream
from sigcore.output.export import to_csv
from sigcore.plots.drawings import drawings_figure, probabilities_figure
from sigcore.teaching.drawings import (
    LONGEST_NAME,
    MOST_CLASSES,
    Drawings,
    has_shape,
    turning_example,
)
from sigcore.teaching.shapes import FEWEST_TO_READ, ShapeModel, ShapeReading, learn_shapes

from ... import state
from ...components.chart import chart
from ...components.playback import scene_of
from ...components.saved import saved
from ...components.sketchpad import Sketchpad
from ...controls.download import download
from ...text import code, plain

_EXAMPLE, _NEW_LOOP = turning_example()
PAD = Sketchpad("fit-drawing", _NEW_LOOP, joins_within=2)

_SAVED, _NEW_CLASS, _REMOVAL = "drawn data set", "drawing-new-class", "drawing-removal"
_ROW_HEIGHT, _ROWS_HEIGHT = 105, 290


def render(row: DeltaGenerator) -> None:
    """`row` is the line of the page's data picker, which the classes share."""
    saved(_SAVED).keep()
    drawings = _drawings()
    model = state.remember("shape model", drawings, partial(learn_shapes, drawings))
    drawn = PAD.stream if PAD.stream and has_shape(PAD.stream) else None
    wanted = drawings.wanted(FEWEST_TO_READ)
    reading = model.read(drawn) if model and drawn and not wanted else None
    with row:
        _edit_classes(drawings)
    with st.container(key="teach-drawing"):
        pad, results = st.columns([9, 11], gap="medium")
        with pad:
            PAD.show(height=400, scene=_scene(reading) if reading else None, hint="Draw a shape")
            _offer_to_add(drawings, drawn)
        with results:
            with st.container(key="drawing-verdict"):
                st.markdown(_verdict(reading) if reading else _next_task(drawings, wanted))
            _show_classes(drawings, model, reading)
            if model:
                st.markdown(_score(model))
            if reading:
                st.caption(_meaning(reading))


def _edit_classes(drawings: Drawings) -> None:
    names = list(drawings.classes)
    is_full = len(names) >= MOST_CLASSES
    st.text_input(
        "New class",
        key=_NEW_CLASS,
        max_chars=LONGEST_NAME,
        placeholder=f"{MOST_CLASSES} classes at most" if is_full else "Name a new class",
        label_visibility="collapsed",
        disabled=is_full,
        on_change=_add_class,
    )
    removals = {f"The class {code(name)}": (Drawings.without_class, name) for name in names} | {
        f"The last drawing of {code(name)}": (Drawings.without_drawing, name, count - 1)
        for name, count in drawings.counts.items()
        if count
    }
    if names:
        st.menu_button("Remove", list(removals), key=_REMOVAL, on_click=_take, args=(removals,))
    st.button("Start afresh", on_click=_start_afresh, disabled=not names)
    st.button("Undo edit", on_click=_undo, disabled=not _earlier())
    if any(drawings.counts.values()):
        download("Save", "drawings.csv", lambda: to_csv(drawings.to_frame()), "text/csv")


def _offer_to_add(drawings: Drawings, drawn: Stream | None) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for n, name in enumerate(drawings.classes):
            label, key = f"Add to {code(name)}", f"drawing-add-{n}"
            st.button(label, key, on_click=_add, args=(name,), disabled=drawn is None)


def _show_classes(
    drawings: Drawings, model: ShapeModel | None, reading: ShapeReading | None
) -> None:
    names = list(drawings.classes)
    if not names:
        return
    show = partial(chart, height=min(_ROW_HEIGHT * len(names), _ROWS_HEIGHT), toolbar=False)
    bars, pictures = st.columns([1, 2])
    with bars:
        figure = probabilities_figure.spec(names, reading.probabilities if reading else {})
        show(figure, "drawing-probabilities", label="The probability of each class")
    with pictures:
        draw = partial(drawings_figure.spec, drawings, model.left_out if model else {})
        figure = state.remember("drawings figure", drawings, draw)
        counts = ", ".join(f"{count} of {name}" for name, count in drawings.counts.items())
        show(figure, "drawing-examples", label=f"Drawings: {counts}", on_click=_remove)


def _scene(reading: ShapeReading) -> dict[str, Any]:
    return scene_of(reading.playback, reading.term, geometry=reading.geometry)


def _verdict(reading: ShapeReading) -> str:
    best, second, *_ = reading.probabilities
    return (
        f"### {code(best)} {reading.probabilities[best]:.0%}\n"
        f"The deciding term is **{reading.label}**, shaded on the path. It is "
        f"{'higher' if reading.is_higher else 'lower'} here than in the average {code(second)}."
    )


def _meaning(reading: ShapeReading) -> str:
    channels = reading.playback.path.channels
    corners = ' "corners" is a running total of sharp turns.' * (len(channels) in reading.term.word)
    return plain(reading.term.sentence(channels) + corners)


def _next_task(drawings: Drawings, wanted: dict[str, int]) -> str:
    if len(drawings.classes) < 2:
        return "### Name two classes or more\nType each name in the box, and press Enter."
    if not wanted:
        return "### Draw a new one\nThe model reads it as you draw. Add it to teach the model more."
    counts = ", ".join(f"{count} more of {code(name)}" for name, count in wanted.items())
    return f"### Draw a shape, and add it\nTo read new drawings, the model needs {counts}."


def _score(model: ShapeModel) -> str:
    right, count = model.score
    ringed = " The others are ringed." if right < count else ""
    return f"**{right} of {count}** are read rightly when each is left out in turn.{ringed}"


def _drawings() -> Drawings:
    kept = saved(_SAVED)
    if kept.value is None:
        return _EXAMPLE
    return state.kept(_SAVED, partial(Drawings.from_lists, kept.value), of=kept.revision)


def _earlier() -> list[object]:
    return state.kept("earlier drawn data sets", list)


def _edit(change: Callable[..., Drawings], *arguments: object) -> bool:
    """Change the data set as it stands now, which may be later than what the page showed."""
    try:
        changed = change(_drawings(), *arguments)
    except InputError as refusal:
        st.toast(plain(str(refusal)), icon=":material/error:")
        return False
    _earlier().append(saved(_SAVED).value)
    saved(_SAVED).set(changed.to_lists())
    return True


def _add_class() -> None:
    name, st.session_state[_NEW_CLASS] = st.session_state[_NEW_CLASS], ""
    if name.strip():
        _edit(Drawings.with_class, name)


def _add(name: str) -> None:
    if PAD.stream and _edit(Drawings.with_drawing, name, PAD.stream):
        PAD.clear()


def _take(removals: dict[str, tuple[Any, ...]]) -> None:
    _edit(*removals[st.session_state[_REMOVAL]])


def _remove(place: list[Any]) -> None:
    _edit(Drawings.without_drawing, *place)


def _start_afresh() -> None:
    _edit(lambda _: Drawings({}))
    PAD.clear()


def _undo() -> None:
    if _earlier():
        saved(_SAVED).set(_earlier().pop())
