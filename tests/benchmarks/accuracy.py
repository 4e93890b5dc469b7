"""The automatic estimators on real data, beside aeon: accuracy, and CPU seconds on one thread.

    python tests/benchmarks/accuracy.py DATA_FOLDER [--aeon] [--archive] [--only WORD]

--aeon also runs aeon's SignatureClassifier, which takes minutes. --archive runs the small sets
that ship inside aeon in place of the folder's, beside MiniRocket. Both need the `peers` extra.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score, root_mean_squared_error
from sklearn.model_selection import cross_val_predict
from threadpoolctl import threadpool_limits

import sigcore as sc
from sigcore.streams.intervals import points_at

FILES = {
    "basic_motions": {},
    "character_trajectories_half": {},
    "japanese_vowels": {},
    "pendigits_strokes": {"channels": ["x", "y"]},
    "pbcseq": {},
    "physionet2012": {},
    "bike_days": {},
}
ARCHIVE = ("GunPoint", "ItalyPowerDemand", "ArrowHead", "OSULeaf", "ACSF1", "PickupGestureWiimoteZ")


def from_file(folder, name):
    data = sc.read_streams(folder / f"{name}.csv.gz", **FILES[name])
    sides = np.flatnonzero(~data.is_test), np.flatnonzero(data.is_test)
    return [([data.streams[n] for n in side], data.targets[side]) for side in sides]


def from_archive(name):
    from aeon import datasets

    folder = Path(datasets.__file__).parent / "data" / name
    sides = (datasets.load_from_ts_file(str(folder / f"{name}_{s}.ts")) for s in ("TRAIN", "TEST"))
    return [([sc.Stream(series.T) for series in X], y) for X, y in sides]


def resampled(sides):
    """As aeon wants them: (streams, channels, length), all stretched to the median length."""
    length = max(int(np.median([len(stream) for stream in sides[0][0]])), 9)

    def stretched(stream):
        return points_at(stream.values, np.linspace(0, len(stream) - 1, length)).T

    return [(np.array([stretched(stream) for stream in X]), y) for X, y in sides]


def run(estimator, sides):
    """The scores as text, and the CPU seconds to fit and predict."""
    (X, y), (new, truth) = sides
    start = time.process_time()
    predictions = estimator.fit(X, y).predict(new)
    seconds = time.process_time() - start
    if isinstance(estimator, sc.SignatureRegressor):
        return f"RMSE {root_mean_squared_error(truth, predictions):.0f}", seconds
    scores = f"{np.mean(predictions == truth):.3f}"
    if len(estimator.classes_) == 2:
        scores += f" AUC {roc_auc_score(truth, estimator.predict_proba(new)[:, 1]):.3f}"
    return scores, seconds


def peer(archive):
    from aeon.classification.convolution_based import MiniRocketClassifier
    from aeon.classification.feature_based import SignatureClassifier

    return (MiniRocketClassifier if archive else SignatureClassifier)(random_state=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--aeon", action="store_true")
    parser.add_argument("--archive", action="store_true")
    parser.add_argument("--only", default="")
    args = parser.parse_args()
    print(f"{'':<28}{'ours':>16}{'s':>7}{'peer':>17}{'s':>7}{'faster':>8}")
    for name in (name for name in (ARCHIVE if args.archive else FILES) if args.only in name):
        sides = from_archive(name) if args.archive else from_file(args.folder, name)
        is_quantity = name == "bike_days"
        scores, seconds = run(
            sc.SignatureRegressor() if is_quantity else sc.SignatureClassifier(), sides
        )
        line = f"{name:<28}{scores:>16}{seconds:7.2f}"
        if args.archive or (args.aeon and not is_quantity):
            scores, theirs = run(peer(args.archive), resampled(sides))
            line += f"{scores:>17}{theirs:7.2f}{theirs / seconds:8.1f}"
        print(line, flush=True)
    if not args.archive and args.only in "ward_synthetic":
        ward = sc.read_streams(args.folder / "ward_synthetic.csv.gz", target="y")
        chances = cross_val_predict(
            sc.SignatureClassifier(), ward.streams, ward.targets, method="predict_proba"
        )
        print(
            f"ward_synthetic, cross-validated: AUC {roc_auc_score(ward.targets, chances[:, 1]):.3f}"
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
