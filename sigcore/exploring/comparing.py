"""Changing a stream in simple ways, and finding where two signatures part."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..augment.chain import Step, apply_chain
from ..augment.editing import with_values
from ..base.arrays import Floats
from ..base.errors import InputError
from ..base.progress import Progress, silent
from ..signatures.signature import Terms, log_signature, signature
from ..streams.stream import Stream, increments
from .pieces import WHOLE, Shares, piece


def reverse(stream: Stream) -> Stream:
    """The same rows, from last to first."""
    times = stream.times[0] + (stream.times[-1] - stream.times[::-1])
    return Stream.from_parts(stream.values[::-1], times, stream.channels, stream.measured[::-1])


def translate(stream: Stream) -> Stream:
    """Each channel raised by a quarter of its range."""
    return with_values(stream, stream.values + _spans(stream) / 4)


def rotate(stream: Stream) -> Stream:
    """The first two channels turned by 45 degrees about the first row."""
    if len(stream.channels) < 2:
        raise InputError("Rotating needs two channels, and this stream has one.")
    values, start = stream.values.copy(), stream.values[0, :2]
    values[:, :2] = start + (values[:, :2] - start) @ np.array([[1, 1], [-1, 1]]) / np.sqrt(2)
    return with_values(stream, values)


def enlarge(stream: Stream) -> Stream:
    """Twice the size, about the first row."""
    return with_values(stream, 2 * stream.values - stream.values[0])


def retime(stream: Stream) -> Stream:
    """The same rows over the same time, fast at first and slow at the end."""
    elapsed = stream.times - stream.times[0]
    times = stream.times[0] + elapsed**2 / (elapsed[-1] or 1)
    return Stream.from_parts(stream.values, times, stream.channels, stream.measured)


def add_noise(stream: Stream) -> Stream:
    """Seeded noise of 2% of each channel's range."""
    noise = np.random.default_rng(0).normal(scale=0.02, size=stream.values.shape)
    return with_values(stream, stream.values + noise * _spans(stream))


VARIATIONS: dict[str, Callable[[Stream], Stream]] = {
    "reverse": reverse,
    "translate": translate,
    "rotate": rotate,
    "scale": enlarge,
    "re-time": retime,
    "noise": add_noise,
}


def varied_piece(stream: Stream, variation: str, steps: Sequence[Step], shares: Shares) -> Stream:
    """What a change to the stream makes of one piece of its augmented path.

    A change may move that piece in time, so it is followed by its rows.
    """
    changed = apply_chain(VARIATIONS[variation](stream), steps)
    if shares == WHOLE:
        return changed
    if variation == "reverse":
        return piece(changed, (100 - shares[1], 100 - shares[0]))
    original = apply_chain(stream, steps)
    if len(changed) != len(original):
        return piece(changed, shares)
    times = piece(Stream(changed.times, original.times), shares).values[:, 0]
    return piece(changed.edited(times=original.times), shares).edited(times=times)


@dataclass(frozen=True)
class Comparison:
    difference: Terms
    """The second path's terms minus the first's, with mere rounding set to 0."""
    parting_level: int | None
    """The first level at which they differ, if any does."""


def compare(
    first: Stream, second: Stream, depth: int = 2, *, log: bool = False, progress: Progress = silent
) -> Comparison:
    """How the signatures or log-signatures of two paths differ."""
    if len(first.channels) != len(second.channels):
        raise InputError(
            f"These paths have {len(first.channels)} and {len(second.channels)} channels, "
            "so their terms do not match up. Pin a stream with the same channels."
        )
    progress(0, "Comparing the signatures")
    before, after = ((log_signature if log else signature)(path, depth) for path in (first, second))
    # A term's rounding error grows with the distance that each of its letters travels.
    travel = np.maximum(
        *(np.abs(increments(path)).sum(axis=0) for path in (first, second))
    ).tolist()
    words = after.words
    sizes = [math.prod(travel[letter - 1] for letter in word) for word in words]
    change = after.values - before.values
    real = np.abs(change) > 1e-12 * np.array(sizes)
    level = len(words[real.argmax()]) if real.any() else None
    return Comparison(replace(after, values=np.where(real, change, 0.0)), level)


def _spans(stream: Stream) -> Floats:
    spans = np.ptp(stream.values, axis=0)
    return np.where(spans > 0, spans, 1.0)
