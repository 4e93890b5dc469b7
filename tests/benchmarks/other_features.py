"""The remaining features on a small and a large input, each beside the plainest way to do its job.

python tests/benchmarks/other_features.py
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from timing import race, walks

import sigcore as sc
from sigcore.output.export import to_csv
from sigcore.signatures.backend import iisignature


def report(name, ours, plain=None):
    times = race(*filter(None, (ours, plain)))
    beside = f"{times[0] / times[1]:8.2f} times" if plain else ""
    print(f"{name:<62}{times[0] * 1e3:9.2f} ms{beside}", flush=True)


def one_path(rows):
    path, basis = walks(1, rows, 3)[0][0], iisignature.prepare(3, 4, "S")
    bare = {
        sc.signature: partial(iisignature.sig, path, 4),
        sc.log_signature: partial(iisignature.logsig, path, basis, "S"),
        sc.prefix_signatures: partial(iisignature.sig, path, 4, 2),
    }
    for function, plain in bare.items():
        name = f"{function.__name__}, {rows:,} rows; bare iisignature"
        report(name, partial(function, path, 4), plain)


def many_paths(streams, folder):
    paths = walks(streams, 50, 3)[0]
    table = pd.DataFrame(sc.SignatureFeatures(3).fit_transform(paths))
    report(f"to_csv, {streams:,} × 84 terms; pandas", partial(to_csv, table), table.to_csv)
    stream, row = np.divmod(np.arange(streams * 50), 50)
    rows = pd.DataFrame(paths.reshape(-1, 3), columns=list("abc")).assign(id=stream, time=row)
    file = folder / "streams.csv"
    file.write_bytes(to_csv(rows.assign(target=paths[stream, -1, 0])))
    run = partial(subprocess.run, check=True, capture_output=True)
    load = partial(run, [sys.executable, "-c", f"import pandas; pandas.read_csv({str(file)!r})"])
    for command in (["features", "--log", "--depth", "4"], ["fit"]):
        ours = partial(run, [Path(sys.executable).with_name("sigcore"), *command, file])
        report(f"sigcore {command[0]}, {streams:,} streams; loading it in pandas", ours, load)


if __name__ == "__main__":
    for rows in (100, 100_000):
        one_path(rows)
    for count in (10, 100):
        report(
            f"untruncated Gram matrix, {count} streams of 30 rows",
            partial(sc.gram_matrix, list(walks(count, 30, 3)[0] / 2)),
        )
    for channels, depth in ((2, 3), (2, 6), (3, 4)):
        terms = sc.signature(walks(1, 20, channels)[0][0], depth)
        report(
            f"recover_path, {channels} channels at depth {depth}", partial(sc.recover_path, terms)
        )
    with tempfile.TemporaryDirectory() as folder:
        for streams in (100, 10_000):
            many_paths(streams, Path(folder))
