"""Thresholds, calibration, covariates, other estimators, and the verdict's words."""

import pickle

import numpy as np
import pytest
import studies
from sklearn.dummy import DummyClassifier
from sklearn.metrics import brier_score_loss, precision_score, recall_score
from sklearn.tree import DecisionTreeClassifier
from studies import run

import sigcore as sc
from sigcore import generators
from sigcore.evaluation.scores import Score
from sigcore.evaluation.verdict import judge

RIDGE = {"augment": "time", "depth": 2, "windows": 1, "model": "ridge"}


@pytest.fixture(scope="module")
def ward():
    return sc.evaluate(generators.deterioration(300), cutoff="12h", **RIDGE)


@pytest.mark.parametrize("threshold", [None, 0.1, 0.3])
def test_detection_matches_scikit_learn_and_predictions_follow_it(ward, threshold):
    result = ward.at_threshold(threshold)
    found, held = result.detection, result.held_out()
    actual, alarms = (held[column] == found.positive for column in ("actual", "predicted"))
    assert actual.mean() < 0.5
    assert found.recall == recall_score(actual, alarms)
    assert np.nan_to_num(found.precision) == precision_score(actual, alarms, zero_division=0)
    assert f"finds {found.recall:.0%} " in repr(result)
    assert result.verdict == ward.verdict
    new = result.predict(generators.deterioration(40, seed=1))
    is_alarm = new[f"P({found.positive})"] >= (threshold or 0.5)
    assert (is_alarm == (new["predicted"] == found.positive)).all()


def test_brier_calibration_and_precision_are_those_of_the_held_out_risks(ward):
    held, positive = ward.held_out(), ward.detection.positive
    actual, risks = held["actual"] == positive, held[f"P({positive})"]
    assert ward.brier.value == pytest.approx(brier_score_loss(actual, risks))
    bins = ward.calibration()
    assert np.average(bins["observed"], weights=bins["cases"]) == pytest.approx(actual.mean())
    assert np.average(bins["predicted"], weights=bins["cases"]) == pytest.approx(risks.mean())
    assert bins["observed"].between(bins["low"], bins["high"]).all()
    point = ward.precision_recall().iloc[100]
    found = ward.at_threshold(point["threshold"]).detection
    assert (found.precision, found.recall) == pytest.approx((point["precision"], point["recall"]))


def test_thresholds_are_for_classes_and_from_0_to_1(ward):
    with pytest.raises(sc.InputError, match="from 0 to 1"):
        ward.at_threshold(15)
    with pytest.raises(sc.InputError, match="Choose from"):
        ward.at_threshold(0.2, "nobody")
    with pytest.raises(sc.InputError, match="is a quantity"):
        sc.evaluate(generators.signed_area(20), threshold=0.2)


def test_covariates_enter_the_model_and_every_baseline():
    table, reading, _ = studies.with_covariates(np.random.default_rng(0))
    table["sex"] = np.where(table["outcome"], "F", "M")
    result = sc.evaluate(sc.read_streams(table, **reading), **RIDGE)
    _, *learnt = result.baselines.values()
    assert min(score.value for score in [result.score, *learnt]) > 0.95
    assert "no better than the covariates alone" in result.verdict.sentence
    with pytest.raises(sc.InputError, match='also needs "age", "sex"'):
        result.predict(result.study.data.streams)


def test_the_baselines_get_the_same_estimator():
    tree = run(studies.rare_class, planted=True, **RIDGE | {"model": DecisionTreeClassifier()})
    assert tree.verdict.answer == "yes"
    blind = run(studies.with_covariates, **RIDGE | {"model": DummyClassifier()})
    assert max(score.value for score in blind.baselines.values()) == 0.5


def test_the_predictor_holds_no_ids_and_stands_alone():
    table, reading, _ = studies.repeat_stays(np.random.default_rng(0), planted=True)
    table["patient"] = "Secret Name " + table["patient"].astype(str)
    result = sc.evaluate(data := sc.read_streams(table, **reading), **RIDGE)
    saved = pickle.dumps(result.predictor)
    assert b"Secret" not in saved
    assert data[0].values[1].tobytes() not in saved
    assert pickle.loads(saved).predict(data).equals(result.predict(data))


def test_a_search_shows_honest_verdicts_on_its_way():
    seen = []
    result = sc.evaluate(generators.ward(60), preview=seen.append)
    assert seen
    assert all(len(early.outputs) == 60 and early.baselines == result.baselines for early in seen)


def test_notebooks_show_small_tables_in_which_names_stay_text():
    table, _, _ = studies.plain(np.random.default_rng(0), count=500)
    data = sc.read_streams(table.rename(columns={"target": "<b>y"}), target="<b>y")
    for shown in (data._repr_html_(), sc.evaluate(data, **RIDGE)._repr_html_()):
        assert "&lt;b&gt;y" in shown
        assert "<b>y" not in shown
        assert 3 < shown.count("<tr") < 10


def accuracy(value):
    wobble = np.random.default_rng(round(100 * value)).choice([-0.003, 0.003], 100)
    return Score("accuracy", value, value - 0.06, value + 0.06, value, wobble, np.empty(0))


@pytest.mark.parametrize(
    ("ours", "rival", "answer", "words"),
    [
        (0.95, 0.7, "yes", "better than the best baseline"),
        (0.83, 0.8, "unclear", "but not measurably better than summary"),
        (0.8, 0.8, "unclear", "but only as well as summary"),
        (0.77, 0.8, "unclear", "but score worse"),
        (0.7, 0.95, "no", "worse than summary"),
        (0.53, 0.5, "no", "not measurably better than the majority"),
        (0.47, 0.5, "no", "no better than the majority"),
        (0.3, 0.5, "no", "worse than the majority"),
    ],
)
def test_a_verdict_is_worded_by_its_direction(ours, rival, answer, words):
    baselines = {"the majority class": accuracy(0.5), "summary statistics": accuracy(rival)}
    verdict = judge(accuracy(ours), baselines, "y")
    assert (verdict.answer, verdict.predicts) == (answer, ours > 0.6)
    assert words in verdict.sentence
