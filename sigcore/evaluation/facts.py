"""Plain facts about streams, such as "hr ends high", and which of them a term stands for.

What a term means depends on the augmentations and on the data: the area of two channels says which
moved first only if we know which way each goes. So no wording is assumed. Each fact is measured on
the streams as a reader would measure it, and a term is described by the fact that it follows.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from ..base.arrays import Floats, Indices
from ..features import TermColumn
from ..signatures import backend
from ..streams.stream import Stream
from .sampling import sampled

# Each stream is read at this many even steps in time, which every dyadic window divides.
_STEPS = 128
_MOST_ROWS = 500_000
# A channel "rises" if it does so in this share of the streams.
_USUALLY = 0.8
# The correlation at which a fact stands for a term.
_CLOSE = 0.7


@dataclass(frozen=True, eq=False)
class Fact:
    high: str
    """What is true of a stream with a high value."""
    low: str
    values: Floats
    """For each stream; NaN where it has no such value."""
    is_order: bool = False
    """Whether it says which of two channels comes first."""
    is_plain: bool = True
    """False for geometry, which is offered only when nothing plainer fits."""

    @property
    def opposite(self) -> "Fact":
        return replace(self, high=self.low, low=self.high, values=-self.values)


class Meaning(NamedTuple):
    fact: Fact
    sign: int
    """−1 if the term is low where the fact's values are high."""


class _Course(NamedTuple):
    """One channel of each stream at even steps in time: (streams, steps + 1) each."""

    values: Floats
    roughness: Floats
    """The running total of squared changes of step, to which a steady slope adds nothing."""
    counts: Floats
    """The running total of measurements."""


def sample_for_facts(lengths: Indices, most: int = 2_000) -> Indices:
    """The positions of as many streams of these lengths as can be measured quickly."""
    return sampled(len(lengths), min(most, max(int(_MOST_ROWS / lengths.mean()), 100)))


