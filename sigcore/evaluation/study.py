"""From a data set to a study: its cases, their targets, and which of them are held out."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Flags, Floats, Indices
from ..base.caching import Caching
from ..base.errors import InputError
from ..base.wording import counted, quoted
from ..features import Batches, as_batches
from ..limits import check_bytes, whole_number
from ..models import Featuriser
from ..models.folds import Cases
from ..models.targets import LEAST_STREAMS, are_classes, as_classes, as_quantity
from ..streams.clock import Clock, Duration
from ..streams.dataset import Dataset
from ..streams.horizons import last_known
from ..streams.stream import Stream
from ..streams.windows import Windows
from .forecasts import forecast_times, last_values, naive_forecasts
from .screening import Omission, stray_classes, wild_targets, without_wild_cells
from .splits import Split, can_learn, derived_split, own_split
from .timing import Design, Snapshots, Timing
from .wording import held_out_clause, question, with_omissions

TargetKind = Literal["classes", "quantity"]
KINDS: tuple[TargetKind, ...] = ("classes", "quantity")

SUMMARY_STATISTICS = 6
_IMBALANCE = 2


@dataclass(frozen=True, eq=False, repr=False)
class Study(Caching):
    """The cases of an evaluation: whole streams, streams as they stood at a moment, or windows."""

    data: Dataset
    """As it was given."""
    options: dict[str, Any]
    """The arguments of `prepare`, as they were written."""
    timing: Timing
    streams: Batches
    """The rows that each case may see."""
    ids: list[str]
    """The whole stream that each case is part of."""
    times: "pd.Index[Any] | None"
    """If a stream has several cases, the real time that each prediction is for."""
    elapsed: Floats | None
    """For a prediction at every moment, how long each case's stream had run."""
    covariates: pd.DataFrame | None
    targets: NDArray[Any]
    """The quantity, or the position of each case's class in `classes`."""
    classes: tuple[str, ...]
    """Empty for a quantity."""
    naive: dict[str, NDArray[Any]]
    """For a forecast, the last value and any seasonal one, in the form of `targets`."""
    offsets: Floats | None
    """The last values, if models learn the change from them. A level can leave its old range."""
    cases: Cases
    split: Split
    method: str
    """How the cases were held out, as a clause."""
    omissions: tuple[Omission, ...]

    @property
    def design(self) -> Design:
        return self.timing.design

    @property
    def kind(self) -> TargetKind:
        return "classes" if self.classes else "quantity"

    @property
    def target_name(self) -> str:
        return self.data.target_name or "target"

    @property
    def covariate_names(self) -> tuple[str, ...]:
        """Those that the data brings."""
        return () if self.data.covariates is None else tuple(self.data.covariates.columns)

    @property
    def noun(self) -> str:
        """What one case is called."""
        return "moment" if self.timing.every else "window" if self.data.sources else "stream"

    @property
    def learned(self) -> NDArray[Any]:
        """What models are fitted to."""
        return self.targets if self.offsets is None else self.targets - self.offsets

    @property
    def learned_name(self) -> str:
        return self.target_name if self.offsets is None else f"change in {self.target_name}"

    @property
    def question(self) -> str:
        return question(self.target_name, self.streams.channels, self.covariate_names, self.timing)

    @property
    def summary(self) -> str:
        """How the cases were held out, and what was left out, in one sentence."""
        return with_omissions(self.method, self.omissions)

    @property
    def discreet_summary(self) -> str:
        """The same, with no id or cell."""
        return with_omissions(self.method, [Omission(what) for what, _ in self.omissions])

    @cached_property
    def metrics(self) -> tuple[str, str]:
        """The headline metric, then the other. Accuracy flatters when classes are imbalanced."""
        if not self.classes:
            return "RMSE", "R²"
        sizes = np.bincount(self.targets[self.split.training])
        imbalanced = sizes.max() >= _IMBALANCE * sizes[sizes > 0].min()
        # With one case held out at a time, each model's own base rate would decide the ranking.
        scorable = np.ptp(self.targets[self.split.held_out]) > 0 and not self.split.is_singly
        return ("AUC", "accuracy") if imbalanced and scorable else ("accuracy", "AUC")

    @cached_property
    def portable(self) -> "Study":
        """The same study, quick to send to another process, with `data` cut to one stream.

        Fitting needs only its names. The cases are all in `streams`, as a few large arrays.
        """
        return replace(self, data=self.data[:1])

    def stream(self, position: int) -> Stream:
        """The rows of one case."""
        (stream,) = self.streams.take(np.array([position])).streams()
        return stream.edited(clock=Clock(unit=self.timing.unit))

    def series(self, name: str) -> pd.DataFrame:
        """A whole stream by real time, with NaN for gaps, and with a forecast's target."""
        windowing = self.data.windowing
        whole = windowing.series if windowing else self.data
        if name not in whole.ids:
            raise InputError(f"There is no stream {quoted([name])}.")
        stream = whole[place := whole.ids.index(name)]
        table = pd.DataFrame(stream.readings, stream.index, list(stream.channels))
        if windowing and windowing.history is not None:
            first = sum(map(len, whole.streams[:place]))
            table[self.target_name] = windowing.history[first : first + len(stream)]
        return table

    def features(self, featuriser: Featuriser, rows: Indices) -> Floats:
        """A model's columns for some of the cases: their terms, and then their covariates."""
        covariates = None if self.covariates is None else self.covariates.iloc[rows]
        return featuriser(self.streams.take(rows), covariates=covariates)

    def named(self, targets: NDArray[Any]) -> NDArray[Any]:
        """Targets as the user knows them."""
        return np.array(self.classes, dtype=object)[targets] if self.classes else targets

    def shuffled(self) -> "Study":
        """The same study with nothing to learn. Each fold keeps its own mix of targets."""
        learned, random = self.learned.copy(), np.random.default_rng(self.options["seed"])
        never = np.setdiff1d(np.arange(len(learned)), self.split.held_out)
        for rows in [never, *(test for _, test in self.split.folds)]:
            learned[rows] = random.permutation(learned[rows])
        return replace(self, targets=learned if self.offsets is None else learned + self.offsets)


