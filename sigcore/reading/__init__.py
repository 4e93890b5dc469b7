"""Streams from the files that people have.

A source becomes a table of cells (`sources`, `formats`, `grid`), its columns get `roles`, the
chosen ones are converted strictly (`numbers`, `times`), and the `samples` become streams.
"""

from .options import CHOICES, AmbiguityError, Options, rows_or_time
from .roles import Roles
from .schema import Schema
from .streams import Reading, preview, read_like, read_streams, read_typed, typed_file

__all__ = [
    "CHOICES",
    "AmbiguityError",
    "Options",
    "Reading",
    "Roles",
    "Schema",
    "preview",
    "read_like",
    "read_streams",
    "read_typed",
    "rows_or_time",
    "typed_file",
]
