import tracemalloc
from itertools import product

import numpy as np
import pytest
from oracle import exact_signature
from sklearn.linear_model import Ridge
from sklearn.preprocessing import PolynomialFeatures

import sigcore as sc
from sigcore.first_change import (
    RULE,
    answers,
    every_stream,
    polynomial_count,
    random_changes,
    samples,
    terms_of,
)
from sigcore.first_change.formula import IDENTITIES, by_case, learn_rule, simplified, spell
from sigcore.first_change.race import MODELS, SIZES, fit_scores, gram, race
from sigcore.first_change.stress import Conditions, Readings, stress, summarise
from sigcore.first_change.task import rule_accuracy

SIGNATURES, LINEAR, QUADRATIC = MODELS


def by_definition(rows):
    """Every pair of 0/1 columns that never fall, with at least one ending at 1."""
    rising = [bits for bits in product((0, 1), repeat=rows) if list(bits) == sorted(bits)]
    return [np.transpose(pair) for pair in product(rising, repeat=2) if np.any(pair)]


def plain_terms(streams, depth=2):
    return np.array([[1, *sc.signature(sc.add_basepoint(one), depth).values] for one in streams])


@pytest.mark.parametrize("rows", range(1, 13))
def test_the_rule_is_exact_on_every_stream(rows):
    changes = every_stream(rows)
    streams = samples(changes, rows)
    assert sorted(streams.tolist()) == sorted(one.tolist() for one in by_definition(rows))
    # The channel that is first spends longer at 1.
    first = np.sign(streams[..., 0].sum(axis=1) - streams[..., 1].sum(axis=1))
    terms = plain_terms(streams)
    assert np.array_equal(terms @ RULE, first)
    assert np.array_equal(answers(changes), first)
    assert np.array_equal(terms_of(changes, rows), terms)


def test_without_the_basepoint_opposite_answers_share_a_signature():
    changes = np.array([(0, 3), (6, 3)])
    assert answers(changes).tolist() == [1, -1]
    for terms, stream in zip(
        terms_of(changes, 6, basepoint=False), samples(changes, 6), strict=True
    ):
        assert terms[1:].tolist() == exact_signature(stream, 2).tolist() == [0, 1, 0, 0, 0, 0.5]
    assert rule_accuracy(RULE, 6) == (48, 48)
    # The 12 streams in which exactly one channel starts at 1 are lost.
    assert rule_accuracy(RULE, 6, basepoint=False) == (36, 48)


def test_counting_quadratics():
    assert polynomial_count(3_600) == 25_930_801
    assert polynomial_count(7) == PolynomialFeatures(2).fit(np.ones((1, 14))).n_output_features_


def test_the_generator_is_seeded_and_covers_every_case():
    changes = random_changes(2_000, 3_600, seed=5)
    assert np.array_equal(changes, random_changes(2_000, 3_600, seed=5))
    shares = [(changes == 3_600).any(1), (changes == 0).any(1), answers(changes) == 0]
    assert np.mean(shares, axis=1) == pytest.approx([0.3, 0.1, 0.1], abs=0.03)
    assert abs(answers(changes).mean()) < 0.06
    assert answers(random_changes(500, 4, ties=False)).all()
    assert set(map(tuple, random_changes(2_000, 4))) == set(map(tuple, every_stream(4)))
    with pytest.raises(sc.InputError, match="rows must be"):
        random_changes(5, 1)


@pytest.mark.parametrize("rows", [4, 3_600, 100_000])
def test_least_squares_recovers_the_rule_from_three_dozen_streams(rows):
    for seed in range(5):
        weights = learn_rule(random_changes(36, rows, seed), rows)
        assert spell(simplified(weights)) == "S(1) − S(2) + S(1,2) − S(2,1)"
        assert rule_accuracy(weights, 12) == (168, 168)


def test_the_identities_hold_and_are_all_that_there_are():
    terms = terms_of(every_stream(6), 6)
    assert not (terms @ np.transpose(list(IDENTITIES.values()))).any()
    assert np.linalg.matrix_rank(terms) == 7 - len(IDENTITIES)


def test_a_formula_fails_only_on_cases_that_it_has_not_seen():
    changes = np.array([(1, 5), (2, 3), (8, 4)])
    cases = by_case(learn_rule(changes, 10), changes, 10)
    assert [count for count, _, _ in cases.values()] == [2, 0, 0, 0, 1]
    wrong = [name for name, (_, answer, value) in cases.items() if abs(value - answer) > 1e-9]
    assert wrong == ["only hr", "only temp"]


def test_each_kernel_equals_the_plain_route():
    changes, others = random_changes(30, 50), random_changes(20, 50, seed=1)
    a, b = samples(changes, 50), samples(others, 50)
    inner = a.reshape(30, -1) @ b.reshape(20, -1).T
    plain = [plain_terms(a) @ plain_terms(b).T, 1 + inner, (1 + inner) ** 2]
    for model, expected in zip(MODELS, plain, strict=True):
        assert np.array_equal(gram(model, changes, others, 50), expected)


