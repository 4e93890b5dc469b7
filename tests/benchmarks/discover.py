"""Discover's error rates on seeded data, its times, and its scores on real data.

python tests/benchmarks/discover.py [--runs 200] [--data FOLDER] [unusual leads groups times]

FOLDER holds pendigits_strokes.csv.gz and bike_hourly_long.csv.gz.
"""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import sigcore as sc
from sigcore.discovery import compare_groups, find_leads, find_unusual

sys.path.insert(0, str(Path(__file__).parents[1] / "discovery"))
from planted import KINDS, delayed_copy, series, stays, walks


def report(name, trial, runs):
    shares = np.atleast_1d(np.mean([trial(seed) for seed in range(runs)], axis=0))
    print(f"  {name:48}", *(f"{share:8.1%}" for share in shares), flush=True)


def unusual(runs):
    def rates(table):
        return table["unfamiliar"].mean(), table["stands_out"].any()

    print("Ordinary data: the share flagged, and the tables in which any stands out")
    for count in (30, 300):
        report(f"{count} walks", lambda s, n=count: rates(find_unusual(walks(n, s))), runs)
    report(
        "300 walks against 300 others",
        lambda s: rates(find_unusual(walks(300, s), walks(300, [s, 1]))),
        runs,
    )
    for kind in KINDS:
        report(
            f"5,000 rows of {kind}",
            lambda s, kind=kind: rates(find_unusual(sc.Stream(series(kind, 5_000, 2, s)))),
            max(runs // 4, 1),
        )


def leads(runs):
    def any_lead(kind, seed):
        shapes = ((1_500, 2), (1_500, 6), (300, 4))
        return [find_leads(series(kind, *shape, seed))["found"].any() for shape in shapes]

    def is_found(kind, seed):
        way = (-1) ** seed
        top = find_leads(delayed_copy(kind, seed, way=way)).iloc[0]
        right = ["call", "echo", True, "same" if way > 0 else "opposite"]
        return top[["leader", "follower", "found", "direction"]].tolist() == right

    print("Tables with a false lead (1,500 × 2, 1,500 × 6, 300 × 4), and delayed copies found")
    for kind in KINDS:
        report(kind, lambda s, kind=kind: [*any_lead(kind, s), is_found(kind, s)], runs)
    report(
        "100 short walks of 4 channels",
        lambda s: find_leads(walks(100, s, 20, 4))["found"].any(),
        runs,
    )


def groups(runs):
    def halves(kind, seed, shift=0, rows=2_000):
        values = series(kind, 2 * rows, 2, seed)
        return sc.Stream(values[:rows]), sc.Stream(values[rows:] + shift * values.std())

    def reordered(seed):
        values = walks(30, seed)
        return values, np.random.default_rng([seed, 1]).permuted(values, axis=1)

    def reversed_ramps(seed):
        values = walks(60, seed) + np.arange(20)[:, None] / 4
        return values[:30], values[30:, ::-1]

    designs = {
        "alike: 30 and 30 walks": lambda s: (walks(30, s), walks(30, [s, 1])),
        "alike: 10 and 100 walks": lambda s: (walks(10, s), walks(100, [s, 1])),
        "alike: 15 and 15 patients, four stays each": lambda s: (
            stays(15, s),
            stays(15, s + runs, 15),
        ),
        "alike: two stays against two of each patient": lambda s: (
            stays(30, s)[::2],
            stays(30, s)[1::2],
        ),
        **{f"alike: two halves of {kind}": lambda s, kind=kind: halves(kind, s) for kind in KINDS},
        "different: the same values, shuffled": reordered,
        "different: rising walks, and their reverses": reversed_ramps,
        "different: slow noise, 0.9, a spread higher": lambda s: halves("slow noise, 0.9", s, 1),
    }
    for kind in KINDS:
        designs[f"alike: two short halves of {kind}"] = lambda s, kind=kind: halves(kind, s, 0, 500)
    print("Comparisons with p under 0.05")
    for name, design in designs.items():
        report(name, lambda s, design=design: compare_groups(*design(s)).differ, runs)


def times(_):
    print("CPU seconds: unusual, leads, groups")
    sets = {f"{n:,} streams of 50 × 4": walks(n, 0, 50, 4) for n in (2_000, 20_000)}
    sets |= {f"{n:,} rows of 4": series("slow noise, 0.9", n, 4, 0) for n in (100_000, 1_000_000)}
    for name, values in sets.items():
        whole, *parts = (
            sc.Stream(some) if values.ndim == 2 else some for some in (values, *np.split(values, 2))
        )
        seconds = []
        for question, given in (
            (find_unusual, [whole]),
            (find_leads, [whole]),
            (compare_groups, parts),
        ):
            start = time.process_time()
            question(*given)
            seconds.append(time.process_time() - start)
        print(f"  {name:48}", *(f"{taken:8.2f}" for taken in seconds), flush=True)


def real_data(folder):
    table = pd.read_csv(folder / "pendigits_strokes.csv.gz")
    firsts = table.drop_duplicates("id")
    strokes = np.split(table[["x", "y"]].to_numpy(float), firsts.index[1:])
    streams = [sc.Stream((v - v.min(axis=0)) / np.ptp(v, axis=0).clip(1)) for v in strokes]
    digits = sc.Dataset(streams, list(map(str, range(len(streams)))))
    labels, is_test = firsts["label"].to_numpy(), (firsts["split"] == "test").to_numpy()
    areas = []
    for digit in range(10):
        ranked = find_unusual(digits[is_test], digits[~is_test & (labels == digit)])
        areas.append(roc_auc_score(labels[ranked["id"].astype(int)] != digit, ranked["novelty"]))
    print(f"Pen digits: mean AUC {np.mean(areas):.4f}")
    events = find_unusual(sc.read_streams(folder / "bike_hourly_long.csv.gz"))
    print("Bike hire:", events[["novelty", "start", "end", "channels"]].head(), sep="\n")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (unusual, leads, groups, times)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--data", type=Path)
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part](arguments.runs)
    if arguments.data:
        real_data(arguments.data)
