"""From a data set to a question: which streams, how much of each, what target and what split."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Floats, Indices
from ..base.errors import InputError, LimitError
from ..features import Batches, as_batches
from ..limits import MAX_CLASSES, whole_number
from ..streams.dataset import Dataset
from ..streams.gaps import fill_gaps
from ..streams.stream import Stream
from .splits import Split, split_streams

TargetKind = Literal["classes", "quantity"]
KINDS: tuple[TargetKind, ...] = ("classes", "quantity")

LEAST_STREAMS = 10
_LEAST_TRAINING = 5
_MOST_NUMBERED_CLASSES = 20
_IMBALANCE = 2


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """The streams that have a target, already cut off."""

    streams: Batches
    ids: list[str]
    targets: NDArray[Any]
    """The quantity, or the position of each stream's class in `classes`."""
    classes: tuple[str, ...]
    """Empty for a quantity."""
    target_name: str
    split: Split
    groups: Indices | None
    overlap: int
    """For sliding windows, the series of each, and how many later ones it shares rows with."""
    cutoff: float | None
    seed: int
    notes: tuple[str, ...]

    @property
    def kind(self) -> TargetKind:
        return "classes" if self.classes else "quantity"

    @property
    def metrics(self) -> tuple[str, str]:
        """The headline metric, then the other. Accuracy flatters when classes are imbalanced."""
        if not self.classes:
            return "RMSE", "R²"
        sizes = np.bincount(self.targets[self.split.training])
        imbalanced = sizes.max() >= _IMBALANCE * sizes[sizes > 0].min()
        scorable = np.ptp(self.targets[self.split.held_out]) > 0
        return ("AUC", "accuracy") if imbalanced and scorable else ("accuracy", "AUC")

    def stream(self, position: int) -> Stream:
        return self.streams.take(np.array([position])).streams()[0]

    def related(self, rows: Indices) -> dict[str, Any]:
        """What a model must be told so that it too keeps related streams together."""
        return {
            "groups": None if self.groups is None else self.groups[rows],
            "overlap": self.overlap,
        }

    def named(self, targets: NDArray[Any]) -> NDArray[Any]:
        """Targets as the user knows them."""
        return np.array(self.classes, dtype=object)[targets] if self.classes else targets

    def shuffled(self) -> "Study":
        """The same study with nothing to learn. Each fold keeps its own mix of targets."""
        targets, random = self.targets.copy(), np.random.default_rng(self.seed)
        folds = self.split.folds
        for rows in folds[0] if len(folds) == 1 else [test for _, test in folds]:
            targets[rows] = random.permutation(targets[rows])
        return replace(self, targets=targets)


def prepare(
    data: Dataset, *, kind: TargetKind | None = None, cutoff: float | None = None, seed: int = 0
) -> Study:
    """Check that there is something to learn, and set up an honest test of it."""
    if data.targets is None:
        raise InputError(
            "There is no target to predict. Choose the column that holds the outcome. "
            "To forecast a long series, also cut it into sliding windows."
        )
    name = data.target_name or "target"
    known = np.flatnonzero(~pd.isna(data.targets))
    if len(known) < LEAST_STREAMS:
        raise InputError(
            f'A fit needs at least {LEAST_STREAMS} streams with a value of "{name}"; got '
            f"{len(known)}. Check the id and target columns, or cut a long series into windows."
        )
    targets, classes = _encode(data.targets[known], kind or infer_kind(data), name)
    sources = None if data.sources is None else [data.sources[n] for n in known]
    is_test = None if data.is_test is None else data.is_test[known]
    strata = targets if classes else np.zeros(len(known), np.intp)
    split = split_streams(
        strata, is_test, sources, data.overlap, whole_number("seed", seed, 2**64, 0)
    )
    for train, _ in split.folds:
        if len(train) < _LEAST_TRAINING or np.ptp(targets[train]) == 0:
            raise InputError(
                f"Holding out {split.description} leaves {len(train)} streams to train on, with "
                f'{len(set(targets[train]))} different values of "{name}". Add streams, above '
                "all of any rare class, or use shorter windows."
            )
    notes = []
    if missing := len(data) - len(known):
        notes.append(f'{missing:,} streams have no "{name}", and are left out.')
    return Study(
        as_batches(cut_off([data.streams[n] for n in known], cutoff)),
        [data.ids[n] for n in known],
        targets,
        classes,
        name,
        split,
        None if sources is None else pd.factorize(np.array(sources))[0],
        data.overlap,
        cutoff,
        seed,
        tuple(notes),
    )


def infer_kind(data: Dataset) -> TargetKind:
    """Text is classes. So are two numbers, or a few whole numbers that each recur."""
    if data.targets is None or data.targets.dtype.kind not in "iuf":
        return "classes"
    numbers = data.targets[~np.isnan(data.targets)]
    values = np.unique(numbers)
    few = len(values) <= min(_MOST_NUMBERED_CLASSES, len(numbers) / 4)
    return "classes" if len(values) == 2 or (few and (values % 1 == 0).all()) else "quantity"


def cut_off(streams: Sequence[Stream], cutoff: float | None) -> list[Stream]:
    """The rows up to `cutoff` after each stream's first, with their gaps filled from them alone."""
    if cutoff is None:
        return list(streams)
    if not cutoff >= 0:
        raise InputError(f"The cut-off is a length of time, 0 or more; got {cutoff!r}.")
    lengths = np.array([np.searchsorted(s.times, s.times[0] + cutoff, "right") for s in streams])
    readings = np.concatenate([s.readings[:n] for s, n in zip(streams, lengths, strict=True)])
    values, measured = fill_gaps(readings, lengths)
    return [
        Stream.from_parts(values[end - n : end], s.times[:n], s.channels, measured[end - n : end])
        for s, n, end in zip(streams, lengths, np.cumsum(lengths), strict=True)
    ]


def durations(streams: Sequence[Stream]) -> Floats:
    """How long each stream lasts, in the units of a cut-off."""
    return np.array([stream.times[-1] - stream.times[0] for stream in streams])


def _encode(
    targets: NDArray[Any], kind: TargetKind, name: str
) -> tuple[NDArray[Any], tuple[str, ...]]:
    if kind not in KINDS:
        raise InputError(f'kind must be "classes" or "quantity"; got {kind!r}.')
    numeric = targets.dtype.kind in "iuf"
    if numeric and not np.abs(targets).max() < 1e100:
        raise InputError(f'"{name}" has a value too large to fit. Mend it, or rescale the column.')
    values, codes = np.unique(targets if numeric else targets.astype(str), return_inverse=True)
    if len(values) == 1:
        raise InputError(
            f'Every stream has the same "{name}", so there is nothing to predict. '
            "Choose another target, or add streams with other outcomes."
        )
    if kind == "quantity":
        if not numeric:
            raise InputError(f'"{name}" holds text, so it is not a quantity. Treat it as classes.')
        return targets.astype(np.float64), ()
    if len(values) > (most := min(MAX_CLASSES, len(targets) // 2)):
        raise LimitError(
            f'"{name}" has {len(values):,} classes, and the limit for {len(targets):,} streams is '
            f"{most}. {'Treat it as a quantity' if numeric else 'Merge rare classes'}, or choose "
            "another target."
        )
    return codes, tuple(str(value).removesuffix(".0" if numeric else "") for value in values)