def prepare(
    data: Dataset,
    *,
    kind: TargetKind | None = None,
    cutoff: float | Duration | None = None,
    every: float | Duration | None = None,
    seed: int = 0,
) -> Study:
    """Check that there is something to learn, and set up an honest test of it."""
    if not isinstance(data, Dataset):
        raise InputError(f"Give a Dataset, as read_streams returns; got a {type(data).__name__}.")
    if data.targets is None or not len(data):
        raise InputError(
            "There is no target to predict. Choose the column that holds the outcome. "
            "To forecast a long series, also cut it into sliding windows."
        )
    if kind not in (None, *KINDS):
        raise InputError(f'kind must be "classes" or "quantity"; got {kind!r}.')
    seed, kind = whole_number("seed", seed, 2**64, 0), kind or infer_kind(data)
    timing, name = Timing.of(data, cutoff, every), data.target_name or "target"
    used, omissions = _usable(data, timing, kind)
    labels, targets = _encode(np.asarray(used.targets), kind, name)
    cases = Cases.of(used)
    split, method = _split(used, cases, targets, kind, seed, omissions)

    naive, offsets = {}, None
    if used.windowing and isinstance(windows := used.streams, Windows):
        snapshots = Snapshots(windows, np.arange(len(used)), windows.index)
        if timing.horizon is not None and used.windowing.history is not None:
            snapshots = replace(snapshots, times=forecast_times(windows, timing.horizon))
            naive = naive_forecasts(windows, used.windowing.history, timing.horizon)
            if kind == "classes":
                naive = {key: pd.Index(labels).get_indexer(then) for key, then in naive.items()}
            elif name in used.channels:
                offsets = _offsets(
                    last_values(windows, used.channels.index(name)), targets, split.folds[0][0]
                )
    else:
        snapshots = timing.apply(used.streams)
    summaries = SUMMARY_STATISTICS * len(snapshots.owners) * len(used.channels)
    check_bytes("The baselines", summaries, "Use fewer channels, or a longer step or wait.")
    if timing.every:
        cases, split = replace(cases, groups=cases.group_numbers), split.among(snapshots.owners)
    names = used.sources if used.windowing and used.sources else used.ids
    return Study(
        data=data,
        options={"kind": kind, "cutoff": cutoff, "every": every, "seed": seed},
        timing=timing,
        streams=as_batches(snapshots.streams),
        ids=[names[owner] for owner in snapshots.owners.tolist()],
        times=snapshots.times,
        elapsed=snapshots.elapsed,
        covariates=snapshots.covariates(used.covariates),
        targets=targets[snapshots.owners],
        classes=tuple(str(v).removesuffix(".0" * isinstance(v, float)) for v in labels.tolist()),
        naive=naive,
        offsets=offsets,
        cases=cases.take(snapshots.owners),
        split=split,
        method=method,
        omissions=tuple(omissions),
    )


