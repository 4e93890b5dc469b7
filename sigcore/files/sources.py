"""From whatever `read_streams` is given to one table for each file."""

import gzip
import io
import os
import zlib
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

import charset_normalizer
import pandas as pd

from ..errors import InputError
from ..limits import MAX_FILE_BYTES, check_file_size
from .archive import is_archive_text, read_archive
from .binary import read_array, read_frame, read_parquet, read_workbook
from .delimited import read_delimited
from .table import Options, Table


class NamedBytes(NamedTuple):
    """A file that is already in memory, such as an upload."""

    name: str
    data: bytes


Source: TypeAlias = str | os.PathLike[str] | NamedBytes | IO[Any] | pd.DataFrame


def read_table(source: Source, options: Options) -> tuple[str, Table]:
    """A source's name and its cells. The format is told from the contents, not from the name."""
    if isinstance(source, pd.DataFrame):
        return "table", read_frame(source, options)
    name, data = load(source)
    if data.startswith(b"\x1f\x8b"):
        data = _decompressed(name, data)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return name, read_workbook(data, options)
    if data.startswith(b"PAR1"):
        return name, read_parquet(data, options)
    if data.startswith(b"\x93NUMPY"):
        return name, read_array(data, options)
    encodings = ["utf_8", "utf_16", "cp1252"]
    decoded = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=1.0).best()
    if decoded is None or "\0" in (content := str(decoded)):
        raise InputError(f'"{name}" is not text, a workbook, Parquet or .npy. Save it as CSV.')
    reader = read_archive if is_archive_text(content) else read_delimited
    return name, reader(content.removeprefix("\ufeff"), options)


def load(source: str | os.PathLike[str] | NamedBytes | IO[Any]) -> NamedBytes:
    """A file's name and bytes. A string is always a path on this machine, never a URL."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        try:
            check_file_size(path.name, path.stat().st_size)
            with path.open("rb") as file:
                return load(file)
        except OSError as error:
            raise InputError(f'Cannot open "{str(source)[:200]}": {error.strerror}.') from error
    if not isinstance(source, NamedBytes):
        if not hasattr(source, "read"):
            raise InputError(f"Give a path, a file or a DataFrame; got a {type(source).__name__}.")
        data = source.read(MAX_FILE_BYTES + 1)
        name = Path(str(getattr(source, "name", "table"))).name
        source = NamedBytes(name, data.encode() if isinstance(data, str) else data)
    check_file_size(source.name, len(source.data))
    return source


def _decompressed(name: str, data: bytes) -> bytes:
    # The last four bytes state the size, unless the file was cut short. Deflate cannot
    # compress more than about a thousandfold.
    if (stated := int.from_bytes(data[-4:], "little")) < 1_040 * len(data):
        check_file_size(name, stated)
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f'"{name}" is a damaged gzip file ({error}).') from error
    check_file_size(name, len(content))
    return content
