"""The reader against pandas.read_csv, its growth with rows, and the start-up of `sigcore features`.

python tests/benchmarks/reading.py [DATA_FOLDER]
"""

import gzip
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from timing import race

import sigcore as sc
from sigcore.limits import MAX_FILE_BYTES
from sigcore.output.export import to_csv

# Linux keeps a process's peak in VmHWM; ru_maxrss would include that of its parent.
PEAK = """
import re, sys
from sigcore import read_streams
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = peak()
read_streams(sys.argv[1])
print((peak() - before) / 1000)
"""


def long_table(rows):
    row, random = np.arange(rows), np.random.default_rng(0)
    channels = {name: random.normal(size=rows).round(3) for name in "abc"}
    return pd.DataFrame({"id": row // 100, "time": row % 100, **channels, "label": row // 100 % 2})


def variations(table):
    random = np.random.default_rng(1)
    gappy = table.assign(**{n: table[n].where(random.random(len(table)) < 0.5) for n in "ab"})
    dates = (np.datetime64("2024-01-01T00:00:00") + 60 * np.arange(len(table))).astype(str).tolist()
    yield "plain", table
    yield "17 digits", table.assign(**{name: random.normal(size=len(table)) for name in "abc"})
    yield "gaps", gappy
    yield "gaps, shuffled", gappy.sample(frac=1, random_state=0)
    yield "ISO dates", table.assign(time=[date.replace("T", " ") for date in dates])
    yield (
        "day-first dates",
        table.assign(time=[f"{d[8:10]}/{d[5:7]}/{d[:4]} {d[11:]}" for d in dates]),
    )


def saved(table, file):
    file.write_bytes(to_csv(table).replace(b'"', b""))
    return file


def against_pandas(name, file):
    ours, theirs = race(partial(sc.read_streams, file), partial(pd.read_csv, file), seconds=2)
    print(f"{name:36} {ours:6.3f} s, {ours / theirs:4.1f} times pandas.read_csv")


def growth(file):
    for rows in (100_000, 300_000, 1_000_000, 3_000_000):
        (seconds,) = race(partial(sc.read_streams, saved(long_table(rows), file)))
        megabytes = float(subprocess.check_output([sys.executable, "-c", PEAK, file]))
        share = 1e6 / rows
        print(f"{rows:>9,} rows: {seconds * share:.2f} s and {megabytes * share:.0f} MB a million")


def refusal(file):
    def refused():
        with suppress(sc.LimitError):
            sc.read_streams(file)
            raise AssertionError("The file was read.")

    block = to_csv(long_table(100_000))
    file.write_bytes(gzip.compress(block) * (2 * MAX_FILE_BYTES // len(block)))
    print(f"A gzipped file past the limit is refused in {race(refused)[0]:.2f} s")


def start_up(file):
    run = partial(subprocess.run, check=True, capture_output=True)
    features = [Path(sys.executable).with_name("sigcore"), "features", saved(long_table(300), file)]
    bare = [sys.executable, "-c", "import pandas"]
    ours, theirs = race(partial(run, features), partial(run, bare), seconds=5)
    print(f"sigcore features: {ours:.2f} s, {ours / theirs:.2f} times importing pandas")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "table.csv")
        for name, table in variations(long_table(1_000_000)):
            against_pandas(f"1,000,000 rows, {name}", saved(table, scratch))
        growth(scratch)
        refusal(scratch.with_suffix(".gz"))
        start_up(scratch)
    for real in sorted(Path(sys.argv[1]).glob("*.csv.gz")) if sys.argv[1:] else ():
        against_pandas(real.name, real)
