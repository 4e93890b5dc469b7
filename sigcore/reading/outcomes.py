"""Targets, and what else is known of each stream, from a table of their own."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..base.arrays import Indices
from ..base.errors import InputError
from .labels import (
    first_rows,
    is_constant,
    is_split,
    stream_split,
    stream_values,
)
from .names import FILE_COLUMN, find, find_all, find_present, is_named, listed, words
from .notes import Note, blaming, counted, quoted
from .options import Options
from .roles import Roles, named
from .rules import Rule
from .sources import file_id
from .table import Column, Table


@dataclass(frozen=True)
class Join:
    """How an outcomes table was matched with the streams."""

    columns: tuple[str, ...]
    """Its key."""
    on: tuple[str, ...]
    """The streams' columns that the key was matched with."""
    names: tuple[str, ...]
    """All its columns."""
    without_outcome: list[str]
    without_stream: list[str]

    def unmatched(self) -> pd.DataFrame:
        """Every id that has no match, and what it lacks."""
        lacks = ["an outcome"] * len(self.without_outcome) + ["a stream"] * len(self.without_stream)
        return pd.DataFrame({"id": self.without_outcome + self.without_stream, "lacks": lacks})


@dataclass(frozen=True)
class _Match:
    columns: tuple[str, ...]
    on: tuple[str, ...]
    keys: list[str]
    places: Indices
    """For each stream, its place among the keys, or -1."""
    is_loose: bool

    @property
    def count(self) -> int:
        return int((self.places >= 0).sum())

    @property
    def affinity(self) -> int:
        """2 if both sides name the same thing, as patient and patient_id do; 1 for any id."""
        stems = [[re.sub(" ?id$", "", words(n)) for n in side] for side in (self.columns, self.on)]
        return 2 if stems[0] == stems[1] != [""] else int(is_named(self.columns[0], "id"))


def join_outcomes(
    table: Table, roles: Roles, streams: Indices, ids: list[str], outcomes: Table
) -> Join:
    """Copy the target, and only what else is asked for or safe, from `outcomes` into `table`."""
    with blaming(f'the outcomes file "{outcomes.name}"' if outcomes.name else "the outcomes"):
        match = _best_match(table, roles, streams, ids, outcomes)
        wanted = _wanted(table, outcomes, match.columns)
        for name, role in wanted.items():
            if name in roles.id + roles.time:
                raise InputError(f'"{name}" is also an id or a time of the streams. Rename one.')
            if (cells := _by_stream(outcomes, match, name, role)) is None:
                continue
            # The streams' own table may hold a copy of the target, which must not be a channel.
            for copy in find_present([name], table.names):
                del table.columns[copy]
            table.columns[name] = Column(cells.take(streams))
            if role in ("target", "split"):
                table.options = Options(**table.options.given | {role: name})
    join = Join(
        match.columns,
        match.on,
        tuple(outcomes.names),
        [ids[n] for n in np.flatnonzero(match.places < 0)],
        [match.keys[n] for n in np.setdiff1d(np.arange(len(match.keys)), match.places)],
    )
    notes = [*outcomes.notes, f"Joined by {quoted(match.columns)}."]
    if match.is_loose:
        notes.append('Matched ids without regard to case, leading zeros, ".0" or a file ending.')
    if others := [name for name in outcomes.names if name not in (*match.columns, *wanted)]:
        notes.append(f"Left out {quoted(others)}. Name any known beforehand in covariates.")
    if lacking := join.without_outcome:
        notes.append(Note.quoting(f"No row for {counted(len(lacking), 'stream')}", lacking))
    if spare := join.without_stream:
        notes.append(Note.quoting(f"No stream for {counted(len(spare), 'id')}", spare))
    table.notes += [Note.within("Outcomes", "Outcomes", note) for note in notes]
    return join


def _by_stream(outcomes: Table, match: _Match, name: str, role: str) -> pa.Array | None:
    """A column's value for each stream. A stream without a row has a gap, and is for training."""
    keys, places = outcomes.codes(*match.columns), pa.array(match.places, mask=match.places < 0)
    if role != "split":
        values = stream_values(outcomes, name, keys, role, owner="id")
        kind = pa.string() if values.dtype == object else pa.float64()
        return pa.array(values, kind, from_pandas=True).take(places)
    if (is_test := stream_split(outcomes, name, keys)) is None:
        return None
    return pa.array(np.where(is_test, "test", "train")).take(places).fill_null("train")


