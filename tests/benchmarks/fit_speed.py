"""A cold ridge fit with penalty selection, beside pySigLib with scikit-learn.

    python tests/benchmarks/fit_speed.py [--jobs 2] [--seed N]

Needs the `peers` extra. pySigLib gets two threads, and both sides get the same finished paths.
A seed replaces the usual cases with 30 drawn at random from the same ranges.
"""

import argparse
from functools import partial
from itertools import islice, product
from statistics import geometric_mean

import numpy as np
import pysiglib
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import StandardScaler
from timing import first_changes, race, walks

import sigcore as sc

STREAMS = (300, 2_000, 8_000)
SHAPES = ((10, 2, 5), (200, 2, 2), (200, 3, 4), (50, 4, 4), (100, 6, 3), (30, 12, 2), (20, 12, 3))


def random_cases(seed):
    random = np.random.default_rng(seed)
    while True:
        sizes = np.exp(random.uniform(np.log([300, 10, 2]), np.log([8_000, 200, 12])))
        count, rows, width = sizes.round().astype(int).tolist()
        depth = int(random.integers(2, 6))
        if sc.term_count(width, depth) <= 2_000:
            yield count, (rows, width, depth)


def peer(paths, targets, depth, basepoint=False):
    paths = np.pad(paths, ((0, 0), (1, 0), (0, 0))) if basepoint else paths
    terms = StandardScaler().fit_transform(pysiglib.sig(paths, depth, n_jobs=2))
    RidgeCV(np.logspace(-4, 4, 25)).fit(terms, targets)


def ours(paths, targets, depth, jobs, basepoint=False):
    chain = "basepoint" if basepoint else None
    sc.SignatureRegressor(depth, chain, 1, "ridge", n_jobs=jobs).fit(paths, targets)


def compare(label, paths, targets, depth, jobs, **options):
    theirs, mine = race(
        partial(peer, paths, targets, depth, **options),
        partial(ours, paths, targets, depth, jobs, **options),
    )
    print(f"{label:<46}{theirs * 1e3:9.1f}{mine * 1e3:9.1f}{theirs / mine:8.2f}", flush=True)
    return theirs / mine


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--seed", type=int)
    args = parser.parse_args()
    jobs, seed = args.jobs, args.seed
    cases = product(STREAMS, SHAPES) if seed is None else islice(random_cases(seed), 30)
    print(f"{'streams × rows × channels, depth':<46}{'peer ms':>9}{'our ms':>9}{'faster':>8}")
    ratios = [
        compare(f"{count} × {rows} × {width}, {depth}", *walks(count, rows, width), depth, jobs)
        for count, (rows, width, depth) in cases
    ]
    slower = sum(ratio < 1 for ratio in ratios)
    print(f"geometric mean {geometric_mean(ratios):.2f}; slower in {slower} of {len(ratios)}\n")
    steps = first_changes(2_000, 3_600)
    compare("first change, 2000 × 3600 × 2, 2", *steps, 2, jobs)
    compare("the same, each side adding a basepoint", *steps, 2, jobs, basepoint=True)


if __name__ == "__main__":
    main()
