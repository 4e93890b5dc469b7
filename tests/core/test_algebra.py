"""The algebra of signatures, against the exact oracle."""

import signal
import subprocess
import sys
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import exact_logarithm, exact_signature, paths

import sigcore as sc
from sigcore.signatures import backend
from sigcore.signatures.words import bracket_halves, words


def multiplied_out(word):
    if len(word) == 1:
        return {word: 1}
    left, right = map(multiplied_out, bracket_halves(word))
    counts = {}
    for a, m in left.items():
        for b, n in right.items():
            counts[a + b] = counts.get(a + b, 0) + m * n
            counts[b + a] = counts.get(b + a, 0) - m * n
    return counts


def exact_log_signature(rows, depth):
    """Takes each bracket away from the exact logarithm in turn, until nothing is left."""
    left, coefficients = exact_logarithm(rows, depth), []
    for word in words(np.shape(rows)[1], depth, log=True):
        coefficients.append(left[word])
        for held, count in multiplied_out(word).items():
            left[held] -= coefficients[-1] * count
    assert set(left.values()) == {Fraction(0)}
    return np.array(coefficients, dtype=float)


def close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=1e-10, atol=1e-9)


@given(paths(), st.integers(1, 4))
def test_signature_to_logarithm_and_back(rows, depth):
    sig, log = sc.signature(rows, depth), sc.log_signature(rows, depth)
    close(sig.to_log_signature(), exact_log_signature(rows, depth))
    close(log.to_signature(), exact_signature(rows, depth))
    assert sig.to_log_signature() == log
    assert log.to_signature() == sig != log


@given(paths(2), paths(2))
def test_products(first, second):
    joined = np.vstack([first, second - second[0] + first[-1]])
    a, b = sc.log_signature(first, 4), sc.log_signature(second, 4)
    close(a * b, exact_log_signature(joined, 4))
    close(a.inverse(), exact_log_signature(first[::-1], 4))
    kernel = 1 + exact_signature(first, 4) @ exact_signature(second, 4)
    close([a.dot(b), sc.signature(first, 4).dot(sc.signature(second, 4))], [kernel, kernel])


@pytest.mark.parametrize("terms", [sc.signature, sc.log_signature])
def test_truncation_and_equality(terms):
    rows = np.random.default_rng(0).normal(size=(7, 3))
    deep = terms(rows, 4)
    assert deep.truncate(2) == terms(rows + 0.1, 2) != deep
    assert deep == terms(rows, 4, end=2.5) * terms(rows, 4, start=2.5)
    assert deep != terms(rows * (1 + 1e-9), 4)
    assert terms(rows * 1e-20, 4) != terms(rows * 2e-20, 4)
    assert deep != terms(sc.Stream(rows, channels=list("abc")), 4)
    with pytest.raises(sc.InputError, match="stop at depth 4"):
        deep.truncate(5)
    with pytest.raises(sc.InputError, match="same channels and depth"):
        deep.dot(deep.truncate(2))


@given(paths())
def test_prefix_log_signatures(rows):
    expected = [exact_log_signature(rows[: n + 1], 3) for n in range(len(rows))]
    close(sc.prefix_signatures(rows, 3, log=True), expected)


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    "chain",
    [
        "basepoint",
        "time,counts,basepoint",
        "lead-lag,basepoint",
        "lead-lag:delays=2:pause=no,map,basepoint",
        "basepoint,lead-lag:pause=no:pad=zero",
        "cumulative-sum,rectilinear",
        "measurement-loop:ends=start",
    ],
)
def test_a_prefix_is_the_signature_of_the_rows_so_far(chain, log):
    rows = np.array([(70, None), (80, None), (None, None), (90, 9), (85, 7)], dtype=float)
    prefixes = sc.prefix_signatures(sc.apply_chain(rows, chain), 3, log=log)
    for count in range(1, len(rows) + 1):
        early = sc.apply_chain(rows[:count], chain)
        expected = (sc.log_signature if log else sc.signature)(early, 3)
        np.testing.assert_allclose(prefixes[len(early) - 1], expected, atol=1e-7)


def test_a_batch_gives_each_stream_its_terms():
    cube = np.random.default_rng(0).normal(size=(3, 5, 2))
    ragged = [cube[0], cube[1, :2], cube[2]]
    dataset = sc.Dataset([sc.Stream(rows) for rows in ragged], list("abc"))
    for batch, each in (cube, cube), (cube.tolist(), cube), (ragged, ragged), (dataset, ragged):
        sigs = sc.signature(batch, 3)
        close(sigs, [exact_signature(rows, 3) for rows in each])
        assert list(sigs) == [sc.signature(rows, 3) for rows in each]
        assert sigs.to_log_signature() == sc.log_signature(batch, 3)
        close(sigs.area(), [one.area() for one in sigs])
        close(sc.signature(batch, end=0.5), [sc.signature(rows, end=0.5) for rows in each])
    assert (sigs.level(2).shape, sigs.to_frame().shape) == ((3, 2, 2), (3, 14))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda sig: sc.log_signature(sig, 3),
        lambda sig: sc.signature_kernel(sig, sig),
        lambda sig: sc.add_time(sig.to_log_signature()),
        lambda sig: sc.signature([sig, sig]),
        lambda sig: sc.SignatureFeatures().fit([sig, sig]),
    ],
)
def test_a_signature_is_not_taken_for_a_stream(misuse):
    with pytest.raises(sc.InputError, match="Signature is not a stream"):
        misuse(sc.signature([(0, 0), (1, 2)], 3))


@pytest.mark.parametrize(("channels", "depth"), [(1, 4), (2, 3), (1, 5)])
@pytest.mark.parametrize("count", [1, 200])
def test_a_leap_to_unix_time_costs_no_digits_in_any_batch(channels, depth, count):
    values = np.random.default_rng(0).normal(size=(80, channels)).round(2).cumsum(axis=0)
    stream = sc.Stream(values - values[0], 1.7e9 + 60 * np.arange(80))
    rows = sc.apply_chain(stream, "time,basepoint").values
    for log, exact in (True, exact_log_signature), (False, exact_signature):
        found = sc.SignatureFeatures(depth, log=log).fit_transform([stream] * count)
        np.testing.assert_allclose(found[0], exact(rows, depth), rtol=1e-6)


@pytest.mark.parametrize("log", [False, True])
def test_a_long_path_is_joined_from_chunks(log):
    rows = np.random.default_rng(0).integers(-4, 5, (30, 2))
    with patch.object(backend, "CALL_WORK", 200):
        found = backend.signatures(rows.astype(float), 3, log=log)
    close(found, (exact_log_signature if log else exact_signature)(rows, 3))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_still_interrupts_a_blocking_call():
    code = """
import os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
import sigcore as sc
sc.signature([1, 2]), sc.log_signature([(0, 0), (1, 2)], 3)
signal.alarm(20)
threading.Timer(0.2, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
os.read(os.pipe()[0], 1)
"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert ended.returncode == -signal.SIGINT


def test_a_notebook_shows_names_as_text():
    stream = sc.Stream([(1, 2), (None, 5)], channels=["<b>", "temp"])
    for shown in stream, sc.signature(stream), sc.log_signature([stream, stream]):
        html = shown._repr_html_()
        assert "<table" in html
        assert "&lt;b&gt;" in html
        assert html.count("<b>") == 1  # the title's own