def _wanted(table: Table, outcomes: Table, keys: tuple[str, ...]) -> dict[str, str]:
    """The role of each column to copy. No other is used, as it could give the target away."""
    options, names = table.options, [name for name in outcomes.names if name not in keys]
    wanted = dict.fromkeys(find_present(options.covariates, names), "covariate")
    subjects = [name for name in named(names, "subject") if name not in table.columns]
    wanted |= dict.fromkeys(find_present(options.group, names) or subjects, "group")
    if options.split is None and not any(is_split(table, name) for name in table.names):
        wanted |= dict.fromkeys([name for name in names if is_split(outcomes, name)][:1], "split")
    wanted |= dict.fromkeys(find_present(options.split, names), "split")
    if options.target is None:
        free = [n for n in names if n not in wanted and not is_split(outcomes, n)]
        free = [n for n in free if not is_named(n, "id", "row number", "remark")] or free
        if not free:
            raise InputError("there must be a column of ids and a column of targets.")
        wanted[(named(free, "target") or free[::-1])[0]] = "target"
    elif options.target and (
        find_present([options.target], names) or not find_present([options.target], table.names)
    ):
        wanted[find(options.target, names)] = "target"
    return wanted


def _best_match(
    table: Table, roles: Roles, streams: Indices, ids: list[str], outcomes: Table
) -> _Match:
    """`Rule.JOIN`."""
    own = [*roles.id, *named(table.names, "subject", "id"), *find_present(FILE_COLUMN, table.names)]
    own = [name for name in dict.fromkeys(own) if is_constant(table[name], streams)]
    sides = {roles.id: ids} | {
        (name,): table[name].text.take(first_rows(streams)).to_pylist() for name in own
    }
    if given := table.options.join:
        keys = [tuple(find_all(given, outcomes.names))]
    else:
        asked = find_present(
            [table.options.target or "", *listed(table.options.covariates, outcomes.names)],
            outcomes.names,
        )
        keys = [
            (name,)
            for n, name in enumerate(outcomes.names)
            if name not in asked
            and not is_named(name, "target")
            and (not n or is_named(name, "id") or outcomes.distinct(name) == len(outcomes))
        ]
        shared = [name for one in roles.id for name in find_present([one], outcomes.names)]
        if len(shared) == len(roles.id) > 1:
            keys, sides = [tuple(shared)], {roles.id: ids}
    matches = [_match(outcomes, key, on, names) for key in keys for on, names in sides.items()]
    # A key named like one of the streams' columns goes with that column alone.
    paired = {match.columns for match in matches if match.affinity == 2}
    matches = [m for m in matches if m.affinity == 2 or m.columns not in paired]
    most = max((match.count for match in matches), default=0)
    if not most:
        theirs = matches[0].keys if matches else []
        raise InputError(f"no id ({quoted(theirs, 3)}) is a stream's ({quoted(ids, 3)}).")

    def merit(match: _Match) -> tuple[bool, bool, int]:
        is_full = match.count >= Rule.JOIN.limit * most
        return is_full, len(match.keys) == len(outcomes), match.affinity

    best = max(map(merit, matches))
    rivals: dict[bytes, _Match] = {}
    for match in matches:
        # A key with the id's own name is never passed over in silence, however few it matches.
        is_rival = merit(match) == best or (match.affinity == 2 > best[2] and match.count)
        if is_rival and match.columns not in [m.columns for m in rivals.values()]:
            rivals.setdefault(match.places.tobytes(), match)
    if len(rivals) > 1:
        choices = {m.columns[0]: f'join by "{m.columns[0]}"' for m in rivals.values()}
        outcomes.ask("several columns match the streams' ids.", "join", choices)
    return next(iter(rivals.values()))


def _match(outcomes: Table, key: tuple[str, ...], on: tuple[str, ...], ids: list[str]) -> _Match:
    """Exactly or, if that matches more and confuses no two ids, loosely."""
    parts = [outcomes[name].text.take(first_rows(outcomes.codes(*key))) for name in key]
    keys = pc.binary_join_element_wise(*parts, " / ").to_pylist()
    exact = (
        pd.Index(keys).get_indexer(pd.Index(ids))
        if len(set(keys)) == len(keys)
        else np.full(len(ids), -1)
    )
    is_file = on in ((), (FILE_COLUMN,))
    if (exact < 0).any():
        theirs, ours = ([_loosely(name, is_file) for name in side] for side in (keys, ids))
        if len(set(theirs)) == len(keys) and len(set(ours)) == len(set(ids)):
            loose = pd.Index(theirs).get_indexer(pd.Index(ours))
            if (loose >= 0).sum() > (exact >= 0).sum():
                return _Match(key, on, keys, loose, is_loose=True)
    return _Match(key, on, keys, exact, is_loose=False)


def _loosely(name: str, is_file: bool) -> str:
    name = file_id(name) if is_file and re.search(r"\.[a-z]+$", name) else name
    return re.sub(r"\b0+(?=\d)", "", re.sub(r"(?<=\d)[.,]0+\b", "", name.casefold()))
