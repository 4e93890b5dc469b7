"""A few lines, paths and dots in one plane. It paints far sooner than a Plotly chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sigcore.base.arrays import Floats
from sigcore.plots.style import MUTED

from .mount import mount


@dataclass(frozen=True)
class Curve:
    points: Floats
    """(length, 2)"""
    colour: str
    name: str = ""
    """Its entry in the legend, if it has one."""
    style: Literal["line", "faint", "broad", "dots", "path"] = "line"


def curves_view(
    curves: Sequence[Curve],
    axes: Sequence[str],
    key: str,
    *,
    height: int = 320,
    bounds: Sequence[tuple[float, float]] | None = None,
    equal: bool = False,
) -> None:
    """`axes` names the directions across and up, and `bounds` fixes their ranges."""
    named = [{"name": name, "colour": MUTED} for name in axes]
    props = {"curves": curves, "axes": named, "bounds": bounds, "equal": equal}
    mount("curves", key, props, height=height)
