"""Once the streams are known: the target, split, group and covariates, and last the channels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import Indices
from ..base.errors import InputError
from ..base.wording import quoted
from .checks import wraps
from .covariates import danger, guess_group
from .labels import TOP_ROWS, changing_streams, is_constant, is_split, stream_values
from .layout import counts_rows, dated_columns, numbered_columns, wide_targets
from .names import CLASS_COLUMN, find, find_all, is_named, words
from .numbers import read_numbers
from .roles import Roles, named
from .rules import Rule
from .spelling import DISTANT_TIME
from .table import Table
from .times import trial_ticks

# A short run of 1, 2, 3 may well be data.
_COUNTED_ROWS = 20


class _Casting:
    """Hands out each spare column once, and notes those that are left out."""

    def __init__(self, table: Table, roles: Roles, streams: Indices) -> None:
        self.table, self.roles, self.streams = table, roles, streams
        self.count = int(streams.max()) + 1
        self.spare = roles.spare(table)

    def take(self, **guesses: str | tuple[str, ...]) -> None:
        self.roles = self.roles.guessing(self.table, **guesses)
        spare = set(self.roles.spare(self.table))
        self.spare = [name for name in self.spare if name in spare]

    def leave_out(self, names: Sequence[str], reason: str) -> None:
        if names:
            self.spare = [name for name in self.spare if name not in names]
            self.table.notes.append(f"Left out {quoted(names)}: {reason}.")

    def holding(self, *contents: str) -> list[str]:
        return [name for name in self.spare if self.table[name].content in contents]

    def constants(self) -> list[str]:
        """Spare columns that differ between streams and never within one."""
        table, streams = self.table, self.streams
        return [
            name
            for name in self.holding("number", "text")
            if 1 < self.count < len(table)
            and len(set(table[name].sample)) > 1
            and not is_named(name, "id", "split", "remark", "birth")
            # A channel measured once in each stream is constant too, but it is mostly gaps.
            and len(table) - table[name].present.null_count > max(self.count, len(table) / 2)
            and is_constant(table[name], streams)
        ]

    def has_channels_besides(self, names: Sequence[str]) -> bool:
        others = set(self.holding("number")) - set(names)
        return bool(others or self.roles.variable or self.roles.channels)


def cast_the_rest(table: Table, roles: Roles, streams: Indices) -> Roles:
    """Complete roles that have their layout, id, time and variable."""
    options, names = table.options, table.names
    given: dict[str, Any] = {
        r: find(n, names) for r in ("target", "split", "group") if (n := getattr(options, r))
    }
    channels = () if roles.variable else tuple(find_all(options.channels, names))
    covariates = tuple(find_all(options.covariates, names))
    cast = _Casting(
        table, replace(roles, channels=channels, covariates=covariates, **given), streams
    )
    splits = [name for name in names if name in (*cast.spare, *roles.id) and is_split(table, name)]
    cast.take(split=next(iter(splits), ""))
    if options.target is None:
        _guess_target(cast)
    cast.take(group=guess_group(table, cast.roles, streams))
    if roles.layout == "wide" and not channels:
        _take_samples(cast)
    if options.covariates is None and cast.roles.target and table.has_header:
        _guess_covariates(cast)
    if roles.variable:
        cast.leave_out(cast.spare, "the channels are the variables")
    elif not cast.roles.channels:
        _take_channels(cast)
    return cast.roles


def _guess_target(cast: _Casting) -> None:
    table = cast.table
    sure = sorted(
        named([*cast.spare, *cast.roles.id], "target"), key=lambda n: len(words(n).split())
    )
    if cast.roles.layout == "wide":
        cast.take(target=next(iter(wide_targets(table, cast.spare)), ""))
    elif sure:
        steady = [name for name in sure if table.options.window or not _labels_rows(cast, name)]
        cast.take(target=next(iter(steady), ""))
        by_row = [name for name in sure if name not in steady]
        cast.leave_out(by_row, "a label on each row, which sliding windows can predict")
    elif CLASS_COLUMN in table.columns and is_constant(table[CLASS_COLUMN], cast.streams):
        if not table.options.window:
            cast.take(target=CLASS_COLUMN)
            table.notes.append("Took each stream's class from its file's name, as the target.")
    elif (constants := cast.constants()) and cast.has_channels_besides(constants):
        cast.leave_out([n for n in constants if _describes(cast, n)], "a name or a place")
        likeliest = sorted(
            cast.constants(), key=lambda n: (words(n) == "y", not is_named(n, "subject"))
        )
        for target in likeliest[-1:]:
            cast.take(target=target)
            table.notes.append(f'Took "{target}" as the target, as it is constant in each stream.')
        others = [name for name in likeliest[:-1] if not is_named(name, "subject")]
        cast.leave_out(others, "constant too, so possibly an outcome")


def _describes(cast: _Casting, name: str) -> bool:
    """Whether a constant column is another name for the stream, and so nothing to predict."""
    is_alias = cast.table[name].content == "text" and cast.count > 3
    return cast.table.distinct(name) == cast.count and (is_alias or is_named(name, "description"))


def _labels_rows(cast: _Casting, name: str) -> bool:
    """Whether a label changes in most streams, or switches on for good, as at an onset.

    Any other change is a slip, which is refused later.
    """
    column = cast.table[name]
    changing = changing_streams(column, cast.streams)
    if not changing or 2 * changing > cast.count or not column.looks_like("[01]"):
        return 2 * changing > cast.count
    labels = pd.Series(read_numbers(cast.table, name)).groupby(cast.streams)
    # Where most streams with a 1 have it from their first row, it labels the stream.
    return bool(not (labels.diff() < 0).any() and 2 * changing > (labels.max() > 0).sum())


def _guess_covariates(cast: _Casting) -> None:
    table, target = cast.table, cast.roles.target
    is_wide = cast.roles.layout == "wide"
    constants = cast.holding("number", "text") if is_wide else cast.constants()
    constants = [name for name in constants if not is_named(name, "id", "row number", "remark")]
    if not constants or not cast.has_channels_besides(constants):
        return
    if table.options.window and not is_constant(table[target], cast.streams):
        cast.leave_out(constants, "constant in each series. Name it in covariates to use it")
        return
    targets = stream_values(table, target, cast.streams, "target")
    for name in constants:
        cells = stream_values(table, name, cast.streams, "covariate")
        if reason := danger(name, cells, target, targets):
            cast.leave_out([name], f"{reason}. If it was known beforehand, name it in covariates")
    if safe := tuple(name for name in constants if name in cast.spare):
        cast.take(covariates=safe)
        table.notes.append(
            f"Took {quoted(safe)} as covariates. Check that each was known before the outcome."
        )


def _take_samples(cast: _Casting) -> None:
    names = cast.holding("number", "empty")
    numbered = {name for run in numbered_columns(names).values() for name in run}
    samples = dated_columns(names) or (numbered if cast.table.has_header else ())
    cast.roles = replace(cast.roles, channels=tuple(name for name in names if name in samples))
    cast.take()
    if samples and not (cast.roles.target and cast.table.options.covariates is None):
        cast.leave_out(cast.spare, "not one of the samples")


def _take_channels(cast: _Casting) -> None:
    table, target = cast.table, cast.roles.target
    cast.leave_out(cast.holding("text"), "text")
    cast.leave_out(cast.holding("date", "clock"), "dates or times")
    if table.has_header:
        cast.leave_out(named(cast.spare, "id"), "an id")
        cast.leave_out(named(cast.spare, "target"), "named like a target, so it could give it away")
        cast.leave_out(named(cast.spare, "split"), "a split")
    # These are dropped only while another channel remains.
    for is_unfit, reason in (
        (lambda name: is_named(name, "remark"), "text"),
        (lambda name: _is_row_number(cast, name), "a row number"),
        (lambda name: table.has_header and table[name].content == "empty", "empty"),
        (lambda name: _is_second_clock(cast, name), "a second clock"),
        (lambda name: _is_nearly_constant(cast, name), "nearly constant, so possibly an outcome"),
    ):
        if len(unfit := list(filter(is_unfit, cast.spare))) < len(cast.spare):
            cast.leave_out(unfit, reason)
    kept = cast.constants()
    if target and table.options.covariates is not None and cast.has_channels_besides(kept):
        cast.leave_out(kept, "constant in each stream, and not among the covariates")
    elif kept:
        table.notes.append(f"Kept as channels, though constant in each stream: {quoted(kept)}.")
    if table.options.window and target and cast.spare:
        table.notes.append(f'Past values of "{target}" are used only if named as a channel.')
    channels = cast.spare or [target] * bool(table.options.window and target)
    if not channels:
        raise InputError(" ".join(["No column of numbers is left for a channel.", *table.notes]))
    cast.roles = replace(cast.roles, channels=tuple(channels))


def _is_row_number(cast: _Casting, name: str) -> bool:
    """A counter that wraps, one that is named as such, or one that runs through the file."""
    table, is_first = cast.table, name == cast.table.names[0]
    if not table[name].looks_like(r"\d{1,15}"):
        return False
    if is_first and wraps(table, cast.roles, name):
        return True
    if table.has_header and is_named(name, "row number", "counter"):
        steps = np.diff(read_numbers(table, name))
        is_sure = is_named(name, "row number") and words(name) not in ("index", "n", "no")
        is_unique = table.distinct(*cast.roles.id, name) == len(table)
        return bool(2 * (steps == 1).sum() >= len(steps) or (is_sure and is_unique))
    is_long = len(table) >= _COUNTED_ROWS
    # In a lone stream, x = 0, 1, 2, … may be an axis.
    is_likely = is_long or is_first if cast.count > 1 else is_long and is_first and len(name) > 1
    return table.has_header and is_likely and counts_rows(table, name, [])


def _is_second_clock(cast: _Casting, name: str) -> bool:
    table, times = cast.table, cast.roles.time
    is_distant = not table.has_header and table[name].looks_like(DISTANT_TIME)
    if not times or not (is_distant or is_named(name, "time", "maybe time")):
        return False
    if is_named(name, "year") and table.holding(times, "date"):
        return True
    both = pd.DataFrame({0: trial_ticks(table, times, cast.streams), 1: read_numbers(table, name)})
    elapsed = both - both.groupby(cast.streams).transform("first")
    return bool(elapsed.corr().to_numpy()[0, 1] >= Rule.SECOND_CLOCK.limit)


def _is_nearly_constant(cast: _Casting, name: str) -> bool:
    """Constant but for a slip. Unlike a flag for a rare event, it differs between streams."""
    column, streams = cast.table[name], cast.streams
    commonest = max(Counter(column.sample).values(), default=0)
    return bool(
        10 <= cast.count <= (len(streams) - column.present.null_count) / 3
        and commonest < 0.95 * len(column.sample)
        and changing_streams(column, streams[:TOP_ROWS]) <= 1 + streams[:TOP_ROWS].max() // 20
        and 0 < changing_streams(column, streams) <= 1 + cast.count // 100
    )
