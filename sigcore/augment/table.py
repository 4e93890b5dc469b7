"""The one list of augmentations. The app, the command line and the docs all read it."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from inspect import signature
from typing import TypeAlias

from ..base.caching import Caching
from ..streams.stream import Stream
from . import channels, interpolation, resets
from .lead_lag import lead_lag

Value: TypeAlias = bool | int | str | tuple[int, ...]


@dataclass(frozen=True)
class Option:
    """A keyword argument that can be set by name. Its default gives its type."""

    name: str
    label: str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Augmentation(Caching):
    """A row of the table. Its properties tell other code which quick routes and units are safe."""

    label: str
    function: Callable[..., Stream]
    summary: str
    options: tuple[Option, ...] = ()
    _: KW_ONLY
    reach: int | str | None = None
    """How many rows back a step of the path looks, or the option that says so. None if it may
    look ahead, or at the whole stream."""
    copies: bool = False
    """Each cell that it gives is a cell of the stream, one of its times, a 0 or a 1."""
    ignores_rests: bool = False
    """It gives the same path whether or not the stream repeats its rows."""
    keeps_padding: bool = False
    """Unmeasured copies of the last row change nothing before them, and remain such copies."""
    adds_time: bool = False
    """It adds a channel that follows the clock."""
    opens: bool = False
    """It starts the path at a basepoint, from which every dyadic window then starts too."""
    closes: bool = False
    """It may end the path with a leg back to the origin."""
    totals: bool = False
    """It gives running totals since the first row."""
    reads_levels: bool = False
    """The steps that it gives depend on where the stream lies, and not only on how it moves."""
    own_units: bool = False
    """It means something only in the data's own units, so a model must not rescale them."""

    @cached_property
    def defaults(self) -> dict[str, Value]:
        parameters = signature(self.function).parameters
        return {option.name: parameters[option.name].default for option in self.options}


AUGMENTATIONS = {
    "time": Augmentation(
        "Time",
        channels.add_time,
        "Adds time as a channel, so speed matters.",
        reach=0,
        copies=True,
        ignores_rests=True,
        adds_time=True,
        keeps_padding=True,
    ),
    "basepoint": Augmentation(
        "Basepoint",
        resets.add_basepoint,
        "Starts at the origin, so the first values matter.",
        reach=0,
        copies=True,
        ignores_rests=True,
        opens=True,
        keeps_padding=True,
    ),
    "lead-lag": Augmentation(
        "Lead-lag",
        lead_lag,
        "Pairs the stream with its own past, so roughness becomes area.",
        (
            Option("delays", "Delays"),
            Option("pause", "The lead waits for the past"),
            Option("pad", "The past starts from", ("first", "zero")),
        ),
        reach="delays",
        copies=True,
    ),
    "invisibility-reset": Augmentation(
        "Invisibility reset",
        resets.invisibility_reset,
        "Lifts the pen and returns to the origin, so position matters.",
        reach=0,
        copies=True,
        ignores_rests=True,
        closes=True,
    ),
    "measurement-loop": Augmentation(
        "Measurement loop",
        resets.measurement_loop,
        "Adds measured flags, and closes the path through the origin.",
        (Option("ends", "Ends tied to the origin", tuple(resets.LOOP_ENDS)),),
        reach=0,
        closes=True,
    ),
    "time-difference": Augmentation(
        "Time difference",
        channels.add_time_difference,
        "Adds the wait since the previous row.",
        reach=1,
    ),
    "counts": Augmentation(
        "Counts",
        channels.add_counts,
        "Adds how often each channel has been measured.",
        reach=0,
        totals=True,
    ),
    "cumulative-sum": Augmentation(
        "Cumulative sum",
        channels.cumulative_sum,
        "Reads the rows as increments and totals them.",
        reach=0,
        totals=True,
        reads_levels=True,
    ),
    "interpolate-gaps": Augmentation(
        "Interpolate gaps",
        interpolation.interpolate_gaps,
        "Fills each gap from the measurements on both sides.",
        keeps_padding=True,
    ),
    "rectilinear": Augmentation(
        "Rectilinear",
        interpolation.rectilinear,
        "Moves one channel at a time.",
        (Option("last_first", "The last channel moves first"),),
        reach=0,
        copies=True,
    ),
    "spline": Augmentation(
        "Cubic spline",
        interpolation.cubic_spline,
        "Follows a smooth curve through the rows.",
        (Option("pieces", "Steps between rows"),),
    ),
    "rescale": Augmentation(
        "Rescale",
        channels.rescale,
        "Centres each channel and gives it a range of 1.",
        (Option("keep_shape", "One scale for all channels"),),
        keeps_padding=True,
    ),
    "time-by-length": Augmentation(
        "Time by length",
        channels.time_by_length,
        "Replaces time by the distance travelled.",
        keeps_padding=True,
    ),
    "map": Augmentation(
        "Row map",
        channels.map_rows,
        "Applies a function to every row.",
        (Option("function", "Function", tuple(channels.NAMED_MAPS)),),
        reach=0,
        reads_levels=True,
        own_units=True,
        keeps_padding=True,
    ),
}
