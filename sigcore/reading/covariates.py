"""What else is known of a stream as a whole: whose it is, and which covariates are safe."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Indices
from .labels import is_constant, is_split
from .names import FILE_COLUMN, is_named, words
from .roles import Roles, named
from .rules import Rule
from .table import Table

_FEWEST_STREAMS = 10
_MOST_BINS = 10


def guess_group(table: Table, roles: Roles, streams: Indices) -> str:
    """A column that names the subject of several streams, or else the first of several ids."""
    ids = [name for name in roles.id if name != FILE_COLUMN and not is_split(table, name)]
    ids = [name for name in ids if name != roles.target and table.distinct(name) > 1]
    for name in named(table.names, "subject") + ids[: len(ids) > 1 or roles.layout == "wide"]:
        count = len(table[name].present.unique().drop_null())
        is_shared = 1 < count <= streams.max() and name != roles.target
        if is_shared and is_constant(table[name], streams):
            return name
    return ""


def danger(name: str, cells: NDArray[Any], target: str, targets: NDArray[Any]) -> str:
    """Why a constant column must not enter a model unasked, or "" if it may."""
    shares_a_word = set(words(target).split()) & set(words(name).split())
    if is_named(name, "known after", "target") or shares_a_word:
        return "named like something known only afterwards"
    if is_named(name, "known before"):
        return ""
    known = pd.DataFrame({"cell": cells, "target": targets}).dropna()
    if cells.dtype == object and known["cell"].nunique() > max(2, len(known) / 4):
        return "text with many different values"
    if len(known) < _FEWEST_STREAMS:
        return "too few streams to check that it does not give the target away"
    if _explained(known["cell"], known["target"]) > Rule.TELLTALE.limit:
        return "enough by itself to tell the target"
    return ""


def _explained(cells: "pd.Series[Any]", targets: "pd.Series[Any]") -> float:
    """The adjusted R² of the targets' ranks or of their best-told class, on bins of the cells."""
    if targets.dtype.kind == "f" and targets.nunique() > _MOST_BINS:
        told = targets.rank().to_frame()
    else:
        counts = targets.value_counts()
        told = pd.DataFrame({c: targets == c for c in counts[counts > 2].index[:_MOST_BINS]})
    told, bins = told.astype(float), min(_MOST_BINS, len(cells) // 3)
    if cells.dtype.kind == "f" and cells.nunique() > bins:
        ranks = cells.rank(pct=True)
        # A bin may straddle the value at which a class begins, and so hide a perfect split.
        if any(
            ranks[c > 0].min() > ranks[c == 0].max() or ranks[c > 0].max() < ranks[c == 0].min()
            for _, c in told.items()
        ):
            return 1.0
        cells = pd.Series(np.ceil(ranks * bins))
    left = ((told - told.groupby(cells).transform("mean")) ** 2).sum()
    return float((1 - left / (told.var() * (len(cells) - cells.nunique()))).max())
