"""Targets, and what else is known of each stream, from a table of their own."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..base.arrays import Indices
from ..base.errors import InputError
from ..base.wording import counted, quoted
from .labels import first_rows, is_constant, is_split, stream_split, stream_values
from .layout import counts_rows
from .names import FILE_COLUMN, find, find_all, find_present, is_named, words
from .notes import Note, blaming
from .roles import Roles, named
from .rules import Rule
from .sources import file_id
from .table import Column, Table


@dataclass(frozen=True)
class Join:
    """How an outcomes table was matched with the streams."""

    columns: tuple[str, ...]
    """Its key."""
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
    keys: list[str]
    places: Indices
    """For each stream, its place among the keys, or -1."""
    is_loose: bool
    affinity: int
    """2 if both sides name the same thing, as patient and patient_id do; 1 for another id."""

    @property
    def count(self) -> int:
        return int((self.places >= 0).sum())


def join_outcomes(
    table: Table, roles: Roles, streams: Indices, ids: list[str], outcomes: Table
) -> Join:
    """Copy the target, and only what else is asked for or safe, from `outcomes` into `table`."""
    with blaming(f'the outcomes file "{outcomes.name}"' if outcomes.name else "the outcomes"):
        match = _best_match(table, roles, streams, ids, outcomes)
        wanted = _wanted(table, outcomes, match.columns)
        for name, role in wanted.items():
            if find_present([name], roles.id + roles.time):
                raise InputError(f'"{name}" is also an id or a time of the streams. Rename one.')
            if (cells := _by_stream(outcomes, match, name, role)) is None:
                continue
            # The streams' own table may hold a copy of the target, which must not be a channel.
            for copy in find_present([name], table.names):
                del table.columns[copy]
            table.columns[name] = Column(cells.take(streams))
            if role in ("target", "split"):
                chosen: dict[str, Any] = {role: name}
                table.options = replace(table.options, **chosen)
    join = Join(
        match.columns,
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
    subjects = [name for name in named(names, "subject") if not find_present([name], table.names)]
    wanted |= dict.fromkeys(find_present(options.group, names) or subjects, "group")
    if options.split is None and not any(is_split(table, name) for name in table.names):
        wanted |= dict.fromkeys([name for name in names if is_split(outcomes, name)][:1], "split")
    wanted |= dict.fromkeys(find_present(options.split, names), "split")
    if options.target is None and (named(names, "target") or not named(table.names, "target")):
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
    keys = (
        [tuple(find_all(table.options.join, outcomes.names))]
        if table.options.join
        else _keys(table, roles, outcomes)
    )
    matches = [
        _match(outcomes, key, on, names)
        for key in keys
        for on, names in sides.items()
        if len(key) == max(len(on), 1) or on == roles.id
    ]
    # A column that is neither first nor named as an id may be a measurement that matches by chance.
    matches = [
        match
        for match in matches
        if match.affinity or match.columns == keys[0] or match.count >= 0.9 * len(outcomes)
    ]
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

    best = max(matches, key=merit)
    rivals: dict[bytes, _Match] = {}
    for match in matches:
        # A better name, or more matches than a vaguely named key has, is never passed over.
        is_rival = (
            merit(match) == merit(best)
            or (match.affinity > best.affinity and match.count > 0)
            or (match.count == most > best.count and best.affinity < 2)
        )
        if is_rival and match.columns not in [m.columns for m in rivals.values()]:
            rivals.setdefault(match.places.tobytes(), match)
    if len(rivals) > 1:
        choices = {m.columns[0]: f'join by "{m.columns[0]}"' for m in rivals.values()}
        outcomes.ask("several columns match the streams' ids.", "join", choices)
    return next(iter(rivals.values()))


def _keys(table: Table, roles: Roles, outcomes: Table) -> list[tuple[str, ...]]:
    """The columns of a compound id if they are all there, or else each that could be an id."""
    names = outcomes.names
    shared = [name for one in roles.id for name in find_present([one], names)]
    if len(shared) == len(roles.id) > 1:
        return [tuple(shared)]
    asked = [
        *find_present(table.options.target, names),
        *find_present(table.options.covariates, names),
    ]
    unique = [
        n
        for n in names[:-1] + outcomes.holding(names[-1:], "text")
        if outcomes.distinct(n) == len(outcomes)
    ]
    likely = dict.fromkeys([names[0], *shared, *named(names, "id"), *unique])
    return [(name,) for name in likely if name not in asked and not is_named(name, "target")]


def _match(outcomes: Table, key: tuple[str, ...], on: tuple[str, ...], ids: list[str]) -> _Match:
    """Exactly or, if that matches more and confuses no two ids, loosely."""
    parts = [outcomes[name].text.take(first_rows(outcomes.codes(*key))) for name in key]
    keys = pc.binary_join_element_wise(*parts, " / ").to_pylist()
    theirs, ours = (
        [re.sub(r" ?id$| (no|nr|number|code)$", "", words(n)) for n in side] for side in (key, on)
    )
    is_row_number = not theirs[0] and on != key and counts_rows(outcomes, key[0], [])
    affinity = 2 if theirs == ours != [""] else int(is_named(key[0], "id") and not is_row_number)
    match = _Match(key, keys, _places(ids, keys), is_loose=False, affinity=affinity)
    if match.count < len(ids):
        is_file = on in ((), (FILE_COLUMN,))
        theirs, ours = ([_loosely(name, is_file) for name in side] for side in (keys, ids))
        loose = replace(match, places=_places(ours, theirs), is_loose=True)
        if loose.count > match.count and (len(set(theirs)), len(set(ours))) == (
            len(keys),
            len(set(ids)),
        ):
            return loose
    return match


def _places(ids: list[str], keys: list[str]) -> Indices:
    places = {key: n for n, key in enumerate(keys)}
    return np.array([places.get(name, -1) for name in ids])


def _loosely(name: str, is_file: bool) -> str:
    name = file_id(name) if is_file and re.search(r"\.[a-z]+$", name) else name
    return re.sub(r"\b0+(?=\d)", "", re.sub(r"(?<=\d)[.,]0+\b", "", name.casefold()))
