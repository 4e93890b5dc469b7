"""Two groups out of one data set: by a column, or before and after a time."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import Indices
from ..base.errors import InputError
from ..base.wording import in_prose
from ..streams.clock import Moment
from ..streams.dataset import Dataset
from ..streams.windows import Windows
from .inputs import LEAST_STREAMS, is_dated
from .wording import moment_text

MOST_VALUES = 20


@dataclass(frozen=True, eq=False, repr=False)
class Sides:
    first: Dataset
    second: Dataset
    names: tuple[str, str]
    in_time_order: bool = False
    """Whether each side's streams follow one another, so that neighbours may be alike."""


def grouping_columns(data: Dataset) -> dict[str, "pd.Series[Any]"]:
    """What is known of each stream and can part them, as categories: a target, covariate or group.

    A column of many numbers is cut at its median.
    """
    if data.windowing:
        return grouping_columns(data.windowing.series)
    known: dict[Any, Any] = {data.target_name or "target": data.targets}
    known |= {} if data.covariates is None else dict(data.covariates.items())
    known[data.group_name or "group"] = data.groups
    columns = {str(name): _categories(cells) for name, cells in known.items() if cells is not None}
    return {name: cells for name, cells in columns.items() if 2 <= cells.nunique() <= MOST_VALUES}


def _categories(cells: Any) -> "pd.Series[Any]":
    values = pd.Series(cells)
    if values.dtype.kind not in "iuf":
        return values.map(str, na_action="ignore").astype("category")
    if values.nunique() > MOST_VALUES:
        return pd.cut(values, [-np.inf, values.median(), np.inf], labels=["low", "high"])
    return values.astype("category").cat.rename_categories(lambda x: str(x).removesuffix(".0"))


def natural_sides(data: Dataset) -> Sides:
    """The groups to compare when none were named: by the first column that can, or else by time."""
    if columns := grouping_columns(data):
        return by_column(data, next(iter(columns)))
    if (middle := middle_time(data)) is None:
        raise InputError("There is no column or date to make two groups by. Give a second file.")
    return by_time(data, middle)


def by_column(data: Dataset, column: str, values: tuple[str, ...] = ()) -> Sides:
    """The streams with two of a column's values, which are by default its first two."""
    data = data.windowing.series if data.windowing else data
    columns = grouping_columns(data)
    if column not in columns:
        choices = f"Choose from {in_prose(list(columns), quote=True)}." if columns else "None has."
        raise InputError(
            f"Groups need a column with one value for each stream, and 2 to {MOST_VALUES} in all. "
            f'"{column}" is not one. {choices}'
        )
    cells = columns[column]
    values = values or tuple(cells.cat.categories[:2])
    if len(set(values)) != 2 or not set(values) <= set(cells):
        known = in_prose(list(cells.cat.categories), quote=True)
        raise InputError(f'Choose two different values of "{column}", out of {known}.')
    first, second = (data[(cells == value).to_numpy()] for value in values)
    return Sides(first, second, (f"{column} = {values[0]}", f"{column} = {values[1]}"))


def middle_time(data: Dataset) -> Any:
    """A time with about half of the data on each side, or None if the streams share no clock."""
    streams = (data.windowing.series if data.windowing else data).streams
    if len(streams) < LEAST_STREAMS:
        longest = max(streams, key=len)
        return longest.index[len(longest) // 2]
    if not is_dated(streams[0]):
        return None
    return sorted(stream.index[0] for stream in streams)[len(streams) // 2]


def by_time(data: Dataset, moment: Moment) -> Sides:
    """Before and from a time.

    Long series are cut there. Other streams that span it are left out.
    """
    data = data.windowing.series if data.windowing else data
    if isinstance(moment, str) and not is_dated(data.streams[0]):
        with suppress(ValueError):
            moment = float(moment.replace(",", ""))
    cuts = [stream.clock.time_of(moment, "The time") for stream in data.streams]
    earlier = np.array(
        [s.times.searchsorted(cut) for s, cut in zip(data.streams, cuts, strict=True)]
    )
    lengths = np.array([len(stream) for stream in data.streams])
    when = moment_text(data.streams[0].clock.real(cuts[:1])[0])
    names = (f"before {when}", f"from {when} on")
    if len(data) < LEAST_STREAMS or np.mean((earlier > 0) & (earlier < lengths)) > 0.5:
        sides = [_rows(data, 0 * earlier, earlier), _rows(data, earlier, lengths)]
    else:
        order = np.argsort(
            [stream.times[0] - cut for stream, cut in zip(data.streams, cuts, strict=True)]
        )
        sides = [data[order[(earlier == rows)[order]]] for rows in (lengths, 0)]
    for side, name in zip(sides, names, strict=True):
        if not len(side):
            raise InputError(f"No stream lies wholly {name}. Choose another time.")
    return Sides(sides[0], sides[1], names, in_time_order=True)


def _rows(data: Dataset, starts: Indices, stops: Indices) -> Dataset:
    owners = np.flatnonzero(stops > starts)
    pieces = Windows.of(data.streams, owners, starts[owners], stops[owners] - 1)
    return Dataset(list(pieces), [data.ids[owner] for owner in owners])
