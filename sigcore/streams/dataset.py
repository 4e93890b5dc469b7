"""Many streams, with what is known about each: whose it is, when it happened, and its target."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..base.arrays import Flags, Indices
from ..base.errors import InputError
from ..base.wording import counted
from .display import html_card
from .stream import Stream

# The fields that have one entry for each stream.
_PER_STREAM = ("streams", "ids", "targets", "is_test", "sources", "groups", "covariates")
_SHOWN = 5


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Streams that share their channels, with what is known about each.

    `data[3]` is a stream. A slice, a mask or a list of positions gives a smaller Dataset, so one
    can be the `X` of scikit-learn's `cross_val_score`.

    Parameters
    ----------
    streams : sequence of Stream
        Each knows its real times, as `stream.index`.
    ids : list of str
        A name for each stream.
    targets : array (streams,), optional
        float64 with NaN where missing if all are numbers; otherwise text, with None.
    target_name : str, optional
    is_test : array of bool (streams,), optional
        The file's own train/test split.
    sources : list of str, optional
        For sliding windows, the id of the series that each was cut from.
    overlap : int
        For windows that were cut elsewhere and stand in time order, how many later ones share a
        row with each, or with its target.
    time_unit : {"s", "min", "h", "D"}, optional
        The unit of the streams' times, if it is known.
    notes : list of str
        Whatever the reader did to the file, in plain sentences.
    groups : list of str, optional
        Whose each stream is. Streams of one group are never split between training and testing.
    group_name : str, optional
        What a group is, such as "patient".
    covariates : DataFrame (streams, covariates), optional
        What is constant within a stream: numbers with NaN, or text with None.
    windowing : Windowing, optional
        How `read_streams` cut these windows, and from which series.

    Examples
    --------
    >>> import sigcore as sc
    >>> streams = [sc.Stream([1, 2]), sc.Stream([3, 5]), sc.Stream([4, 4])]
    >>> data = sc.Dataset(streams, ["a", "b", "c"], groups=["Ann", "Ann", "Bo"])
    >>> data[1:].ids, data[1:].groups, data[0]
    (['b', 'c'], ['Ann', 'Bo'], <Stream: 2 rows of x>)
    """

    streams: Sequence[Stream]
    ids: list[str]
    targets: NDArray[Any] | None = None
    target_name: str | None = None
    is_test: Flags | None = None
    sources: list[str] | None = None
    overlap: int = 0
    time_unit: str | None = None
    notes: list[str] = field(default_factory=list)
    groups: list[str] | None = None
    group_name: str | None = None
    covariates: pd.DataFrame | None = None
    windowing: "Windowing | None" = None

    def __post_init__(self) -> None:
        for name in _PER_STREAM:
            if (entries := getattr(self, name)) is not None and len(entries) != len(self):
                raise InputError(
                    f"{name} must have one entry for each of the {len(self):,} streams; "
                    f"got {len(entries):,}."
                )

    @property
    def channels(self) -> tuple[str, ...]:
        """The names of the channels, which every stream shares."""
        return self.streams[0].channels

    @property
    def shape(self) -> tuple[int]:
        """(streams,). With a shape, scikit-learn takes subsets whole, covariates and all."""
        return (len(self),)

    def __len__(self) -> int:
        return len(self.streams)

    def __iter__(self) -> Iterator[Stream]:
        return iter(self.streams)

    @overload
    def __getitem__(self, chosen: int) -> Stream: ...
    @overload
    def __getitem__(self, chosen: slice | Sequence[int] | NDArray[Any]) -> Self: ...
    def __getitem__(self, chosen: slice | ArrayLike) -> Stream | Self:
        places = np.arange(len(self))[chosen]  # type: ignore[index]
        if not places.ndim:
            return self.streams[int(places)]
        return replace(self, **{name: _take(getattr(self, name), places) for name in _PER_STREAM})

    def __repr__(self) -> str:
        channels = f" of {', '.join(self.channels)}" if len(self) else ""
        return f"<Dataset: {counted(len(self), 'stream')}{channels}>"

    def _repr_html_(self) -> str:
        """The first few streams, for a notebook."""
        top = self[:_SHOWN]
        table = pd.DataFrame(
            [(name, len(s), s.index[0], s.index[-1]) for name, s in zip(top.ids, top, strict=True)],
            columns=["id", "rows", "from", "to"],
        )
        known = {self.group_name or "group": top.groups, self.target_name or "target": top.targets}
        columns = [
            pd.Series(cells, name=name) for name, cells in known.items() if cells is not None
        ]
        table = pd.concat([table, top.covariates, *columns], axis=1)
        return html_card(repr(self)[1:-1], table)


@dataclass(frozen=True, eq=False, repr=False)
class Windowing:
    """The series that sliding windows were cut from. Sizes are rows, or durations such as "6h"."""

    series: Dataset
    window: int | str
    step: int | str
    horizon: int | str
    history: NDArray[Any] | None
    """The target at each row of the series, laid end to end. None if a series has just one."""
    count: int
    """How many windows were cut. A Dataset with fewer is a selection of them."""


def _take(entries: Any, places: Indices) -> Any:
    if entries is None:
        return None
    if isinstance(entries, pd.DataFrame):
        return entries.iloc[places].reset_index(drop=True)
    if isinstance(entries, list | tuple):
        return [entries[place] for place in places.tolist()]
    return entries.take(places)
