"""Every size limit, and the checks that apply them before any memory is claimed."""

from numbers import Integral

from .base.counting import term_count
from .base.errors import InputError, LimitError

MAX_FILE_BYTES = 250_000_000
MAX_FILE_CELLS = 100_000_000
MAX_FILE_COLUMNS = 10_000
MAX_STREAMS = 1_000_000
MAX_ROWS = 10_000_000
# With MAX_TERMS this keeps channels ** (depth + 1) under 2 ** 31, past which iisignature crashes.
MAX_CHANNELS = 1_000
MAX_TERMS = 2_000_000
MAX_DEPTH = 20
MAX_LOG_DEPTH = 10
MAX_LOG_TERMS = 100_000
MAX_RECOVERED_TERMS = 100
MAX_DELAY = 100
MAX_SPLINE_PIECES = 100
MAX_WINDOWS = 8
MAX_CLASSES = 200
MAX_LEAD_CHANNELS = 200
# The side of the matrix that a model decomposes: streams for a kernel, else streams or terms.
MAX_SOLVED = 4_000
# Pairs of steps, over all pairs of streams, for the untruncated kernel.
MAX_KERNEL_CELLS = 1_000_000_000
# For one path followed live, term by term, in the app.
MAX_LIVE_TERMS = 25_000
MAX_LIVE_ROWS_TIMES_TERMS = 2_000_000_000
MAX_ARRAY_BYTES = 1_000_000_000
MAX_MODEL_BYTES = 1_000_000_000


def whole_number(name: str, value: object, most: int, least: int = 1) -> int:
    """Return `value` as an int, or say which argument breaks which rule."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number, {least} or more; got {value!r}.")
    if int(value) > most:
        raise LimitError(f"{name} is {int(value):,}, and the limit is {most:,}. Use a smaller one.")
    return int(value)


def check_cases(what: str, count: int, advice: str) -> None:
    """Refuse more streams, windows or moments than a data set may hold."""
    if count > MAX_STREAMS:
        raise LimitError(f"That makes {count:,} {what}, and the limit is {MAX_STREAMS:,}. {advice}")


def check_bytes(what: str, numbers: int, advice: str) -> None:
    """Refuse an array of this many float64 numbers if it is past the limit."""
    if 8 * numbers > MAX_ARRAY_BYTES:
        raise LimitError(
            f"{what} would take {8 * numbers / 1e9:,.2f} GB, and the limit is "
            f"{MAX_ARRAY_BYTES / 1e9:g} GB. {advice}"
        )


def check_file_size(size: int) -> None:
    """Refuse a file of this many bytes, counted after decompression, if it is past the limit."""
    if size > MAX_FILE_BYTES:
        raise LimitError(
            f"The data is past the limit of {MAX_FILE_BYTES / 1e6:g} MB, counted after "
            "decompression. Keep fewer rows or columns, or read it in parts."
        )


def check_cells(rows: int, columns: int) -> None:
    """Refuse a table with too many cells, empty ones included."""
    if columns > MAX_FILE_COLUMNS:
        raise LimitError(
            f"The table is past the limit of {MAX_FILE_COLUMNS:,} columns. "
            "Put each sample on a row of its own."
        )
    if rows > MAX_ROWS or rows * columns > MAX_FILE_CELLS:
        raise LimitError(
            f"The table has {rows:,} rows of {columns:,} cells, and the limits are {MAX_ROWS:,} "
            f"rows and {MAX_FILE_CELLS:,} cells. Keep fewer rows or columns, or read it in parts."
        )


def check_shape(rows: int, channels: int, streams: int = 1) -> None:
    """Refuse streams, given or augmented, that are too long or too wide."""
    if rows > MAX_ROWS:
        raise LimitError(
            f"The stream would have {rows:,} rows, and the limit is {MAX_ROWS:,}. "
            "Use a shorter stream, or fewer augmentations that add rows."
        )
    if channels > MAX_CHANNELS:
        raise LimitError(
            f"The stream would have {channels:,} channels, and the limit is {MAX_CHANNELS:,}. "
            "Choose fewer channels, and check that each row is one sample."
        )
    check_bytes("The rows", streams * rows * channels, "Use fewer rows or augmentations.")


def deepest(channels: int, most_terms: int = MAX_TERMS) -> int:
    """The greatest depth whose signature has at most `most_terms` terms, and at least 1."""
    fitting = (n for n in range(1, MAX_DEPTH + 1) if term_count(channels, n) <= most_terms)
    return max(fitting, default=1)


def check_terms(channels: int, depth: int, *, log: bool = False) -> None:
    """Refuse a depth that is not a whole number, or whose signature has too many terms."""
    depth = whole_number("depth", depth, MAX_LOG_DEPTH if log else MAX_DEPTH)
    terms, most = term_count(channels, depth), MAX_LOG_TERMS if log else MAX_TERMS
    if terms > most:
        raise LimitError(
            f"Depth {depth} on {channels} channels needs {terms:,} terms, and the limit"
            f"{' for a log-signature' if log else ''} is {most:,}. "
            f"Use depth {deepest(channels, most)}, fewer channels, or the kernel."
        )


def check_live_size(rows: int, channels: int, depth: int) -> None:
    """Refuse a path whose signature is too large for the app to follow as it changes."""
    terms, most = (
        term_count(channels, depth),
        min(MAX_LIVE_TERMS, MAX_LIVE_ROWS_TIMES_TERMS // rows),
    )
    if terms > most:
        raise LimitError(
            f"Depth {depth} on {channels} channels needs {terms:,} terms, and this page follows "
            f"up to {most:,} along {rows:,} rows. Use depth {deepest(channels, most)}, fewer "
            "channels, or the library."
        )
