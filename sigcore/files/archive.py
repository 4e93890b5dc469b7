"""The `.ts` format of the UEA, UCR and TSER archives: a line for each stream."""

import re
from itertools import zip_longest

import numpy as np
import pyarrow as pa

from ..errors import InputError
from ..stream import channel_names
from .table import Options, Table

_DATA = re.compile(r"^@data\s*$", re.IGNORECASE | re.MULTILINE)
_HEAD = 100_000


def is_archive_text(content: str) -> bool:
    return bool(_DATA.search(content, 0, _HEAD))


def read_archive(content: str, options: Options) -> Table:
    """A long table: id, perhaps time, the channels, and perhaps target."""
    head, body = _DATA.split(content, maxsplit=1)
    stated = {name.lower() for name in re.findall(r"(?im)^@(\w+)\s+true\b", head)}
    if re.search(r"(?im)^@attribute", head):
        raise InputError("This is an ARFF file. Use the archive's .ts or .tsv copy of it.")
    labelled, timed = bool(stated & {"classlabel", "targetlabel"}), "timestamps" in stated
    rows: list[tuple[str, ...]] = []
    lines, lengths, labels = [], [], []
    for number, line in enumerate(body.split("\n"), start=head.count("\n") + 1):
        if not (line := line.strip()) or line[0] in "#%":
            continue
        line, _, label = line.rpartition(":") if labelled else (line, "", "")
        samples = _timed_rows(line) if timed else _plain_rows(line)
        if not samples or len(samples[0]) != len((rows or samples)[0]):
            raise InputError(f"Line {number} does not have the same channels as the first stream.")
        rows += samples
        lines.append(number)
        lengths.append(len(samples))
        labels.append(label.strip())
    if not rows:
        raise InputError("The file has no rows of data, only a header.")

    owner = np.repeat(np.arange(len(lengths)), lengths)
    names = ["time"] * timed + list(channel_names(None, len(rows[0]) - timed))
    columns = {"id": pa.array(owner + 1)}
    columns |= {name: pa.array([row[n].strip() for row in rows]) for n, name in enumerate(names)}
    if labelled:
        targets = pa.array(labels)
        # As categories, class labels stay text even if they look like numbers.
        targets = targets.dictionary_encode() if "classlabel" in stated else targets
        columns["target"] = targets.take(owner)
    return Table(columns, np.array(lines)[owner])


def _plain_rows(line: str) -> list[tuple[str, ...]]:
    return list(zip_longest(*(channel.split(",") for channel in line.split(":")), fillvalue=""))


def _timed_rows(line: str) -> list[tuple[str, ...]]:
    pairs = (
        re.findall(r"\(([^,()]*),([^()]*)\)", part) for part in re.split(r":(?![^(]*\))", line)
    )
    # Keyed by time and repeat, so that two samples at one time both stay.
    channels: list[dict[tuple[str, int], str]] = []
    for channel in pairs:
        seen: dict[str, int] = {}
        channels.append({})
        for time, value in channel:
            seen[time] = seen.get(time, 0) + 1
            channels[-1][time, seen[time]] = value
    keys = dict.fromkeys(key for channel in channels for key in channel)
    return [(key[0], *(channel.get(key, "") for channel in channels)) for key in keys]
