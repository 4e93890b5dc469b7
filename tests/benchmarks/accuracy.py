"""The automatic estimators on real data, beside aeon: accuracy, and CPU seconds on one thread.

    python tests/benchmarks/accuracy.py DATA_FOLDER [--aeon] [--archive] [--unseen] [--only WORD]

--aeon also runs aeon's SignatureClassifier, which takes minutes. --archive runs the small sets
that ship inside aeon in place of the folder's, beside MiniRocket. --unseen runs generated
one-channel sets that the model was not designed on, and any NAME_TRAIN.ts and NAME_TEST.ts in the
folder, beside MiniRocket. All three need the `peers` extra.
"""

import argparse
import time
from functools import partial
from pathlib import Path

import numpy as np
from scipy.signal import lfilter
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
GENERATED = ("cylinder, bell, funnel", "autoregressions", "bursts", "harmonics")


def from_file(folder, name):
    data = sc.read_streams(folder / f"{name}.csv.gz", **FILES[name])
    sides = np.flatnonzero(~data.is_test), np.flatnonzero(data.is_test)
    return [(data[side], data.targets[side]) for side in sides]


def generated(name):
    """Three classes of one-channel series: 90 to train on, and 300 to test."""
    random = np.random.default_rng(len(name))

    def bump(length, width):
        return np.exp(-(((np.arange(length) - random.uniform(0.2, 0.8) * length) / width) ** 2))

    def one(k):
        noise, t = random.normal(size=600), np.arange(600)
        if name == "cylinder, bell, funnel":
            start, width = random.integers(16, 33), random.integers(32, 97)
            u = (t[:128] - start) / width
            return (6 + noise[-1]) * ((u >= 0) & (u <= 1)) * (1, u, 1 - u)[k] + noise[:128]
        if name == "autoregressions":
            return lfilter([1], [1, -0.5, (0.0, 0.12, 0.24)[k]], noise)
        if name == "bursts":
            wave = np.sin(t / (3.0, 3.6, 4.3)[k] + 9 * noise[0])
            return 1.2 * bump(600, 30) * wave + 0.7 * noise + 0.05 * noise.cumsum()
        phase = t[:300] * random.uniform(0.1, 0.2) + 9 * noise[0]
        return np.sin(phase) + 0.35 * np.sin(2 * phase + 2 * k) + 0.9 * noise[:300]

    return [([sc.Stream(one(k)) for k in y], y) for y in (np.arange(90) % 3, np.arange(300) % 3)]


def from_archive(name, folder=None):
    from aeon import datasets

    folder = folder or Path(datasets.__file__).parent / "data" / name
    sides = (datasets.load_from_ts_file(str(folder / f"{name}_{s}.ts")) for s in ("TRAIN", "TEST"))
    return [([sc.Stream(series.T) for series in X], y) for X, y in sides]


def resampled(sides):
    """As aeon wants them: (streams, channels, length), all stretched to the median length."""
    sides = [(X.streams if isinstance(X, sc.Dataset) else X, y) for X, y in sides]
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


def data_sets(args):
    if args.unseen:
        names = sorted(file.name[:-9] for file in args.folder.glob("*_TRAIN.ts"))
        files = dict.fromkeys(names, partial(from_archive, folder=args.folder))
        return dict.fromkeys(GENERATED, generated) | files
    if args.archive:
        return dict.fromkeys(ARCHIVE, from_archive)
    return dict.fromkeys(FILES, partial(from_file, args.folder))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--aeon", action="store_true")
    parser.add_argument("--archive", action="store_true")
    parser.add_argument("--unseen", action="store_true")
    parser.add_argument("--only", default="")
    args = parser.parse_args()
    print(f"{'':<28}{'ours':>16}{'s':>7}{'peer':>17}{'s':>7}{'faster':>8}")
    is_archive = args.archive or args.unseen
    for name, load in data_sets(args).items():
        if args.only not in name:
            continue
        sides, is_quantity = load(name), name == "bike_days"
        scores, seconds = run(
            sc.SignatureRegressor() if is_quantity else sc.SignatureClassifier(), sides
        )
        line = f"{name:<28}{scores:>16}{seconds:7.2f}"
        if is_archive or (args.aeon and not is_quantity):
            scores, theirs = run(peer(is_archive), resampled(sides))
            line += f"{scores:>17}{theirs:7.2f}{theirs / seconds:8.1f}"
        print(line, flush=True)
    if not is_archive and args.only in "ward_synthetic":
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
