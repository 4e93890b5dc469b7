"""Targets from a file of their own, joined by id."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..streams.dataset import Dataset
from .labels import read_ids, stream_split, stream_targets
from .names import is_named
from .notes import Note, counted, quoted
from .roles import Roles, is_split
from .sources import FILE_COLUMN, file_id
from .table import Table, find


def outcome_columns(outcomes: Table, roles: Roles) -> tuple[list[str], str, list[str]]:
    """The id, target and split columns. No other is used, as it could give the target away."""
    names, wanted = list(outcomes.columns), outcomes.options.target
    spelling = {name.casefold(): name for name in names}
    keys = [spelling[name.casefold()] for name in roles.id if name.casefold() in spelling]
    keys = keys or [next((name for name in names if is_named(name, "id")), names[0])]
    splits = [name for name in names if name not in keys and is_split(outcomes, name)]
    free = [name for name in names if name not in keys + splits]
    if not free:
        raise InputError("The outcomes file needs a column of ids and a column of targets.")
    named = [name for name in free if is_named(name, "target")]
    target = find(wanted, free, "outcome") if wanted else (named or free[::-1])[0]
    return keys, target, splits


def without_outcome(table: Table, roles: Roles, outcomes: Table) -> Roles:
    """The streams' own table may hold a copy of the target, which must not become a channel."""
    target = outcome_columns(outcomes, roles)[1].casefold()
    others = tuple(name for name in roles.channels if name.casefold() != target)
    if table.options.channels or others in ((), roles.channels):
        return roles
    table.notes.append(f'Left out "{target}": the outcomes file has it as the target.')
    return replace(roles, channels=others)


def join_outcomes(data: Dataset, roles: Roles, outcomes: Table) -> Dataset:
    keys, target, splits = outcome_columns(outcomes, roles)
    if others := [name for name in outcomes.columns if name not in (*keys, target, *splits)]:
        outcomes.notes.append(f'Took "{target}" as the target, and left out {quoted(others)}.')
    groups, known = read_ids(outcomes, keys)
    ids = data.sources or data.ids
    if roles.id in ((), (FILE_COLUMN,)) and set(known).isdisjoint(ids):
        known = list(map(file_id, known))
    place = {name: n for n, name in enumerate(known)}
    rows = np.array([place.get(name, -1) for name in ids])
    if (rows < 0).all():
        raise InputError(
            f"No id in the outcomes file ({quoted(known, 3)}) is a stream's ({quoted(ids, 3)})."
        )
    if lacking := list(dict.fromkeys(name for name in ids if name not in place)):
        outcomes.notes.append(
            Note.quoting(f"No row for {counted(len(lacking), 'stream')}", lacking)
        )
    if spare := list(pd.Index(known).difference(ids, sort=False)):
        outcomes.notes.append(Note.quoting(f"No stream for {counted(len(spare), 'id')}", spare))
    targets = stream_targets(outcomes, target, groups)[rows]
    targets[rows < 0] = None
    is_test = data.is_test
    if (
        splits
        and is_test is None
        and (sides := stream_split(outcomes, splits[0], groups)) is not None
    ):
        is_test = sides[rows] & (rows >= 0)
    notes = [*data.notes, *(Note.within("Outcomes", "Outcomes", note) for note in outcomes.notes)]
    return replace(data, targets=targets, target_name=target, is_test=is_test, notes=notes)
