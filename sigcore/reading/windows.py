"""Long series cut into sliding windows, each with a target some way ahead."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Flags
from ..base.errors import InputError
from ..base.wording import counted, quoted
from ..limits import check_cases
from ..streams.clock import Clock, parse_duration
from ..streams.dataset import Dataset, Windowing
from ..streams.horizons import is_past_the_end, rows_ahead, values_at
from ..streams.stream import Stream
from ..streams.windows import Windows


def cut_windows(
    series: Dataset,
    window: int | str,
    step: int | str = 1,
    horizon: int | str = 1,
    *,
    target: str | None = None,
    targets: NDArray[Any] | None = None,
    is_test: Flags | None = None,
) -> Dataset:
    """Sliding windows, which copy no rows. Sizes are rows, or durations such as "6h".

    `targets` and `is_test` have an entry for each row of the series, laid end to end. Without
    `targets`, the target is the channel called `target` or, failing that, each series' own.

    >>> from sigcore import Stream
    >>> sales = Dataset([Stream([5, 7, 6, 9, 8, 11], channels=["sales"])], ["shop"])
    >>> cut_windows(sales, 3, horizon=2, target="sales").targets.tolist()
    [8.0, 11.0]
    """
    if targets is None and target is not None and target in series.channels:
        column = series.channels.index(target)
        targets = np.concatenate([stream.readings[:, column] for stream in series])
    elif targets is None and target not in (None, series.target_name):
        raise InputError(f'There is no channel "{target}". Choose from {quoted(series.channels)}.')
    if targets is not None and not horizon and target in series.channels:
        raise InputError(f'With a horizon of 0, "{target}" cannot also be a channel.')

    windows = Windows.sliding(series.streams, window, step)
    if not len(windows):
        raise too_short(series.streams, window)
    ahead, notes = 0 if targets is None else horizon, [*series.notes]
    # A window whose target falls in a gap stays, so that a study can say that it left it out. New
    # rows, read for a forecast, may hold a window and no target.
    if not (is_late := is_past_the_end(windows, ahead)).all():
        windows = windows[~is_late]
    reach = rows_ahead(windows, ahead)
    check_cases("windows", len(windows), "Use a longer step.")
    notes += _cutting_notes(windows, np.maximum(reach, windows.lasts), window, step)
    if is_test is not None:
        pure = _on_one_side(windows.firsts, np.maximum(reach, windows.lasts), is_test)
        if not pure.all():
            notes.append(f"Left out {counted((~pure).sum(), 'window')} lying across the split.")
        windows, reach = windows[pure], reach[pure]

    starts = windows.starts.astype(np.intp).tolist() if isinstance(window, int) else None
    data = replace(series, streams=series.ids, notes=notes)[windows.owners]  # type: ignore[arg-type]
    if targets is not None:
        notes.append(f'The target is "{target}", {spelled_extent(horizon)} after each window.')
        data = replace(data, targets=values_at(targets, reach), target_name=target)
        targets = targets if _varies_in_a_series(targets, windows) else None
    # Windows of a duration can start between the same two rows, so their ends name them.
    rows = windows.ends.tolist() if starts is None else starts
    return replace(
        data,
        streams=windows,
        ids=[f"{name} @ {row + 1}" for name, row in zip(data.ids, rows, strict=True)],
        sources=data.ids,
        is_test=data.is_test if is_test is None else is_test[windows.lasts],
        windowing=Windowing(series, window, step, horizon, targets, len(windows)),
    )


def too_short(series: Sequence[Stream], window: int | str) -> InputError:
    """The error for series that hold no full window."""
    longest = max(series, key=len)
    size = f"has {counted(len(longest), 'row')}"
    if isinstance(window, str):
        size = f"lasts {longest.clock.describe(max(np.ptp(s.times) for s in series))}"
    return InputError(
        f"A window is {spelled_extent(window)} long, and the longest stream {size}. "
        "Use a shorter window, or give more rows."
    )


def spelled_extent(size: int | str) -> str:
    if not isinstance(size, str):
        return counted(size, "row")
    return Clock(unit="s").describe(parse_duration(size).total_seconds())


def _cutting_notes(
    windows: Windows, reach: NDArray[np.intp], window: int | str, step: int | str
) -> list[str]:
    apart = step if isinstance(step, str) else f"{step:,}"
    notes = [f"Cut {counted(len(windows), 'window')} of {spelled_extent(window)}, {apart} apart."]
    lasts = np.flatnonzero(np.diff(windows.owners, append=-1))
    if short := len(windows.series) - len(lasts):
        notes.append(f"Left out {counted(short, 'stream')} too short for a window.")
    if spare := int((windows.joined.offsets[windows.owners[lasts] + 1] - 1 - reach[lasts]).sum()):
        notes.append(f"Left out {counted(spare, 'row')} after the last window.")
    return notes


def _on_one_side(firsts: NDArray[np.intp], lasts: NDArray[np.intp], is_test: Flags) -> Flags:
    crossings = np.r_[0, np.cumsum(is_test[1:] != is_test[:-1])]
    if not (pure := crossings[firsts] == crossings[lasts]).any():
        raise InputError("Every window has both train and test rows. Use a shorter window.")
    return np.asarray(pure)


def _varies_in_a_series(targets: NDArray[Any], windows: Windows) -> bool:
    owners = np.arange(len(windows.series)).repeat(np.diff(windows.joined.offsets))
    return bool(pd.Series(targets).groupby(owners).nunique().max() > 1)
