import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import sigcore as sc
from sigcore import generators
from sigcore.models import MODELS, screening

WARD, NEW_WARD = (generators.ward(60, 12, seed) for seed in (0, 1))
AREAS, NEW_AREAS = (generators.signed_area(50, 8, seed) for seed in (0, 1))


@pytest.mark.parametrize("model", MODELS)
def test_every_model_learns_and_survives_copying(model):
    data = generators.realised_variance(100, 9)
    X, y = data.streams, np.where(data.targets > np.median(data.targets), "wild", "calm")
    fitted = clone(sc.SignatureClassifier(2, "lead-lag", 4 if "pooled" in model else 1, model))
    fitted = pickle.loads(pickle.dumps(fitted.fit(X[:60], y[:60])))
    chances = fitted.predict_proba(X)
    np.testing.assert_allclose(chances.sum(axis=1), 1)
    assert (fitted.classes_[chances.argmax(axis=1)] == fitted.predict(X)).all()
    assert fitted.score(X[60:], y[60:]) >= 0.8
    np.testing.assert_allclose(fitted.predict_proba(X[:1]), chances[:1], atol=1e-8)


@pytest.mark.parametrize("make", [generators.signed_area, generators.realised_variance])
def test_auto_finds_an_exact_answer(make):
    data, new = make(80, 12), make(20, 12, seed=1)
    fitted = sc.SignatureRegressor().fit(data.streams, data.targets)
    np.testing.assert_allclose(fitted.predict(new.streams), new.targets, atol=1e-3)
    assert (fitted.recipe_.depth, fitted.recipe_.windows, len(fitted.members_)) == (2, 1, 1)


def test_the_lasso_finds_one_area_among_those_of_many_channels():
    X = np.random.default_rng(0).normal(size=(240, 6, 220)).cumsum(axis=1)
    y = sc.signature(X[..., :2], 2).values[:, 3]
    streams = [sc.Stream(x) for x in X]
    model = sc.SignatureRegressor(2, "", 1, "lasso", 0.4).fit(streams[:120], y[:120])
    assert model.score(streams[120:], y[120:]) > 0.7


def test_auto_finds_a_shape_wherever_it_occurs():
    random = np.random.default_rng(0)
    X, y = 0.1 * random.normal(size=(80, 100)), np.arange(80) % 2
    for series, label in zip(X, y, strict=True):
        start = random.integers(90)
        series[start : start + 8] += np.linspace(0, 2, 8)[:: 1 if label else -1]
    assert sc.SignatureClassifier().fit(X[:40], y[:40]).score(X[40:], y[40:]) >= 0.95


@pytest.mark.parametrize(
    "fixed",
    [
        {"depth": 3},
        {"augment": "lead-lag"},
        {"windows": 2},
        {"model": "lasso", "penalty": 0.1},
        {"model": "least-squares"},
        {"model": "truncated-kernel"},
        {"model": "pooled-ridge"},
        {"model": "signature-kernel"},
        {"penalty": 0.25},
    ],
)
def test_auto_keeps_what_the_user_fixed(fixed):
    fitted = sc.SignatureRegressor(**fixed).fit(AREAS.streams, AREAS.targets)
    for name, value in fixed.items():
        assert set(fitted.leaderboard_[name]) == {getattr(fitted.recipe_, name)} == {value}


@pytest.mark.parametrize(
    ("error", "streams", "best_of", "expected"),
    [(0.2, 20, 1, 0.2), (0.2, 20, 12, 1 / 3), (0.2, 2_000, 12, 0.2156), (1.1, 20, 12, 1.1)],
)
def test_the_best_of_many_on_few_streams_is_trusted_less(error, streams, best_of, expected):
    trial = screening.Trial(sc.Recipe(), 1.0, 6, streams, error, best_of)
    assert trial.expected_error == pytest.approx(expected, abs=1e-3)


def test_a_lone_recipe_outweighs_a_lucky_one_only_on_few_streams():
    def leader(streams):
        lucky = screening.Trial(sc.Recipe(), 1.0, 6, streams, 0.2, best_of=12)
        lone = screening.Trial(sc.Recipe(model="pooled-ridge"), 1.0, 3_072, streams, 0.25)
        return min([lucky, lone], key=lambda trial: trial.rank).recipe.model

    assert (leader(20), leader(2_000)) == ("pooled-ridge", "ridge")


def test_the_recorded_recipe_fits_again(monkeypatch):
    monkeypatch.setattr(screening, "_SAMPLE", (40, 40))
    shares = []
    fitted = sc.SignatureClassifier().fit(
        WARD.streams, WARD.targets, progress=lambda share, _: shares.append(share)
    )
    assert shares[0] == 0 and shares[-1] <= 1 and np.diff(shares).min() > -1e-9
    board = fitted.leaderboard_
    assert board["weight"].sum() == pytest.approx(1) and set(board["streams"]) == {40, 60}
    again = sc.SignatureClassifier(**fitted.recipe_.parameters).fit(WARD.streams, WARD.targets)
    expected = fitted.head_.predict(fitted.featuriser_(NEW_WARD))
    np.testing.assert_allclose(again.predict_proba(NEW_WARD), expected, atol=1e-9)


