"""The untruncated kernel's fit beside an earlier release, a first verdict, and path recovery.

    python tests/benchmarks/slow_work.py RELEASE_FOLDER

RELEASE_FOLDER is as for default_fit.py. Times are CPU seconds.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from timing import walks

import sigcore as sc

KERNEL_SHAPES = ((300, 10, 2), (200, 30, 3), (60, 150, 2), (100, 60, 6))


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def kernel_fits():
    model = sc.SignatureRegressor(model="signature-kernel")
    return [seconds(model.fit, *walks(*shape)) for shape in KERNEL_SHAPES]


def first_verdict(name):
    """Until the search shows its first held-out fit."""
    from sigcore import gallery
    from sigcore.evaluation.fitting import fit_study
    from sigcore.evaluation.study import prepare

    def stop(fit):
        raise InterruptedError

    study = prepare(gallery.load(name))
    with suppress(InterruptedError):
        start = time.process_time()
        fit_study(study, {}, preview=stop)
    return time.process_time() - start


def main(release):
    env = os.environ | {"PYTHONPATH": str(Path(release).resolve())}
    before = subprocess.check_output([sys.executable, __file__], env=env).split()
    for shape, old, new in zip(KERNEL_SHAPES, map(float, before), kernel_fits(), strict=True):
        print(f"kernel fit, {shape}: {old:.2f} then, {new:.2f} now, {old / new:.1f} times sooner")
    for name in ("digits", "vowels"):
        print(f"first verdict on {name}: {first_verdict(name):.2f}")
    for depth in (6, 8):
        terms = sc.signature(walks(1, 12, 2)[0][0], depth)
        print(f"recover_path at depth {depth}: {seconds(sc.recover_path, terms):.2f}")


if __name__ == "__main__":
    if sys.argv[1:]:
        main(sys.argv[1])
    else:
        print(*kernel_fits())
