"""Which column is the id, the time, the target, the split or a channel."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa

from ..base.errors import InputError
from .covariates import guess_group, is_unsafe
from .identity import guess_ids, guess_times, rises_in_streams
from .labels import SIDES, changing_streams, read_ids, stream_targets, stream_values
from .layout import is_archive, is_wide, looks_like_labels
from .names import is_named, words
from .options import quoted
from .sources import FILE_COLUMN
from .table import Table, find, find_all

# A short run of 1, 2, 3 may well be data.
_COUNTED_ROWS = 20


@dataclass(frozen=True)
class Roles:
    """The columns in each role, under the names of the options that would choose them."""

    layout: str
    id: tuple[str, ...]
    time: tuple[str, ...]
    channels: tuple[str, ...]
    target: str
    split: str
    variable: str
    value: str
    group: str = ""
    covariates: tuple[str, ...] = ()


class _Casting:
    """Hands out each column once: first those that the caller named, then those guessed."""

    def __init__(self, table: Table) -> None:
        self.table, names = table, list(table.columns)
        self.given = {
            role: find_all(wanted, names)
            for role in ("id", "time", "target", "split", "variable", "value")
            if (wanted := getattr(table.options, role)) is not None
        }
        taken = {name for chosen in self.given.values() for name in chosen}
        self.free = [name for name in names if name not in taken]

    def named(self, role: str, *kinds: str) -> list[str]:
        return [
            name
            for name in self.free
            if is_named(name, role) and (not kinds or self.table[name].kind in kinds)
        ]

    def take(self, role: str, guess: Sequence[str]) -> list[str]:
        chosen = self.given.get(role, list(guess))
        self.free = [name for name in self.free if name not in chosen]
        return chosen

    def take_one(self, role: str, guesses: Sequence[str]) -> str:
        chosen = self.take(role, guesses[:1])
        if len(chosen) > 1:
            raise InputError(f"{role} must be one column; got {quoted(chosen)}.")
        return "".join(chosen)

    def leave_out(self, names: Sequence[str], reason: str) -> None:
        if names := self.take("", names):
            self.table.notes.append(f"Left out {quoted(names)}: {reason}.")


def infer_roles(table: Table) -> Roles:
    options, cast = table.options, _Casting(table)
    values, variables = cast.named("value"), cast.named("variable", "text")
    is_tall = all(cast.given.get(r, v) for r, v in (("value", values), ("variable", variables)))
    if not is_tall and any(cast.given.get(role) for role in ("variable", "value")):
        raise InputError("For one measurement a row, name both the variable and the value column.")
    variable = cast.take_one("variable", variables if is_tall else [])
    value = cast.take_one("value", values if is_tall else [])
    asked = [] if is_tall else cast.take("", find_all(options.channels or [], list(table.columns)))
    split = cast.take_one("split", [name for name in cast.free if is_split(table, name)])
    wide = not is_tall and is_wide(table, [*cast.free, *asked], cast.given)
    if wide:
        cast.take("", [FILE_COLUMN])
        ids, times = cast.take("id", cast.named("id")[:1]), list[str]()
        target = cast.take_one("target", _wide_targets(cast))
    else:
        ids, times = _ids_and_times(cast, [variable] if is_tall else [])
        target = _target(cast, ids, has_channels=is_tall or bool(asked))
    cast.take("", [FILE_COLUMN])
    streams = np.arange(len(table)) if wide else read_ids(table, ids)[0]
    group = options.group
    group = (
        guess_group(table, ids, target, streams)
        if group is None
        else group and find(group, list(table.columns))
    )
    covariates = find_all(options.covariates or [], list(table.columns))
    if options.covariates is None and target and not wide and table.has_header:
        fixed = [
            n
            for n in _fixed(cast, ids)
            if n != group and not is_named(n, "target") and table[n].kind in ("number", "text")
        ]
        if not options.window and (
            asked or is_tall or any(n not in fixed and table[n].kind == "number" for n in cast.free)
        ):
            targets = stream_targets(table, target, streams)
            for name in fixed:
                if reason := is_unsafe(
                    name, stream_values(table, name, streams, "covariate"), target, targets
                ):
                    cast.leave_out([name], reason)
                else:
                    covariates.append(name)
    cast.take("", [group, *covariates])
    if not asked:
        _leave_out_the_rest(cast, [] if wide else ids, is_tall)
    channels = asked or cast.free
    if options.window and target and not asked and not is_tall:
        if channels:
            table.notes.append(f'Past values of "{target}" are used only if named as a channel.')
        channels = channels or [target]
    if not channels and not is_tall:
        raise InputError(" ".join(["No column of numbers is left for a channel.", *table.notes]))
    layout = "wide" if wide else "long"
    return Roles(
        layout,
        tuple(ids),
        tuple(times),
        tuple(channels),
        target,
        split,
        variable,
        value,
        group,
        tuple(covariates),
    )


def is_split(table: Table, name: str) -> bool:
    column = table[name]
    if column.kind == "text" and name != FILE_COLUMN:
        sides = {cell.lower() for cell in column.sample}
        return sides <= SIDES.keys() and (len(sides) > 1 or is_named(name, "split"))
    return bool(re.fullmatch("is (train|test)", words(name)))


def _ids_and_times(cast: _Casting, variable: list[str]) -> tuple[list[str], list[str]]:
    table = cast.table
    sure = cast.take("time", guess_times(table, cast.free))
    ids = cast.given["id"] if "id" in cast.given else guess_ids(table, cast.free, sure, variable)
    cast.take("id", ids)
    if sure or "time" in cast.given:
        return ids, sure
    # A column such as "hour" may go round and round, and sorting by it would then scramble rows.
    likely = cast.named("maybe time", "number")
    unique = [name for name in likely if table.distinct(*ids, *variable, name) == len(table)]
    if len(likely) > 1:  # such as a year and a month: only one that is in order can be the time
        unique = [name for name in unique if rises_in_streams(table, name, ids)]
    return ids, cast.take("time", unique[:1])


def _target(cast: _Casting, ids: list[str], *, has_channels: bool) -> str:
    table = cast.table
    if "target" in cast.given:
        return cast.take_one("target", [])
    streams = table.groups(ids)
    named = sorted(cast.named("target"), key=lambda name: len(words(name).split()))
    if named:
        # A change in a few streams is a slip, refused later. In most, it labels rows, not streams.
        most = np.inf if table.options.window else (streams.max() + 1) / 2
        steady = (name for name in named if changing_streams(table[name], streams) <= most)
        return cast.take_one("target", list(islice(steady, 1)))
    fixed = [name for name in _fixed(cast, ids) if table[name].kind in ("number", "text")]
    if not has_channels and all(n in fixed or table[n].kind != "number" for n in cast.free):
        return ""
    target = cast.take_one("target", [n for n in fixed if words(n) == "y"] or fixed[-1:])
    if target:
        table.notes.append(f'Took "{target}" as the target, as it is constant in each stream.')
        cast.leave_out([n for n in fixed if n != target], "constant too, so possibly an outcome")
    return target


def _fixed(cast: _Casting, ids: list[str]) -> list[str]:
    """Columns that differ between streams and never within one."""
    table = cast.table
    streams = table.groups(ids)
    count = streams.max() + 1
    if count == 1 or count == len(table):
        return []
    return [
        name
        for name in cast.free
        if len(set(table[name].sample)) > 1
        and name != FILE_COLUMN
        and not is_named(name, "id")
        and not is_named(name, "split")
        # A channel measured once in each stream is constant too, but it is mostly gaps.
        and len(table) - table[name].present.null_count > max(count, len(table) / 2)
        and not any(changing_streams(table[name], top) for top in (streams[:5000], streams))
    ]


def _wide_targets(cast: _Casting) -> list[str]:
    table, free = cast.table, cast.free
    text = [name for name in free if table[name].kind == "text"]
    if table.has_header:
        return cast.named("target") or [name for name in free if words(name) == "y"] or text
    ends = [name for name in free[:1] + free[-1:] if looks_like_labels(table, name)]
    return text or (free[:1] if is_archive(table) else ends)


def _leave_out_the_rest(cast: _Casting, ids: list[str], is_tall: bool) -> None:
    table = cast.table
    if is_tall:
        cast.leave_out(cast.free, "the channels are the variables")
    cast.leave_out([n for n in cast.free if table[n].kind == "text"], "text")
    cast.leave_out([n for n in cast.free if table[n].kind in ("date", "clock")], "dates or times")
    if table.has_header:
        cast.leave_out(cast.named("id", "empty", "number"), "an id")
        cast.leave_out(
            cast.named("target"), "named like a target, so it could give the answer away"
        )
        cast.leave_out(cast.named("split"), "a split")
        cast.leave_out([n for n in cast.free if _counts_rows(table, n, ids)], "a row number")
        if len(cast.free) > len(empty := [n for n in cast.free if table[n].kind == "empty"]):
            cast.leave_out(empty, "empty")
    if len(cast.free) > 1:
        slipped = [name for name in cast.free if _is_fixed_but_for_a_slip(table, name, ids)]
        cast.leave_out(slipped, "constant in all but a few streams, so possibly an outcome")
    if kept := _fixed(cast, ids):
        table.notes.append(f"Kept as channels, though constant in each stream: {quoted(kept)}.")


def _is_fixed_but_for_a_slip(table: Table, name: str, ids: list[str]) -> bool:
    """Unlike a flag for a rare event, it differs from stream to stream."""
    streams, column = table.groups(ids), table[name]
    count = streams.max() + 1
    commonest = max(Counter(column.sample).values(), default=0)
    slips = 1 + count // 100
    return bool(
        10 <= count <= (len(table) - column.present.null_count) / 3
        and commonest < 0.95 * len(column.sample)
        # The top of the table rules out most columns cheaply.
        and changing_streams(column, streams[:5000]) <= 1 + streams[:5000].max() // 20
        and 0 < changing_streams(column, streams) <= slips
    )


def _counts_rows(table: Table, name: str, ids: list[str]) -> bool:
    """Named as a row number and rising or, among several streams, counting through the file."""
    column = table[name]
    if not column.sample or not all(re.fullmatch("[0-9]{1,15}", cell) for cell in column.sample):
        return False
    rises = np.diff(list(map(int, column.sample))) > 0
    if is_named(name, "row number") and table.distinct(*ids, name) == len(table):
        return words(name) not in ("index", "n", "no") or 2 * int(rises.sum()) >= len(rises)
    is_likely = len(table) >= _COUNTED_ROWS or name == next(iter(table.columns))
    if not (is_likely and rises.all() and column.sample[0] in "01" and table.distinct(*ids) > 1):
        return False
    counting = pa.array(np.arange(len(table)) + int(column.sample[0]))
    return bool(column.text.equals(counting.cast(pa.string())))
