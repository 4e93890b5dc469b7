"""Turning other layouts into one long table, which has a row for each sample."""

import re
from pathlib import PurePath

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..augment.editing import distinct
from ..errors import InputError
from ..limits import check_bytes
from .framing import is_value
from .numbers import holds_numbers
from .table import Options, Table, codes, flags, is_gap, listed, sample, text
from .times import holds_moments
from .vocabulary import TESTING, TRAINING, names_a_time, names_a_target, names_an_id, phrase

_WIDE = 13  # columns; any fewer are more likely to be channels
_STEP = re.compile(r"(\D*?)[ _.]?(\d+)")


def lengthened(table: Table, options: Options) -> Table:
    """A table with a row for each stream, as a long one. Any other table is left as it is."""
    steps = _step_columns(table, options)
    if not steps:
        return table
    others = {name: cells for name, cells in table.columns.items() if name not in steps}
    if not table.has_header and others:
        others = {"target": next(iter(others.values()))}
    if not any(map(names_an_id, others)) and options.id is None:
        keys = [n for n, cells in others.items() if not names_a_target(n) and _is_key(cells)]
        others = {
            "id": others.pop(keys[0]) if keys else pa.array(range(1, len(table) + 1))
        } | others
    options.note(f'Read each row as one stream, running from "{steps[0]}" to "{steps[-1]}".')

    cells = pa.concat_arrays([text(table.columns[name]) for name in steps])
    filled = ~flags(is_gap(cells)).reshape(len(steps), -1).T
    # Gaps at the end of a row are padding: that stream is shorter.
    lengths = len(steps) - filled[:, ::-1].argmax(axis=1)
    row, step = np.nonzero(np.arange(len(steps)) < lengths[:, None])
    time, value = distinct([*others, "time", "x"])[-2:]
    times = pa.array(steps).take(step) if all(map(is_value, steps)) else pa.array(step)
    columns = {name: column.take(row) for name, column in others.items()}
    columns |= {time: times, value: cells.take(step * len(table) + row)}
    return Table(columns, table.lines[row], table.separator)


def _step_columns(table: Table, options: Options) -> list[str]:
    names, forced = list(table.columns), options.layout == "wide"
    chosen = options.channels or options.time or options.slide
    if options.layout not in (None, "wide") or (chosen and not forced):
        return []
    if not table.has_header:
        first = table.columns[names[0]]
        labels = sample(first)
        whole = all(re.fullmatch(r"-?\d+(\.0*(e\+\d+)?)?", label) for label in labels)
        classes = len(codes(first)[1])
        labelled = (whole and classes < len(table) and table.separator) or not holds_numbers(first)
        wide = len(names) >= _WIDE and (labelled or len(names) > len(table))
        return names[bool(labelled) :] if forced or (wide and not holds_moments(first)) else []
    numeric = [name for name in names if holds_numbers(table.columns[name])]
    stems = {
        name: "" if is_value(name) else (m := _STEP.fullmatch(name)) and m[1] for name in numeric
    }
    found = [stem for stem in stems.values() if stem is not None]
    stem = max(set(found), key=found.count, default=None)
    steps = [name for name in numeric if stem is not None and stems[name] == stem]
    rest = [name for name in names if name not in steps]
    if forced:
        roles = (options.id, options.target, options.split)
        plain = [
            n for n in numeric if n not in roles and not names_an_id(n) and not names_a_target(n)
        ]
        return steps if len(steps) > 1 else plain
    if len(steps) < 3 or any(names_a_time(n) or holds_moments(table.columns[n]) for n in rest):
        return []
    ids = [
        _is_key(table.columns[name]) for name in rest if names_an_id(name) or name not in numeric
    ]
    if any(names_an_id(name) for name in rest) and not any(ids):
        return []
    per_row = any(ids) or any(map(names_a_target, rest)) or options.target
    return steps if per_row or (len(steps) >= _WIDE and len(steps) > len(table)) else []


def _is_key(cells: pa.Array) -> bool:
    return len(codes(cells)[1]) == len(cells)


def joined(tables: list[tuple[str, Table]], options: Options) -> Table:
    """Several files as one table. A file without ids is one stream, named after the file."""
    names = list(distinct(PurePath(name.removesuffix(".gz")).stem for name, _ in tables))
    sides = [next(iter({*phrase(name).split()} & (TRAINING | TESTING)), None) for name in names]
    is_split = all(sides) and len({side in TESTING for side in sides}) == 2
    spellings: dict[str, str] = {}
    parts = []
    for name, side, (_, table) in zip(names, sides, tables, strict=True):
        columns = {
            spellings.setdefault(n.casefold(), n): cells for n, cells in table.columns.items()
        }
        own = (
            spellings.get(options.id.casefold())
            if options.id
            else next(filter(names_an_id, columns), None)
        )
        if own not in columns:
            columns = {"id": pa.repeat(name, len(table))} | columns
        elif columns[own].type != pa.string() and not table.separator and own == "id":
            # Ids that we numbered ourselves start again in each file.
            columns[own] = pc.binary_join_element_wise(name, text(columns[own]), " ")
        if is_split:
            columns.setdefault("split", pa.repeat(side, len(table)))
        parts.append(columns)

    everything = list(dict.fromkeys(name for columns in parts for name in columns))
    check_bytes("The files", len(everything) * sum(len(t) for _, t in tables), "Use fewer files.")
    if partial := [name for name in everything if not all(name in columns for columns in parts)]:
        if len(partial) >= len(everything) - 1:
            raise InputError(f"The files {listed(names)} do not have the same columns.")
        options.note(f"Some files lack {listed(partial)}, which are gaps there.")
    merged = {}
    for name in everything:
        pieces = [
            c.get(name, pa.repeat("", len(t))) for c, (_, t) in zip(parts, tables, strict=True)
        ]
        alike = len({piece.type for piece in pieces}) == 1
        merged[name] = pa.concat_arrays(pieces if alike else list(map(text, pieces)))
    ends = np.cumsum([len(table) for _, table in tables]).tolist()
    files = [(name, end) for (name, _), end in zip(tables, ends, strict=True)]
    lines = np.concatenate([table.lines for _, table in tables])
    return Table(merged, lines, tables[0][1].separator, files=files)
