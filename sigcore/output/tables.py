"""Streams and terms as plain tables, to show or to download."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..augment.editing import distinct
from ..base.arrays import Floats
from ..exploring.term import Term
from ..signatures.signature import Terms
from ..streams.stream import Stream


def stream_table(stream: Stream, *, gaps: bool = False) -> pd.DataFrame:
    """The times and then the channels. With `gaps`, cells that were not measured are empty."""
    *channels, time = distinct([*stream.channels, "time"])
    numbers = np.column_stack([stream.times, stream.readings if gaps else stream.values])
    return pd.DataFrame(numbers, columns=[time, *channels])


def feature_table(
    ids: Sequence[str], terms: Floats, names: Sequence[str], id_name: str = "id"
) -> pd.DataFrame:
    """A row for each stream: its id, and then its terms."""
    table = pd.DataFrame(terms, columns=list(names), copy=False)
    table.insert(0, distinct([*names, id_name])[-1], list(ids))
    return table


def terms_table(terms: Terms) -> pd.DataFrame:
    """A row for each term, with a signature's constant first."""
    rows = [
        (len(word), Term(word).letters, name, value)
        for word, name, value in zip(terms.words, terms.names, terms.values, strict=True)
    ]
    constant = [] if terms.log else [(0, "", "constant", 1.0)]
    return pd.DataFrame([*constant, *rows], columns=["level", "word", "term", "value"])


def search_terms(table: pd.DataFrame, query: str) -> pd.DataFrame:
    """The rows of a `terms_table` whose name holds the query, or whose word begins with it."""
    named = table["term"].str.contains(query.strip(), case=False, regex=False)
    spelled = (table["word"] + ",").str.startswith(query.replace(" ", "").rstrip(",") + ",")
    return table[named | spelled]
