"""What the three answers' sentences share."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from ..streams.stream import Stream
from ..streams.windows import Windows

# A finding is reported when chance would give it less often than this.
LEVEL = 0.05


def p_value_text(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"


def moment_text(moment: Any) -> str:
    if not isinstance(moment, pd.Timestamp):
        return str(moment) if isinstance(moment, pd.Timedelta) else f"{moment:,.10g}"
    clock = f" {moment:%H:%M:%S}".removesuffix(":00") * (moment != moment.normalize())
    return f"{moment.day} {moment:%b %Y}{clock}"


def stretch_text(stream: Stream) -> str:
    return " to ".join(map(moment_text, stream.index[[0, -1]]))


def member_text(members: Sequence[Stream], ids: list[str], place: int) -> str:
    """A label for one of some streams or stretches."""
    if not isinstance(members, Windows):
        return f"id {ids[place]}"
    return f"id {ids[place]}, " * (len(set(ids)) > 1) + stretch_text(members[place])
