"""The sketchpad: draw freehand, place points, or draw one channel against time."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from sigcore import Stream
from sigcore.plots.style import MUTED, colour

from .. import state
from .mount import mount
from .saved import saved

Mode = Literal["freehand", "points", "series"]

HINTS = {
    "freehand": "Drag to draw",
    "points": "Click to add, drag to move, double-click to delete",
    "series": "Drag from left to right",
}


@dataclass(frozen=True)
class Sketchpad:
    """A pad whose drawing lasts as long as the tab. The sheet spans (0, 0) to (10, 7).

    Read `stream` first, then `show` the pad with whatever was computed from it.
    """

    key: str
    example: Stream | None = None
    """Shown until the first stroke. For a series it has one channel; otherwise x and y."""
    mode: Mode = "freehand"
    joins_within: float | None = None
    """A stroke that follows a pause of more than these seconds replaces the drawing."""

    @property
    def stream(self) -> Stream | None:
        """What is on the pad, with its strokes joined by straight lines. None if it is empty."""
        drawing = saved(self.key)
        if drawing.value is None:
            return self.example
        return state.kept(f"stream of {self.key}", self._read, of=drawing.revision)

    def reset(self) -> None:
        """Go back to the example."""
        saved(self.key).set(None)

    def clear(self) -> None:
        saved(self.key).set([])

    def show(
        self,
        *,
        height: int = 400,
        scene: dict[str, Any] | None = None,
        hint: str = "",
        hidden: bool = False,
    ) -> None:
        """Place the pad. `scene`, from `scene_of`, puts a term's geometry under the ink.

        A `hidden` pad takes a drawing, and shows only a short trail behind the pen.
        """
        series = self.mode == "series"
        axes = (
            [("time", MUTED), ("x", colour(0))] if series else [("x", colour(0)), ("y", colour(1))]
        )
        example = []
        if self.example is not None:
            times, values = self.example.times, self.example.values
            example = [np.column_stack([times, values, times] if series else [values, times])]
        drawing = saved(self.key)
        props = {
            "mode": self.mode,
            "joinsWithin": self.joins_within,
            "axes": [{"name": name, "colour": shade} for name, shade in axes],
            "example": example,
            "drawing": drawing.props,
            "scene": scene,
            "hidden": hidden,
            "hint": hint or HINTS[self.mode],
        }
        mount("sketchpad", self.key, props, height=height, on_report=drawing.receive)

    def _read(self) -> Stream | None:
        rows = np.array([row for stroke in saved(self.key).value for row in stroke], dtype=float)
        if not len(rows):
            return None
        if self.mode == "series":
            return Stream(rows[:, 1], rows[:, 0])
        seconds = np.maximum.accumulate(rows[:, 2] - rows[0, 2]).round(4)
        return Stream(rows[:, :2], seconds if self.mode == "freehand" else None, ["x", "y"])
