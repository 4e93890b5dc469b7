"""The sketchpad: draw freehand, place points, or draw one channel against time."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from sigcore import Stream
from sigcore.plots.style import MUTED, colour

from .. import state
from .mount import mount

Mode = Literal["freehand", "points", "series"]

HINTS = {
    "freehand": "Drag to draw",
    "points": "Click to add, drag to move, double-click to delete",
    "series": "Drag from left to right",
}


@dataclass
class _Drawing:
    strokes: list[list[list[float]]] | None = None  # None until the visitor draws
    revision: int = 0
    stream: Stream | None = None


@dataclass(frozen=True)
class Sketchpad:
    """A pad whose drawing survives page switches. The sheet spans (0, 0) to (10, 7).

    Read `stream` first, then `show` the pad with whatever was computed from it.
    """

    key: str
    example: Stream | None = None
    """Shown until the first stroke. For a series it has one channel; otherwise x and y."""
    mode: Mode = "freehand"
    single_stroke: bool = False
    """Whether each new stroke replaces the last."""

    @property
    def stream(self) -> Stream | None:
        """What is on the pad, with its strokes joined by straight lines. None if it is empty."""
        return self.example if self._drawing.strokes is None else self._drawing.stream

    def reset(self) -> None:
        """Go back to the example."""
        self._receive({"strokes": None, "revision": self._drawing.revision + 1})

    def show(
        self, *, height: int = 400, scene: dict[str, Any] | None = None, hint: str = ""
    ) -> None:
        """Place the pad. `scene`, from `scene_of`, puts a term's geometry under the ink."""
        series = self.mode == "series"
        axes = (
            [("time", MUTED), ("x", colour(0))] if series else [("x", colour(0)), ("y", colour(1))]
        )
        example = []
        if self.example is not None:
            points = self.example.values
            example = [np.column_stack([self.example.times, points]) if series else points]
        props = {
            "mode": self.mode,
            "single": self.single_stroke,
            "axes": [{"name": name, "colour": shade} for name, shade in axes],
            "example": example,
            "strokes": self._drawing.strokes,
            "revision": self._drawing.revision,
            "scene": scene,
            "hint": hint or HINTS[self.mode],
        }
        mount("sketchpad", self.key, props, height=height, on_report=self._receive)

    @property
    def _drawing(self) -> _Drawing:
        return state.kept(f"sketchpad-{self.key}", _Drawing)

    def _receive(self, report: dict[str, Any]) -> None:
        drawing = self._drawing
        drawing.strokes, drawing.revision = report["strokes"], report["revision"]
        rows = np.array(
            [point for stroke in drawing.strokes or () for point in stroke], dtype=float
        )
        if not len(rows):
            drawing.stream = None
        elif self.mode == "series":
            drawing.stream = Stream(rows[:, 1], rows[:, 0])
        else:
            seconds = np.maximum.accumulate(rows[:, 2] - rows[0, 2]).round(4)
            times = seconds if self.mode == "freehand" else None
            drawing.stream = Stream(rows[:, :2], times, ["x", "y"])
