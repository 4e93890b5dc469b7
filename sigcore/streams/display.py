"""What a notebook shows: a title, a small picture and a short table, in plain HTML."""

from collections.abc import Sequence
from html import escape

import numpy as np
import pandas as pd

from ..base.arrays import Floats, evenly_spaced

_MOST_ROWS = 10
_MOST_CHANNELS = 8
_WIDTH, _LINE_HEIGHT = 320, 26


def html_card(title: str, table: pd.DataFrame, picture: str = "", rows: int = _MOST_ROWS) -> str:
    """A title and the ends of a table, with an SVG picture beside it. All text is escaped."""
    cells = table.to_html(max_rows=rows, max_cols=_MOST_CHANNELS, na_rep="", border=0)
    return (
        f"<div><p><b>{escape(title)}</b></p>"
        '<div style="display:flex;flex-wrap:wrap;gap:2em;align-items:flex-start">'
        f"{cells}{picture}</div></div>"
    )


def sparklines(times: Floats, values: Floats, channels: Sequence[str]) -> str:
    """The first few channels against time, each on its own scale, in the colour of the text."""
    rows, lines = evenly_spaced(len(times), 2 * _WIDTH), []
    across = _WIDTH * _shares(times[rows])
    for n, name in enumerate(channels[:_MOST_CHANNELS]):
        down = _LINE_HEIGHT * (n + 0.9 - 0.8 * _shares(values[rows, n]))
        points = " ".join(f"{x:.0f},{y:.1f}" for x, y in zip(across, down, strict=True))
        lines.append(
            f'<polyline points="{points}" fill="none" stroke="currentColor"/>'
            f'<text x="{_WIDTH + 8}" y="{_LINE_HEIGHT * (n + 0.65):.0f}" font-size="12" '
            f'fill="currentColor">{escape(name)}</text>'
        )
    size = f'width="{_WIDTH + 140}" height="{_LINE_HEIGHT * len(lines)}"'
    return f'<svg {size} role="img" aria-label="The channels against time">{"".join(lines)}</svg>'


def _shares(numbers: Floats) -> Floats:
    span = np.ptp(numbers)
    return np.asarray((numbers - numbers.min()) / span) if span else np.full(len(numbers), 0.5)
