from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import r2_score, roc_auc_score

import sigcore as sc
from sigcore import generators
from sigcore.evaluation.scores import score
from sigcore.evaluation.study import infer_kind, prepare
from sigcore.evaluation.timing import Timing

RIDGE = {"augment": "time,basepoint", "depth": 2, "windows": 1, "model": "ridge"}
AREA = generators.signed_area(60, rows=8)


def with_targets(targets, **changes):
    data = generators.signed_area(len(targets), rows=3)
    return replace(data, targets=np.asarray(targets), **changes)


def test_folds_share_out_a_rare_class():
    study = prepare(with_targets([1.0] * 5 + [0.0] * 45))
    assert [study.targets[test].sum() for _, test in study.split.folds] == [1] * 5
    assert study.metrics == ("AUC", "accuracy")


def test_windows_of_one_patient_cannot_give_away_its_label():
    random = np.random.default_rng(0)
    patients = np.repeat(np.arange(30), 8)
    values = random.normal(size=(30, 1, 4))[patients] + random.normal(0, 0.02, (240, 5, 4))
    data = sc.Dataset(list(map(sc.Stream, values)), list(map(str, range(240))), patients % 2.0)
    options = RIDGE | {"model": "gaussian-kernel"}
    assert sc.evaluate(data, **options).score.value > 0.95
    grouped = sc.evaluate(replace(data, sources=list(map(str, patients))), **options)
    assert grouped.verdict.answer == "no"


@pytest.mark.parametrize("options", [RIDGE, {"windows": 1, "depth": 2}])
def test_held_out_streams_and_targets_shape_no_model(options):
    is_test = np.arange(60) >= 40
    data = replace(AREA, is_test=is_test)
    wild = [sc.Stream(50 * s.values + 9, s.times, s.channels) for s in data.streams[41:]]
    other = replace(data, streams=data.streams[:41] + wild, targets=data.targets + 7 * is_test)
    first, second = (sc.evaluate(one, **options).outputs[0] for one in (data, other))
    assert first == pytest.approx(second, rel=1e-9)


def test_the_cut_off_comes_before_any_filling():
    stream = sc.Stream([(1, None), (None, None), (None, 7), (9, 8)], [10, 12, 13, 20])
    [cut] = Timing(cutoff=2).apply([stream]).streams
    assert cut.values.tolist() == [[1, 0], [1, 0]]
    [cut] = Timing(cutoff=3).apply([stream]).streams
    assert sc.interpolate_gaps(cut).values.tolist() == [[1, 7]] * 3


def test_a_cut_off_hides_a_late_signal_from_fit_and_prediction():
    late = [
        sc.Stream(np.vstack([s.values, (target, 0)]), [*s.times, 5], s.channels)
        for s, target in zip(AREA.streams, AREA.targets[::-1], strict=True)
    ]
    data = replace(AREA, streams=late, targets=AREA.targets[::-1])
    assert sc.evaluate(data, **RIDGE).other_score.value > 0.99
    early = sc.evaluate(data, cutoff=2, **RIDGE)
    assert early.verdict.answer == "no"
    np.testing.assert_allclose(early.predict(late).predicted, early.predict(AREA).predicted)


def test_scores_match_scikit_learn():
    random = np.random.default_rng(0)
    study = prepare(with_targets(np.arange(90) % 3.0))
    chances, actual = random.dirichlet([1, 1, 1], 30)[np.arange(90) % 30], study.targets
    expected = roc_auc_score(actual[study.split.held_out], chances, multi_class="ovr")
    assert score(study, chances, "AUC").value == pytest.approx(expected)
    study, guesses = prepare(AREA), random.normal(size=60)
    expected = r2_score(study.targets[study.split.held_out], guesses)
    assert score(study, guesses, "R²").value == pytest.approx(expected)


@pytest.mark.parametrize(("metric", "truth"), [("RMSE", 1), ("AUC", 0.7602), ("accuracy", 0.6915)])
def test_intervals_cover_the_truth_19_times_in_20(metric, truth):
    random = np.random.default_rng(0)
    labels = np.arange(100) % 4 == 0 if metric != "RMSE" else random.normal(size=100)
    study, covered = prepare(with_targets(labels * 1.0)), []
    for _ in range(600):
        noisy = study.targets[study.split.held_out] + random.normal(size=100)
        result = score(study, np.c_[1 - noisy, noisy] if study.classes else noisy, metric)
        covered.append(result.low <= truth <= result.high)
    assert 0.92 < np.mean(covered) < 0.98


def test_a_perfect_score_still_has_an_interval():
    study = prepare(with_targets(np.arange(40) % 2.0))
    perfect = score(study, np.eye(2)[study.targets[study.split.held_out]])
    assert (perfect.value, perfect.low) == (1, pytest.approx(0.912, abs=1e-3))


@pytest.mark.parametrize(
    ("data", "depth", "answer", "reason"),
    [
        (AREA, 2, "yes", "better than the best baseline"),
        (AREA, 1, "no", "signatures predict"),
        (generators.running_maximum(80), 3, "no", "worse than summary statistics"),
    ],
)
def test_the_verdict(data, depth, answer, reason):
    verdict = sc.evaluate(data, **RIDGE | {"depth": depth}).verdict
    assert verdict.answer == answer
    assert reason in verdict.sentence


def test_noise_gets_a_no():
    noise = (np.random.default_rng(n).normal(size=60) for n in range(15))
    answers = [sc.evaluate(replace(AREA, targets=y), **RIDGE).verdict.answer for y in noise]
    assert answers.count("no") >= 14


def test_shuffled_targets_score_like_the_mean():
    result = sc.evaluate(AREA, **RIDGE)
    assert result.shuffled().value == pytest.approx(result.baselines["the mean"].value, rel=0.2)


@pytest.mark.parametrize(
    ("targets", "kind"),
    [
        ([0.5, 2.5] * 10, "classes"),
        ([1.0, 2, 3, np.nan] * 10, "classes"),
        ([0.5, 1, 1.5] * 10, "quantity"),
        (np.arange(15.0), "quantity"),
        (np.array(["a", "b", None] * 9, object), "classes"),
    ],
)
def test_the_kind_of_target_is_inferred(targets, kind):
    assert infer_kind(with_targets(targets)) == kind


def test_the_kind_can_be_overridden_and_missing_targets_are_noted():
    study = prepare(with_targets([1.0, 2, 3, np.nan] * 10), kind="quantity")
    assert (study.kind, len(study.ids)) == ("quantity", 30)
    assert study.summary.endswith('; left out 10 streams with no "area".')


@pytest.mark.parametrize(
    ("data", "options", "advice"),
    [
        (replace(AREA, targets=None), {}, "Choose the column"),
        (with_targets([3.0] * 20), {}, "nothing to predict"),
        (with_targets([np.nan] * 20), {}, "at least 4 streams"),
        (with_targets([1.0, 2, 3]), {}, "at least 4 streams"),
        (with_targets([1.0] + [0] * 19), {}, "rare class"),
        (with_targets(np.array(["a", "b"] * 9, object)), {"kind": "quantity"}, "as classes"),
        (AREA, {"kind": "classes"}, "as a quantity"),
        (replace(AREA, is_test=np.ones(60, bool)), {}, "one side"),
        (AREA, {"depth": 19}, "Use depth"),
        (AREA, {"cutoff": -1}, "cut-off"),
    ],
)
def test_refusals_say_what_to_do(data, options, advice):
    with pytest.raises(sc.InputError, match=advice):
        sc.evaluate(data, **RIDGE | options)
