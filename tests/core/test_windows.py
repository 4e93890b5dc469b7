"""Terms over time. The answer is always that of cutting the window out first."""

import pickle
import tracemalloc
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import exact_signature, paths

import sigcore as sc
from sigcore.features import as_batches, feature_matrix, matrix
from sigcore.models.units import Units
from sigcore.signatures import backend
from sigcore.signatures.rolling import interval_signatures
from sigcore.streams.windows import Windows

ROLLED = [
    "",
    *("time", "basepoint", "lead-lag", "invisibility-reset", "measurement-loop", "counts"),
    *("time-difference", "cumulative-sum", "rectilinear", "map"),
    "time,basepoint",
    "time,invisibility-reset,lead-lag",
    "basepoint,lead-lag:delays=1+3:pause=no:pad=zero,time",
    "time,lead-lag:delays=2,measurement-loop",
    "cumulative-sum,time,basepoint",
    "map,lead-lag,counts,time-difference,basepoint",
    "time-difference,lead-lag:pause=no,cumulative-sum",
    "measurement-loop:ends=start,rectilinear,basepoint",
]
CUT = [
    *("interpolate-gaps", "spline", "rescale", "time-by-length"),
    *("time,cumulative-sum", "counts,map", "counts,invisibility-reset"),
    [lambda stream: sc.add_time(stream)],
]


def readings(rows, gaps, seed=0):
    random = np.random.default_rng(seed)
    values = random.normal(size=(rows, 2)).cumsum(axis=0) + 3
    if gaps:
        values[random.random(values.shape) < 0.3] = np.nan
        values[:25, 0] = values[60:115, 1] = np.nan
    return values, 5 + random.integers(0, 4, rows).cumsum()


def dated(values, hours):
    return pd.DataFrame(values, pd.Timestamp("2024-03-30") + pd.to_timedelta(hours, "h"))


def assert_same(found, expected):
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-11 * np.max(np.abs(expected)))


def test_every_augmentation_is_tried():
    assert set(sc.AUGMENTATIONS) <= {chain for chain in ROLLED + CUT if isinstance(chain, str)}


@pytest.mark.parametrize("chain", ROLLED + CUT, ids=lambda c: c if isinstance(c, str) else "own")
@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("size", [40, None])
def test_windows_give_the_terms_of_their_own_rows(chain, gaps, size):
    series = [readings(rows, gaps, seed) for seed, rows in enumerate([150, 30, 90])]
    cut = [
        sc.Stream(values[start:end], times[start:end] - (times[start] if size else 0))
        for values, times in series
        for end in range(size or 1, len(values) + 1)
        for start in [end - size if size else 0]
    ]
    windows = Windows.sliding([sc.Stream(*one) for one in series], size)
    with patch.object(matrix, "rolled_terms", wraps=matrix.rolled_terms) as rolled:
        found = feature_matrix(windows, chain, 3)[0]
    assert rolled.called == (chain in ROLLED)
    assert_same(found, feature_matrix(cut, chain, 3)[0])


@pytest.mark.parametrize("chain", ROLLED)
@pytest.mark.parametrize("gaps", [False, True])
def test_a_duration_gives_the_terms_of_its_windows(chain, gaps):
    windows = Windows.sliding([sc.Stream(dated(*readings(200, gaps)), time_unit="D")], "70h")
    assert (windows.starts % 1).any()
    chosen = windows[np.random.default_rng(0).permutation(len(windows))[:100]]
    assert_same(feature_matrix(chosen, chain)[0], feature_matrix(list(chosen), chain)[0])


@pytest.mark.parametrize("options", [{"windows": 3}, {"log": True}])
def test_dyadic_and_log_terms_of_windows(options):
    windows = Windows.sliding([sc.Stream(*readings(150, gaps=True))], 40)
    with patch.object(matrix, "_CUT_CELLS", 3_000):
        found = feature_matrix(windows, "time,basepoint", 4, **options)[0]
    assert_same(found, feature_matrix(list(windows), "time,basepoint", 4, **options)[0])


@pytest.mark.parametrize("chain", ["time,basepoint", "cumulative-sum,time", "invisibility-reset"])
@pytest.mark.parametrize("size", [40, None])
def test_a_model_treats_windows_as_their_streams(chain, size):
    values, times = readings(200, gaps=True)
    windows = Windows.sliding([sc.Stream(values, times, ["a", "b"])], size)
    targets = np.sin(windows.ends / 9)
    lazy, listed = (
        sc.SignatureRegressor(2, chain, 1, "ridge", 1.0).fit(streams, targets)
        for streams in (windows, list(windows))
    )
    swapped = Windows.sliding([sc.Stream(values[:, ::-1], times, ["b", "a"])], size)
    np.testing.assert_allclose(lazy.predict(swapped), listed.predict(list(windows)), atol=1e-8)


