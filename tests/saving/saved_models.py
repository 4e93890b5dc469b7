"""One small model of each kind. Run this to add those of a new format to the folder `models`.

A file that has been released is never written again: it stands for what users have on disk.
"""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import sigcore as sc
from sigcore.models import MODELS
from sigcore.saving.archive import VERSION

FOLDER = Path(__file__).with_name("models")
SMALL = {"augment": "time,basepoint", "depth": 2, "windows": 1, "model": "ridge"}
# The options of read_streams, then those of evaluate.
KINDS = {
    **{name: ({"target": "outcome"}, SMALL | {"model": name}) for name in MODELS},
    "auto": ({"target": "outcome"}, {}),
    "quantity": ({"target": "age"}, SMALL),
    "cutoff": ({"target": "outcome", "covariates": "age,sex"}, SMALL | {"cutoff": "8h"}),
    "moments": ({"target": "outcome"}, SMALL | {"every": "4h", "threshold": 0.3}),
    "forecast": ({"target": "hr", "window": "4h", "horizon": "2h"}, SMALL),
}


def ward(patients, seed):
    """A file as a continental spreadsheet saves it. In the sick, hr rises before bp."""
    random, rows = np.random.default_rng(seed), []
    for n in range(patients):
        start = pd.Timestamp(2025, 3, 1) + pd.Timedelta(days=2 * n)
        sick, age, sex = n % 2, random.integers(30, 90), random.choice(["F", "M"])
        for hour in range(13):
            hr = 70 + 20 * (hour > (2 if sick else 6)) + random.normal(0, 4)
            bp = 120 + 20 * (hour > (6 if sick else 2)) + random.normal(0, 4)
            time = (start + pd.Timedelta(hours=hour)).strftime("%d/%m/%Y %H:%M")
            rows.append((f"person-{seed}-{n}", time, hr, bp, age, sex, ["well", "sick"][sick]))
    table = pd.DataFrame(rows, columns=["patient", "time", "hr", "bp", "age", "sex", "outcome"])
    return table.to_csv(sep=";", decimal=",", float_format="%.2f", index=False).encode()


@cache
def fitted(kind):
    reading, options = KINDS[kind]
    data = sc.read_streams(("ward.csv", ward(24, seed=0)), channels="hr,bp", **reading)
    return sc.evaluate(data, **options)


if __name__ == "__main__":
    (folder := FOLDER / f"format-{VERSION}").mkdir(parents=True, exist_ok=True)
    if not (new := FOLDER / "new.csv").exists():
        new.write_bytes(ward(3, seed=1))
    for kind in KINDS:
        if not (path := folder / f"{kind}.sigcore").exists():
            fitted(kind).save(path, novelty=kind == "ridge")
            predictions = sc.load_model(path).predict(new)
            predictions.to_csv(path.with_suffix(".csv"), index=False, float_format="%.8g")
