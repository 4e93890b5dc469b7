"""The only module that touches iisignature. Paths are finite arrays (..., length, channels).

It chooses among iisignature's methods, and says what they cost. iisignature crashes on sizes it
cannot count and aborts when memory runs out, so every call is checked first.
"""

import ctypes
import math
import mmap
import platform
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

import numpy as np
from sigcore_iisignature import iisignature, iisignature_data

from ..base.arrays import Floats, Indices, evenly_spaced
from ..base.counting import term_count
from ..limits import check_bytes, check_shape, check_terms
from ..streams.chunking import CHUNK_NUMBERS
from .algebra import chen_product, finite, logarithm

# iisignature asks for its table of coefficients by this top-level name.
sys.modules.setdefault("iisignature_data", iisignature_data)

# Work is counted in rows × terms, each about a nanosecond. This much goes into one call: it holds
# the GIL and cannot be interrupted, so it is kept to some tens of milliseconds.
CALL_WORK = 20_000_000
_STEP_OVERHEAD = 20
_AREA_SPEED = 4

# The (channels, depth) at which method "C" is 1.2 to 5 times quicker than `sig`.
COMPILED_SHAPES = ((2, 3), (2, 4), (2, 5), (2, 6), (3, 3), (3, 4), (4, 3), (4, 4), (5, 3))
# Turning a log-signature into a signature costs a few steps, and preparing a shape 30 ms, once.
_LEAST_COMPILED_LENGTH = 10
_LEAST_COMPILED_ROWS = 15_000
_MOST_LETTERS = 255
# A step dwarfs the others if it is this many times as long as most, judged from so many rows.
_DWARFING = 1_000
_JUDGED_ROWS = 9


