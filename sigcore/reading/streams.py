"""The reader's entry points: from a source to a Dataset."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import Indices
from ..base.errors import InputError
from ..limits import MAX_STREAMS, whole_number
from ..streams.dataset import Dataset
from ..streams.gaps import fill_gaps
from ..streams.stream import Stream, channel_names
from .labels import read_ids, stream_split, stream_targets, stream_values
from .notes import counted, discreet, quoted
from .options import Options
from .outcomes import join_outcomes, without_outcome
from .roles import Roles, infer_roles
from .samples import Samples, read_samples
from .schema import Schema
from .sources import Source, Sources, file_id, read_table
from .table import Table
from .windows import cut_windows


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Reading(Dataset):
    """A Dataset, with how it was read."""

    roles: Roles
    variables: list[str]
    """With one measurement a row, every variable, including any that were left out."""
    preview: pd.DataFrame
    """The first rows, as they were written."""
    options: dict[str, Any]
    """The options that were given, apart from `outcomes`."""
    schema: Schema
    files: tuple[str, ...]
    outcomes_file: str | None

    @property
    def discreet_notes(self) -> list[str]:
        """The notes, without any id, cell or file name."""
        return list(dict.fromkeys(map(discreet, self.notes)))

    @property
    def summary(self) -> str:
        """The streams and the role of each column, in a sentence."""
        roles = {
            "id": self.roles.id,
            "time": self.roles.time,
            "channels": self.channels,
            "covariates": self.roles.covariates,
            "group": [self.group_name] if self.group_name else [],
            "target": [self.target_name] if self.target_name else [],
            "split": [self.roles.split] if self.roles.split else [],
        }
        found = "; ".join(f"{role} {quoted(names)}" for role, names in roles.items() if names)
        return f"Read {counted(len(self), 'stream')}: {found}."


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
    """Read a local file, an open file, a (name, bytes) pair, a DataFrame, or a list of them.

    A role left as None is inferred, and "" says that no column has it. `outcomes` is a table of
    targets by id. docs/files.md lists the other options: variable, value, layout, window, step,
    horizon, header, sheet, dates, decimal and time_unit.

    >>> table = pd.DataFrame({"id": ["a", "a", "b"], "t": [1, 0, 0], "hr": [80, 70, 64]})
    >>> data = read_streams(table)
    >>> data.ids, data.streams[0].values.ravel().tolist(), data.notes
    (['a', 'b'], [70.0, 80.0], ['Sorted the rows of 1 stream by time.'])
    """
    chosen = Options(id, time, channels, target, split, **options)
    if outcomes is None:
        return _read(read_table(source, chosen))
    table = read_table(source, replace(chosen, target=""))
    return _read(table, read_table(outcomes, Options(target=target, decimal=chosen.decimal)))


def read_typed(text: str, **options: Any) -> Reading:
    """Read typed or pasted cells. One line is one series, and (1, 2) (3, 4) is two rows."""
    return read_streams(typed_file(text), **options)


def typed_file(text: str) -> tuple[str, bytes]:
    """Typed or pasted cells as a (name, bytes) source."""
    bare = text.strip()
    if re.match(r"[(\[]", bare) and (points := re.findall(r"[(\[]([^()\[\]]*)[)\]]", bare)):
        if stray := re.sub(r"[(\[][^()\[\]]*[)\]]", "", bare).strip("()[],; \t\r\n"):
            raise InputError(f"{quoted([stray])} stands outside the brackets.")
        text = bare = (
            "\n".join(points) if len(points) == 1 else "\n".join(points).replace(",", "\t")
        )
    if not bare:
        raise InputError("There are no rows yet. Type some numbers, such as 1, 6, 3, 9, 5.")
    if "\n" not in bare:
        between = next((mark for mark in ("\t", ";") if mark in bare), r"\s*,\s*|\s+")
        text = "\n".join(f'"{cell}"' for cell in re.split(between, bare.replace('"', "")))
    return "pasted.txt", text.encode(errors="replace")


def read_like(
    source: Sources, model: Reading | Schema, *, outcomes: Source | None = None, **options: Any
) -> Reading:
    """Read new streams as `model` was read, with its channels. They need no target or split."""
    schema = model if isinstance(model, Schema) else model.schema
    table = read_table(source, schema.format_options(**options))
    table.options = schema.role_options(table, None)
    return _read(table)


def preview(source: Sources, **options: Any) -> pd.DataFrame:
    """The first rows as written, even if the table cannot yet be read as streams."""
    return read_table(source, Options(**options)).preview()


def _read(table: Table, outcomes: Table | None = None) -> Reading:
    roles, top = infer_roles(table), table.preview()
    if outcomes is not None:
        roles = without_outcome(table, roles, outcomes)
    streams, ids = read_ids(table, roles.id)
    if roles.layout == "wide":
        ids = [ids[n] for n in streams] if ids else [str(n + 1) for n in range(len(table))]
        streams = np.arange(len(table))
    ids = ids or [file_id(table.name) or "1"]
    whole_number("The number of streams", len(ids), MAX_STREAMS)
    samples = read_samples(table, roles, streams)
    if not table.has_header and roles.layout == "long":
        samples = replace(samples, channels=channel_names(None, len(samples.channels)))
    _note_gaps(samples, table.notes)
    if table.options.window is None:
        data = _whole_streams(table, roles, samples, ids, streams)
    else:
        table.options = replace(table.options, **{"step": 1, "horizon": 1} | table.options.given)
        data = cut_windows(table, roles, samples, ids)
    notes = list(dict.fromkeys(table.notes))
    data = replace(data, target_name=roles.target or None, time_unit=samples.time_unit, notes=notes)
    if outcomes is not None:
        data = join_outcomes(data, roles, outcomes)
        table.options = replace(table.options, target=outcomes.options.target)
    settled = {k: v if isinstance(v, str) else list(v) for k, v in vars(roles).items()}
    settled |= {"channels": list(data.channels)} if roles.variable else {}
    schema = Schema(replace(table.options, **settled), table.answers)
    variables = table[roles.variable].text.unique().to_pylist() if roles.variable else []
    return Reading(
        **vars(data),
        roles=roles,
        variables=variables,
        preview=top,
        options=table.options.given,
        schema=schema,
        files=tuple(
            table.files.unique().to_pylist() if table.files else filter(None, [table.name])
        ),
        outcomes_file=outcomes.name if outcomes else None,
    )


def _whole_streams(
    table: Table, roles: Roles, samples: Samples, ids: list[str], streams: Indices
) -> Dataset:
    values, measured = fill_gaps(samples.readings, samples.lengths)
    ends = np.cumsum(samples.lengths).tolist()
    return Dataset(
        streams=[
            Stream.from_parts(values[rows], samples.times[rows], samples.channels, measured[rows])
            for rows in map(slice, [0, *ends], ends)
        ],
        ids=ids,
        groups=[
            g or i
            for g, i in zip(stream_values(table, roles.group, streams, "group"), ids, strict=True)
        ]
        if roles.group
        else None,
        group_name=roles.group or None,
        covariates=pd.DataFrame(
            {
                n: pd.Series(v := stream_values(table, n, streams, "covariate"), dtype=v.dtype)
                for n in roles.covariates
            }
        )
        if roles.covariates
        else None,
        targets=stream_targets(table, roles.target, streams) if roles.target else None,
        is_test=stream_split(table, roles.split, streams) if roles.split else None,
    )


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