@pytest.mark.parametrize("model", ["auto", "pooled-ridge", "truncated-kernel", "signature-kernel"])
def test_units_and_the_time_origin_change_nothing(model):
    def converted(data):
        return [
            sc.Stream(s.readings * (1e-6, 1.8, 1e5) + (0, 32, 7), 3600 * s.times + 1.7e9 + 1e5 * n)
            for n, s in enumerate(data.streams)
        ]

    classifier = sc.SignatureClassifier(model=model)
    expected = classifier.fit(WARD.streams, WARD.targets).predict_proba(NEW_WARD.streams)
    chances = classifier.fit(converted(WARD), WARD.targets).predict_proba(converted(NEW_WARD))
    np.testing.assert_allclose(chances, expected, atol=1e-5)


def test_a_rare_event_counts_in_any_units():
    X, doses = np.zeros((20, 50, 2)), np.linspace(1, 2, 20)
    X[:, :, 0], X[:, 3, 1] = np.arange(50), 1e-15 * doses
    assert sc.SignatureRegressor(2, "time", 1, "ridge").fit(X, doses).score(X, doses) > 0.999


def test_a_linear_score_is_a_sum_over_terms():
    fitted = sc.SignatureRegressor(2, None, 1, "ridge").fit(AREAS.streams, AREAS.targets)
    weights, intercept = fitted.head_.weights()
    parts = fitted.head_.basis(fitted.featuriser_(NEW_AREAS)) * weights[:, 0]
    np.testing.assert_allclose(parts.sum(axis=1) + intercept, NEW_AREAS.targets, atol=1e-4)
    strongest = np.argsort(-np.abs(parts).mean(axis=0))[:2]
    assert {fitted.featuriser_.layout.names[n] for n in strongest} == {"x, y", "y, x"}


def test_near_copies_cannot_flatter_the_choice():
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(20), 5)
    X = random.normal(size=(20, 8, 2))[groups] + 0.01 * random.normal(size=(100, 8, 2))
    y = random.normal(size=20)[groups]
    regressor = sc.SignatureRegressor(3, "time", 2)
    assert regressor.fit(X, y).leaderboard_["error"].min() < 0.01
    assert regressor.fit(X, y, groups=groups).leaderboard_["error"].min() > 0.6
    windows = sc.Dataset([sc.Stream(x) for x in X], list(groups), sources=["a"] * 100, overlap=4)
    assert regressor.fit(windows, y).leaderboard_["error"].min() > 0.6


def test_scikit_learn_can_drive_the_estimators():
    regressor = make_pipeline(sc.SignatureRegressor(augment="time", windows=1, model="ridge"))
    grid = GridSearchCV(regressor, {"signatureregressor__depth": [1, 2]}, cv=2)
    assert grid.fit(AREAS.streams, AREAS.targets).best_params_ == {"signatureregressor__depth": 2}
    pipeline = make_pipeline(sc.SignatureFeatures(), Ridge(1e-6))
    assert cross_val_score(pipeline, AREAS.streams, AREAS.targets, cv=2).min() > 0.999
    with pytest.raises(NotFittedError):
        sc.SignatureClassifier().predict(WARD.streams)


@pytest.mark.parametrize("shape", [(4, 1, 1), (5, 2, 1), (6, 3, 300)])
def test_auto_copes_with_the_smallest_and_widest_streams(shape):
    X, y = np.random.default_rng(0).normal(size=shape), np.arange(shape[0]) % 2
    X[:, :, 0] += 100 * y[:, None]
    X = [sc.Stream(x) for x in X]
    assert sc.SignatureClassifier().fit(X, y).predict_proba(X).shape == (len(y), 2)


FEW, MANY = np.arange(18.0).reshape(6, 3), np.zeros((5_000, 2, 2))


@pytest.mark.parametrize(
    ("estimator", "X", "y", "message"),
    [
        (sc.SignatureClassifier(), FEW, ["a"] * 6, 'one class "a"'),
        (sc.SignatureClassifier(), FEW, ["a", None] * 3, "missing for 3"),
        (sc.SignatureClassifier(), FEW, np.arange(6) / 7, "SignatureRegressor"),
        (sc.SignatureRegressor(), FEW, [2] * 6, "same target"),
        (sc.SignatureRegressor(), FEW, [1, np.nan] * 3, "first for stream 2"),
        (sc.SignatureRegressor(), FEW, [1, np.inf] * 3, "too large"),
        (sc.SignatureRegressor(), FEW, None, "no target"),
        (sc.SignatureRegressor(), FEW, ["a", "b"] * 3, "SignatureClassifier"),
        (sc.SignatureRegressor(), FEW, [1, 2], "each of the 6 streams"),
        (sc.SignatureRegressor(), FEW[:2], [1, 2], "at least 3 streams"),
        (sc.SignatureRegressor(model="forest"), FEW, range(6), "Choose from ridge"),
        (sc.SignatureRegressor(model="logistic"), FEW, range(6), "use ridge"),
        (sc.SignatureRegressor(penalty=0), FEW, range(6), "least-squares"),
        (sc.SignatureRegressor(depth="3"), FEW, range(6), "whole number"),
        (sc.SignatureRegressor(depth=20), FEW, range(6), "Use depth"),
        (sc.SignatureRegressor(windows=12), FEW, range(6), "limit is 8"),
        (sc.SignatureRegressor(depth=10), MANY, range(5_000), "GB"),
        (sc.SignatureRegressor(8, "time", 1, "ridge"), MANY, range(5_000), "at most 4,000"),
        (sc.SignatureRegressor(model="signature-kernel"), MANY, range(5_000), "every pair"),
    ],
)
def test_refusals_say_what_to_do(estimator, X, y, message):
    with pytest.raises(sc.InputError, match=message):
        estimator.fit(X, y)
