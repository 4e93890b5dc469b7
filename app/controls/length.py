"""A length of time or a count of rows, entered as a number beside its unit."""

import math
import re
from typing import Any, TypeAlias

import numpy as np
import streamlit as st

from sigcore.streams.clock import Clock, parse_duration

from ..settings import Setting, controlled

# A duration such as "6h", or a bare number: of rows, or in the units of the times.
Length: TypeAlias = float | str

_UNITS = {"d": "days", "h": "hours", "min": "minutes", "s": "seconds"}
_ROWS = "rows"


def parse_length(text: str) -> Length:
    """A length as written in a link."""
    try:
        number = float(text)
    except ValueError:
        parse_duration(text)
        return text
    if not 0 <= number < math.inf:
        raise ValueError
    return int(number) if number.is_integer() else number


def length_input(
    label: str,
    setting: Setting[Any],
    length: Length | None,
    clock: Clock,
    *,
    counts_rows: bool = False,
) -> None:
    """Show `length`, and store each change in `setting`. Clearing the number resets it.

    With `counts_rows`, a bare number is a count of rows. Otherwise it is a time on `clock`.
    """
    units = [*_UNITS] * (clock.unit is not None) + [_ROWS] * counts_rows
    unit_key = f"{setting.key}-unit"
    amount: float | None
    if length is None:
        amount, unit = None, st.session_state.get(unit_key, "h") if units else ""
    elif isinstance(length, str) or (clock.unit and not counts_rows):
        amount, unit = _in_a_unit(length if isinstance(length, str) else f"{length:f}{clock.unit}")
    else:
        amount, unit = float(length), _ROWS * counts_rows

    def store(amount: float | None, unit: str) -> None:
        if amount is None:
            setting.reset()
        else:
            number = np.format_float_positional(
                round(amount) if unit == _ROWS else amount, trim="-"
            )
            setting.set(parse_length(number + unit * (unit in _UNITS)))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input(
            f"{label}, in rows" if units == [_ROWS] else label,
            min_value=0.0,
            max_value=1e5 if unit in _UNITS and (amount or 0) <= 1e5 else None,
            value=None,
            step=1.0,
            format="%g",
            placeholder="None",
            **controlled(setting.key, amount, lambda new: store(new, unit)),
        )
        if clock.unit:
            st.selectbox(
                f"{label}: unit",
                units,
                format_func=lambda name: _UNITS.get(name, name),
                label_visibility="collapsed",
                width=120,
                **controlled(unit_key, unit, lambda new: store(amount, new)),
            )


def _in_a_unit(duration: str) -> tuple[float, str]:
    """As it was written if that is one of the units, and otherwise in the longest that fits."""
    if written := re.fullmatch(rf"(\d+(?:\.\d*[1-9])?)({'|'.join(_UNITS)})", duration):
        return float(written[1]), written[2]
    amounts = {unit: parse_duration(duration) / parse_duration(f"1{unit}") for unit in _UNITS}
    unit = next((unit for unit, amount in amounts.items() if amount >= 2), "s")
    return amounts[unit], unit
