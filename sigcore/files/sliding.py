"""Cutting long series into sliding windows, each with a target some rows after its end."""

import numpy as np

from ..dataset import Dataset
from ..errors import InputError
from ..limits import MAX_ROWS, check_shape, whole_number
from .assembly import Samples
from .grouping import as_targets, held_out_rows, outcome_values
from .roles import Roles
from .table import Options, Table, counted


def slide(samples: Samples, table: Table, roles: Roles, options: Options) -> Dataset:
    target, split = roles.column("target"), roles.column("split")
    length = whole_number("slide", options.slide, MAX_ROWS, least=2)
    stride = whole_number("stride", options.stride, MAX_ROWS)
    # A target that is also a channel would be in its own window.
    ahead = whole_number("ahead", options.ahead, MAX_ROWS, least=int(target in samples.channels))
    reach = length + (ahead if target else 0)
    starts = np.cumsum(samples.lengths) - samples.lengths
    offsets = [np.arange(0, rows - reach + 1, stride) for rows in samples.lengths]
    series = np.repeat(np.arange(len(offsets)), [len(own) for own in offsets])
    firsts = starts[series] + np.concatenate(offsets)
    if short := sum(not len(own) for own in offsets):
        if not len(firsts):
            raise InputError(
                f"A window and its target need {reach:,} rows, and the longest series has "
                f"{samples.lengths.max():,}. Use a shorter window."
            )
        options.note(f"Left out {counted(short, 'stream')} of fewer than {reach:,} rows.")

    is_test = None
    if split:
        held_out = np.append(0, np.cumsum(held_out_rows(table, split, options)[samples.rows]))
        inside = held_out[firsts + reach] - held_out[firsts]
        whole = inside % reach == 0
        if not whole.all():
            options.note(f"Left out {counted(int((~whole).sum()), 'window')} across the split.")
        firsts, series, is_test = firsts[whole], series[whole], inside[whole] > 0
        if not len(firsts):
            raise InputError(f'Every window crosses the split in "{split}". Use a shorter window.')
    targets = None
    if target:
        values, labels = outcome_values(table, target, options)
        targets = as_targets(values[samples.rows[firsts + reach - 1]], labels)
        options.note(f'Each target is "{target}", {counted(ahead, "row")} after its window ends.')

    check_shape(length, len(samples.channels), len(firsts))
    options.note(f"Cut {counted(len(firsts), 'window')} of {length:,} rows.")
    # Gaps are filled after cutting, so no window borrows a value from outside itself.
    windows = samples.take(
        (firsts[:, None] + np.arange(length)).ravel(), np.full(len(firsts), length)
    )
    sources = [roles.groups.ids[n] for n in series]
    numbers = (firsts - starts[series] + 1).tolist()
    ids = [
        f"{source} rows {n} to {n + length - 1}" for source, n in zip(sources, numbers, strict=True)
    ]
    overlap = (reach - 1) // stride
    return Dataset(windows.streams(options), ids, targets, target, is_test, sources, overlap)
