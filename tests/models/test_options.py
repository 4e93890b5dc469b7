"""Covariates, weights, other estimators, awkward data, and scikit-learn's conventions."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import parametrize_with_checks

import sigcore as sc
from sigcore.models import MODELS, candidates, fit_head
from sigcore.models.units import Units
from sigcore.streams.stacking import as_batches

RANDOM = np.random.default_rng(0)
WALKS = RANDOM.normal(size=(120, 8, 2)).cumsum(axis=1)
AREAS = np.array([sc.log_signature(walk, 2).values[2] for walk in WALKS])
RIDGE = (2, "time", 1, "ridge")
ANY_LENGTH = "Streams may have any length, so there is no fixed number of features."
NOT_APPLICABLE = {
    "check_n_features_in": ANY_LENGTH,
    "check_n_features_in_after_fitting": ANY_LENGTH,
    "check_classifiers_train": ANY_LENGTH,
    "check_sample_weight_equivalence_on_dense_data": "A weighted stream is held out whole.",
}


@parametrize_with_checks(
    [
        sc.SignatureClassifier(augment="time,basepoint"),
        sc.SignatureRegressor(augment="time,basepoint"),
    ],
    expected_failed_checks=lambda _: NOT_APPLICABLE,
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("model", sorted(MODELS.keys() - {"logistic"}))
def test_every_model_learns_from_covariates(model):
    random = np.random.default_rng(1)
    known = pd.DataFrame({"sex": random.choice(["F", "M"], 120), "age": random.normal(60, 9, 120)})
    y = 3 * (known["sex"] == "F") + known["age"] / 9
    known.loc[5, "age"] = np.nan
    fitted = sc.SignatureRegressor(2, "time", 1, model).fit(
        WALKS[:90], y[:90], covariates=known[:90]
    )
    answers = fitted.predict(WALKS[90:], known[90:][["age", "sex"]])
    assert np.corrcoef(answers, y[90:])[0, 1] > 0.9
    with pytest.raises(sc.InputError, match='lack "sex", "age"'):
        fitted.predict(WALKS)


def test_covariates_add_columns_and_keep_no_ids():
    known = pd.DataFrame({"ward": ["a", "b"] * 60, "name": [f"p{n}" for n in range(120)]})
    fitted = sc.SignatureRegressor(*RIDGE).fit(WALKS, AREAS, covariates=known)
    assert fitted.featuriser_.names[12:] == ["ward = a", "ward = b"]
    unseen = pd.DataFrame({"ward": ["c", None], "name": ["x", "y"]})
    np.testing.assert_allclose(fitted.predict(WALKS[:2], unseen), AREAS[:2], atol=1e-3)


@pytest.mark.parametrize("columns", [4, 50])
def test_weighted_ridge_matches_scikit_learn(columns):
    random = np.random.default_rng(0)
    X, y, weights = random.normal(size=(30, columns)), random.normal(size=30), random.random(30)
    head = fit_head(X, y, penalty=0.3, sample_weight=weights)
    rows, weights = head.basis(X), weights / weights.mean()
    np.testing.assert_allclose(head.predict(X), Ridge(0.3).fit(rows, y, weights).predict(rows))
    left_out = Ridge(0.3).fit(rows[1:], y[1:], weights[1:]).predict(rows[:1])
    np.testing.assert_allclose(head.path.held_out[0, 0], left_out)


def test_no_weight_is_the_same_as_no_stream():
    y, weights = np.where(np.arange(120) < 60, AREAS, 99), np.arange(120) < 60
    weighted, fewer = sc.SignatureRegressor().fit(WALKS, y, weights), sc.SignatureRegressor()
    expected = fewer.fit(WALKS[:60], y[:60]).predict(WALKS)
    np.testing.assert_allclose(weighted.predict(WALKS), expected, atol=1e-9)


@pytest.mark.parametrize("model", ["ridge", "logistic"])
def test_balanced_classes_find_more_of_the_rare_one(model):
    noisy = AREAS + AREAS.std() * np.random.default_rng(0).normal(size=120)
    y = noisy > np.quantile(noisy, 0.85)
    plain, balanced = (
        sc.SignatureClassifier(2, "", 1, model, class_weight=w).fit(WALKS, y).predict(WALKS)[y]
        for w in (None, "balanced")
    )
    assert balanced.mean() > plain.mean() + 0.2


@pytest.mark.parametrize("model", [RandomForestClassifier(20), LinearSVC()])
def test_any_classifier_can_be_the_model(model):
    y = np.where(AREAS > 0, "left", "right")
    fitted = sc.SignatureClassifier(model=model).fit(WALKS[:90], y[:90])
    assert fitted.score(WALKS[90:], y[90:]) >= 0.7 and not hasattr(model, "classes_")
    assert str(fitted.recipe_).startswith(type(model).__name__)
    with pytest.raises(sc.InputError, match="give a regressor"):
        sc.SignatureRegressor(model=model).fit(WALKS, AREAS)
    with pytest.raises(sc.InputError, match="takes no weights"):
        sc.SignatureRegressor(model=KNeighborsRegressor()).fit(WALKS, AREAS, np.arange(120) + 1)


@pytest.mark.parametrize("classes", [2, 3])
def test_boosted_trees_match_scikit_learn(classes):
    X, y = WALKS[:, -1], np.arange(120) % classes
    head = fit_head(X, y, "gradient-boosting", classes=classes)
    theirs = GradientBoostingClassifier(
        n_estimators=200, learning_rate=0.07, subsample=0.5, max_features="sqrt", random_state=0
    ).fit(rows := head.basis.scaler(X), y)
    np.testing.assert_allclose(head.predict(X), theirs.predict_proba(rows), atol=1e-9)


def test_only_the_chosen_penalty_is_kept_unless_asked():
    small, whole = (
        sc.SignatureClassifier(*RIDGE, keep_path=keep).fit(WALKS, np.arange(120) % 20)
        for keep in (False, True)
    )
    np.testing.assert_array_equal(small.predict_proba(WALKS), whole.predict_proba(WALKS))
    assert len(pickle.dumps(small)) < 8_000 and len(whole.head_.errors) == 25


@pytest.mark.parametrize("row", [0, 3, 7])
def test_a_wild_cell_is_a_gap_in_training_and_after(row):
    wild, gappy = WALKS.copy(), WALKS.copy()
    wild[[4, 100], row, 1], gappy[[4, 100], row, 1] = 999, np.nan
    answers = [
        sc.SignatureRegressor(*RIDGE).fit(X[:90], AREAS[:90]).predict(X[90:]) for X in (wild, gappy)
    ]
    np.testing.assert_allclose(*answers, atol=1e-6)


def test_spikes_that_mark_a_rare_class_and_lasting_shifts_are_not_wild():
    X = WALKS.copy()
    X[:6, 3, 0] = 500
    units = Units.learn(as_batches(X))
    assert not units.wild(sc.Stream(X[0])).any()
    assert units.wild(sc.Stream([[0, 0], [0, 1e4], [0, 1e4], [0, 1e4]])).sum() == 1


def turning(count, channels):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(count, 10, channels)), np.arange(count) % 2
    angles = np.linspace(0, 6, 10) + random.uniform(0, 6, (count, 1))
    X[:, :, 1], X[:, :, 7] = np.cos(angles), np.sin(angles) * (2 * y[:, None] - 1)
    return [sc.Stream(x) for x in X], y


def test_order_is_found_among_many_channels():
    X, y = turning(140, 60)
    assert sc.SignatureClassifier().fit(X[:100], y[:100]).score(X[100:], y[100:]) > 0.95


def test_a_search_that_cannot_afford_depth_2_says_so(monkeypatch):
    monkeypatch.setattr(candidates, "_WIDE_NUMBERS", 1_000)
    with pytest.warns(UserWarning, match="depth 2 was too large"):
        assert sc.SignatureClassifier().fit(*turning(20, 60)).notes_


def test_the_tables_functions_fit_the_same_model_as_their_names():
    named, called = (
        sc.SignatureRegressor(2, chain, 2, "ridge").fit(WALKS + 50, AREAS).predict(WALKS)
        for chain in (["time", "basepoint"], [sc.add_time, sc.add_basepoint])
    )
    np.testing.assert_array_equal(named, called)


def test_pooling_sees_fine_texture_in_long_streams_of_any_lengths():
    random, y = np.random.default_rng(0), np.arange(40) % 2
    noises = (random.normal(size=length) for length in random.integers(900, 1_500, 40))
    X = [n[2:] + (k - 0.5) * 0.6 * n[:-2] for n, k in zip(noises, y, strict=True)]
    fitted = sc.SignatureClassifier(model="pooled-ridge").fit(X[:20], y[:20])
    assert fitted.score(X[20:], y[20:]) == 1
    alone, together = fitted.featuriser_(X[:1]), fitted.featuriser_(X)[:1]
    np.testing.assert_allclose(alone, together, atol=1e-3)
