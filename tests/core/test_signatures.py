from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from oracle import all_words, exact_logarithm, exact_signature, exact_terms, paths

import sigcore as sc
from sigcore import limits
from sigcore.signatures import backend
from sigcore.signatures.words import bracket_halves, term_names

depths = st.integers(1, 4)


def close(actual, expected):
    assert_allclose(actual, expected, rtol=1e-11, atol=1e-9)


@pytest.mark.parametrize(
    ("path", "terms", "log_terms"),
    [
        ([(1, 1), (3, 4), (5, 2), (8, 6)], [7, 5, 24.5, 19, 16, 12.5], [7, 5, 1.5]),
        ([(0, 0), (2, 0), (2, 3)], [2, 3, 2, 6, 0, 4.5], [2, 3, 3]),
        (np.linspace((0, 0), (1, 2), 2), [1, 2, 0.5, 1, 1, 2], [1, 2, 0]),
        (np.linspace((0, 0), (1, 2), 57), [1, 2, 0.5, 1, 1, 2], [1, 2, 0]),
        ([(4, 2)], [0] * 6, [0] * 3),
        ([1, 5, 4], [3, 4.5], [3]),
    ],
)
def test_worked_values(path, terms, log_terms):
    close(sc.signature(path).values, terms)
    close(sc.log_signature(path).values, log_terms)


def test_a_parabola():
    x = np.linspace(3, 8, 20_001)
    signature = sc.signature(np.column_stack([x, x**2]), 3)
    assert_allclose(signature.values[:6], [5, 55, 12.5, 475 / 3, 350 / 3, 1512.5], rtol=1e-8)
    close(signature[1, 1, 1], 125 / 6)


def test_a_level_three_log_term():
    log = sc.log_signature([(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)], 3)
    close(log.to_series()["[[x1, x3], x2]"], 1 / 6)
    close(log[1, 3, 2], 1 / 6)


def test_chens_product_keeps_float64():
    assert (sc.signature([(0, 0), (16777217, 0)]) * sc.signature([(0, 0), (0, 0)]))[1] == 16777217


def test_window_ends_are_interpolated():
    close(sc.signature(sc.Stream([0, 10], times=[0, 1]), start=0.3, end=0.6)[1], 3)


def test_adjacent_windows_share_a_point():
    step = [0, 0, 0, 0, 1, 1, 1, 1]
    assert sc.signature(step, end=3.5)[1] + sc.signature(step, start=3.5)[1] == 1


def test_terms_by_letter_and_by_name():
    signature = sc.signature(sc.Stream([(0, 0), (2, 0), (2, 3)], channels=["hr", "temp"]))
    assert signature[1, 2] == signature["hr", "temp"] == signature.to_series()["hr, temp"] == 6
    assert (signature[()], signature["temp"], signature.area("temp", "hr")) == (1, 3, -3)
    assert signature.level(2).tolist() == [[2, 6], [0, 4.5]]


def test_names_stay_distinct_when_channels_hold_commas():
    names = term_names(["a", "b", "a, b"], 3)
    assert len(set(names)) == len(names)


@given(paths(), depths)
def test_against_the_oracle(path, depth):
    signature = sc.signature(path, depth)
    close(signature.values, exact_signature(path, depth))
    assert signature.words == all_words(path.shape[1], depth)
    close([signature[word] for word in signature.words], signature.values)


def expand(word):
    if len(word) == 1:
        return {word: 1}
    left, right = map(expand, bracket_halves(word))
    bracket = Counter()
    for u, a in left.items():
        for v, b in right.items():
            bracket[u + v] += a * b
            bracket[v + u] -= a * b
    return bracket


@given(paths(), depths)
def test_log_terms_are_the_coefficients_of_their_brackets(path, depth):
    log, exact = sc.log_signature(path, depth), exact_logarithm(path, depth)
    tensor = dict.fromkeys(exact, 0.0)
    for word, value in zip(log.words, log.values, strict=True):
        for letters, count in expand(word).items():
            tensor[letters] += count * value
    close(list(tensor.values()), [float(value) for value in exact.values()])


@pytest.mark.parametrize("channels", [12, 300])
def test_log_signatures_of_many_channels(channels):
    path = np.random.default_rng(0).random((4, channels))
    close(sc.log_signature(path)[10, 12], sc.signature(path).area(10, 12))


