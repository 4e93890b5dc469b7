"""Deciding what each column is for. Nothing that could leak the answer becomes a channel."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pyarrow.compute as pc

from ..arrays import Floats
from ..errors import InputError
from . import vocabulary as words
from .grouping import Groups, holds_split, outcome_values
from .numbers import holds_numbers, numbers
from .table import Options, Table, codes, listed, sample, text
from .times import holds_moments, holds_times_of_day


@dataclass
class Roles:
    groups: Groups
    of: dict[str, str] = field(default_factory=dict)
    """By column: id, time, channel, target, split, variable, value or left out."""
    readings: dict[str, Floats] = field(default_factory=dict)
    """The numbers of the channels, or of the value column."""

    def column(self, role: str) -> str | None:
        return next((name for name, own in self.of.items() if own == role), None)


def assign_roles(table: Table, name: str, options: Options) -> Roles:
    """Take the roles that `options` gives, and infer the rest. `name` is a lone stream's id."""
    return _Inference(table, name, options).run()


class _Inference:
    def __init__(self, table: Table, name: str, options: Options) -> None:
        self.table, self.options = table, options
        self.roles = Roles(Groups(np.zeros(len(table), np.intp), [name]))
        self.is_numeric = cache(lambda column: holds_numbers(table.columns[column]))
        self.numbers = cache(lambda column: numbers(table, column, options))

    @property
    def free(self) -> list[str]:
        return [name for name in self.table.columns if name not in self.roles.of]

    def run(self) -> Roles:
        table, options, roles = self.table, self.options, self.roles
        for role in ("id", "time", "target", "split"):
            if name := getattr(options, role):
                if roles.of.setdefault(table.find(name), role) != role:
                    raise InputError(
                        f'"{name}" cannot be both the {roles.of[table.find(name)]} and the {role}.'
                    )
        self.find_measurements()
        asked = [] if roles.column("value") else list(map(table.find, options.channels or ()))
        roles.of = dict.fromkeys(asked, "channel") | roles.of
        if options.split is None:
            self.take("split", [name for name in self.free if self.is_split(name)])
        if options.time is None:
            self.find_time()
        self.find_ids()
        if options.time is None and not roles.column("time"):
            self.take("time", [name for name in self.free if self.is_clock(name)])
        self.leave_out_row_numbers()
        self.find_target()
        self.leave_out(
            [n for n in self.free if words.phrase(n) in words.SPLITS], "it may be a split"
        )
        self.leave_out(
            [name for name in self.free if not self.is_numeric(name)], "it is not numbers"
        )
        self.leave_out(
            [name for name in self.free if not sample(table.columns[name])], "it is empty"
        )
        if value := roles.column("value"):
            self.leave_out(self.free, f'the measurements are in "{value}"')
            asked = [value]
        channels = asked or self.free
        if not channels and options.slide and (target := roles.column("target")):
            channels = [target]
        if not channels:
            raise InputError(
                f"No column of numbers is left to be a channel. {' '.join(options.notes)}"
            )
        roles.readings = {name: self.numbers(name) for name in channels}
        roles.of = {
            n: roles.of.get(n, "channel" if n in channels else "left out") for n in table.columns
        }
        return roles

    def take(self, role: str, candidates: list[str]) -> None:
        if candidates:
            self.roles.of[candidates[0]] = role

    def leave_out(self, names: list[str], reason: str) -> None:
        self.roles.of |= dict.fromkeys(names, "left out")
        if names and not self.options.channels:
            self.options.note(f"Left out {listed(names)}: {reason}.")

    def find_measurements(self) -> None:
        """One measurement a row: a column names the channel, and another has its value."""
        if self.options.layout not in (None, "measurements"):
            return
        values = [name for name in self.free if words.phrase(name) in words.VALUES]
        variables = [
            name
            for name in self.free
            if {*words.phrase(name).split()[:1]} & words.VARIABLES and not self.is_numeric(name)
        ]
        if self.options.layout:
            plain = [name for name in self.free if not words.names_a_role(name)]
            values = values or [name for name in plain if self.is_numeric(name)]
            variables = variables or [name for name in plain if name not in values[-1:]]
            if not values or not variables:
                raise InputError('Name one column "variable" and another "value" for this layout.')
        # Beside no id, a vague name such as "sensor" is more likely to be the id.
        identified = self.options.id or any(map(words.names_an_id, self.free))
        vague = ("sensor", "name", "item", "type")
        variables = [
            n
            for n in variables
            if identified or self.options.layout or words.phrase(n) not in vague
        ]
        if values and variables:
            self.take("value", values[::-1])
            self.take("variable", variables)

    def is_split(self, name: str) -> bool:
        return holds_split(self.table.columns[name]) or words.phrase(name) in (
            "is test",
            "is train",
        )

    def find_time(self) -> None:
        columns = self.table.columns
        moments = [name for name in self.free if holds_moments(columns[name])]
        named = [name for name in self.free if words.names_a_time(name)]
        # T is a temperature if there is a plainer name.
        named.sort(key=lambda name: (name not in moments, name == "T", len(name) == 1))
        hours = [name for name in moments if holds_times_of_day(columns[name])]
        days = [name for name in named + moments if name in moments and name not in hours]
        if hours and days and all(len(cell) <= 10 for cell in sample(columns[days[0]])):
            day, hour = text(columns[days[0]]), text(columns[hours[0]])
            columns[days[0]] = pc.binary_join_element_wise(day, hour, " ")
            self.roles.of |= {days[0]: "time", hours[0]: "left out"}
            self.options.note(f'Joined "{days[0]}" and "{hours[0]}" into one time.')
            return
        usable = [name for name in named if name in moments or self.is_numeric(name)]
        self.take("time", usable + moments + named)
        self.leave_out([n for n in named if n in self.free and len(n) > 1], "it is a second time")

    def is_clock(self, name: str) -> bool:
        """Whether a column with a looser name, or none, can serve as the time."""
        if not self.is_numeric(name) or len(self.table) < 2:
            return False
        said = {*words.phrase(name).split()}
        if not self.table.has_header:
            return name == self.free[0] and len(self.free) > 1 and self.counts_rows(name, least=5)
        if not said & (words.CLOCKS | words.TIMES):
            return False
        values, groups = self.numbers(name), self.roles.groups
        order = np.argsort(groups.owner, kind="stable")
        falls = (np.diff(values[order]) < 0) & (np.diff(groups.owner[order]) == 0)
        plain = words.phrase(name) in words.CLOCKS and name != "s"
        distinct = self.roles.column("value") or not groups.repeats(values)
        return bool(distinct and not np.isnan(values).any() and (plain or not falls.any()))

    def find_ids(self) -> None:
        table, roles = self.table, self.roles
        named = [name for name in self.free if words.names_an_id(name) and self.is_label(name)]
        ids = [name for name, role in roles.of.items() if role == "id"]
        time, variable = roles.column("time"), roles.column("variable")
        if self.options.id is None:
            shared = [name for name in named if len(codes(table.columns[name])[1]) < len(table)]
            ids = shared[:1]
            unnamed = [name for name in self.free if not words.names_a_target(name)]
            texts = [
                n for n in unnamed if not self.is_numeric(n) and not holds_moments(table.columns[n])
            ]
            if time and (others := shared[1:] or ([] if ids else texts + unnamed[:1])):
                ids = self.separating(ids, others, [time, *filter(None, [variable])])
            elif not ids and table.has_header:
                ids = [
                    name
                    for name in texts
                    if name == next(iter(table.columns)) and self.in_runs(name)
                ]
        roles.of |= dict.fromkeys(ids, "id")
        if ids:
            roles.groups = Groups.by(table, ids, self.options)
        self.leave_out([name for name in named if name not in ids], "it looks like an id")

    def is_label(self, name: str) -> bool:
        found = sample(self.table.columns[name])
        return not self.is_numeric(name) or not any(
            cell.partition(".")[2].strip("0") for cell in found
        )

    def separating(self, ids: list[str], others: list[str], keys: list[str]) -> list[str]:
        """The ids, and any further columns that are needed to keep times from recurring."""

        def repeats(names: list[str]) -> float:
            rows = np.column_stack([codes(self.table.columns[name])[0] for name in names + keys])
            return 1 - len(np.unique(rows @ _WEIGHTS[: rows.shape[1]])) / len(rows)

        before = repeats(ids)
        for name in others[:4]:
            count = len(codes(self.table.columns[name])[1])
            if self.is_label(name) and 1 < count <= len(self.table) / 2:
                after = repeats([*ids, name])
                alone = (
                    not ids and name == next(iter(self.table.columns)) and not self.is_numeric(name)
                )
                if (before > 0.2 and after < before - 0.2) or alone:
                    ids, before = [*ids, name], after
        return ids

    def in_runs(self, name: str) -> bool:
        places, labels = codes(self.table.columns[name])
        return bool((np.diff(places) >= 0).all()) and len(labels) <= len(places) / 2

    def counts_rows(self, name: str, least: int) -> bool:
        if len(self.table) < least or not self.is_numeric(name):
            return False
        values = self.numbers(name)
        return values[0] in (0, 1) and bool((np.diff(values) == 1).all())

    def leave_out_row_numbers(self) -> None:
        several = len(self.roles.groups.ids) > 1
        first = next(iter(self.table.columns)) if self.roles.column("time") else None
        counters = [
            name
            for name in self.free
            if words.names_a_row_number(name)
            and (name.upper() != name or name == "#")  # NO is a gas
            or ((several or name == first) and self.counts_rows(name, least=6))
        ]
        self.leave_out(counters, "it numbers the rows")

    def find_target(self) -> None:
        roles, options = self.roles, self.options
        named = [name for name in self.free if words.names_a_target(name)]
        steady = [name for name in self.free if self.is_steady(name, named=name in named)]
        if options.target is None:
            likely = [name for name in steady if name in named or name.lower() == "y"]
            numeric = [name for name in steady if self.is_numeric(name)]
            sole = [*numeric, *steady][:1] if len(numeric) == 1 or len(steady) == 1 else []
            sole = sole if len(self.free) > 1 or roles.column("value") else []
            self.take("target", named if options.slide else likely or sole)
        target = roles.column("target")
        self.leave_out([name for name in named if name != target], "it looks like a target")
        steady = [name for name in steady if name in self.free and self.is_numeric(name)]
        if len(steady) == len(self.free) or options.channels:
            return
        if target and words.names_a_target(target) or options.target:
            if steady:
                options.note(
                    f"Kept {listed(steady)} as channels, though constant within each stream."
                )
        else:
            self.leave_out(steady, "it is constant within each stream, as a target would be")

    def is_steady(self, name: str, *, named: bool) -> bool:
        """Whether a column has one value for each stream, as a target does."""
        groups = self.roles.groups
        if not named and (
            len(groups.ids) in (1, len(self.table)) or holds_moments(self.table.columns[name])
        ):
            return False
        numeric = self.is_numeric(name) and not named
        values = (
            self.numbers(name) if numeric else outcome_values(self.table, name, self.options)[0]
        )
        firsts, differing = groups.single_values(values)
        # A channel that is measured once in each stream is not a constant.
        known = np.isfinite(values).mean() > 0.9 and len(np.unique(firsts[np.isfinite(firsts)])) > 1
        return differing is None and (named or bool(known))


# Odd multipliers that fold a few columns of codes into one key.
_WEIGHTS = np.random.default_rng(0).integers(0, 2**62, 8) * 2 + 1
