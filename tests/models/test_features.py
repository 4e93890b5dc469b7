import pickle
import subprocess
import sys
from itertools import pairwise
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone

import sigcore as sc
from sigcore.features import (
    Layout,
    as_batches,
    augmenting,
    dyadic,
    feature_matrix,
    matrix,
)
from sigcore.signatures import backend
from sigcore.signatures.words import words
from sigcore.streams import rests

CHAINS = [
    "",
    "time",
    "time,basepoint",
    "lead-lag,time,basepoint",
    "interpolate-gaps,counts,time,basepoint",
    "time,invisibility-reset",
    "cumulative-sum,rectilinear",
    "cumulative-sum,rescale",
    "map,lead-lag:delays=1+3,time-difference",
    "lead-lag:pause=no,interpolate-gaps",
    "interpolate-gaps,rescale,time,basepoint",
    "rescale:keep_shape=yes,lead-lag:delays=2:pause=no",
]


@st.composite
def stream_lists(draw):
    """Small whole numbers, so that rests, straight runs, gaps and shared times are all common."""
    random = np.random.default_rng(draw(st.integers(0, 10_000)))
    width, restless = draw(st.integers(1, 2)), draw(st.sampled_from([0.02, 0.5, 1]))
    streams, gaps = [], draw(st.sampled_from([0, 0.1]))
    for length in draw(st.lists(st.sampled_from([2, 3, 9, 40]), min_size=1, max_size=8)):
        steps = random.integers(-2, 3, (length, width)) * (random.random((length, 1)) < restless)
        values = np.where(random.random(steps.shape) < gaps, np.nan, 1.0 + steps.cumsum(axis=0))
        waits = np.append(random.integers(0, 4, length - 1), 1)
        streams.append(sc.Stream(values, waits.cumsum() / 4))
    return streams


def plain_terms(stream, chain, depth, levels, log=False):
    path = sc.apply_chain(stream, chain.removesuffix(",basepoint"))
    row = []
    for split in range(levels):
        moments = np.linspace(path.times[0], path.times[-1], 2**split + 1)
        for start, end in pairwise(moments):
            piece = sc.between(path, start, end)
            piece = sc.add_basepoint(piece) if "basepoint" in chain else piece
            row.extend((sc.log_signature if log else sc.signature)(piece, depth).values)
    return row


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    "forced",
    [
        (backend, "CALL_WORK", 200),
        (rests, "_STEP_LIKE", 1),
        (augmenting, "_LEAST_TRACED", 1),
        (matrix, "_JOB_CELLS", 1),
        (dyadic, "_MOST_CELLS", 1),
    ],
    ids=["chunks", "rests", "tracing", "small jobs", "few pieces"],
)
@given(stream_lists(), st.sampled_from(CHAINS), st.integers(1, 3), st.integers(1, 4))
def test_every_shortcut_agrees_with_the_plain_route(forced, log, streams, chain, depth, levels):
    with patch.object(*forced), patch.object(rests, "_COMPARED_CELLS", 21):
        terms, layout = feature_matrix(streams, chain, depth, levels, log=log)
    expected = [plain_terms(stream, chain, depth, levels, log) for stream in streams]
    np.testing.assert_allclose(terms, expected, rtol=1e-9, atol=1e-8)
    assert len(set(layout.names)) == len(layout.levels) == terms.shape[1]


@given(stream_lists(), st.integers(1, 3), st.integers(1, 3))
def test_a_smaller_matrix_is_a_slice_of_a_larger(streams, depth, levels):
    small, layout = feature_matrix(streams, "time,basepoint", depth, levels)
    large, larger = feature_matrix(streams, "time,basepoint", 3, 3)
    np.testing.assert_allclose(large[:, layout.positions_in(larger)], small, atol=1e-9)


@given(st.integers(1, 12), st.integers(1, 9), st.sampled_from([0, 1e8]))
def test_the_area_method_gives_the_second_level(channels, length, offset):
    paths = np.random.default_rng(length).normal(offset, size=(3, length, channels))
    expected = backend.iisignature.sig(paths, 2) if paths.shape[1] > 1 else 0
    np.testing.assert_allclose(backend.signatures(paths, 2), expected, atol=1e-12)


