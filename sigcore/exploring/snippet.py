"""Python that reproduces a signature. Names go in through `repr`, so they stay text."""

from collections.abc import Sequence

from ..augment.chain import Step
from ..signatures.signature import Terms
from ..streams.stream import Stream

_MOST_CELLS_INLINE = 1_000


def signature_snippet(
    stream: Stream, steps: Sequence[Step], terms: Terms, window: tuple[float, float] | None = None
) -> str:
    """A short script that prints every term, and the signed area of each pair of channels.

    A long stream is read from its download, stream.csv.
    """
    if stream.values.size <= _MOST_CELLS_INLINE:
        rows = repr(stream.readings.tolist()).replace("nan", "None")
        lines = ["import sigcore as sc", "", f"values = {rows}", f"times = {stream.times.tolist()}"]
    else:
        lines = [
            "import pandas as pd",
            "import sigcore as sc",
            "",
            'table = pd.read_csv("stream.csv").to_numpy()',
            "times, values = table[:, 0], table[:, 1:]",
        ]
    lines.append(f"path = sc.Stream(values, times, channels={list(stream.channels)!r})")
    for step in steps:
        options = "".join(f", {name}={value!r}" for name, value in step.options)
        lines.append(f"path = sc.{step.augmentation.function.__name__}(path{options})")
    function = "log_signature" if terms.log else "signature"
    interval = f", start={window[0]!r}, end={window[1]!r}" if window else ""
    lines += [
        f"terms = sc.{function}(path, depth={terms.depth}{interval})",
        "print(terms.to_series().to_string())",
    ]
    # A log-signature's level 2 is the areas already.
    if terms.depth > 1 and len(terms.channels) > 1 and not terms.log:
        lines += [
            f"for pair in combinations(range(1, {len(terms.channels) + 1}), 2):",
            '    print("signed area", pair, terms.area(*pair))',
        ]
        lines[:0] = ["from itertools import combinations", ""]
    return "\n".join(lines)
