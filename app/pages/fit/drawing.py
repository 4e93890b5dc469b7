"""Draw your own data set: name some classes, draw a few of each, and watch a model learn them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sigcore import InputError, Stream
from sigcore.output.export import to_csv
from sigcore.plots.drawings import drawings_figure, probabilities_figure
from sigcore.teaching.drawings import MOST_CLASSES, Drawings, has_shape, turning_example
from sigcore.teaching.shapes import FEWEST_TO_READ, ShapeModel, ShapeReading, learn_shapes

from ... import state
from ...components.chart import chart
from ...components.playback import scene_of
from ...components.saved import saved
from ...components.sketchpad import Sketchpad
from ...controls.download import download
from ...settings import controlled
from ...text import code, plain

_EXAMPLE, _NEW_LOOP = turning_example()
PAD = Sketchpad("fit-drawing", _NEW_LOOP, joins_within=2)

_SAVED = "drawn data set"
_ROW_HEIGHT, _ROWS_HEIGHT = 90, 300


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
            PAD.show(height=340, scene=_scene(reading) if reading else None, hint="Draw a shape")
            _offer_to_add(drawings, drawn)
        with results:
            with st.container(key="drawing-verdict"):
                st.markdown(_verdict(reading) if reading else _next_task(drawings, wanted))
            _show_classes(drawings, model, reading)
            if model:
                st.markdown(_score(model))


def _edit_classes(drawings: Drawings) -> None:
    names = list(drawings.classes)
    st.multiselect(
        "Classes",
        names,
        max_selections=MOST_CLASSES,
        accept_new_options=True,
        placeholder="Type the name of a class, and press Enter",
        label_visibility="collapsed",
        **controlled("drawing-classes", names, _name_classes),
    )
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
        figure = drawings_figure.spec(drawings, model.left_out if model else {})
        counts = ", ".join(f"{count} of {name}" for name, count in drawings.counts.items())
        show(figure, "drawing-examples", label=f"Drawings: {counts}", on_click=_remove)


def _scene(reading: ShapeReading) -> dict[str, Any]:
    return scene_of(reading.playback, reading.term, geometry=reading.geometry)


def _verdict(reading: ShapeReading) -> str:
    best, second = reading.ranked[:2]
    return (
        f"### {code(best)} {reading.probabilities[best]:.0%}\n"
        f"The shaded term does most to put it ahead of {code(second)}. {plain(reading.reason)}"
    )


def _next_task(drawings: Drawings, wanted: dict[str, int]) -> str:
    if len(drawings.classes) < 2:
        return "### Name two classes or more\nType each name above, and press Enter."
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


def _name_classes(names: list[str]) -> None:
    _edit(Drawings.with_classes, names)


def _add(name: str) -> None:
    if PAD.stream and _edit(Drawings.with_drawing, name, PAD.stream):
        PAD.clear()


def _remove(place: list[int]) -> None:
    _edit(Drawings.without_drawing, *place)


def _start_afresh() -> None:
    _name_classes([])
    PAD.clear()


def _undo() -> None:
    if _earlier():
        saved(_SAVED).set(_earlier().pop())