@given(paths(2), paths(2), depths)
def test_chens_identity(first, second, depth):
    joined = np.vstack([first, second - second[0] + first[-1]])
    product = sc.signature(first, depth) * sc.signature(second, depth)
    close(product.values, exact_signature(joined, depth))


@given(paths(), depths)
def test_reversal_gives_the_inverse(path, depth):
    signature = sc.signature(path, depth)
    close(signature.inverse().values, exact_signature(path[::-1], depth))
    close((signature * signature.inverse()).values, 0)


@given(paths(2), *[st.lists(st.integers(1, 2), min_size=1, max_size=2).map(tuple)] * 2)
def test_the_shuffle_identity(path, first, second):
    exact = exact_terms(path, 4)
    shuffled = sc.shuffle_product(first, second)
    assert sum(n * exact[word] for word, n in shuffled.items()) == exact[first] * exact[second]


@given(paths(2, least=2), paths(2), depths)
def test_translation_speed_and_retracing_are_invisible(path, detour, depth):
    expected = exact_signature(path, depth)
    slower = np.insert(path, 1, [path[0], (path[0] + path[1]) / 2], axis=0)
    retraced = np.vstack([path[:1], detour, detour[::-1], path])
    for variant in (path + 17.25, slower, retraced):
        close(sc.signature(variant, depth).values, expected)


@given(paths(), st.sampled_from([-2, 0.5, 3]))
def test_level_n_scales_as_the_nth_power(path, factor):
    expected = [float(value) * factor ** len(w) for w, value in exact_terms(path, 3).items()]
    close(sc.signature(factor * path, 3).values, expected)


@pytest.mark.parametrize("chunk", [2_000_000, 30])
@given(path=paths(2))
def test_prefixes(path, chunk):
    expected = np.array([exact_signature(path[: n + 1], 3) for n in range(len(path))])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sigcore.signatures.backend.CHUNK_NUMBERS", chunk)
        close(sc.prefix_signatures(path, 3), expected)
        close(sc.prefix_signatures(path, 3, rows=range(len(path))), expected)
        close(sc.prefix_signatures(path, 3, rows=[-1, 0], columns=[4]), expected[[-1, 0], 4:5])


@given(paths(1), st.floats(-1, 7))
def test_two_intervals_join_to_the_whole_even_where_rows_share_a_time(path, cut):
    path = sc.apply_chain(path, "lead-lag,invisibility-reset,basepoint")
    joined = sc.signature(path, 3, end=cut) * sc.signature(path, 3, start=cut)
    close(joined.values, exact_signature(path.values, 3))


def test_term_counts():
    assert sc.term_count(24, 6) == 199_411_800
    assert [sc.term_count(2, n, log=True) for n in range(1, 7)] == [2, 3, 5, 8, 14, 23]


def test_the_limits_keep_iisignature_within_what_it_can_count():
    for channels in range(1, limits.MAX_CHANNELS + 1):
        assert channels ** (limits.deepest(channels) + 1) < 2**31


def test_an_empty_batch():
    assert backend.signatures(np.zeros((0, 5, 2)), 2).shape == (0, 6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sc.signature(np.eye(24), 6), "199,411,800 terms.*Use depth 4"),
        (lambda: sc.signature(np.eye(260), 3), "limit"),
        (lambda: sc.signature([1, 2], 10**9), "limit"),
        (lambda: sc.signature([1, 2], 0), "1 or more"),
        (lambda: sc.signature([1, 2], 2.5), "whole number"),
        (lambda: sc.log_signature(np.eye(2), 11), "limit is 10"),
        (lambda: sc.prefix_signatures(np.zeros((100_000, 5)), 6), "GB"),
        (lambda: sc.signature([0, 1e200], 2), "too large"),
        (lambda: sc.signature([0, 1e154]) * sc.signature([0, 1e154]), "too large"),
        (lambda: sc.signature([0, 1], 2) * sc.signature([0, 1], 3), "same channels and depth"),
        (lambda: sc.signature([0, 1], start=1, end=0), "start before"),
        (lambda: sc.signature(np.eye(2))[0], "1 or more"),
        (lambda: sc.signature(np.eye(2))[1, 1, 1], "1 to 2 letters"),
        (lambda: sc.signature(np.eye(2))["hr"], 'no channel "hr"'),
        (lambda: sc.log_signature(np.eye(2))[2, 1], "Lyndon"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(sc.InputError, match=message):
        call()