def infer_kind(data: Dataset) -> TargetKind:
    targets = np.asarray(data.targets)
    # A channel is a measurement, even if it holds small counts.
    is_measured = data.target_name in data.channels and pd.Series(targets).nunique() > 2
    return "classes" if are_classes(targets) and not is_measured else "quantity"


def _usable(data: Dataset, timing: Timing, kind: TargetKind) -> tuple[Dataset, list[Omission]]:
    """The streams or windows that can take part, and what became of the others."""
    name, noun = data.target_name or "target", "window" if data.sources else "stream"
    whole = data.windowing.series if data.windowing else data
    data, omissions = without_wild_cells(data, timing.rows_seen(whole.streams))

    if data.windowing and len(data) == data.windowing.count:
        short = sorted(set(whole.ids).difference(data.sources or ()))
        what = f"{counted(len(short), 'stream')} with no window to learn from"
        omissions += [Omission(what, quoted(short))] * bool(short)

    def leave_out(flags: Flags, why: str, which: str = "") -> Dataset:
        if not flags.any():
            return data
        omissions.append(Omission(f"{counted(int(flags.sum()), noun)} {why}", which))
        return data[~flags]

    data = leave_out(pd.isna(np.asarray(data.targets)), f'with no "{name}"')
    if first := timing.every or timing.cutoff:
        moment = "the first prediction" if timing.every else "the cut-off"
        why = f"that ended before {moment} ({timing.describe(first)})"
        data = leave_out(timing.has_ended(data.streams), why)
    if timing.horizon and data.windowing and isinstance(data.streams, Windows):
        history = np.asarray(data.windowing.history)
        data = leave_out(last_known(data.streams, history) < 0, f'with no earlier "{name}"')
    if len(data) <= LEAST_STREAMS:
        rest = f", after leaving out {' and '.join(what for what, _ in omissions)}"
        advice = "Check the id and target columns, or cut a long series into windows."
        if first or data.sources:
            advice = f"Use a shorter {'window' if data.sources else 'wait'}, or give more rows."
        raise InputError(
            f'A fit needs at least {LEAST_STREAMS + 1} {noun}s with a value of "{name}"; got '
            f"{len(data)}{rest * bool(omissions)}. {advice}"
        )
    targets = np.asarray(data.targets)
    if kind == "classes":
        data = leave_out(*stray_classes(targets))
    elif targets.dtype.kind in "iuf" and not data.windowing:
        data = leave_out(*wild_targets(targets.astype(np.float64), data.ids, name))
    return data, omissions


def _encode(
    targets: NDArray[Any], kind: TargetKind, name: str
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The classes, of which a quantity has none, and the targets as models take them."""
    if kind == "quantity":
        return np.empty(0), as_quantity(targets, len(targets), f'"{name}"')
    labels = targets if targets.dtype.kind in "iuf" else targets.astype(str)
    return as_classes(labels, len(targets), f'"{name}"', most=len(targets) // 2)


def _split(
    data: Dataset,
    cases: Cases,
    targets: NDArray[Any],
    kind: TargetKind,
    seed: int,
    omissions: list[Omission],
) -> tuple[Split, str]:
    split = None if data.is_test is None else own_split(cases, targets, np.asarray(data.is_test))
    if split and (tied := len(data) - len(split.training) - len(split.held_out)):
        noun = "training window" if data.sources else "training stream"
        omissions.append(Omission(f"{counted(tied, noun)} tied to the test side"))
    overruled = split is None and data.is_test is not None
    split = split or derived_split(cases, targets, kind == "classes", seed)
    for train, _ in split.folds:
        if not can_learn(targets[train]):
            advice = "Add streams, above all of any rare class"
            if cases.spans is not None:
                advice = "Use shorter windows or a longer series"
            elif data.groups:
                advice = f"Add more of {quoted([data.group_name or 'group'])}, or choose no group"
            raise InputError(
                f"Scoring by {split.description} leaves {counted(len(train), 'stream')} to train "
                f"on, with {counted(len(set(targets[train])), 'value')} of "
                f'"{data.target_name or "target"}". {advice}.'
            )
    return split, held_out_clause(data, cases, split, overruled)


def _offsets(last: Floats, targets: Floats, train: Indices) -> Floats | None:
    """The last values, if they account for over half the variance of the training targets."""
    return last if np.var((targets - last)[train]) < np.var(targets[train]) / 2 else None
