"""Each stream's id, with the spellings that stand for one thing made one."""

from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..base.arrays import Indices
from ..base.wording import counted, quoted
from ..limits import MAX_STREAMS, whole_number
from .labels import first_rows
from .notes import Note
from .roles import Roles
from .sources import file_id
from .table import Column, Table, is_empty
from .times import trial_ticks


def read_ids(table: Table, roles: Roles) -> tuple[Indices, list[str]]:
    """Each row's stream, counted in order of appearance, and each stream's id."""
    is_wide = roles.layout == "wide"
    for name in () if is_wide else roles.id:
        complaint = "the row has no id. Fill it in, or remove the row."
        table.refuse(name, is_empty(table[name].text), complaint)
        _check_spellings(table, roles, name)
    streams = np.arange(len(table)) if is_wide else table.codes(*roles.id)
    count = whole_number("The number of streams", streams.max() + 1, MAX_STREAMS)
    if not roles.id:
        numbers = [str(n + 1) for n in range(count)]
        return streams, numbers if is_wide else [file_id(table.name) or "1"]
    parts = [table[name].text.take(first_rows(streams)) for name in roles.id]
    ids = pc.binary_join_element_wise(*parts, " / ").to_pylist()
    return streams, [name.strip(" /") for name in ids] if is_wide else ids


def spellings(column: Column) -> tuple[list[str], list[str]]:
    """Each different cell, and its commonest spelling, so that "HR" and "hr." are one.

    Single letters keep their case: v and V are often different things.
    """
    written = column.text.take(first_rows(column.codes)).to_pylist()
    keys = [normalize("NFKC", n).casefold().rstrip(".,;:! ") if len(n) > 1 else n for n in written]
    usual: dict[str, str] = {}
    for n in np.argsort(-np.bincount(column.codes), kind="stable").tolist():
        usual.setdefault(keys[n], written[n])
    return written, [usual[key] for key in keys]


def _check_spellings(table: Table, roles: Roles, name: str) -> None:
    """`Rule.ID_SPELLING`."""
    column, answer = table[name], table.options.id_spelling
    written, meant = spellings(column)
    if answer == "exact" or meant == written:
        return
    loose = Column(pa.array(meant).take(column.codes))
    pairs = [(a, b) for a, b in zip(meant, written, strict=True) if a != b]
    if answer is None:
        others = table.codes(*(other for other in roles.id if other != name))
        variable = table.codes(*filter(None, [roles.variable]))
        rows = pd.DataFrame({"stream": others * len(table) + loose.codes, "spelling": column.codes})
        rows["time"] = trial_ticks(table, roles.time, table.codes(*roles.id))
        rows = rows.assign(variable=variable).drop_duplicates().sort_values("time")
        if rows.duplicated(["stream", "time", "variable"]).any():
            table.notes.append(
                Note.quoting("Kept similar ids apart, as they share times", pairs[0])
            )
            return
        # Spellings that follow one another may be two streams. Those that interlock are one.
        by_stream = rows.groupby("stream")["spelling"]
        switches = (by_stream.diff().fillna(0) != 0).groupby(rows["stream"]).sum()
        variants = by_stream.nunique() - 1
        if not (switches > variants)[variants > 0].all():
            question = f"The ids {quoted(pairs[0])} differ only in case or punctuation."
            table.ask(question, "id_spelling", {"loose": "one stream", "exact": "two streams"})
    table.columns[name] = loose
    remark = f"Merged {counted(len(pairs), 'id')} with another, but for case or punctuation"
    table.notes.append(Note.quoting(remark, [b for _, b in pairs]))
