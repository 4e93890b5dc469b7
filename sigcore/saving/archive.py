"""The model file as a container: a zip of one JSON document and plain arrays."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ..base.errors import InputError, LimitError
from ..limits import MAX_MODEL_BYTES

FORMAT = "sigcore model"
VERSION = 1
_DOCUMENT = "model.json"
# The document holds names and settings. Anything long is an array.
_MOST_DOCUMENT_BYTES = 5_000_000
_MOST_MEMBERS = 10_000
# All that Python's zip, JSON and array readers raise, and that building from wrong parts does.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    MemoryError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)

Arrays = dict[str, NDArray[Any]]


def write_archive(file: IO[bytes], model: Any, arrays: Arrays) -> None:
    heading = {"format": FORMAT, "version": VERSION, "written by": f"sigcore {version('sigcore')}"}
    text = json.dumps(heading | {"model": model}, indent=1, allow_nan=False).encode()
    _check_size(len(text), sum(array.nbytes + 128 for array in arrays.values()), len(arrays))
    # Weights hardly compress, and a ZipInfo's fixed date makes equal models equal files.
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_DOCUMENT), text)
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(name), "w") as member:
                np.save(member, array, allow_pickle=False)


def read_archive(file: IO[bytes], name: str) -> tuple[Any, Arrays]:
    """The document's "model", and the arrays that it refers to."""
    with refusing_damage(name), zipfile.ZipFile(file) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
        _check_size(sizes.pop(_DOCUMENT), sum(sizes.values()), len(sizes))
        document = json.loads(archive.read(_DOCUMENT))
        if document["format"] != FORMAT or not document["version"] >= 1:
            raise ValueError("another format")
        if document["version"] <= VERSION:
            arrays = (member for member in sizes if member.endswith(".npy"))
            return document["model"], {array: _array(archive.read(array)) for array in arrays}
    raise InputError(
        f'"{name}" was saved by a newer sigcore, in format {document["version"]}; this one reads '
        f"up to format {VERSION}. Upgrade sigcore to open it."
    )


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except LimitError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f'"{name}" is damaged, or is not a sigcore model. Save or copy the model again.'
        ) from error


def _array(saved: bytes) -> NDArray[Any]:
    array = np.lib.format.read_array(io.BytesIO(saved), allow_pickle=False)
    if array.dtype.kind not in "biuf":
        raise TypeError("not an array of numbers")
    return array


def _check_size(document_bytes: int, array_bytes: int, members: int) -> None:
    is_too_long = document_bytes > _MOST_DOCUMENT_BYTES or members > _MOST_MEMBERS
    if is_too_long or document_bytes + array_bytes > MAX_MODEL_BYTES:
        raise LimitError(
            f"The model is past the limits of a model file: {MAX_MODEL_BYTES / 1e6:g} MB unpacked, "
            f"of which {_MOST_DOCUMENT_BYTES / 1e6:g} MB are text, in {_MOST_MEMBERS:,} parts. "
            "Use fewer terms, or a linear model."
        )
