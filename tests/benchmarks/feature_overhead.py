"""SignatureFeatures on many short streams, beside bare iisignature on the finished paths.

python tests/benchmarks/feature_overhead.py
"""

from functools import partial

import numpy as np
from timing import race

import sigcore as sc
from sigcore.signatures.backend import iisignature

CHAIN = ("time", "basepoint", "lead-lag")


def bare(paths, depth):
    return np.array([iisignature.sig(path, depth) for path in paths])


def main():
    random = np.random.default_rng(0)
    arrays = [random.normal(size=(rows, 2)).cumsum(0) for rows in random.integers(9, 72, 11_000)]
    streams = [sc.Stream(array) for array in arrays]
    paths = [sc.apply_chain(stream, CHAIN).values for stream in streams]
    print("11,000 streams of 9 to 71 rows, with", ", ".join(CHAIN))
    print(f"depth{'bare ms':>9}{'Streams':>9}{'ratio':>7}{'arrays':>9}{'ratio':>7}")
    for depth in (2, 3, 4):
        transform = sc.SignatureFeatures(depth, CHAIN).fit_transform
        floor, *times = race(
            partial(bare, paths, depth), partial(transform, streams), partial(transform, arrays)
        )
        ours = "".join(f"{seconds * 1e3:9.0f}{seconds / floor:7.2f}" for seconds in times)
        print(f"{depth:5}{floor * 1e3:9.0f}{ours}", flush=True)


if __name__ == "__main__":
    main()
