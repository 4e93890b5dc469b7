"""rolling_signatures beside pySigLib, by CPU time, and its memory on a million rows.

    python tests/benchmarks/rolling.py

Needs the `peers` extra. pySigLib's batch call gets a strided view of every window.
"""

import subprocess
import sys
import time
from functools import partial

import numpy as np
import pysiglib
from numpy.lib.stride_tricks import sliding_window_view

import sigcore as sc

ROWS = 100_000
MILLION = """
import numpy as np, time, sigcore as sc
rows = np.random.default_rng(0).normal(size=(1_000_000, 4)).cumsum(axis=0)
sc.rolling_signatures(rows, {window}, augment={augment!r})
peak = next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]
print(f"{{time.process_time():.1f}} s with imports, {{int(peak) / 1e3:.0f}} MB at the peak")
"""


def cpu_seconds(run, laps):
    times = []
    for _ in range(laps):
        began = time.process_time()
        run()
        times.append(time.process_time() - began)
    return min(times)


def streamed(rows, window, depth):
    stream = pysiglib.SigWindowStream(rows.shape[1], depth, window)
    stream.push_batch(rows)
    return stream.sig()


def strided(rows, window, depth):
    """In parts, since pySigLib copies the view, and all of it would take gigabytes."""
    windows = sliding_window_view(rows, window, axis=0).transpose(0, 2, 1)
    return np.vstack([pysiglib.sig(part.copy(), depth) for part in np.array_split(windows, 200)])


def main():
    print(f"{ROWS:,} rows. Above 1, sigcore is faster.")
    print("channels depth window   our ms  SigWindowStream  batch call")
    for channels, depth in ((2, 2), (4, 2), (4, 3), (8, 2), (3, 4)):
        rows = np.random.default_rng(0).normal(size=(ROWS, channels)).cumsum(axis=0)
        for window in (50, 500):
            ours = cpu_seconds(partial(sc.rolling_signatures, rows, window, depth), 3)
            a, b = (cpu_seconds(partial(f, rows, window, depth), 1) for f in (streamed, strided))
            shape = f"{channels:8}{depth:6}{window:7}"
            print(f"{shape}{ours * 1e3:9.0f}{a / ours:17.1f}{b / ours:12.1f}", flush=True)
    for window, augment in ((50, None), (50_000, None), (None, None), (500, "time,basepoint")):
        print(f"1,000,000 × 4, window {window}, augment {augment}: ", end="", flush=True)
        subprocess.run(
            [sys.executable, "-c", MILLION.format(window=window, augment=augment)], check=True
        )


if __name__ == "__main__":
    main()
