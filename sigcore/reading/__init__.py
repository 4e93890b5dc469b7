"""Streams from the files that people have.

1. A source becomes a table of cells: `sources`, `formats`, `grid`, `header`.
2. A reading is proposed from names and contents (`proposal`), and checked (`checks`, `rules`).
3. Any `outcomes` are joined, and the other columns get their roles (`casting`).
4. The chosen columns are converted strictly (`numbers`, `times`), and the `samples` become streams.
"""

from .formats import sheet_names
from .options import CHOICES, AmbiguityError, ChangingTargetError, Options, rows_or_time
from .roles import Roles
from .schema import Schema
from .streams import Reading, preview, read_like, read_streams, read_typed
from .typed import typed_file

__all__ = [
    "CHOICES",
    "AmbiguityError",
    "ChangingTargetError",
    "Options",
    "Reading",
    "Roles",
    "Schema",
    "preview",
    "read_like",
    "read_streams",
    "read_typed",
    "rows_or_time",
    "sheet_names",
    "typed_file",
]
