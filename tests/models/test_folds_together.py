"""Folds that are fitted together give what each would alone, and see no held-out target."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge

import sigcore as sc
from sigcore import generators
from sigcore.models import fit_folds, matrix_outputs
from sigcore.models.descent import descend
from sigcore.models.folds import Cases
from sigcore.models.training import Targets, Training

ROWS = np.arange(40)
FOLDS = [(ROWS[n != ROWS % 4], ROWS[n == ROWS % 4]) for n in range(4)]
AREAS = generators.signed_area(40, 8)
NOISY = AREAS.targets + 0.3 * AREAS.targets.std() * np.random.default_rng(0).normal(size=40)


@pytest.mark.parametrize(
    "cases", [Cases(40), Cases(40, ROWS // 3), Cases(40, spans=np.c_[ROWS, ROWS + 2.0])]
)
def test_one_inverse_gives_every_folds_held_out_scores(cases):
    random = np.random.default_rng(0)
    X, y, weights = random.normal(size=(40, 30)), random.normal(size=40), random.uniform(1, 3, 40)
    targets = Targets.of(y, 0, weights, cases)
    trainings = [Training(train, targets.take(train)) for train, _ in FOLDS]
    steps = descend(X @ X.T, trainings, np.array([0.5]), [0.5] * 4, lambda *_: None)

    def refitted(rows):
        return Ridge(0.5).fit(X[rows], y[rows], targets.weights[rows])

    for training, step in zip(trainings, steps, strict=True):
        rows = training.rows
        np.testing.assert_allclose(X.T @ step.duals[:, 0], refitted(rows).coef_, atol=1e-9)
        inner = training.quick_validation.folds or [
            (np.delete(ROWS[:30], n), [n]) for n in range(30)
        ]
        expected = [refitted(rows[train]).predict(X[rows[test]]) for train, test in inner]
        np.testing.assert_allclose(step.held_out[:, 0], np.concatenate(expected), atol=1e-8)


def test_held_out_targets_change_nothing_in_their_fold():
    changed = NOISY.copy()
    changed[FOLDS[0][1]] *= -50
    before, after = (fit_folds(sc.SignatureRegressor(), AREAS, y, FOLDS) for y in (NOISY, changed))
    np.testing.assert_allclose(before[0].outputs, after[0].outputs, atol=1e-9)
    assert not np.allclose(before[1].outputs, after[1].outputs)
    np.testing.assert_allclose(before[0].model.predict(AREAS[FOLDS[0][1]]), before[0].outputs)


def test_streams_outside_every_fold_are_not_looked_at():
    def refusing_long(stream):
        assert len(stream) == 8
        return stream

    model = sc.SignatureRegressor(2, [refusing_long], 1, "ridge")
    streams = [sc.Stream(np.ones((99, 2)), channels=AREAS.channels), *AREAS.streams]
    (fit,) = fit_folds(model, streams, np.r_[0, NOISY], [(ROWS[:30] + 1, ROWS[30:] + 1)])
    np.testing.assert_allclose(fit.outputs, model.fit(AREAS[:30], NOISY[:30]).predict(AREAS[30:]))


def test_an_earlier_fold_sees_nothing_of_a_later_one():
    folds = [(ROWS[:20], ROWS[20:30]), (ROWS[:30], ROWS[30:])]
    X = np.array([stream.values for stream in AREAS.streams])
    later = X * np.where(ROWS < 30, 1, 9)[:, None, None]
    before, after = (fit_folds(sc.SignatureRegressor(), x, NOISY, folds) for x in (X, later))
    np.testing.assert_allclose(before[0].outputs, after[0].outputs, atol=1e-9)


def test_a_search_shows_a_first_fit_before_it_tries_recipes():
    events = []
    fit_folds(
        sc.SignatureRegressor(),
        AREAS,
        NOISY,
        FOLDS,
        progress=lambda _, activity: events.append(activity),
        preview=lambda fits: events.append(sum(len(fit.outputs) for fit in fits)),
    )
    assert events.index(40) < events.index("Trying recipes")


def test_a_plain_matrix_gets_the_model_that_suits_it_wherever_it_lies():
    X = np.random.default_rng(0).uniform(-1, 1, (200, 3))
    y, rows = (X[:, 0] * X[:, 1] > 0).astype(int), np.arange(200)
    X[::17, 2] = np.nan
    near, far = (
        matrix_outputs(
            x, y, [(rows[:150], rows[150:])], models=("ridge", "gaussian-kernel"), classes=2
        )[0]
        for x in (X, 51.5 + 1e-5 * X)
    )
    assert (near.argmax(axis=1) == y[150:]).mean() > 0.85
    np.testing.assert_allclose(far, near, atol=1e-6)


@pytest.mark.parametrize("parameters", [(), (2, "time", 1, "ridge")])
def test_a_fold_with_one_training_stream_repeats_its_target(parameters):
    folds = [(ROWS[:1], ROWS[1:]), (ROWS[1:], ROWS[:1])]
    lone = fit_folds(sc.SignatureRegressor(*parameters), AREAS, NOISY, folds)[0]
    np.testing.assert_allclose(lone.outputs, NOISY[0])


def test_large_inverses_in_single_precision_keep_three_digits():
    X = np.random.default_rng(0).normal(size=(600, 40)) / 40**0.5
    y, rows = X[:, 0] + np.sin(9 * X[:, 1]), np.arange(480)
    training = Training(rows, Targets.of(y).take(rows))
    (step,) = descend(X @ X.T, [training], np.array([0.005]), [0.005], lambda *_: None)
    expected = Ridge(0.005).fit(X[rows], y[rows]).coef_
    np.testing.assert_allclose(X.T @ step.duals[:, 0], expected, atol=0.02)
