"""A small square matrix as coloured cells. It paints far sooner than a Plotly heat map."""

from sigcore.base.arrays import Floats

from .mount import mount


def matrix_view(values: Floats, name: str, key: str, *, reach: float, height: int = 320) -> None:
    """A cell's colour is full when its size is `reach` or more."""
    note = f"Full green: {reach:g} or more. Red: below 0"
    props = {"values": values.round(2), "reach": reach, "name": name, "note": note}
    mount("matrix", key, props, height=height)