class Facts:
    """The facts of some streams. A channel is measured when it is first asked about."""

    def __init__(self, streams: Sequence[Stream]) -> None:
        self._streams, self.channels = streams, streams[0].channels
        self._courses: dict[str, _Course] = {}
        durations = np.array([stream.times[-1] - stream.times[0] for stream in streams])
        self.duration = Fact("the stream is long", "the stream is brief", durations)

    def sources(self, path_channels: Sequence[str]) -> list[str]:
        """The streams' own channels that those of an augmented path came from."""
        owners = {source_of(name, self.channels) for name in path_channels}
        return [name for name in self.channels if name in owners]

    def meanings(
        self, term: Floats, column: TermColumn, path_channels: Sequence[str]
    ) -> list[Meaning]:
        """The facts that a readable term's values follow closely, the most fitting first."""
        word = column.word
        facts = list(self._about(self.sources([path_channels[n - 1] for n in word]), column.window))
        table = np.column_stack([term, *(fact.values for fact in facts)])
        # Ranks make much of small differences where most streams have none, as of rain.
        by_rank, by_size = _agreements(centred_ranks(table)), _agreements(_centred(table))
        agreements = np.where(np.abs(by_size) > np.abs(by_rank), by_size, by_rank)
        is_area = len(word) == 2 and word[0] < word[1]

        def fitness(place: int) -> tuple[bool, bool, float]:
            # All that parts two distant classes agrees, but an area is about order all the same.
            fact = facts[place]
            return is_area and fact.is_order, fact.is_plain, round(abs(agreements[place]), 3)

        close = sorted(
            np.flatnonzero(np.abs(agreements) >= _CLOSE).tolist(), key=fitness, reverse=True
        )
        return [Meaning(facts[place], int(np.sign(agreements[place]))) for place in close]

    def _about(self, channels: Sequence[str], window: tuple[int, int]) -> Iterator[Fact]:
        """The facts of each channel and each pair, in the whole stream or in one dyadic window."""
        number, parts = window
        steps = slice((number - 1) * _STEPS // parts, number * _STEPS // parts + 1)
        where = "" if parts == 1 else f" in part {number} of {parts}"
        courses = {name: _Course(*(a[:, steps] for a in self._course(name))) for name in channels}
        facts = [fact for name in channels for fact in _of_one(name, courses[name])]
        facts += [fact for name in channels for fact in _either_way(name, courses[name].values)]
        for a, b in combinations(channels, 2):
            facts += _of_two(a, b, courses[a].values, courses[b].values)
        for fact in facts:
            yield replace(fact, high=fact.high + where, low=fact.low + where)
        yield self.duration

    def about_each(self, channels: Sequence[str]) -> Iterator[Fact]:
        """The facts of each of these channels alone, and the duration."""
        for name in self.sources(channels):
            yield from _of_one(name, self._course(name))
        yield self.duration

    def _course(self, name: str) -> _Course:
        if name not in self._courses:
            channel = self.channels.index(name)
            course = np.full((3, len(self._streams), _STEPS + 1), np.nan)
            course[2], shares = 0, np.linspace(0, 1, _STEPS + 1)
            for place, stream in enumerate(self._streams):
                known = stream.measured[:, channel]
                times, values = stream.times[known], stream.values[known, channel]
                if len(times):
                    moments = stream.times[0] + shares * self.duration.values[place]
                    squares = np.append([0, 0], np.diff(values, 2) ** 2).cumsum()[: len(times)]
                    course[0, place] = np.interp(moments, times, values)
                    course[1, place] = np.interp(moments, times, squares)
                    course[2, place, 1:] = times.searchsorted(moments[1:], "right")
            self._courses[name] = _Course(*course)
        return self._courses[name]


def source_of(path_channel: str, channels: Sequence[str]) -> str | None:
    """The channel that one of an augmented path came from, as "hr lag" comes from "hr"."""
    owners = (name for name in channels if f"{path_channel} ".startswith(f"{name} "))
    return max(owners, key=len, default=None)


def centred_ranks(columns: Floats) -> Floats:
    """Each column's ranks, less their mean. A missing value stands in the middle."""
    return _centred(rankdata(columns, axis=0, nan_policy="omit"))


def _centred(columns: Floats) -> Floats:
    means = np.nansum(columns, axis=0) / np.maximum((~np.isnan(columns)).sum(axis=0), 1)
    return np.asarray(np.nan_to_num(columns - means))


def _agreements(centred: Floats) -> Floats:
    """The correlation of the first column with each of the others."""
    sizes = np.linalg.norm(centred, axis=0)
    units = centred / np.where(sizes > 0, sizes, 1)
    return np.asarray(units[:, 0] @ units[:, 1:])


def _of_one(name: str, course: _Course) -> list[Fact]:
    values = course.values
    first, last, mean = values[:, 0], values[:, -1], values.mean(axis=1)
    change, early = last - first, values[:, : 2 * values.shape[1] // 3 + 1].mean(axis=1)
    way = _usual_way(change)
    verb = "rises" if way > 0 else "falls"
    moves = (
        Fact(f"{name} {verb} far", f"{name} {verb} little, if at all", way * change)
        if way
        else Fact(f"{name} rises", f"{name} falls", change)
    )
    # Above its chord, a rising channel has risen early and a falling one has yet to fall.
    bulge = mean - (first + last) / 2
    bends = (
        Fact(f"{name} {verb} early", f"{name} {verb} late", way * bulge)
        if way
        else Fact(f"{name} is higher midway than at the ends", f"{name} dips midway", bulge)
    )
    return [
        Fact(f"{name} ends high", f"{name} ends low", last),
        moves,
        Fact(f"{name} starts high", f"{name} starts low", first),
        Fact(f"{name} is high on average", f"{name} is low on average", mean),
        bends,
        Fact(f"{name} is high early on", f"{name} is low early on", early),
        Fact(f"{name} is rough", f"{name} is smooth", np.ptp(course.roughness, axis=1)),
        Fact(
            f"{name} is measured often", f"{name} is seldom measured", np.ptp(course.counts, axis=1)
        ),
    ]


def _either_way(name: str, values: Floats) -> list[Fact]:
    """What the square of a term says."""
    last, usual = values[:, -1], _usual(values.mean(axis=1))
    change = last - values[:, 0]
    return [
        Fact(
            f"{name} ends far from where it began",
            f"{name} ends near where it began",
            np.abs(change),
        ),
        Fact(
            f"{name} ends far from its usual value",
            f"{name} ends near its usual value",
            np.abs(last - usual),
        ),
        Fact(
            f"{name} strays far from its usual value",
            f"{name} stays near its usual value",
            ((values - usual) ** 2).mean(axis=1),
        ),
    ]


def _of_two(a: str, b: str, first: Floats, second: Floats) -> list[Fact]:
    changes = first[:, -1] - first[:, 0], second[:, -1] - second[:, 0]
    ends = [values[:, -1] - _usual(values.mean(axis=1)) for values in (first, second)]
    level_two = backend.signatures(np.nan_to_num(np.stack([first, second], axis=-1)), 2)
    together = changes[0] * changes[1]
    area = np.where(np.isnan(together), np.nan, level_two[:, 3] - level_two[:, 4])
    turn = f"the path of {a} and {b} turns"
    facts = [
        Fact(
            f"{a} and {b} end both high or both low",
            f"one of {a} and {b} ends high and the other low",
            ends[0] * ends[1],
        ),
        Fact(f"{turn} anticlockwise", f"{turn} clockwise", area, is_order=True, is_plain=False),
    ]
    way, own_way = _usual_way(together), _usual_way(changes[0])
    if not way:
        peaks = second.argmax(axis=1) - first.argmax(axis=1) + 0 * together
        return [
            Fact(f"{a} peaks before {b}", f"{b} peaks before {a}", peaks, is_order=True),
            Fact(f"{a} and {b} move the same way", f"{a} and {b} move opposite ways", together),
            *facts,
        ]
    if way < 0 and own_way:
        one, other = (f"{a} rises", f"{b} falls") if own_way > 0 else (f"{a} falls", f"{b} rises")
        order = Fact(f"{one} before {other}", f"{other} before {one}", -area, is_order=True)
    else:
        order = Fact(f"{a} moves before {b}", f"{b} moves before {a}", way * area, is_order=True)
    return [
        order,
        Fact(f"{a} and {b} both move far", f"{a} or {b} moves little", way * together),
        *facts,
    ]


def _usual(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(np.median(known)) if len(known) else 0.0


def _usual_way(changes: Floats) -> int:
    """1 or −1 if nearly all the changes go that way, and otherwise 0."""
    rises, falls = (changes > 0).sum(), (changes < 0).sum()
    return int(np.sign(rises - falls)) if max(rises, falls) >= _USUALLY * (rises + falls) else 0
