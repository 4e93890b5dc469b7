"""Long series cut into sliding windows, each with a target some rows ahead."""

import numpy as np

from ..base.errors import InputError
from ..limits import MAX_ROWS, MAX_STREAMS, check_bytes, whole_number
from ..streams.dataset import Dataset
from ..streams.gaps import fill_gaps
from ..streams.stream import Stream
from .labels import read_split
from .numbers import read_targets
from .options import counted
from .roles import Roles
from .samples import Samples
from .table import Table


def cut_windows(table: Table, roles: Roles, samples: Samples, ids: list[str]) -> Dataset:
    """Each window is filled by itself, so that no gap takes a value from beyond its end."""
    options, notes = table.options, table.notes
    size = whole_number("window", options.window, MAX_ROWS, least=2)
    step = whole_number("step", options.step, MAX_ROWS)
    ahead = whole_number("horizon", options.horizon, MAX_ROWS, least=0) if roles.target else 0
    if roles.target in samples.channels and not ahead:
        raise InputError(f'With a horizon of 0, "{roles.target}" cannot also be a channel.')
    span, lengths = size + ahead, samples.lengths
    counts = np.maximum((lengths - span) // step + 1, 0)
    if not counts.any():
        raise InputError(
            f"A window and its horizon need {span:,} rows, and the longest stream has "
            f"{lengths.max():,}. Use a shorter window."
        )
    whole_number("The number of windows", counts.sum(), MAX_STREAMS)
    cells = int(counts.sum()) * size * (len(samples.channels) + 1)
    check_bytes("The windows", 4 * cells, "Use a shorter window or a longer step.")
    notes.append(f"Cut {counted(counts.sum(), 'window')} of {size:,} rows, {step:,} apart.")
    if short := [ids[n] for n in np.flatnonzero(counts == 0)]:
        notes.append(f"Left out {counted(len(short), 'stream')} too short for a window.")
    if spare := int(((lengths - span) % step)[counts > 0].sum()):
        notes.append(f"Left out {counted(spare, 'row')} after the last window.")
    owners = np.arange(len(lengths)).repeat(counts)
    offsets = (np.arange(len(owners)) - (counts.cumsum() - counts)[owners]) * step
    starts = (lengths.cumsum() - lengths)[owners] + offsets
    is_test = targets = None
    if roles.split:
        tested = np.r_[0, read_split(table, roles.split)[samples.rows].cumsum()]
        share = tested[starts + span] - tested[starts]
        if not (pure := share % span == 0).any():
            raise InputError(f'Every window has both train and test rows in "{roles.split}".')
        if not pure.all():
            notes.append(f"Left out {counted((~pure).sum(), 'window')} lying across the split.")
        owners, offsets, starts, is_test = (
            owners[pure],
            offsets[pure],
            starts[pure],
            share[pure] > 0,
        )
    if roles.target:
        targets = read_targets(table, roles.target)[samples.rows[starts + span - 1]]
        notes.append(f'The target is "{roles.target}", {counted(ahead, "row")} after each window.')
    rows = starts[:, None] + np.arange(size)
    filled = fill_gaps(samples.readings[rows.ravel()], np.full(len(rows), size))
    values, measured = (part.reshape(len(rows), size, -1) for part in filled)
    times = samples.times[rows] - samples.times[starts, None]
    return Dataset(
        streams=[
            Stream.from_parts(values[n], times[n], samples.channels, measured[n])
            for n in range(len(rows))
        ],
        ids=[f"{ids[n]} @ {offset + 1}" for n, offset in zip(owners, offsets, strict=True)],
        targets=targets,
        is_test=is_test,
        sources=[ids[n] for n in owners],
        overlap=(span - 1) // step,
    )
