"""Run by every built wheel, on its own platform: the backend, a fit and the command line."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import sigcore as sc

corner = [(0, 0), (2, 0), (2, 3)]
assert np.allclose(sc.signature(corner, 2).values, [2, 3, 2, 6, 0, 4.5])
assert np.allclose(sc.log_signature(corner, 3).values, [2, 3, 3, 1, 1.5])

vowels = sc.gallery.load("vowels")
assert sc.evaluate(vowels, augment="time", depth=2, windows=1, model="ridge").score.value > 0.7

with tempfile.TemporaryDirectory() as folder:
    table = Path(folder, "corner.csv")
    table.write_text("t,x,y\n0,0,0\n1,2,0\n2,2,3\n")
    command = [Path(sys.executable).with_name("sigcore"), "features", table, "--depth", "1"]
    assert subprocess.check_output(command, text=True).split()[-1].endswith(",2,3")

print("sigcore works on", sys.platform)
