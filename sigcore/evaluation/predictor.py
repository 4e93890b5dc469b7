"""All that predicting needs, and nothing else: no ids, and no rows of the training data."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any, cast

import numpy as np
import pandas as pd

from ..base.arrays import Flags, Floats
from ..base.errors import InputError
from ..base.progress import Progress, silent
from ..base.wording import counted, quoted
from ..features import Streams, as_batches
from ..reading import Schema, read_like
from ..streams.dataset import Dataset
from ..streams.horizons import is_past_the_end
from ..streams.stream import Stream
from ..streams.windows import Windows
from .decisions import decide
from .fitting import Estimator
from .forecasts import forecast_times, last_values
from .novelty import Novelty
from .recalibration import shifted
from .timing import Snapshots, Timing

_AT_ONCE = 10_000


@dataclass(frozen=True, eq=False, repr=False)
class Predictor:
    """A fitted model with the question that it answers, as `load_model` returns it."""

    question: str
    score: str
    """The held-out score, in words."""
    target_name: str
    classes: tuple[str, ...]
    """Empty for a quantity."""
    channels: tuple[str, ...]
    covariates: tuple[str, ...]
    timing: Timing
    estimator: Estimator
    at: int | None = None
    """A place on the estimator's path of penalties, in place of its own choice."""
    positive: int = 0
    threshold: float | None = None
    """The probability from which the class at `positive` is predicted."""
    shifts: tuple[Floats, Floats] | None = None
    """For risks at every moment: some moments, and what is added to the log odds at each."""
    gives_change: bool = False
    """Whether the estimator forecasts the change from the target's last value."""
    error_bounds: tuple[float, float] | None = None
    """What to add to a forecast for each end of its interval."""
    novelty: Novelty | None = None
    schema: Schema | None = None
    """How the training file was read."""

    @property
    def expected_file(self) -> Schema:
        """How to read a new file: as the training file was or, if there was none, by names."""
        return self.schema or Schema.of(self.channels, self.covariates, self.timing.unit)

    def predict(
        self, new: Streams | str | PathLike[str], progress: Progress = silent
    ) -> pd.DataFrame:
        """Answers for new streams, at the same moments as for the training streams.

        Parameters
        ----------
        new : Dataset, streams, path or DataFrame
            A file or a table is read as the training file was. A forecast needs one window of rows.
        progress : callable, optional
            Called with the share done and what is happening.

        Returns
        -------
        DataFrame
            A row for each stream, moment or window: `id`; `time`, for moments and windows;
            `predicted`; `P(class)` for each class, or a forecast's `low` and `high`; then
            `novelty`, and `unfamiliar` if that is past 1 or a covariate has an unknown category.

        Examples
        --------
        >>> import sigcore as sc
        >>> model = sc.evaluate(sc.generators.ward(40), depth=2, windows=1, model="ridge").predictor
        >>> list(model.predict(sc.generators.ward(5, seed=1)))
        ['id', 'predicted', 'P(hr first)', 'P(temp first)', 'novelty', 'unfamiliar']
        """
        if not len(data := self._as_dataset(new)):
            raise InputError("There are no streams. Give at least one.")
        if not (self.timing.window and data.windowing and isinstance(data.streams, Windows)):
            return self._predict(data, self.timing.apply(data.streams), progress)
        series, chosen = data.windowing.series, data.streams.lasts
        if len(data) == data.windowing.count:
            return self._predict(series, self.timing.apply(series.streams), progress)
        return self._predict_some(series, lambda windows: np.isin(windows.lasts, chosen), progress)

    def forecast(self, series: Dataset) -> pd.DataFrame:
        """`predict`, for only those times that lie past the end of each series."""
        if (horizon := self.timing.horizon) is None:
            raise InputError("This is no forecast. Read the series with a window and a target.")
        return self._predict_some(series, lambda windows: is_past_the_end(windows, horizon), silent)

    def unanswered(self, new: Dataset, answers: pd.DataFrame) -> str:
        """A sentence about any streams that `predict` gave no row for."""
        ids = (new.windowing.series if new.windowing else new).ids
        if not (passed := sorted(set(ids).difference(answers["id"].unique()))):
            return ""
        return f"Too short for a prediction: {counted(len(passed), 'stream')} ({quoted(passed)})."

    def outputs(self, streams: Streams, covariates: pd.DataFrame | None = None) -> Floats:
        """The estimator's answers for streams as they stand: (streams,) or (streams, classes)."""
        model = self.estimator
        if self.at is not None:
            outputs = model.head_.predict(
                model.featuriser_(streams, covariates=covariates), self.at
            )
        else:
            outputs = (model.predict_proba if self.classes else model.predict)(streams, covariates)
        if not self.classes:
            return outputs
        # A class that the model never saw has no chance.
        chances = np.zeros((len(outputs), len(self.classes)))
        chances[:, model.classes_] = outputs
        return chances

    def __repr__(self) -> str:
        return f"<Model: {self.question} Held-out {self.score}.>"

    def _as_dataset(self, new: Any) -> Dataset:
        is_file = isinstance(new, str | PathLike)
        if is_file and self.schema is None:
            raise InputError("This model was not trained on a file. Use read_streams on this one.")
        is_table = isinstance(new, pd.DataFrame) and not isinstance(new.columns, pd.RangeIndex)
        if self.schema and (is_file or is_table):
            new = read_like(new, self.schema)
        if isinstance(new, Dataset):
            return new
        streams = as_batches(new, self.channels).streams()
        if isinstance(new, list | tuple):  # Batches keep no dates.
            streams = [
                stream.edited(clock=given.clock) if isinstance(given, Stream) else stream
                for stream, given in zip(streams, new, strict=True)
            ]
        return Dataset(streams, list(range(1, len(streams) + 1)))  # type: ignore[arg-type]

    def _predict_some(
        self, series: Dataset, pick: Callable[[Windows], Flags], progress: Progress
    ) -> pd.DataFrame:
        every = cast(Windows, replace(self.timing, step=1).apply(series.streams).streams)
        some = every.take(pick(every))
        return self._predict(series, Snapshots(some, some.owners, some.index), progress)

    def _predict(self, data: Dataset, snapshots: Snapshots, progress: Progress) -> pd.DataFrame:
        covariates = snapshots.covariates(self._covariates_of(data))
        batches, count = as_batches(snapshots.streams, self.channels), len(snapshots.owners)
        outputs, distances = [], []
        for rows in np.array_split(np.arange(count), count // _AT_ONCE + 1):
            progress(rows[0] / count, "Predicting")
            some = batches.take(rows)
            outputs.append(
                self.outputs(some, None if covariates is None else covariates.iloc[rows])
            )
            distances += [self.novelty(some)] if self.novelty else []
        answers, times = np.concatenate(outputs), snapshots.times
        if self.shifts and snapshots.elapsed is not None:
            answers = shifted(answers, snapshots.elapsed, *self.shifts)
        if self.timing.horizon is not None and isinstance(windows := snapshots.streams, Windows):
            times = forecast_times(windows, self.timing.horizon)
            if self.gives_change:
                # New channels may come in another order, or with no names.
                names = windows.channels if self.target_name in windows.channels else self.channels
                answers += last_values(windows, names.index(self.target_name))
        ids = np.array(data.ids)[snapshots.owners].tolist()
        table = answer_table(ids, times, answers, self.classes, self.positive, self.threshold)
        if self.error_bounds:
            table["low"], table["high"] = (answers + bound for bound in self.error_bounds)
        if distances:
            table["novelty"] = np.concatenate(distances)
            table["unfamiliar"] = table["novelty"] > 1
            for covariate in self.estimator.featuriser_.coding.covariates:
                if covariates is not None and covariate.name in self.covariates:
                    table["unfamiliar"] |= covariate.is_unknown(covariates[covariate.name])
        return table

    def _covariates_of(self, data: Dataset) -> pd.DataFrame | None:
        given = pd.DataFrame() if data.covariates is None else data.covariates
        if missing := [name for name in self.covariates if name not in given]:
            raise InputError(
                f"The model also needs {quoted(missing)}, which the new streams lack. "
                "Read them with the same covariates."
            )
        return given[list(self.covariates)] if self.covariates else None


def answer_table(
    ids: list[str],
    times: "pd.Index[Any] | None",
    outputs: Floats,
    classes: tuple[str, ...],
    positive: int,
    threshold: float | None,
) -> pd.DataFrame:
    """`id`, any `time`, `predicted`, and the probability of each class."""
    columns: dict[str, Any] = {"id": ids} | ({} if times is None else {"time": as_written(times)})
    if not classes:
        return pd.DataFrame(columns | {"predicted": outputs})
    columns["predicted"] = np.array(classes, object)[decide(outputs, positive, threshold)]
    return pd.DataFrame(columns | {f"P({name})": outputs[:, n] for n, name in enumerate(classes)})


def as_written(times: "pd.Index[Any]") -> "pd.Index[Any]":
    """Whole numbers without their ".0"."""
    is_whole = times.dtype.kind == "f" and (times % 1 == 0).all() and np.abs(times).max() < 2**53
    return times.astype(np.int64) if is_whole else times
