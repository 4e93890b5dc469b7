"""How time and peak memory grow with ten times the streams, and with ten times the rows.

python tests/benchmarks/scaling.py
"""

import tracemalloc
from functools import partial

from timing import first_changes, race, walks

import sigcore as sc

PLANE = partial(walks, channels=3)
# Each has its estimator, its data, and the streams and rows to start from.
WORK = {
    "features": (sc.SignatureFeatures(3, "time,basepoint,lead-lag", 2), PLANE, 500, 50),
    "ridge": (sc.SignatureRegressor(3, "time,basepoint", 2, "ridge"), PLANE, 2_000, 100),
    "step-like ridge": (
        sc.SignatureRegressor(2, "basepoint", 1, "ridge"),
        first_changes,
        500,
        3_600,
    ),
    "Gaussian kernel": (sc.SignatureRegressor(3, "time", 2, "gaussian-kernel"), PLANE, 1_000, 50),
    "signature kernel": (sc.SignatureRegressor(2, "time", 1, "signature-kernel"), PLANE, 16, 20),
    "auto": (sc.SignatureRegressor(), PLANE, 400, 50),
}


def measure(estimator, data):
    run = partial(getattr(estimator, "fit_transform", estimator.fit), *data)
    (seconds,) = race(run, seconds=0.3)
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def main():
    print(f"{'':<18}{'start':>17}{'10 × streams':>18}{'10 × rows':>18}")
    print(f"{'':<18}{'ms':>9}{'MB':>8}" + f"{'time':>10}{'memory':>8}" * 2)
    for name, (estimator, make, streams, rows) in WORK.items():
        seconds, peak = measure(estimator, make(streams, rows))
        line = f"{name:<18}{seconds * 1e3:9.0f}{peak / 1e6:8.1f}"
        for size in (10 * streams, rows), (streams, 10 * rows):
            longer, higher = measure(estimator, make(*size))
            line += f"{longer / seconds:9.1f}×{higher / peak:7.1f}×"
        print(line, flush=True)


if __name__ == "__main__":
    main()
