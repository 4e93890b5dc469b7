"""What else is known of a stream as a whole: whose it is, and its covariates."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Indices
from .labels import changing_streams
from .names import is_named, words
from .sources import FILE_COLUMN
from .table import Table

_FEWEST_STREAMS = 10
_TELLTALE = 0.8


def guess_group(table: Table, ids: Sequence[str], target: str, streams: Indices) -> str:
    """A column that names the subject of several streams, or else the first of several ids."""
    own = [name for name in ids if name != FILE_COLUMN]
    subjects = [name for name in table.columns if is_named(name, "subject")]
    return next(
        (
            name
            for name in [*subjects, *own[:1]]
            if name != target
            and table.distinct(name) > 1
            and len(table[name].present.unique().drop_null()) <= streams.max()
            and not changing_streams(table[name], streams)
        ),
        "",
    )


def is_unsafe(name: str, cells: NDArray[Any], target: str, targets: NDArray[Any]) -> str:
    """Why a constant column must not enter a model unasked, or "" if it may."""
    if is_named(name, "known before"):
        return ""
    if is_named(name, "known after") or set(words(target).split()) & set(words(name).split()):
        return "named like something known only afterwards"
    known = pd.DataFrame({"cell": cells, "target": targets}).dropna()
    if cells.dtype == object and known["cell"].nunique() > max(2, len(known) / 4):
        return "text with too many different values"
    if len(known) >= _FEWEST_STREAMS and _explained(known["cell"], known["target"]) > _TELLTALE:
        return "enough by itself to tell the target"
    return ""


def _explained(cells: "pd.Series[Any]", targets: "pd.Series[Any]") -> float:
    """Adjusted R² of the targets' ranks, or of the best-told class, on up to ten bins of cells."""
    bins = min(10, len(cells) // 3)
    if cells.dtype.kind == "f" and cells.nunique() > bins:
        # Midranks keep equal cells together, and a cell that most streams share in its own bin.
        cells = np.ceil(cells.rank(pct=True) * bins)  # type: ignore[assignment]
    is_quantity = targets.dtype.kind == "f" and targets.nunique() > 2
    commonest = targets.value_counts().index[:20]
    told = (
        targets.rank().to_frame()
        if is_quantity
        else pd.DataFrame({c: targets == c for c in commonest})
    )
    told = told.astype(float)
    left = ((told - told.groupby(cells).transform("mean")) ** 2).sum().sum()
    spread = told.var().sum() * (len(cells) - cells.nunique())
    return float(1 - left / spread) if spread else 0.0
