"""The reader's entry points."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from ..dataset import Dataset
from ..errors import InputError
from .assembly import UNITS, Samples, gather
from .framing import is_value
from .grouping import as_targets, held_out_rows, outcome_values
from .layouts import joined, lengthened
from .outcomes import with_outcomes
from .roles import Roles, assign_roles
from .sliding import slide as cut_windows
from .sources import NamedBytes, Source, read_table
from .table import GAP_MARKERS, Options, Table

CHOICES = {
    "layout": ("long", "wide", "measurements"),
    "decimal": (".", ","),
    "dates": ("day-first", "month-first"),
    "time_unit": tuple(UNITS),
}


def read_streams(
    source: Source | Sequence[Source],
    id: str | None = None,
    time: str | None = None,
    channels: Sequence[str] | None = None,
    target: str | None = None,
    *,
    split: str | None = None,
    outcomes: Source | None = None,
    layout: str | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    time_unit: str = "s",
    sheet: str | None = None,
    slide: int | None = None,
    ahead: int = 1,
    stride: int = 1,
) -> Dataset:
    """Read streams from a path, an open file, a DataFrame, or a list of these.

    Column roles left as None are inferred, and "" says that there is no such column. `outcomes`
    is a second table of targets, joined by id. `slide` cuts each series into windows of that many
    rows, `stride` apart, with the target taken `ahead` rows after each. The result's `notes` say
    whatever was done to the file.

    >>> data = read_streams(io.StringIO("id,time,hr,label\\n007,1,90,ill\\n007,0,70,ill"))
    >>> data.ids, data.streams[0].values.tolist(), data.targets.tolist()
    (['007'], [[70.0], [90.0]], ['ill'])
    """
    channels = (
        [channels] if isinstance(channels, str) else channels and list(dict.fromkeys(channels))
    )
    options = Options(
        id,
        time,
        channels,
        target,
        split,
        layout,
        decimal,
        dates,
        time_unit,
        sheet,
        slide,
        ahead,
        stride,
    )
    for option, choices in CHOICES.items():
        if getattr(options, option) not in (None, *choices):
            raise InputError(
                f"{option} must be one of {choices}; got {getattr(options, option)!r}."
            )
    several = isinstance(source, Sequence) and not isinstance(source, str | bytes | NamedBytes)
    sources: list[Any] = list(source) if several else [source]  # type: ignore[arg-type]
    if not sources:
        raise InputError("There are no files to read.")
    tables = [_long_table(each, options, alone=len(sources) == 1) for each in sources]
    table = tables[0][1] if len(tables) == 1 else joined(tables, options)

    own = options if outcomes is None else replace(options, target="")
    roles = assign_roles(table, PurePath(tables[0][0].removesuffix(".gz")).stem, own)
    samples = gather(table, roles, options)
    data = (_whole_streams if slide is None else cut_windows)(samples, table, roles, options)
    if outcomes is not None:
        listing = read_table(outcomes, replace(options, sheet=None))[1]
        data = with_outcomes(data, listing, roles.column("id"), options)
    about = {"roles": roles.of, "preview": table.preview(), "time_unit": samples.clock.unit}
    return replace(data, notes=options.notes, **about)  # type: ignore[arg-type]


def read_alike(
    source: Source | Sequence[Source], like: Dataset, options: Mapping[str, Any]
) -> Dataset:
    """Read new streams as `like` was read with `options`. They need no target and no split."""
    kept = {name: value for name, value in options.items() if name not in ("outcomes", "sheet")}
    return read_streams(source, **kept | {"channels": like.channels, "target": "", "split": ""})


def read_preview(sources: Sequence[Source], options: Mapping[str, Any]) -> pd.DataFrame | None:
    """The first rows of the first source, for choosing its columns. None if it has no table."""
    try:
        return _long_table(sources[0], Options(**options), alone=True)[1].preview()
    except InputError:
        return None


def read_typed(typed: str) -> Dataset:
    """Read values typed by hand: a table, one list such as 1, 6, 3, or points such as (1,2) (3,4)."""
    typed = typed.strip()
    points = re.findall(r"[(\[]([^()\[\]]*)[)\]]", typed)
    if typed.startswith(("(", "[")) and points:
        typed = "\n".join(points)
    cells = re.split(r"\s*[;\t]\s*" if re.search("[;\t]", typed) else r"\s*,\s*|\s+", typed)
    if "\n" not in typed and any(map(is_value, cells)):
        typed = "\n".join(["x;", *(f"{'NA' if c.lower() in GAP_MARKERS else c};" for c in cells)])
        return read_streams(io.StringIO(typed), decimal="," if "," in typed else ".")
    return read_streams(io.StringIO(typed))


def _long_table(source: Source, options: Options, *, alone: bool) -> tuple[str, Table]:
    try:
        name, table = read_table(source, options)
        return name, lengthened(table, options)
    except InputError as error:
        if not alone:
            error.args = (
                f'In "{getattr(source, "name", source)}": {error.args[0]}',
                *error.args[1:],
            )
        raise


def _whole_streams(samples: Samples, table: Table, roles: Roles, options: Options) -> Dataset:
    target, split, groups = roles.column("target"), roles.column("split"), roles.groups
    targets = is_test = None
    if target:
        values, labels = outcome_values(table, target, options)
        firsts, differing = groups.single_values(values)
        if differing is not None:
            raise InputError(
                f'{table.place(differing, target)}: the target changes within "'
                f'{groups.ids[groups.owner[differing]]}". A stream has one target. To predict '
                "along a series, cut it into sliding windows."
            )
        targets = as_targets(firsts, labels)
    if split:
        sides, differing = groups.single_values(
            held_out_rows(table, split, options).astype(np.float64)
        )
        if differing is None:
            is_test = sides == 1 if 0 < sides.mean() < 1 else None
        elif options.split or len(groups.ids) > 1:
            raise InputError(
                f'{table.place(differing, split)}: "{groups.ids[groups.owner[differing]]}" is in '
                "both train and test. Give them different ids, or say that there is no split."
            )
        else:
            options.note(
                f'Left out "{split}", which serves only when the series is cut into windows.'
            )
    return Dataset(samples.streams(options), groups.ids, targets, target, is_test)
