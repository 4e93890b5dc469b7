"""`sigcore fit` with its defaults, beside an earlier release: CPU seconds, memory and score.

    python tests/benchmarks/default_fit.py RELEASE_FOLDER [--data FOLDER] [--only WORD] [--large]

RELEASE_FOLDER holds the packages of the release, as `pip install --target` leaves them. --data adds
the public sets in that folder. --large runs the memory trials instead, each under an 8 GB cap.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas as pd

RUN = "import sys; from sigcore_app.cli import main; sys.exit(main())"
CAP = 8 * 2**30
FORECAST = ["--target", "a", "--window"]
PUBLIC = {
    "pendigits_strokes": ["--channels", "x,y"],
    "character_trajectories_half": [],
    "japanese_vowels": [],
    "physionet2012": [],
    "ward_synthetic": ["--target", "y"],
    "bike_days": [],
    "bike_hourly_long": ["--target", "rentals", "--window", "24"],
}


def shapes(streams, rows, channels, classes, noise, ragged=False):
    """Each class is a smooth curve, run at an uneven pace and blurred by a random walk."""
    random = np.random.default_rng(streams + rows)
    waves = random.normal(size=(classes, 4, channels)) / np.arange(1, 5)[:, None] ** 0.5
    labels = np.arange(streams) % classes
    lengths = random.integers(rows // 2, rows + 1, streams) if ragged else np.full(streams, rows)
    owners = np.arange(streams).repeat(lengths)
    steps = np.arange(len(owners)) - (lengths.cumsum() - lengths)[owners]
    pace = (steps / lengths[owners]) ** random.uniform(0.7, 1.4, streams)[owners]
    values = np.einsum("nw,nwc->nc", np.sin(np.outer(pace, range(2, 10, 2))), waves[labels[owners]])
    drift = random.normal(size=values.shape).cumsum(axis=0) / rows**0.5
    values += noise * (drift - drift[lengths.cumsum() - lengths][owners])
    values += 0.2 * noise * random.normal(size=values.shape)
    table = pd.DataFrame(values.round(4), columns=list("abcdefgh"[:channels]))
    return table.assign(id=owners, time=steps, label=np.char.add("c", labels.astype(str))[owners])


def series(rows):
    """Three slow channels, of which the first follows the product of the other two."""
    from scipy.signal import lfilter

    noise = np.random.default_rng(rows).normal(size=(3, rows))
    b, c = lfilter([0.3], [1, -0.9], noise[1:])
    a = lfilter([1], [1, -0.5], np.roll(b * c, 3) + 0.3 * noise[0])
    return pd.DataFrame({"time": range(rows), "a": a, "b": b, "c": c}).round(4)


GENERATED = {
    "many short, 1,500 × 20 × 3": (lambda: shapes(1_500, 20, 3, 3, 2.5), []),
    "many short, 12,000 × 30 × 2": (lambda: shapes(12_000, 30, 2, 4, 1.5, ragged=True), []),
    "few long, 100 × 5,000 × 3": (lambda: shapes(100, 5_000, 3, 4, 2.0), []),
    "few long, 200 × 1,000 × 1": (lambda: shapes(200, 1_000, 1, 3, 1.0, ragged=True), []),
    "many classes, 1,000 in 50": (lambda: shapes(1_000, 40, 3, 50, 1.0), []),
    "many classes, 5,000 in 100": (lambda: shapes(5_000, 30, 3, 100, 1.0), []),
    "windowed, 2,000 rows by 20": (lambda: series(2_000), [*FORECAST, "20"]),
    "windowed, 20,000 rows by 50": (lambda: series(20_000), [*FORECAST, "50"]),
}
RIDGE = ["--depth", "2", "--augment", "time,basepoint", "--windows", "1", "--model", "ridge"]
LARGE = {
    "30,000 in 200 classes": (lambda: shapes(30_000, 20, 3, 200, 1.0), []),
    "the same by depth-2 ridge": (lambda: shapes(30_000, 20, 3, 200, 1.0), RIDGE),
    "100,000 in 50 classes": (lambda: shapes(100_000, 20, 3, 50, 1.0), []),
    "100,000 rows in windows of 50": (lambda: series(100_000), [*FORECAST, "50"]),
}


def fit(file, options, release=None):
    """CPU seconds, wall seconds, peak GB, and the held-out score."""
    env = os.environ | ({"PYTHONPATH": str(release.resolve())} if release else {})
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", RUN, "fit", file.name, *options, "--json"],
        cwd=file.parent,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as child:
        resource.prlimit(child.pid, resource.RLIMIT_AS, (CAP, CAP))
        output = child.stdout.read()
        usage = os.wait4(child.pid, 0)[2]
    score = json.loads(output)["score"] if output else {"metric": "failed", "value": np.nan}
    cpu = usage.ru_utime + usage.ru_stime
    return cpu, time.perf_counter() - start, usage.ru_maxrss / 1e6, score["metric"], score["value"]


def trials(args, folder):
    for name, (make, options) in (LARGE if args.large else GENERATED).items():
        if args.only in name:
            make().to_csv(folder / "table.csv", index=False)
            yield name, folder / "table.csv", options
    for name, options in PUBLIC.items() if args.data and not args.large else ():
        if args.only in name:
            yield name, args.data / f"{name}.csv.gz", options


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--only", default="")
    parser.add_argument("--large", action="store_true")
    args = parser.parse_args()
    columns = f"{'CPU':>7}{'wall':>7}{'GB':>6}{'score':>19}"
    print(f"{'release, then now':<31}{columns}{columns}")
    ratios, gains = [], []
    with tempfile.TemporaryDirectory() as folder:
        for name, file, options in trials(args, Path(folder)):
            old, new = fit(file, options, args.release), fit(file, options)
            cells = ("{:7.1f}{:7.1f}{:6.2f}{:>10}{:9.3f}".format(*run) for run in (old, new))
            print(f"{name:<31}{''.join(cells)}", flush=True)
            ratios.append((old[0] / new[0], old[1] / new[1]))
            gains += [new[4] - old[4]] if old[3] == new[3] != "RMSE" else []
    cpu, wall = map(geometric_mean, zip(*ratios, strict=True))
    print(f"{cpu:.2f} times less CPU, and {wall:.2f} times sooner")
    if gains:
        print(f"accuracy or AUC: {100 * np.mean(gains):+.2f} points in the mean")


if __name__ == "__main__":
    main()