@pytest.mark.parametrize("channels", [129, 255, 256])
def test_the_area_method_tells_many_channels_apart(channels):
    paths = np.random.default_rng(0).normal(size=(2, 4, channels))
    expected = backend.iisignature.sig(paths, 2) if paths.shape[1] > 1 else 0
    np.testing.assert_allclose(backend.signatures(paths, 2), expected, atol=1e-12)


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(("channels", "depth"), backend.COMPILED_SHAPES)
@given(st.integers(0, 10_000), st.sampled_from([10, 700]), st.sampled_from([0, 1e6]))
def test_the_compiled_method_agrees_in_any_units(channels, depth, log, seed, length, offset):
    random = np.random.default_rng(seed)
    walks = random.normal(size=(15_400 // length, length, channels)).cumsum(axis=1) / length**0.5
    units = 2.0 ** random.integers(-20, 20, channels)
    sizes = [units[np.array(word) - 1].prod() for word in words(channels, depth, log=log)]
    paths = (walks + offset) * units
    expected = [backend.signatures(path, depth, log=log) for path in paths / units]
    terms = backend.signatures(paths, depth, log=log)
    np.testing.assert_allclose(terms / sizes, expected, atol=1e-11)


@pytest.mark.parametrize(
    "hindrance",
    [
        patch("platform.machine", return_value="aarch64"),
        patch("mmap.mmap", side_effect=PermissionError),
    ],
    ids=["another processor", "no executable memory"],
)
def test_code_is_compiled_only_where_it_can_run(hindrance):
    paths = np.random.default_rng(0).normal(size=(400, 50, 2))
    with hindrance, patch.object(backend, "_can_compile", backend._can_compile.__wrapped__):
        assert (backend.signatures(paths, 3) == backend.iisignature.sig(paths, 3)).all()


def test_step_like_streams_reach_iisignature_as_a_few_rows():
    changes = np.random.default_rng(0).integers(1, 500, (30, 1, 2))
    streams = np.arange(500)[:, None] >= changes
    with patch.object(backend, "signatures", wraps=backend.signatures) as engine:
        terms, _ = feature_matrix(streams, "basepoint")
    assert max(call.args[0].shape[1] for call in engine.call_args_list) <= 7
    assert (terms[:, 3] - terms[:, 4] == np.sign(np.diff(changes).ravel())).all()


@pytest.mark.parametrize("rows", [slice(0, 1), slice(70, 90), slice(199, None), slice(None)])
def test_gaps_and_infinities_are_found_among_rests(rows):
    streams = np.ones((9, 200, 2))
    streams[:, 80:, 0], streams[4, rows, 0] = 3, np.nan
    expected = [plain_terms(sc.Stream(one), "time,basepoint", 2, 1) for one in streams]
    np.testing.assert_allclose(feature_matrix(streams, "time,basepoint")[0], expected)
    streams[4, rows, 0] = np.inf
    with pytest.raises(sc.InputError, match=f"Stream 5: Row {(rows.start or 0) + 1},"):
        feature_matrix(streams)


def test_halves_share_a_point():
    terms, layout = feature_matrix([[0, 0, 0, 0, 1, 1, 1, 1]], depth=1, windows=2)
    assert terms.tolist() == [[1, 0.5, 0.5]]
    assert layout.columns[2] == ((2, 2), (1,), "x (window 2 of 2)")


def test_rounded_times_do_not_move_a_jump_across_a_cut():
    values = np.random.default_rng(0).normal(size=9)
    clocks = [np.arange(9), *(origin + np.arange(9) * 0.7 for origin in (0.1, 0.3, 1e6 / 3))]
    terms, _ = feature_matrix([sc.Stream(values, clock) for clock in clocks], "lead-lag", 2, 4)
    np.testing.assert_allclose(terms, terms[[0] * 4], atol=1e-8)


def test_a_single_row_gives_its_values_in_every_window():
    terms, _ = feature_matrix([[[3, 4]]], "basepoint", depth=1, windows=2)
    assert terms.tolist() == [[3, 4] * 3]


def test_every_form_of_x_gives_the_same_terms():
    cube = np.random.default_rng(0).normal(size=(9, 6, 1))
    cube[2, 3] = cube[4, 0] = np.nan
    streams = [sc.Stream(values) for values in cube]
    expected = [plain_terms(stream, "time,basepoint", 2, 1) for stream in streams]
    frames, flat = [pd.DataFrame(values) for values in cube], cube[..., 0]
    for X in cube, flat, pd.DataFrame(flat), list(cube), flat.tolist(), frames, pd.Series(frames):
        np.testing.assert_allclose(sc.SignatureFeatures().fit_transform(X), expected)


def test_taking_streams_keeps_the_order_asked_for():
    batches = as_batches([[1], [2, 2], [3], [4, 4]]).take(np.array([3, 0, 1]))
    assert [stream.values[0, 0] for stream in batches.streams()] == [4, 1, 2]


def test_a_users_function_gets_one_stream_at_a_time():
    def speed(stream):
        return sc.Stream(np.abs(np.diff(stream.values[:, 0])), channels=["speed"])

    features = sc.SignatureFeatures(1, [speed, "basepoint"])
    assert features.fit_transform([[0, 1, 4], [0, 2, 7]]).tolist() == [[3], [5]]


def test_the_transformer_names_its_columns_and_survives_copying():
    frame = pd.DataFrame({"hr": [1.0, 6, 3, 9, 5]})
    features = clone(sc.SignatureFeatures(augment="lead-lag")).set_output(transform="pandas")
    table = pickle.loads(pickle.dumps(features.fit([frame]))).transform([frame])
    assert table.loc[0, ["hr lead, hr lag", "hr lag, hr lead"]].tolist() == [51, -35]


def test_channels_are_matched_by_name():
    frame = pd.DataFrame({"hr": [70.0, 90, 80], "temp": [36.0, 37, 39]})
    features = sc.SignatureFeatures().fit([frame])
    terms = features.transform([frame, frame[["temp", "hr"]], frame.to_numpy()])
    assert (terms == terms[0]).all()
    with pytest.raises(sc.InputError, match=r'Stream 2 has .*"spo2".* in place of .*"temp"'):
        features.transform([frame, frame.rename(columns={"temp": "spo2"})])
    with pytest.raises(sc.InputError, match="has 3 channels"):
        features.transform(np.zeros((1, 2, 3)))


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        ([], {}, "no streams"),
        (np.arange(5.0), {}, "single values"),
        (sc.Stream([1, 2]), {}, "got a Stream"),
        (np.zeros((2, 2, 2, 2)), {}, "got shape"),
        (np.zeros((2, 0, 2)), {}, "at least one row"),
        ([np.zeros(3), np.array([0, np.inf, 0])], {}, "Stream 2: Row 2"),
        ([["a", "b"]], {}, "real numbers"),
        (np.zeros((2, 30, 24)), {"depth": 6}, "Use depth 4"),
        (np.zeros((2, 3, 2)), {"windows": 9}, "limit is 8"),
        (np.zeros((2, 3, 2)), {"windows": 0}, "whole number"),
        (np.zeros((9_000, 2, 9)), {"depth": 5}, "GB"),
        ([[0, 1e200]], {}, "too large"),
    ],
)
def test_refusals_say_what_is_wrong(X, options, message):
    with pytest.raises(sc.InputError, match=message):
        sc.SignatureFeatures(**options).fit_transform(X)


def test_levels_follow_the_words():
    layout = Layout(("a", "b", "c"), 3, 2, log=True)
    assert layout.levels.tolist() == [len(column.word) for column in layout.columns]


def test_the_engine_loads_neither_scikit_learn_nor_scipy():
    code = (
        "import sys, sigcore.features as f; f.feature_matrix([[1, 2]], 'time', 2, 2);"
        "sys.exit(bool({'sklearn', 'scipy'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
