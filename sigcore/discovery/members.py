"""The members of two groups as points, and which of them must be permuted together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..augment.chain import Chain, Step, as_transforms
from ..base.arrays import Flags, Floats, Indices
from ..base.errors import InputError
from ..base.progress import Progress
from ..base.wording import counted
from ..evaluation.sampling import sampled
from ..evaluation.traits import Traits
from ..features import as_batches
from ..models.folds import Cases
from ..streams.dataset import Dataset
from ..streams.stream import Stream
from ..streams.windows import Extent, Windows
from .sides import Sides
from .stretches import every_window, natural_window

WANDERING = "Levels that wander too slowly to be compared are left out."

_LEAST_UNITS = 4
_ENOUGH_WINDOWS = 4_000
# In standard deviations. One wild stream must not stand for its group.
_TAME = 6
# A block lasts this many memories, so that it says little about the next.
_BLOCK_MEMORIES = 4
# Fewer blocks in a group have too few regroupings to single out one term among many.
_LEAST_BLOCKS = 8
# A trait wanders if its memory is longer than this many cells, and than this share of a group.
_LONGEST_MEMORY = (5, 1 / 12)

# Two periods of a random walk are seldom this many of their own standard deviations apart.
_JUMP = 12


@dataclass(frozen=True, eq=False, repr=False)
class Members:
    """The streams or stretches of both groups, the first group's first."""

    streams: Sequence[Stream]
    ids: list[str]
    in_first: Flags
    units: Indices
    """Members that share a number are permuted together."""
    traits: Traits
    points: Floats
    notes: tuple[str, ...] = ()


def members_of(sides: Sides, window: Extent | None, augment: Chain, progress: Progress) -> Members:
    sets = [sides.first, sides.second]
    window = window or next((one.windowing.window for one in sets if one.windowing), None)
    sets = [one.windowing.series if one.windowing else one for one in sets]
    are_few = min(map(len, sets)) < _LEAST_UNITS
    if window is None and are_few:
        window = natural_window(min(sets, key=lambda one: max(map(len, one.streams))))
    whole = _pooled(*sets)
    streams, owners = whole.streams, np.arange(len(whole))
    cells = owners // (1 + (overlap := max(one.overlap for one in sets)))
    if window is not None:
        streams = _sampled_windows(whole, window)
        owners, cells = streams.owners, streams.firsts // int(np.median(streams.lengths))
    in_first = owners < len(sets[0])
    is_serial = are_few or sides.in_time_order or overlap > 0
    units = cells if is_serial else Cases.of(whole).group_numbers[owners]
    for name, side in zip(sides.names, (in_first, ~in_first), strict=True):
        if (count := len(np.unique(units[side]))) < _LEAST_UNITS:
            raise InputError(
                f"A comparison needs {_LEAST_UNITS} unrelated streams or stretches on each side, "
                f"and {name} has {count}. Add data, or use a shorter window."
            )
    ids = [whole.ids[owner] for owner in owners]
    members = Members(streams, ids, in_first, units, *_points(streams, augment, progress))
    if whole.groups and (not is_serial or (sides.in_time_order and not are_few)):
        units = Cases.of(whole).group_numbers[owners]
        name = sets[0].group_name or "group"
        return replace(members, units=units, notes=(f"Each {name}'s streams moved together.",))
    return _in_blocks(members, progress) if is_serial else members


def _pooled(first: Dataset, second: Dataset) -> Dataset:
    others = second.streams
    if second.channels != first.channels:
        others = as_batches(second, first.channels).streams()
    groups = None
    if first.groups or second.groups:
        groups = [
            name
            for side, one in enumerate((first, second))
            for name in one.groups or (f"{side}:{place}" for place in range(len(one)))
        ]
    return Dataset([*first.streams, *others], first.ids + second.ids, groups=groups)


def _sampled_windows(series: Dataset, window: Extent) -> Windows:
    """At random places. Even ones could start at dawn in one group and at dusk in the other."""
    every = every_window(series, window)
    count = max(_ENOUGH_WINDOWS, int(4 * len(every) / np.median(every.lengths)))
    return every.take(sampled(len(every), count))


def _points(streams: Sequence[Stream], augment: Chain, progress: Progress) -> tuple[Traits, Floats]:
    traits, points = Traits.learn(streams, augment, progress)
    return traits, points.clip(-_TAME, _TAME)


def _in_blocks(members: Members, progress: Progress) -> Members:
    """Neighbours in time are alike, so they are permuted in blocks that outlast the likeness.

    A level that wanders, as a price does, differs between any two periods, and no block outlasts
    it. Such traits are left out, and the paths lose their basepoint so that their moves remain.
    """
    sides = (members.in_first, ~members.in_first)
    places = [np.unique(members.units[side], return_inverse=True)[1] for side in sides]
    shorter = min(int(side.max()) + 1 for side in places)
    longest = max(_LONGEST_MEMORY[0], _LONGEST_MEMORY[1] * shorter)
    notes, memories = [], _memories(members)
    if memories.max() > longest and not _have_jumped(members):
        notes.append(WANDERING)
        steps = as_transforms(members.traits.featuriser.recipe.augment)
        if Step("basepoint") in steps:
            moves = [step for step in steps if step != Step("basepoint")]
            traits, points = _points(members.streams, moves, progress)
            members = replace(members, traits=traits, points=points)
            memories = _memories(members)
    steady = (memories <= longest) | (not notes)
    length = np.clip(
        _BLOCK_MEMORIES * (memories[steady].max() - 1), 1, max(shorter / _LEAST_BLOCKS, 1)
    )
    counts = [int((side.max() + 1) / length) for side in places]
    blocks = [side * count // (side.max() + 1) for side, count in zip(places, counts, strict=True)]
    units = np.concatenate([blocks[0], counts[0] + blocks[1]])
    notes.insert(0, f"Neighbours in time moved together, in {counted(sum(counts), 'block')}.")
    return replace(members, units=units, points=members.points * steady, notes=tuple(notes))


def _have_jumped(members: Members) -> bool:
    first, second = members.points[members.in_first], members.points[~members.in_first]
    spreads = np.sqrt((first.var(axis=0) + second.var(axis=0)) / 2)
    return bool((np.abs(first.mean(axis=0) - second.mean(axis=0)) > _JUMP * spreads + 1e-9).any())


def _memories(members: Members) -> Floats:
    """For each trait, how many consecutive units are worth one independent unit."""
    means = [
        pd.DataFrame(members.points[side]).groupby(members.units[side]).mean().to_numpy()
        for side in (members.in_first, ~members.in_first)
    ]
    centred = [rows - rows.mean(axis=0) for rows in means]
    lagged = sum((rows[1:] * rows[:-1]).sum(axis=0) for rows in centred)
    likeness = lagged / np.maximum(sum((rows**2).sum(axis=0) for rows in centred), 1e-9)
    return np.asarray(np.maximum((1 + likeness) / (1 - likeness), 1))
