"""How well five drawings each of four shapes teach: python tests/benchmarks/drawings.py [FOLDER]

Each trial takes four classes at random and reads ten new drawings of each. FOLDER may hold
pendigits_strokes.csv.gz and character_trajectories_half.csv.gz, whose test splits are used.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).parents[1] / "teaching"))
from sloppy import SHAPES, share_read_rightly, sloppy

from sigcore import Stream

TRIALS = 100


def recorded(file, columns, velocities=False):
    """The classes of a file of pen strokes, and a way to deal one class's drawings unrepeated."""
    classes = {}
    for (label, _), rows in pd.read_csv(file).query("split == 'test'").groupby(["label", "id"]):
        points = rows[columns].cumsum() if velocities else rows[columns]
        classes.setdefault(str(label), []).append(Stream(points.to_numpy(), channels=["x", "y"]))

    def deal(name, count, random):
        return [classes[name][n] for n in random.choice(len(classes[name]), count, replace=False)]

    return list(classes), deal


def report(title, names, deal):
    random = np.random.default_rng(1)
    shares = [
        share_read_rightly(random.choice(names, 4, replace=False), partial(deal, random=random))
        for _ in range(TRIALS)
    ]
    reaching = np.mean(np.array(shares) >= 0.9)
    print(f"{title:22} {np.mean(shares):.1%} read rightly; {reaching:.0%} of trials reach 9 in 10")


if __name__ == "__main__":
    report("Ten sloppy shapes", list(SHAPES), sloppy)
    report("The four closed ones", ["circle", "square", "triangle", "heart"], sloppy)
    for folder in map(Path, sys.argv[1:]):
        report("Pen digits", *recorded(folder / "pendigits_strokes.csv.gz", ["x", "y"]))
        letters = folder / "character_trajectories_half.csv.gz"
        report("Pen letters", *recorded(letters, ["vel_x", "vel_y"], velocities=True))
