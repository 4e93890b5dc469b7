"""The reader's entry points: from a source to a Dataset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import Indices
from ..base.errors import InputError
from ..base.wording import counted, quoted
from ..streams.dataset import Dataset
from ..streams.gaps import fill_gaps
from ..streams.stream import Stream
from .casting import cast_the_rest
from .checks import check
from .identity import read_ids
from .labels import read_split, stream_split, stream_values
from .notes import discreet
from .numbers import read_targets
from .options import Options
from .outcomes import Join, join_outcomes
from .proposal import propose
from .roles import Roles
from .samples import Samples, read_samples
from .schema import Schema
from .sources import Source, Sources, read_tables
from .table import Table
from .typed import TYPED_NAME, typed_file
from .windows import cut_windows


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Reading(Dataset):
    """A Dataset, with how it was read."""

    roles: Roles
    schema: Schema
    options: dict[str, Any]
    """The options that were given, apart from `outcomes`."""
    preview: pd.DataFrame
    """The first rows, as they were written."""
    variables: list[str]
    """With one measurement a row, every variable, including any that were left out."""
    files: tuple[str, ...]
    outcomes_file: str | None
    join: Join | None
    typed: str | None = None
    """The text, if it was typed or pasted."""

    @property
    def summary(self) -> str:
        """The streams and the role of each column, in a sentence."""
        roles = {
            "id": self.roles.id,
            "time": self.roles.time,
            "channels": self.channels,
            "covariates": self.roles.covariates,
            "group": [self.roles.group],
            "target": [self.target_name],
            "split": [self.roles.split],
        }
        found = "; ".join(f"{role} {quoted(names)}" for role, names in roles.items() if any(names))
        return f"Read {counted(len(self), 'window' if self.windowing else 'stream')}: {found}."

    @property
    def discreet_notes(self) -> list[str]:
        """The notes, without any id, cell or file name."""
        return list(dict.fromkeys(map(discreet, self.notes)))


def read_streams(
    source: Sources,
    id: str | Sequence[str] | None = None,
    time: str | Sequence[str] | None = None,
    channels: str | Sequence[str] | None = None,
    target: str | None = None,
    split: str | None = None,
    *,
    outcomes: Source | None = None,
    **options: Any,
) -> Reading:
    """Read a table of streams, and work out what each column is for.

    A role left as None is inferred, and "" says that no column has it. A file that can be read in
    two ways raises an error that names the option to settle it.

    Parameters
    ----------
    source : path, open file, (name, bytes), DataFrame, or a list of them
        CSV and other delimited text, a workbook, Parquet, .npy or .ts.
    id : str or list of str, optional
        The columns that say which stream a row belongs to.
    time : str or list of str, optional
        The column of times, or its parts, such as a date and a time of day.
    channels : str or list of str, optional
        The columns of measurements.
    target : str, optional
        The column to predict. "(file class)" takes it from names such as walk_01.csv.
    split : str, optional
        The column that says train or test.
    outcomes : path, open file, (name, bytes) or DataFrame, optional
        A table with a target for each id.
    **options
        `group` is the column that says whose each stream is, and `covariates` are columns that
        are constant in a stream. `window`, `step` and `horizon` cut sliding windows, in rows or
        as durations such as "6h". docs/files.md describes the rest: `variable`, `value`, `join`,
        `layout`, `header`, `sheet`, `outcomes_sheet`, `dates`, `decimal`, `time_unit` and
        `id_spelling`.

    Returns
    -------
    Dataset
        Streams of shape (length, channels), with `notes` on what was done, a `summary`, the
        `roles`, and the `schema` by which to read other files.

    Examples
    --------
    >>> import pandas as pd
    >>> import sigcore as sc
    >>> table = pd.DataFrame({"id": ["a", "a", "b"], "t": [1, 0, 0], "hr": [80, 70, 64]})
    >>> data = sc.read_streams(table)
    >>> data.ids, data.streams[0].values.ravel().tolist(), data.notes
    (['a', 'b'], [70.0, 80.0], ['Sorted the rows of 1 stream by time.'])
    """
    chosen = Options(id, time, channels, target, split, **options)
    return _with_text(_read(*read_tables(source, outcomes, chosen)), source)


def read_typed(text: str, **options: Any) -> Reading:
    """Read typed or pasted cells. One line is one series, and (1, 2) (3, 4) is two rows."""
    return read_streams(typed_file(text), **options)


def read_like(
    source: Sources, model: Dataset | Schema, *, outcomes: Source | None = None, **options: Any
) -> Reading:
    """Read new streams as others were read. They need no target, split or group.

    Parameters
    ----------
    source : path, open file, (name, bytes), DataFrame, or a list of them
    model : Dataset or Schema
        What `read_streams` returned, or its `schema`. Any other Dataset gives just the names of
        its channels and covariates.
    outcomes : path, open file, (name, bytes) or DataFrame, optional
        A table by id, if that is where the covariates are.
    **options
        Options of `read_streams` that differ for this source.

    Returns
    -------
    Dataset
        With the same channels and covariates as `model`.

    Examples
    --------
    >>> known = read_streams(pd.DataFrame({"t": [0, 1], "hr": [70, 80], "bp": [9, 8]}))
    >>> read_like(pd.DataFrame({"bp": [7], "t": [0], "hr": [64]}), known).channels
    ('hr', 'bp')
    """
    schema = model.schema if isinstance(model, Reading) else model
    if not isinstance(schema, Schema):
        covariates = [] if schema.covariates is None else list(schema.covariates.columns)
        schema = Schema.of(schema.channels, covariates, schema.time_unit)
    table, joined = read_tables(source, outcomes, schema.format_options(**options))
    table.options = replace(schema.role_options(table, joined), **options)
    table.answers = dict(schema.answers)
    return _with_text(_read(table, joined), source)


def preview(
    source: Sources, outcomes: Source | None = None, **options: Any
) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """The first rows of the table and of any outcomes, even if they cannot be read as streams."""
    table, joined = read_tables(source, outcomes, Options(**options))
    return table.preview(), joined.preview() if joined else None


def _with_text(data: Reading, source: Any) -> Reading:
    if data.files != (TYPED_NAME,):
        return data
    file = source[0] if isinstance(source, list) else source
    return replace(data, files=(), typed=file[1].decode()) if isinstance(file, tuple) else data


def _read(table: Table, outcomes: Table | None) -> Reading:
    given, top = table.options, table.preview()
    roles = check(table, propose(table))
    streams, ids = read_ids(table, roles)
    join = join_outcomes(table, roles, streams, ids, outcomes) if outcomes else None
    roles = cast_the_rest(table, roles, streams)
    samples = read_samples(table, roles, streams)
    _note_gaps(samples, table.notes)
    data = _series(table, roles, samples, ids, streams)
    if given.window is None:
        targets = stream_values(table, roles.target, streams, "target") if roles.target else None
        is_test = stream_split(table, roles.split, streams) if roles.split else None
        data = replace(data, targets=targets, is_test=is_test, notes=table.notes)
    else:
        data = _windows(
            table, roles, samples, data, streams, join is not None and roles.target in join.names
        )
    return Reading(
        **vars(replace(data, notes=list(dict.fromkeys(data.notes)))),
        roles=roles,
        schema=Schema.settled(table, roles, data.channels),
        options=given.given,
        preview=top,
        variables=table[roles.variable].text.unique().to_pylist() if roles.variable else [],
        files=tuple(
            filter(None, table.files.unique().to_pylist() if table.files else [table.name])
        ),
        outcomes_file=outcomes.name or None if outcomes else None,
        join=join,
    )


def _series(
    table: Table, roles: Roles, samples: Samples, ids: list[str], streams: Indices
) -> Dataset:
    """The whole streams, as yet without targets or a split."""
    values, measured = fill_gaps(samples.readings, samples.lengths)
    ends = np.cumsum(samples.lengths).tolist()
    groups = None
    if roles.group:  # a stream whose subject is not known is its own group
        subjects = stream_values(table, roles.group, streams, "group")
        groups = [subject or f"({name})" for subject, name in zip(subjects, ids, strict=True)]
    covariates = {n: stream_values(table, n, streams, "covariate") for n in roles.covariates}
    columns = {name: pd.Series(cells, dtype=cells.dtype) for name, cells in covariates.items()}
    return Dataset(
        streams=[
            Stream.from_parts(
                values[rows], samples.times[rows], samples.channels, measured[rows], clock=clock
            )
            for rows, clock in zip(map(slice, [0, *ends], ends), samples.clocks, strict=True)
        ],
        ids=ids,
        target_name=roles.target or None,
        time_unit=samples.clocks[0].unit,
        groups=groups,
        group_name=roles.group or None,
        covariates=pd.DataFrame(columns) if columns else None,
    )


def _windows(
    table: Table, roles: Roles, samples: Samples, series: Dataset, streams: Indices, is_joined: bool
) -> Dataset:
    sizes = {k: v for k, v in table.options.given.items() if k in ("window", "step", "horizon")}
    is_test = read_split(table, roles.split)[samples.rows] if roles.split else None
    targets = read_targets(table, roles.target)[samples.rows] if roles.target else None
    if is_joined and roles.target:
        # An outcome belongs to the whole stream, so no rows are spent on a horizon.
        series, targets = (
            replace(series, targets=stream_values(table, roles.target, streams, "target")),
            None,
        )
    series = replace(series, notes=table.notes)
    return cut_windows(series, **sizes, target=series.target_name, targets=targets, is_test=is_test)


def _note_gaps(samples: Samples, notes: list[str]) -> None:
    gaps = np.isnan(samples.readings)
    if not gaps.any():
        return
    if gaps.all():
        raise InputError(f"There are no numbers in {quoted(samples.channels)}.")
    gappy = [name for name, cells in zip(samples.channels, gaps.T, strict=True) if cells.any()]
    notes.append(
        f"Filled {counted(int(np.count_nonzero(gaps)), 'gap')} in {quoted(gappy)} "
        "with the value before, or at the start with the first value."
    )
    never = np.logical_and.reduceat(gaps, np.cumsum(samples.lengths) - samples.lengths)
    if count := int(never.any(axis=1).sum()):
        notes.append(f"In {counted(count, 'stream')} a channel was never measured, and is 0.")
