"""What is unusual? Streams, or stretches of a long series, by their distance from the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from ..augment.chain import Chain
from ..base.arrays import Flags, Floats, Indices, evenly_spaced
from ..base.errors import InputError
from ..base.progress import Progress, silent, stretch
from ..base.wording import counted, in_prose
from ..evaluation.facts import Facts, source_of
from ..evaluation.novelty import FLAGGED, Novelty, compare_held_out, rare_distance
from ..evaluation.traits import Traits
from ..models.folds import Cases
from ..streams.clock import real_times
from ..streams.dataset import Dataset
from ..streams.stream import Stream
from ..streams.windows import Extent, Windows
from .inputs import AUGMENT, LEAST_STREAMS, Data, as_dataset
from .stretches import events, natural_window, peaks, stretches
from .wording import LEVEL, member_text, stretch_text

_TERMS_NAMED = 3
_COMPARED = 400
_FACTS_NAMED = 2
# So many flags that chance cannot explain them, even if the threshold is twice too eager.
_TOO_MANY_FLAGS = 0.001


@dataclass(frozen=True, eq=False, repr=False)
class Compared:
    """The streams or stretches that are compared."""

    streams: Sequence[Stream]
    ids: list[str]
    spans: Indices
    """(streams, 2): first and last places. Those whose spans overlap share rows."""
    cases: Cases

    @classmethod
    def of(cls, data: Dataset, window: Extent | None) -> "Compared":
        if window is None:
            places = np.arange(len(data))
            spans = np.column_stack([places, places + data.overlap])
            return cls(data.streams, data.ids, spans, Cases.of(data))
        windows = stretches(data, window)
        spans = np.column_stack([windows.firsts, windows.lasts])
        ids = [data.ids[owner] for owner in windows.owners]
        return cls(windows, ids, spans, Cases(len(windows), spans=spans.astype(np.float64)))

    def example(self, position: int) -> tuple[str, Stream]:
        return member_text(self.streams, self.ids, position), self.streams[position]

    def name(self, position: int) -> str:
        if not isinstance(self.streams, Windows):
            return f'stream "{self.ids[position]}"'
        whose = f' of "{self.ids[position]}"' * (len(self.streams.series) > 1)
        return f"the stretch{whose} from {stretch_text(self.streams[position])}"


@dataclass(frozen=True, eq=False, repr=False)
class Unusual:
    """The answer of `find_unusual`, with what is needed to say it and to draw it."""

    table: pd.DataFrame
    pool: Compared
    usual: Compared
    """The reference, or else `pool` itself."""
    window: Extent | None
    positions: Indices
    """For each row of the table, its place in `pool`."""
    neighbours: Indices
    """For each row, the place in `usual` of what is most like it."""
    channels: list[list[str]]
    """For each row, the channels that make it unusual. "time" stands for when it was measured."""
    terms: list[list[str]]
    flags: Flags
    """For as many streams or stretches as share no row, whether each is flagged."""

    @property
    def is_found(self) -> bool:
        """Whether there is more here than the 1 in 100 that chance flags."""
        flagged = int(self.table["unfamiliar"].sum())
        too_many = bdtrc(flagged - 1, len(self.table), 2 * FLAGGED) < _TOO_MANY_FLAGS
        return bool(self.table["stands_out"].any() or too_many)

    @property
    def sentence(self) -> str:
        noun = "stream" if self.window is None else "stretch"
        size = self.window if isinstance(self.window, str) else f"{self.window} rows"
        among = counted(len(self.flags), noun) + f" of {size}" * (self.window is not None)
        others = "the rest" if self.usual is self.pool else "the reference"
        flagged = f"{self.flags.sum():,} of {among}"
        if not self.is_found:
            return (
                f"Nothing found: no {noun} stands out from {others}. The check flags {flagged}, "
                "and chance flags about 1 in 100."
            )
        return (
            f"Most unlike {others} is {self.pool.name(self.positions[0])}. "
            f"In all, the check flags {flagged}, where chance flags about 1 in 100."
        )

    def example(self, row: int) -> list[tuple[str, Stream]]:
        """One row's stream or stretch and the one that is most like it, each with a label."""
        return [self.pool.example(self.positions[row]), self.usual.example(self.neighbours[row])]

    def describe(self, row: int) -> str:
        """What sets one row of the table apart: any plain fact that is extreme, and its terms."""
        entry, facts = self.table.iloc[row], self._extreme_facts(row)
        novelty = f"Novelty {entry['novelty']:.2f}, {'' if entry['unfamiliar'] else 'not '}flagged."
        channels, terms = (
            in_prose(names, quote=True) for names in (self.channels[row], self.terms[row])
        )
        plainly = f" Unusually, {in_prose(facts)}." if facts else ""
        return f"{novelty}{plainly} It differs most in {channels}, through the terms {terms}."

    def _extreme_facts(self, row: int) -> list[str]:
        stream, usual = self.pool.streams[self.positions[row]], self.usual.streams
        others = [usual[int(place)] for place in evenly_spaced(len(usual), _COMPARED)]
        facts, extremes = Facts([stream, *others]), []
        for fact in facts.about_each(self.channels[row]):
            value, rest = fact.values[0], fact.values[1:][~np.isnan(fact.values[1:])]
            if len(rest) and max((rest < value).mean(), (rest > value).mean()) >= 1 - FLAGGED:
                low, middle, high = np.quantile(rest, [0.05, 0.5, 0.95])
                distance = abs(value - middle) / max(high - low, 1e-9 * abs(value - middle))
                phrase = fact.high if value > middle else fact.low
                if fact is facts.duration:
                    own, typical = map(stream.clock.describe, (value, middle))
                    phrase = f"it lasts {own} in place of {typical}"
                extremes.append((distance, phrase))
        return [phrase for _, phrase in sorted(extremes, reverse=True)[:_FACTS_NAMED]]


