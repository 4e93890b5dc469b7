"""The .ts format of the UEA and UCR archives, laid out as one measurement a row."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..base.errors import InputError
from ..streams.stream import channel_names
from .options import Options
from .table import Column, Table


def read_ts(stem: str, text: str, options: Options) -> Table:
    """A line is a stream, with colons between channels."""
    lines = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1)]
    tags = {" ".join(line.lower().split()[:2]) for _, line in lines if line.startswith("@")}
    cases = [(n, line) for n, line in lines if line and line[0] not in "@#%"]
    if "@data" not in tags or not cases:
        raise InputError("There are no rows: a .ts file needs a line @data, with streams below it.")
    stamped = "@timestamps true" in tags
    labelled = bool(tags & {"@classlabel true", "@targetlabel true"})
    parts = [re.split(r"(?<=\))\s*:", line) if stamped else line.split(":") for _, line in cases]
    width = len(parts[0]) - labelled
    for (n, _), part in zip(cases, parts, strict=True):
        if len(part) - labelled != width or not width:
            raise InputError(f"Line {n} lacks a label, or its number of channels is not the same.")
    series = pa.array([channel.strip("() ") for part in parts for channel in part[:width]])
    cells = (
        pc.split_pattern_regex(series, r"\)\s*,\s*\(") if stamped else pc.split_pattern(series, ",")
    )
    owner, values = np.asarray(cells.value_parent_indices()), cells.flatten()
    if stamped:
        times = pc.replace_substring_regex(values, ",[^,]*$", "")
        values = pc.replace_substring_regex(values, "^.*,", "")
    else:
        times = pa.array(np.arange(len(values)) - np.asarray(cells.offsets)[owner])
    case, channel = np.divmod(owner, width)
    columns = {
        "id": pa.array([f"{stem} {n}" for n in range(1, len(cases) + 1)]).take(case),
        "time": times,
        "variable": pa.array(channel_names(None, width)).take(channel),
        "value": pc.utf8_trim_whitespace(values),
    }
    if labelled:
        columns["target"] = pa.array([part[-1].strip() for part in parts]).take(case)
    order = np.arange(len(case)) if stamped else np.lexsort((np.asarray(times), case))
    numbers = np.array([n for n, _ in cases])[case]
    ordered = {name: Column(cells.take(order)) for name, cells in columns.items()}
    return Table(ordered, numbers[order], options, [], has_classes="@classlabel true" in tags)
