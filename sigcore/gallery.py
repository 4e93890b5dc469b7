"""The real data sets that ship with sigcore. assets/gallery/CREDITS.md describes them."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import pandas as pd

from .base.errors import InputError
from .streams.dataset import Dataset
from .streams.stream import Stream

STOCK_WINDOW, STOCK_HORIZON = 20, 5


@dataclass(frozen=True)
class Entry:
    """What the app says of one of the gallery's files."""

    title: str
    description: str
    credit: str
    target_name: str
    """For a long series, the channel that is worth forecasting."""
    overlap: int = 0
    """As `Dataset.overlap`, for a set of windows of one series."""


GALLERY = {
    "bikes": Entry(
        "Bike hire",
        "A day's hires, from that day's weather hour by hour.",
        "Data: Fanaee-T and Gama, UCI, doi:10.24432/C5W894.",
        "hires",
    ),
    "digits": Entry(
        "Pen digits",
        "Which digit was written, from 8 points along the stroke.",
        "Data: Alpaydin and Alimoglu, UCI, doi:10.24432/C5MG6K.",
        "digit",
    ),
    "vowels": Entry(
        "Japanese vowels",
        "Which of nine people spoke, from 12 sound coefficients.",
        "Data: Kudo, Toyama and Shimbo, UCI, doi:10.24432/C5NS47.",
        "speaker",
    ),
    "stocks": Entry(
        "Stock indices",
        "The DAX's change over the next 5 days, from 20 days of four indices.",
        "Data: Erste Bank AG, Vienna, as EuStockMarkets in R's datasets.",
        "DAX change (%)",
        overlap=(STOCK_WINDOW + STOCK_HORIZON - 1) // STOCK_HORIZON,
    ),
}
# Each of these is one long dated stream, with no target until it is cut into windows.
SERIES = {
    "bike-hours": Entry(
        "Bike hire, a year by the hour",
        "Each hour's hires and weather in Washington, DC, through 2011.",
        GALLERY["bikes"].credit,
        "hires",
    ),
}


def table(key: str) -> pd.DataFrame:
    """One of the gallery's files as a table, which `read_streams` can read in other ways.

    Parameters
    ----------
    key : str
        A key of `GALLERY` or `SERIES`.

    Returns
    -------
    DataFrame
        A row for each sample.

    Examples
    --------
    >>> table("bike-hours").shape
    (8645, 6)
    """
    if key not in (keys := GALLERY | SERIES):
        raise InputError(f'The gallery has no "{key}". Choose from {", ".join(keys)}.')
    with (files("sigcore_assets") / "gallery" / f"{key}.parquet").open("rb") as file:
        return pd.read_parquet(file)


@cache
def load(key: str) -> Dataset:
    """One of the gallery's data sets. Every caller gets the same object, so do not change it.

    Parameters
    ----------
    key : str
        A key of `GALLERY`, for streams with targets, or of `SERIES`, for one long stream.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> len(load("vowels")), len(load("bike-hours").streams[0])
    (640, 8645)
    """
    rows = table(key)
    if key in SERIES:
        return Dataset([Stream(rows.set_index("time"), time_unit="h")], ids=[key])
    entry = GALLERY[key]
    channels = tuple(rows.columns.drop(["id", "time", "target", "is_test"], errors="ignore"))
    values = np.ascontiguousarray(rows[list(channels)], np.float64)
    times, measured = rows["time"].to_numpy(np.float64), np.ones(values.shape, np.bool_)
    for array in (values, times, measured):
        array.flags.writeable = False
    firsts = rows.drop_duplicates("id")
    spans = map(slice, firsts.index, [*firsts.index[1:], None])
    return Dataset(
        streams=[Stream.from_parts(values[s], times[s], channels, measured[s]) for s in spans],
        ids=firsts["id"].astype(str).tolist(),
        targets=firsts["target"].to_numpy(),
        target_name=entry.target_name,
        is_test=firsts["is_test"].to_numpy() if "is_test" in firsts else None,
        sources=[key] * len(firsts) if entry.overlap else None,
        overlap=entry.overlap,
    )
