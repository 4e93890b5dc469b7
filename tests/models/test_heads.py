import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.metrics.pairwise import rbf_kernel

import sigcore as sc
from sigcore.features import feature_matrix
from sigcore.models import MODELS, bases, fit_head, solvers


def problem(rows, columns, seed=0, conditioning=0):
    """Rows whose singular values fall over this many powers of ten, and a noisy target."""
    random = np.random.default_rng(seed)
    turn = np.linalg.qr(random.normal(size=(columns, columns)))[0]
    X = random.normal(size=(rows, columns)) * np.logspace(0, -conditioning, columns) @ turn + 1
    return X, X @ random.normal(size=columns) + random.normal(size=rows)


@given(st.sampled_from([2, 10, 11, 12, 40]), st.integers(0, 99), st.sampled_from([0, 6, 14]))
def test_ridge_and_its_left_out_scores_match_scikit_learn(columns, seed, conditioning):
    X, y = problem(13, columns, seed, conditioning)
    head = fit_head(X[1:], y[1:])
    rows, y = head.basis(X), y[1:]
    for at in (0, 12, 24):
        ridge = Ridge(head.penalties[at], solver="svd")
        expected = ridge.fit(rows[1:], y).predict(rows)
        np.testing.assert_allclose(head.predict_path(X)[at], expected, atol=1e-6)
        np.testing.assert_allclose(head.predict(X, at), expected, atol=1e-6)
        left_out = ridge.fit(rows[2:], y[1:]).predict(rows[1:2])
        np.testing.assert_allclose(head.path.held_out[0, at], left_out, atol=1e-5)


@pytest.mark.parametrize("columns", [5, 60])
def test_the_other_solvers_match_scikit_learn(columns):
    X, y = problem(40, columns)
    squares = fit_head(X, y, "least-squares")
    rows = squares.basis(X)
    np.testing.assert_allclose(squares.weights()[0][:, 0], LinearRegression().fit(rows, y).coef_)

    emptying = np.abs((y - y.mean()) @ rows).max() / len(y)
    lasso = fit_head(X, y, "lasso", penalty=0.3).predict(X)
    np.testing.assert_allclose(lasso, Lasso(0.3 * emptying).fit(rows, y).predict(rows), atol=0.02)
    assert np.abs(fit_head(X, y, "lasso").weights(-1)[0]).max() < 1e-12

    for classes in (2, 3):
        labels = np.argsort(np.argsort(y)) * classes // len(y)
        ours = fit_head(X, labels, "logistic", classes=classes, penalty=0.5).predict(X)
        theirs = LogisticRegression(C=2).fit(rows, labels).predict_proba(rows)
        np.testing.assert_allclose(ours, theirs, atol=1e-3)


def test_kernel_ridge_matches_scikit_learn():
    X, y = problem(30, 3)
    gram = rbf_kernel(X)
    centring = np.eye(30) - 1 / 30
    centred = centring @ gram @ centring
    theirs = KernelRidge(0.1 * centred.trace() / 30, kernel="precomputed")
    expected = theirs.fit(centred, y - y.mean()).predict(centred) + y.mean()
    ours = solvers.kernel_ridge(gram, y[:, None], np.array([0.1])).scores(gram)
    np.testing.assert_allclose(ours.ravel(), expected)


def test_the_truncated_gram_matrix_is_the_signature_kernel():
    paths = np.random.default_rng(0).normal(size=(6, 4, 2))
    terms, y, gram = (
        feature_matrix(paths, depth=3)[0],
        np.arange(6.0),
        sc.gram_matrix(paths, depth=3),
    )
    expected = solvers.kernel_ridge(gram, y[:, None], np.array([0.1])).scores(gram).ravel()
    head = fit_head(terms, y, "truncated-kernel", penalty=0.1)
    np.testing.assert_allclose(head.predict(terms), expected)


def test_landmarks_come_close_to_the_exact_gaussian_kernel(monkeypatch):
    X, _ = problem(300, 2)
    exact = fit_head(X, np.sin(X).prod(axis=1), "gaussian-kernel", penalty=0.01)
    monkeypatch.setattr(bases, "_KERNEL_SIZES", (100, 50, 50))
    rough = fit_head(X, np.sin(X).prod(axis=1), "gaussian-kernel", penalty=0.01)
    assert (len(exact.basis.landmarks), len(rough.basis.landmarks)) == (300, 50)
    np.testing.assert_allclose(rough.predict(X), exact.predict(X), atol=0.03)


@pytest.mark.parametrize("bias", [0, -2])
def test_ridge_probabilities_are_calibrated(bias):
    random = np.random.default_rng(0)
    X = random.normal(size=(1_500, 2))
    truth = expit(1.5 * X[:, 0] + bias)
    head = fit_head(X, (random.random(1_500) < truth).astype(int), classes=2)
    assert np.abs(head.predict(X)[:, 1] - truth).mean() < 0.025


@pytest.mark.parametrize("model", ["ridge", "lasso", "logistic", "gaussian-kernel"])
def test_features_that_never_vary_give_the_class_shares(model):
    head = fit_head(np.ones((400, 2)), np.repeat([0, 2], [300, 100]), model, classes=3)
    np.testing.assert_allclose(head.predict(np.ones((1, 2))), [[0.75, 0, 0.25]], atol=0.03)
    assert len(head.errors) == len(MODELS[model].penalties)