def signatures(paths: Floats, depth: int, *, log: bool = False) -> Floats:
    """The signature or log-signature of each path: (..., terms)."""
    *batch, length, channels = paths.shape
    terms = _checked_terms(paths, depth, math.prod(batch), log=log)
    if length < 2 or paths.size == 0:
        return np.zeros((*batch, terms))
    if log and (channels == 1 or depth == 1):  # Only the displacement is left.
        return signatures(paths, 1)
    depth, method = int(depth), _method(paths, depth, log=log)
    stride = max(CALL_WORK // step_work(channels, depth), 1)
    if length - 1 <= stride or (log and method != "S"):
        return finite(_call(paths, depth, method, log=log))
    chunks = _chunks(paths, depth, stride, lambda piece: signatures(piece, depth)[..., None, :])
    _, _, whole = deque(chunks, maxlen=1).pop()
    return logarithm(whole, channels, depth) if log else whole


def prefixes_at(
    paths: Floats, which: Indices, rows: Indices, depth: int
) -> Iterator[tuple[Indices, Floats]]:
    """The signature of each `paths[which[n]]` up to its row `rows[n]`, some of the n at a time."""
    count, _, channels = paths.shape
    terms = _checked_terms(paths, depth, count)
    stride, last = max(CHUNK_NUMBERS // (count * terms), 1), rows.max(initial=0)
    numbers, places = np.divmod(rows - 1, stride)
    order = np.argsort(numbers, kind="stable")
    still, *moving = np.split(order, np.searchsorted(numbers[order], range(-(-last // stride))))
    yield still, np.zeros((len(still), terms))
    chunks = _chunks(
        paths[:, : last + 1], depth, stride, lambda piece: iisignature.sig(piece, int(depth), 2)
    )
    for chosen, (before, within, _) in zip(moving, chunks, strict=True):
        owners = which[chosen]
        found = within.reshape(-1, terms).take(owners * within.shape[1] + places[chosen], axis=0)
        if before is not None:
            found = chen_product(before.take(owners, axis=0), found, channels, depth)
        yield chosen, finite(found)


def step_work(channels: int, depth: int) -> int:
    """The work for each row of a batch of paths. A step of no length costs as much as any."""
    terms = term_count(channels, depth)
    return terms // _AREA_SPEED + 1 if depth == 2 else terms + _STEP_OVERHEAD


def gradient(weights: Floats, path: Floats, depth: int, *, log: bool = False) -> Floats:
    """How `weights @ signatures(path)` changes with each cell of the path.

    iisignature works this out in float32, which is good enough to steer a search.
    """
    _checked_terms(path, depth, len(path), log=log)
    channels = path.shape[-1]
    if log and channels > 1:
        method = "S" if channels <= _MOST_LETTERS else "A"
        prepared = _prepared(channels, int(depth), method)
        slopes = iisignature.logsigbackprop(weights, path, prepared, method)
    else:
        slopes = iisignature.sigbackprop(weights, path, 1 if log else int(depth))
    return np.asarray(slopes, dtype=np.float64)


def _checked_terms(paths: Floats, depth: int, results: int, *, log: bool = False) -> int:
    length, channels = paths.shape[-2:]
    check_shape(length, channels)
    check_terms(channels, depth, log=log)
    terms = term_count(channels, depth, log=log)
    check_bytes(f"{results:,} signatures of {terms:,} terms", results * terms, "Lower the depth.")
    return terms


def _chunks(
    paths: Floats, depth: int, stride: int, compute: Callable[[Floats], Floats]
) -> Iterator[tuple[Floats | None, Floats, Floats]]:
    """Follow paths `stride` steps at a time, joining the pieces by Chen's product.

    `compute` gives signatures (..., count, terms) within a piece, the last being the whole piece's.
    Each result comes between the signatures of the paths up to that piece, and up to its end.
    """
    before = None
    for first in range(0, paths.shape[-2] - 1, stride):
        within = compute(paths[..., first : first + stride + 1, :])
        after = within[..., -1, :]
        if before is not None:
            after = chen_product(before, after, paths.shape[-1], depth)
        yield before, within, after
        before = after


def _method(paths: Floats, depth: int, *, log: bool) -> str | None:
    """Which log-signature method to go through, or None for plain `sig`.

    "A" sums areas. "S" takes the signature's logarithm. "O" joins steps by the Baker-Campbell-
    Hausdorff formula, which iisignature has right up to level 10, and "C" compiles that.
    """
    *batch, length, channels = paths.shape
    if depth == 2 and (log or (batch and 2 <= channels <= _MOST_LETTERS)):
        return "A"
    repays = length >= _LEAST_COMPILED_LENGTH and paths.size >= _LEAST_COMPILED_ROWS * channels
    compiles = repays and (channels, depth) in COMPILED_SHAPES and _can_compile()
    # After a dwarfing step, passing from a signature to its logarithm or back cancels the digits
    # of the small terms. Each is then computed directly.
    if log:
        return "C" if compiles else "O" if _has_dwarfing_step(paths) else "S"
    return "C" if compiles and batch and not _has_dwarfing_step(paths) else None


def _has_dwarfing_step(paths: Floats) -> bool:
    """Whether a channel leaps as it does from a basepoint to a Unix time."""
    rows = np.moveaxis(paths, -2, 0)[evenly_spaced(paths.shape[-2], _JUDGED_ROWS)]
    with np.errstate(all="ignore"):
        steps = np.abs(np.diff(rows, axis=0))
    long = (steps > steps.max(axis=0) / _DWARFING).sum(axis=0)
    return bool(((long > 0) & ((steps > 0).sum(axis=0) >= 2 * long)).any())


def _call(paths: Floats, depth: int, method: str | None, *, log: bool) -> Floats:
    if method is None:
        return np.asarray(iisignature.sig(paths, depth))
    # The "2" allows `logsigtosig`, and segfaults without the "S".
    prepared = _prepared(paths.shape[-1], depth, method if log else f"{method}S2")
    logs = iisignature.logsig(paths, prepared, method)
    return np.asarray(logs if log else iisignature.logsigtosig(logs, prepared))


@cache
def _can_compile() -> bool:
    # Method "C" writes x86 code, and segfaults if it is refused memory to run that code from.
    if sys.platform != "linux" or platform.machine() != "x86_64":
        return False
    try:
        mmap.mmap(-1, 1, mmap.MAP_PRIVATE, mmap.PROT_WRITE | mmap.PROT_EXEC).close()
    except OSError:
        return False
    return True


@lru_cache(maxsize=32)
def _prepared(channels: int, depth: int, methods: str) -> object:
    return iisignature.prepare(channels, depth, methods)


def _keep_interrupts() -> None:
    """Make iisignature's first call now, and put back the Ctrl+C handler that it replaces.

    Its own handler leaves blocking calls deaf. Unlike `signal.signal`, this works on any thread.
    """
    pointer, number = ctypes.c_void_p, ctypes.c_int
    read = ctypes.PYFUNCTYPE(pointer, number)(("PyOS_getsig", ctypes.pythonapi))
    write = ctypes.PYFUNCTYPE(pointer, number, pointer)(("PyOS_setsig", ctypes.pythonapi))
    handler = read(signal.SIGINT)
    iisignature.sig(np.eye(2), 2)
    write(signal.SIGINT, handler)


_keep_interrupts()
