"""What ties a Dataset's streams to each other: a shared owner, being copies, or shared dates."""

from collections.abc import Sequence
from hashlib import blake2b
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..base.arrays import Floats, Indices
from ..streams.dataset import Dataset, Windowing
from ..streams.horizons import rows_ahead
from ..streams.stream import Stream
from ..streams.windows import Windows
from .targets import are_classes

# A stream of so few different values, met more often than this, recurs by coincidence.
_FEW_VALUES = 4
_MOST_COPIES = 5
# Chance passes this many standard errors one time in 200.
_SURE = 2.6
_ENOUGH_SERIES = 5
_ENOUGH_DATES = 10


def relations(data: Dataset) -> tuple[Indices | None, Floats | None]:
    """The groups and the spans of `Cases`. Each is None where it could give no target away."""
    if data.windowing and isinstance(data.streams, Windows):
        return _window_relations(data, data.streams, data.windowing)
    groups = _joined(data.groups or data.sources, originals(data.streams))
    if data.targets is None or (origins := _origins(data.streams)) is None:
        return groups, None
    spans = origins[:, None] + np.array([(s.times[0], s.times[-1]) for s in data.streams])
    earlier, later = _neighbours(spans[:, 0])
    apart = slice(None) if groups is None else groups[earlier] != groups[later]
    if not are_alike(data.targets, earlier[apart], later[apart]):
        return groups, None
    labels = pd.Series(data.targets)
    early = labels[spans[:, 1] < np.median(spans[:, 0])]
    if len(early) > len(data) / 8 and (
        not are_classes(data.targets) or early.nunique() == labels.nunique()
    ):
        return groups, spans
    # Classes that were recorded one after another cannot be learnt from the past alone.
    _, firsts, dates = np.unique(spans[:, 0], True, True)
    return _joined(groups, firsts[dates]) if len(firsts) >= _ENOUGH_DATES else groups, None


def originals(streams: Sequence[Stream]) -> Indices:
    """For each stream, the position of the first one that it is a copy of, or its own."""
    digests = [blake2b(s.values.tobytes(), digest_size=16).hexdigest() for s in streams]
    _, firsts, kinds, counts = np.unique(digests, True, True, True)
    common = np.flatnonzero(counts > _MOST_COPIES)
    chance = [n for n in common if len(np.unique(streams[firsts[n]].values)) <= _FEW_VALUES]
    return np.where(np.isin(kinds, chance), np.arange(len(streams)), firsts[kinds])


def are_alike(targets: NDArray[Any], first: Indices, second: Indices) -> bool:
    """Whether the targets at these pairs of positions agree more than chance would have them."""
    if targets.dtype.kind in "iuf":
        ranks = pd.Series(targets).rank().to_numpy()
        ranks = np.nan_to_num(ranks - ranks[~np.isnan(ranks)].mean() if ranks.any() else ranks)
        agreement, spread = ranks[first] * ranks[second], np.mean(ranks**2)
    else:
        codes = pd.factorize(targets)[0] + 1
        chance = np.sum((np.bincount(codes) / len(codes)) ** 2)
        agreement, spread = (codes[first] == codes[second]) - chance, (chance - chance**2) ** 0.5
    return bool(agreement.sum() > _SURE * spread * np.sqrt(len(first)))


def alike_within(labels: NDArray[Any], targets: NDArray[Any]) -> bool:
    """Whether cases that share a label tend to share their target."""
    first, second = _neighbours(labels)
    same = labels[first] == labels[second]
    return are_alike(targets, first[same], second[same])


def _window_relations(
    data: Dataset, windows: Windows, windowing: Windowing
) -> tuple[Indices | None, Floats | None]:
    series, owners = windowing.series, windows.owners
    named = _joined(series.groups, np.arange(len(series)))
    whole = _joined(series.groups, originals(series.streams))
    whole = owners if whole is None else whole[owners]
    known = np.maximum(rows_ahead(windows, windowing.horizon), windows.lasts)
    spans = windows.joined.rows.times[np.column_stack([windows.firsts, known])]
    if (origins := _origins(series.streams)) is not None:
        # Rounding must not put two series' rows of one date at different moments.
        spans = (spans + origins[owners, None]).round(6)
    if np.ptp(whole) == 0:
        return None, spans
    if windowing.history is None or (origins is None and not _move_together(data, spans[:, 1])):
        return whole, None
    if named is not None and np.ptp(named[owners]) > 0:
        return whole, spans
    # Without a last value to beat, a model could score by recognising the series.
    is_nowcast = not windowing.horizon and len(series) >= _ENOUGH_SERIES
    return whole if is_nowcast else None, spans


def _move_together(data: Dataset, times: Floats) -> bool:
    """Whether undated series share a clock, as prices by day number do and patients do not."""
    if data.targets is None or len(data) < 3:
        return False
    if data.targets.dtype.kind not in "iuf":
        return alike_within(times, data.targets)
    # Second differences drop a trend that every series follows on a clock of its own.
    series = np.array(data.sources)
    bends = np.where(series[2:] == series[:-2], np.diff(data.targets, 2), np.nan)
    return alike_within(times[2:], bends.round(9))


def _origins(streams: Sequence[Stream]) -> Floats | None:
    """Where each stream's time 0 stands on the first one's clock, if the streams are dated."""
    origins: list[Any] = [stream.clock.origin for stream in streams]
    if all(isinstance(origin, pd.Timestamp) for origin in origins):
        dates = pd.to_datetime(origins, utc=True)
        return np.asarray((dates - dates[0]) / pd.Timedelta(f"1{streams[0].clock.unit}"))
    if not all(isinstance(origin, Real) and origin for origin in origins):
        return None
    return np.asarray(np.array(origins) - origins[0], np.float64)


def _neighbours(values: NDArray[Any]) -> tuple[Indices, Indices]:
    """Each position and the next in order of value. The file's order breaks no tie."""
    order = np.lexsort((np.random.default_rng(0).random(len(values)), values))
    return order[:-1], order[1:]


def _joined(groups: ArrayLike | None, originals: Indices) -> Indices | None:
    """Groups that also hold their streams' copies, or None if every stream stands alone."""
    places = np.arange(count := len(originals))
    leaders = places
    if groups is not None:
        codes = pd.factorize(np.asarray(groups), use_na_sentinel=False)[0]
        leaders = np.unique(codes, return_index=True)[1][codes]
    links = np.r_[places, places], np.r_[leaders, originals]
    found, numbers = connected_components(coo_array((np.ones(2 * count), links), (count, count)))
    return None if found == count else np.asarray(numbers, np.intp)