@pytest.mark.parametrize("size", [30, None])
def test_wild_cells_are_judged_within_each_window(size):
    series = [readings(200, gaps=True, seed=seed) for seed in range(2)]
    series[0][0][150:155, 0] += 500
    windows = Windows.sliding([sc.Stream(*one) for one in series], size)
    units = Units(np.ones(2), np.full(2, 3.0), 50.0, np.full(2, -99.0), np.full(2, 99.0))
    lazy, listed = (
        feature_matrix(streams, "time,basepoint", prepare=units)[0]
        for streams in (windows, list(windows))
    )
    assert_same(lazy, listed)


@given(paths(least=2, most=9), st.data())
def test_any_intervals_match_the_oracle(rows, data):
    row = st.integers(0, len(rows) - 1)
    pairs = np.sort(data.draw(st.lists(st.tuples(row, row), min_size=1, max_size=6)))
    with patch.object(backend, "CHUNK_NUMBERS", data.draw(st.sampled_from([1, 100, 10_000]))):
        found = interval_signatures(np.array(rows), *pairs.T, 3)
    expected = [exact_signature(rows[a : b + 1], 3) for a, b in pairs]
    np.testing.assert_allclose(found, expected, atol=1e-9)


def test_terms_stay_exact_far_along_a_drifting_series():
    rows = (np.random.default_rng(0).normal(size=(100_000, 2)) + 50).cumsum(axis=0)
    found = sc.rolling_signatures(rows, 30, depth=3)
    assert found.index[[0, -1]].tolist() == [29, 99_999]
    np.testing.assert_allclose(found.iloc[-1], exact_signature(rows[-30:], 3), rtol=1e-12)


@pytest.mark.parametrize("unit", ["s", "h", "D"])
def test_a_duration_is_the_path_between_two_dates(unit):
    values, hours = readings(120, gaps=False)
    frame = dated(values, hours + np.arange(120) / 4).tz_localize("UTC").tz_convert("Europe/Paris")
    stream, span = sc.Stream(frame, time_unit=unit), pd.Timedelta("50h")
    found = sc.rolling_signatures(stream, "50h", log=True)
    pd.testing.assert_index_equal(
        found.index, frame.index[frame.index >= frame.index[0] + span].rename("time")
    )
    assert_same(found, [sc.log_signature(stream, start=t - span, end=t) for t in found.index])


def test_a_duration_on_a_regular_clock_is_a_number_of_rows():
    dates = pd.date_range("2024-01-01", periods=300, freq="10min")
    stream = sc.Stream(readings(300, gaps=True)[0], dates, time_unit="D")
    pd.testing.assert_frame_equal(
        sc.rolling_signatures(stream, "6h", step="30min"), sc.rolling_signatures(stream, 37, step=3)
    )


@pytest.mark.parametrize("window", [None, 40, "60h"])
def test_later_rows_change_nothing(window):
    frame = dated(*readings(150, gaps=True))
    early, whole = (
        sc.rolling_signatures(rows, window, augment="time,basepoint")
        for rows in (frame[:70], frame)
    )
    assert_same(whole[: len(early)], early)


def test_an_augmented_stream_is_rolled_as_it_stands():
    path = sc.lead_lag(readings(60, gaps=True)[0])
    expected = [sc.signature(path.values[n : n + 30]) for n in range(len(path) - 29)]
    assert_same(sc.rolling_signatures(path, 30), expected)


def test_a_window_keeps_its_dates():
    frame = dated(*readings(50, gaps=False))
    window = Windows.sliding([sc.Stream(frame)], 10)[7]
    assert window.times[0] == 0
    assert window.index.tolist() == frame.index[7:17].tolist()


def test_thinning_windows_is_thinning_their_streams():
    windows = Windows.sliding([sc.Stream(*readings(80, gaps=True))], None)
    lazy, listed = (as_batches(w).thinned(5).streams() for w in (windows, list(windows)))
    for a, b in zip(lazy, listed, strict=True):
        assert (a.values == b.values).all()
        assert (a.measured == b.measured).all()


def test_memory_does_not_grow_with_the_window():
    stream = sc.Stream(np.random.default_rng(0).normal(size=(40_000, 2)))
    windows = pickle.loads(pickle.dumps(as_batches(Windows.sliding([stream], 5_000))))
    tracemalloc.start()
    feature_matrix(windows, "time,basepoint")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6  # The windows themselves would take 2.8 GB.


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"window": 1}, "2 or more"),
        ({"window": 2.5}, "whole number"),
        ({"window": 9}, "has 5 rows"),
        ({"window": "6h"}, "plain numbers"),
        ({"window": "soon"}, "length of time"),
        ({"window": 3, "step": 0}, "step must"),
        ({"window": 3, "depth": 0}, "depth must"),
    ],
)
def test_bad_windows_are_refused(options, message):
    with pytest.raises(sc.InputError, match=message):
        sc.rolling_signatures([1, 2, 3, 4, 5], **options)