def find_unusual(
    data: Data,
    reference: Data | None = None,
    window: int | str | None = None,
    *,
    augment: Chain = AUGMENT,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Rank streams, or stretches of a long series, by how unlike the others they are.

    This is the novelty that `evaluate(...).predict` reports: the distance from a stream's signature
    to its nearest neighbours', scaled so that about 99 in 100 ordinary ones stay under 1.

    Parameters
    ----------
    data : Dataset, list of streams, array (streams, length, channels), Stream or DataFrame
        What to rank. A Stream or a DataFrame is one long series.
    reference : the same kinds, optional
        What is usual. By default, each stream is compared with the rest of `data`.
    window : int or str, optional
        Rank stretches of so many rows, or of a duration such as "6h". With fewer than 10 streams
        to compare with, a window is chosen for you.
    augment : str or list
        The augmentations to apply.
    progress : callable, optional
        Called with the share done and what is happening.

    Returns
    -------
    DataFrame
        A row for each stream or event, the most unusual first: `id`; `novelty`; `unfamiliar`, if
        that is past 1; `stands_out`, if it is beyond what chance gives in a set of this size; an
        event's `start` and `end`; and the `channels` and `terms` in which it differs most.
        Stretches that overlap count as one event.

    Examples
    --------
    >>> import numpy as np
    >>> import sigcore as sc
    >>> series = np.random.default_rng(0).normal(size=(2000, 2))
    >>> series[700:720, 1] += 8
    >>> first = sc.find_unusual(sc.Stream(series, channels=["a", "b"]), window=20).iloc[0]
    >>> first["channels"], bool(first["start"] <= 700 <= first["end"])
    ('b', True)
    """
    return rank_unusual(data, reference, window, augment, progress).table


def rank_unusual(
    data: Data,
    reference: Data | None = None,
    window: Extent | None = None,
    augment: Chain = AUGMENT,
    progress: Progress = silent,
) -> Unusual:
    given = [data] if reference is None else [data, reference]
    sets = [as_dataset(one, tables_are_series=window is not None) for one in given]
    if window is None and sets[-1].windowing:
        window = sets[-1].windowing.window
    sets = [one.windowing.series if one.windowing and window is not None else one for one in sets]
    if window is None and len(sets[-1]) < LEAST_STREAMS:
        window = natural_window(sets[-1])
    pools = [Compared.of(one, window) for one in sets]
    pool, usual, trusted = pools[0], pools[-1], reference is not None
    _check_size(usual, window)

    traits, points = Traits.learn(usual.streams, augment, stretch(progress, 0, 0.4))
    found = compare_held_out(points, usual.cases, stretch(progress, 0.4, 0.4), trusted=trusted)
    progress(0.8, "Ranking")
    # An event is the highest of many overlapping windows, so it is set against other such peaks.
    ordinary = found.distances[peaks(found.distances, usual.spans)]
    measure = Novelty.of(traits, points, rare_distance(ordinary, FLAGGED, trusted=trusted))
    if trusted:
        points = traits(pool.streams, stretch(progress, 0.8, 0.2))
        found = measure.neighbourhood.compare(points)
    novelty = measure.scaled(points, found.distances)
    positions, bounds = events(novelty, pool.spans, novelty > 1)
    beyond_chance = rare_distance(ordinary, min(LEVEL / len(positions), FLAGGED), trusted=trusted)

    shares = found.offsets[positions] ** 2
    channels = _blamed_channels(shares, traits)
    names = np.array(traits.names, dtype=object)[np.argsort(-shares, axis=1)[:, :_TERMS_NAMED]]
    table = {
        "id": [pool.ids[position] for position in positions],
        "novelty": novelty[positions],
        "unfamiliar": novelty[positions] > 1,
        "stands_out": novelty[positions] > beyond_chance / measure.threshold,
        **_times(pool.streams, bounds),
        "channels": [", ".join(some) for some in channels],
        "terms": ["; ".join(some) for some in names],
    }
    rows = (positions, found.nearest[positions, 0], channels, names.tolist())
    flags = novelty[peaks(novelty, pool.spans)] > 1
    return Unusual(pd.DataFrame(table), pool, usual, window, *rows, flags)


def _check_size(usual: Compared, window: Extent | None) -> None:
    if (count := len(peaks(np.zeros(len(usual.spans)), usual.spans))) < LEAST_STREAMS:
        raise InputError(
            f"To know what is usual takes {LEAST_STREAMS} streams, or as many stretches that do "
            f"not overlap; there are {count}. Add data{', or use a shorter window' * bool(window)}."
        )


def _blamed_channels(shares: Floats, traits: Traits) -> list[list[str]]:
    """For each row of the traits' shares in a distance, the channels that hold most of it."""
    own = traits.featuriser.channels
    names = list(dict.fromkeys([*own, "time"]))
    credit = np.zeros((shares.shape[1], len(names)))
    for trait, letters in enumerate(traits.channels):
        sources = {source_of(letter, own) for letter in letters} - {None} or {"time"}
        credit[trait] = [(name in sources) / len(sources) for name in names]
    totals = shares @ credit
    largest = np.array(names, dtype=object)[np.argsort(-totals, axis=1)[:, :_TERMS_NAMED]]
    counts = (totals >= totals.max(axis=1, keepdims=True) / 2).sum(axis=1)
    return [row[:count] for row, count in zip(largest.tolist(), counts, strict=True)]


def _times(streams: Sequence[Stream], bounds: Indices) -> dict[str, Any]:
    if not isinstance(streams, Windows):
        return {}
    first, last = streams.take(bounds[:, 0]), streams.take(bounds[:, 1])
    clocks = [series.clock for series in streams.series]
    return {"start": real_times(clocks, first.owners, first.start_times), "end": last.index}