def test_the_quadratic_model_is_ridge_on_every_quadratic():
    train, test = random_changes(25, 8, ties=False), every_stream(8)

    def quadratics(changes):
        flat = np.insert(samples(changes, 8).reshape(len(changes), -1), 0, 1, axis=1)
        return (flat[:, :, None] * flat[:, None]).reshape(len(flat), -1)

    predict = fit_scores(gram(QUADRATIC, train, train, 8), answers(train)[:, None])
    scores = predict(gram(QUADRATIC, test, train, 8))[:, 0]
    variance = quadratics(train).var(axis=0).sum()
    fits = (Ridge(variance * 10.0**n).fit(quadratics(train), answers(train)) for n in range(-6, 3))
    assert min(np.abs(fit.predict(quadratics(test)) - scores).max() for fit in fits) < 1e-6


def test_the_raw_models_lack_only_data():
    short, long = race(6), race(3_600)
    few = SIZES.index(20)
    assert all(short.accuracy[model][-1] == 1 for model in MODELS)
    assert long.accuracy[SIGNATURES][few] == 1
    assert (long.accuracy_by_gap[SIGNATURES][few] == 1).all()
    for model in (LINEAR, QUADRATIC):
        assert 0.8 < long.accuracy[model][few] < long.accuracy[model][-1] < 1
        closest, *_, widest = long.accuracy_by_gap[model][few]
        assert closest < 0.6 < 0.9 < widest
    assert list(long.weights.values()) == [7, 7_201, 25_930_801]


def test_the_longest_streams_are_never_built():
    tracemalloc.start()
    outcome = stress(Conditions(100_000, 100_000, channels=3, depth=3))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert outcome.accuracy[SIGNATURES] == 1
    assert peak < 40e6  # in full, they would take 960 MB


@pytest.mark.parametrize(("rows", "noise"), [(40, 0), (2_100, 0.1)])
def test_spoilt_streams_give_the_same_numbers_as_the_plain_route(rows, noise):
    conditions = Conditions(rows, rows, noise, every=2, irregular=True, channels=3)
    train, test = (Readings.take(conditions, rows, seed) for seed in (0, 1))
    a, b = (np.concatenate(list(part.blocks()), axis=1) for part in (train, test))
    assert a.shape == (200, rows // 2, 3)
    assert (a - samples(train.changes, rows // 2)).std() == pytest.approx(noise, rel=0.01)
    terms, inner_products, example = summarise([train, test], 3)
    assert terms == pytest.approx(plain_terms(np.vstack([a, b]), 3), abs=1e-9)
    assert (example.values[[0, -1]] == b[0, [0, -1]]).all()
    flat = np.vstack([a, b]).reshape(400, -1)
    assert np.allclose(inner_products, flat @ flat[:200].T)


def test_a_change_is_seen_at_the_first_reading_after_it():
    whole = Readings.take(Conditions(101, 101), 101, seed=0)
    coarse = Readings.take(Conditions(101, 101, every=9), 101, seed=0)
    assert np.array_equal(samples(coarse.changes, 11), samples(whole.changes, 101)[:, ::10])


def test_noise_hurts_signatures_until_fewer_rows_are_read():
    noisy, thinned = (stress(Conditions(3_600, 3_600, 0.2, every)) for every in (1, 100))
    assert noisy.accuracy[SIGNATURES] < 0.8 < 0.9 < noisy.accuracy[LINEAR]
    assert thinned.accuracy[SIGNATURES] > 0.9


def test_coarse_sampling_loses_only_the_merged_changes():
    outcome = stress(Conditions(3_600, 3_600, every=1_000))
    assert 1 - outcome.merged <= outcome.accuracy[SIGNATURES] < 0.9


def test_signatures_ignore_the_clock_and_the_length():
    irregular = stress(Conditions(3_600, 3_600, irregular=True))
    assert irregular.accuracy[SIGNATURES] == 1 > irregular.accuracy[QUADRATIC]
    assert stress(Conditions(12, 100_000)).accuracy == {SIGNATURES: 1}


@pytest.mark.parametrize("channels", [3, 4])
def test_a_depth_of_the_number_of_channels_sees_the_whole_order(channels):
    shallow, deep = (
        stress(Conditions(360, 360, channels=channels, depth=depth))
        for depth in (channels - 1, channels)
    )
    assert deep.error[SIGNATURES] < 1e-4 < 0.1 < shallow.error[SIGNATURES]
    order = tuple(np.argsort(-deep.example.values.sum(axis=0)) + 1)
    assert deep.example_term == (order, 1)
