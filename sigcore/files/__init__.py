"""Reading streams from the files that people have.

A source becomes a `Table` of cells. Its columns get roles, the chosen ones are converted strictly,
and the rows are gathered into streams.
"""

from .read import read_alike, read_preview, read_streams, read_typed
from .sources import NamedBytes, load

__all__ = ["NamedBytes", "load", "read_alike", "read_preview", "read_streams", "read_typed"]
