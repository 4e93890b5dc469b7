"""Two channels that step from 0 to 1, with handles that drag the steps."""

from collections.abc import Callable, Sequence
from typing import Any

from sigcore.first_change import CHANNELS
from sigcore.plots.style import colour

from .. import state
from .mount import mount


def changes_view(
    changes: Sequence[int],
    rows: int,
    key: str,
    *,
    on_move: Callable[[list[int]], None],
    height: int = 360,
) -> None:
    """`on_move` gets both changes, during a drag as well as after it."""
    latest = state.kept(f"changes-{key}", lambda: {"revision": 0})

    def receive(report: dict[str, Any]) -> None:
        latest["revision"] = report["revision"]
        on_move(report["changes"])

    lanes = [{"name": name, "colour": colour(n)} for n, name in enumerate(CHANNELS)]
    props = {"changes": changes, "rows": rows, "lanes": lanes, **latest}
    mount("changes", key, props, height=height, on_report=receive)
