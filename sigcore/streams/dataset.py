"""Many streams, with what is known about each."""

from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from ..base.arrays import Flags
from .stream import Stream


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Streams that share their channels. Every sequence has one entry for each stream."""

    streams: list[Stream]
    ids: list[str]
    targets: NDArray[Any] | None = None
    """float64 with NaN where missing if all are numbers; otherwise text, with None."""
    target_name: str | None = None
    is_test: Flags | None = None
    """The file's own train/test split, if it has one."""
    sources: list[str] | None = None
    """For sliding windows, the id of the series each was cut from. They stand in time order."""
    overlap: int = 0
    """For sliding windows, how many later windows share a row with one, or with its target."""
    time_unit: str | None = None
    """The unit that dates were turned into, or None if the times were plain numbers."""
    notes: list[str] = field(default_factory=list)
    """Whatever the reader did to the file, in plain sentences."""

    @property
    def channels(self) -> tuple[str, ...]:
        return self.streams[0].channels

    def __len__(self) -> int:
        return len(self.streams)

    def __repr__(self) -> str:
        return f"<Dataset: {len(self):,} streams of {', '.join(self.channels)}>"
