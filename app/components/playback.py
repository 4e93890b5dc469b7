"""Views of one `Playback`. In the browser they share a playhead, which `scrubber` moves."""

import base64
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from sigcore import Stream
from sigcore.base.arrays import Floats, Indices
from sigcore.exploring.geometry import (
    Geometry,
    carried_cells,
    geometry_of,
    reset_steps,
    same_scale_suits,
)
from sigcore.exploring.playback import Playback
from sigcore.exploring.term import Term
from sigcore.exploring.thinning import MOST_DRAWN, drawn_rows
from sigcore.plots.style import ACCENT, MUTED, colour
from sigcore.streams.stream import RowKind

from ..state import remember
from .mount import mount

_MOST_MARKED = 60
_MOST_LANES = 4
_LANE_HEIGHT = 65


def scene_of(
    playback: Playback, term: Term, whole: Stream | None = None, geometry: Geometry | None = None
) -> dict[str, Any]:
    """The path with one term's geometry. `whole` is the path that this one is a piece of."""
    path = playback.path
    geometry = geometry or geometry_of(term, len(path.channels))
    plane = list(geometry.plane)
    axes = [{"name": path.channels[n], "colour": colour(n)} for n in plane]
    points = playback.points[:, plane]
    around = None if whole is None else whole.values[_drawn_rows(whole)][:, plane]
    alone = plane[0] == plane[1]
    if alone:
        unit = _unit(path)
        axes[0], around = {"name": unit["name"], "colour": MUTED}, None
        points[:, 0] = playback.times / unit["size"]
    shares = playback.shares(term) if geometry.kind == "segments" else None
    return {
        "points": points,
        "whole": around,
        "axes": axes,
        "equal": not alone and same_scale_suits(points if around is None else around),
        "resets": reset_steps(path, playback.positions),
        "rows": _marked_rows(playback, plane),
        "geometry": asdict(geometry) | {"shares": shares},
    }


def _marked_rows(playback: Playback, plane: list[int]) -> list[list[int]]:
    """If the rows of data are few, the frame of each and whether it holds a carried value."""
    path, positions = playback.path, playback.positions
    if len(path) > len(positions):
        return []
    marked = np.flatnonzero(path.kinds == RowKind.DATA)
    if len(marked) > _MOST_MARKED:
        return []
    carried = carried_cells(path)[marked][:, plane].any(axis=1)
    return list(np.column_stack([positions.searchsorted(marked), carried]).tolist())


def _drawn_rows(stream: Stream) -> Indices:
    if len(stream) <= MOST_DRAWN:
        return drawn_rows(stream)
    # The cache keeps the stream alive, and weighs only what is in the result.
    return remember("drawn rows", stream, lambda: (drawn_rows(stream), stream))[0]


def path_view(scene: dict[str, Any], key: str, *, height: int = 400) -> None:
    mount("path", key, {"scene": scene}, height=height)


def stream_view(stream: Stream, key: str, *, height: int = 400) -> None:
    """The first few channels against time. Carried values are hollow."""
    rows = _drawn_rows(stream)
    lanes = [
        {
            "name": name,
            "colour": colour(n),
            "values": stream.values[rows, n],
            "carried": ~stream.measured[:, n] if len(stream) <= _MOST_MARKED else None,
        }
        for n, name in enumerate(stream.channels[: min(height // _LANE_HEIGHT, _MOST_LANES)])
    ]
    if left_out := len(stream.channels) - len(lanes):
        lanes[-1]["name"] = f"{lanes[-1]['name']} (and {left_out} not shown)"
    props = {"times": stream.times[rows], "lanes": lanes, "unit": _unit(stream)}
    mount("lanes", key, props, height=height)


def _unit(stream: Stream) -> dict[str, Any]:
    """What to show times in. Views share the playhead, so they are sent the stream's own."""
    size, name = stream.clock.axis_unit(stream.times[-1])
    return {"size": size, "name": name}


def running_view(playback: Playback, term: Term, key: str, *, height: int = 120) -> None:
    """One term's value so far, against time."""
    lane = {"name": f"{term.symbol} so far", "colour": ACCENT, "values": playback.running[term]}
    props = {
        "times": playback.times[playback.stops],
        "lanes": [lane],
        "unit": _unit(playback.path),
    }
    mount("lanes", key, props, height=height)


def scrubber(playback: Playback, key: str) -> None:
    frames, times = playback.stops, playback.times[playback.stops]
    # The playhead goes back to the end when the path changes, but not when the term does.
    digest = str(hash((playback.points.tobytes(), frames.tobytes(), times.tobytes())))
    props = {"frames": frames, "times": times, "unit": _unit(playback.path), "digest": digest}
    mount("scrubber", key, props, height=34)


def term_list(
    playback: Playback,
    key: str,
    *,
    chosen: Term | None = None,
    on_choose: Callable[[Term], None] | None = None,
    height: int = 240,
) -> None:
    """The followed terms as bars, each level to its own scale."""
    log, channels = playback.terms.log, playback.path.channels
    peaks = {term: float(np.abs(values).max()) for term, values in playback.running.items()}
    reach = {term.level: peak for term, peak in sorted(peaks.items(), key=lambda item: item[1])}
    spans = np.ptp(playback.points, axis=0)

    def row(term: Term, running: Floats) -> dict[str, Any]:
        derived = term.is_area and not log
        return {
            "key": str(term) if on_choose else None,
            "word": term.letters,
            "derived": derived,
            "level": term.level,
            "symbol": term.symbol,
            "name": f"area of {Term(term.word).name(channels)}" if derived else term.name(channels),
            "value": running[-1],
            # As bytes, these are half the size, and need no reading until the playhead moves.
            "running": base64.b64encode(running.astype("<f8").tobytes()).decode(),
            "reach": reach[term.level],
            # Anything smaller is rounding error, and is shown as 0.
            "noise": 1e-13 * np.prod(spans[np.array(term.word) - 1]),
        }

    constant = {"word": "", "level": 0, "symbol": "S()", "name": "constant", "value": 1}
    rows = [row(term, running) for term, running in playback.running.items()]
    mount(
        "terms",
        key,
        {"terms": rows if log else [constant, *rows], "chosen": str(chosen)},
        height=height,
        on_report=lambda text: on_choose(Term.parse(text)) if on_choose else None,
    )
