"""The few edits that every augmentation is made of. They keep times, flags and names in step."""

import math
from collections.abc import Iterable

import numpy as np

from ..base.arrays import Flags, Floats, Indices
from ..base.errors import InputError
from ..limits import check_shape
from ..streams.stream import RowKind, Stream


def check_growth(stream: Stream, rows: int, channels: int) -> None:
    """Refuse a result of this shape before building it."""
    check_shape(rows, channels, math.prod(stream.values.shape[:-2]))


def with_values(stream: Stream, values: Floats) -> Stream:
    """The same rows and channels, holding other numbers."""
    if not np.isfinite(values).all():
        raise InputError("An augmentation gave values that are not finite. Rescale the channels.")
    return stream.edited(values=values)


def with_channels(
    stream: Stream, values: Floats, names: Iterable[str], measured: Flags | None = None
) -> Stream:
    """The stream with more channels after its own. They count as measured unless flagged."""
    channels = distinct([*stream.channels, *names])
    check_growth(stream, len(stream), len(channels))
    flags = np.ones(values.shape, np.bool_) if measured is None else measured
    return stream.edited(
        values=np.concatenate([stream.values, values], axis=-1),
        channels=channels,
        measured=np.concatenate([stream.measured, flags], axis=-1),
    )


def with_rows(stream: Stream, sources: Indices, added: Flags, kind: RowKind) -> Stream:
    """Fresh copies of the rows at `sources`. The `added` ones are of this kind, and unmeasured."""
    kinds = stream.kinds[sources]
    return stream.edited(
        values=stream.values.take(sources, axis=-2),
        times=stream.times.take(sources, axis=-1),
        measured=stream.measured.take(sources, axis=-2) & ~added[:, None],
        kinds=np.where(added, np.maximum(kinds, kind), kinds),
    )


def with_reset_rows(stream: Stream, before: int, after: int) -> Stream:
    """The stream with its first and last rows repeated, for the caller to lead to the origin."""
    rows = np.arange(-before, len(stream) + after)
    check_growth(stream, len(rows), len(stream.channels))
    sources = np.clip(rows, 0, len(stream) - 1)
    return with_rows(stream, sources, rows != sources, RowKind.RESET)


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names, with a number after any that is already taken."""
    taken: dict[str, None] = {}
    for name in names:
        candidate, copy = name, 1
        while candidate in taken:
            copy += 1
            candidate = f"{name} ({copy})"
        taken[candidate] = None
    return tuple(taken)
