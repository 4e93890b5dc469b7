"""Do two groups differ? The terms in which they differ most, and a typical stream of each."""

from collections.abc import Callable, Hashable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sigcore.discovery.groups import compare_sides
from sigcore.discovery.sides import Sides, by_column, by_time, grouping_columns, middle_time
from sigcore.discovery.wording import moment_text
from sigcore.plots.discovery import differences_figure, typical_figure

from ...background import remember_heavy
from ...components.chart import chart
from ...controls.chain import spell_chain
from ...navigation import open_in_explore
from ...settings import Setting, controlled, key_for
from ...state import remember
from ...text import plain
from .settings import AUGMENT, FIRST, SECOND, SPLIT, TIME
from .source import Source, second_file

_HEIGHT = 320
_BY_TIME, _BY_FILE = "Before and after", "A second file"


def render(source: Source, toolbar: DeltaGenerator) -> None:
    if (sides := _choose_sides(source, toolbar)) is None:
        return
    work = partial(compare_sides, sides, augment=AUGMENT.value)
    comparison = remember_heavy("discover groups", (sides, AUGMENT.value), work)
    st.markdown(f"**{plain(comparison.sentence)}**")
    left, right = st.columns(2, gap="medium")
    with left:
        figure, label = differences_figure.spec(comparison), "Where the groups differ most"
        chart(
            figure,
            "discover-differences",
            height=figure["layout"]["height"],
            label=label,
            toolbar=False,
        )
    with right:
        figure, label = typical_figure.spec(comparison), "A typical stream of each group"
        chart(figure, "discover-typical", height=_HEIGHT, label=label, toolbar=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        about = "A grey bar is within chance. The pictures show a typical member of each group."
        st.caption(plain(" ".join([about, *comparison.notes])), width="stretch")
        if st.button("Open in Explore", icon=":material/gesture:"):
            (name, stream), other = comparison.typical
            open_in_explore(stream, name, other, augment=spell_chain(AUGMENT.value), tab="compare")


def _choose_sides(source: Source, toolbar: DeltaGenerator) -> Sides | None:
    data = source.data
    columns = remember("discover columns", data, lambda: grouping_columns(data))
    middle = remember("discover middle", data, lambda: middle_time(data))
    ways = [*columns, *[_BY_TIME] * (middle is not None), _BY_FILE]
    way = _pick(toolbar, "Groups", SPLIT, ways, width=170)
    if way < len(columns):
        values = list(columns[ways[way]].cat.categories)
        first = _pick(toolbar, "One", FIRST, values, width=120)
        second = _pick(toolbar, "The other", SECOND, values, width=120)
        return _sides(by_column, data, ways[way], (values[first], values[second]))
    if ways[way] == _BY_TIME:
        hint = "A date such as 2024-03-01, or a number if the times are numbers"
        toolbar.text_input(
            "When", placeholder=moment_text(middle), help=hint, width=170, **TIME.bind()
        )
        return _sides(by_time, data, TIME.value or middle)
    if (other := second_file(source)) is None:
        return None
    return _sides(Sides, data, other, ("the first file", "the second file"))


def _sides(make: Callable[..., Sides], *inputs: Hashable) -> Sides:
    return remember("discover sides", inputs, partial(make, *inputs))


def _pick(
    toolbar: DeltaGenerator, label: str, setting: Setting[int], names: list[str], width: int
) -> int:
    """A place among the names, from 0. The setting counts from 1."""
    toolbar.selectbox(
        label,
        range(1, len(names) + 1),
        format_func=lambda number: names[number - 1],
        width=width,
        **controlled(key_for(setting.key, names), setting.within(len(names)), setting.set),
    )
    return setting.value - 1
