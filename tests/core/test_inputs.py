"""Real times, and the forms in which users hold their streams."""

from datetime import timedelta
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

import sigcore as sc
from sigcore.augment.chain import as_transforms
from sigcore.features import as_batches, feature_matrix
from sigcore.streams.clock import Clock, parse_duration
from sigcore.streams.windows import Windows

WALKS = np.random.default_rng(0).normal(size=(12, 40, 3)).cumsum(axis=1)
DAYS = pd.to_datetime(["2024-01-01", "2024-01-02", "2024-01-05"])


@pytest.mark.parametrize(
    "written", ["90min", "1.5h", "1h30m", "90 minutes", " 1.5 Hours", timedelta(minutes=90)]
)
def test_durations(written):
    assert parse_duration(written) == pd.Timedelta(minutes=90)


@pytest.mark.parametrize("written", ["6", "h", "-6h", "1M", "2 months", "1y", "99999w", "", None])
def test_unclear_durations_are_refused(written):
    with pytest.raises(sc.InputError, match="window must be a length of time"):
        parse_duration(written, "window")


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        (3_600, "1 hour"),
        (86_400, "24 hours"),
        (3e5, "3.5 days"),
        (45, "45 seconds"),
        (0, "0 seconds"),
    ],
)
def test_lengths_of_time_are_said_plainly(seconds, said):
    assert Clock(unit="min").describe(seconds / 60) == said


@pytest.mark.parametrize("unit", ["s", "h", "D"])
@pytest.mark.parametrize(
    "index",
    [
        DAYS,
        pd.date_range("2024-03-31", periods=3, freq="77min", tz="Europe/Paris"),
        pd.date_range("2024-01-01", periods=3, freq="7ns"),
        pd.to_datetime(["1659-01-01", "1900-06-01", "2024-01-01"]),
        pd.to_timedelta([5, 6, 9], "min"),
        pd.Index(1_700_000_000_000_000_001 + np.array([0, 1, 3])),
        pd.Index([0.5, 1, 7]),
    ],
    ids=["days", "zoned", "nanoseconds", "centuries", "durations", "integers", "numbers"],
)
def test_a_stream_keeps_its_real_times(index, unit):
    stream = sc.Stream([1, 2, 4], index, time_unit=unit)
    assert stream.index.tolist() == sc.add_time(stream).index.tolist() == index.tolist()
    assert sc.rolling_signatures(stream, 2).index.tolist() == index[1:].tolist()
    assert sc.signature(stream, 1, start=index[1])[1] == pytest.approx(2)
    later = sc.Stream([2, 4], index[1:], time_unit=unit)
    assert Windows.sliding([later, stream], 2).index.tolist() == index[[2, 1, 2]].tolist()


def test_nanosecond_steps_are_kept():
    times = 1_700_000_000_000_000_001 + np.array([0, 1, 3])
    assert sc.Stream([1, 2, 4], times).times.tolist() == [0, 1, 3]


def test_dates_need_a_dated_stream():
    piece = sc.signature(sc.Stream([0, 1, 4], DAYS), 1, start="2024-01-03", end="3d")
    assert piece[1] == pytest.approx(1)
    with pytest.raises(sc.InputError, match="times are not dates"):
        sc.signature([0, 1, 4], start="2024-01-03")


@pytest.mark.parametrize("index", [DAYS, DAYS.to_period("D"), pd.Index(DAYS.date)], ids=type)
def test_pandas_objects_give_their_times(index):
    a, b = (pd.DataFrame(rows[:3], index, list("uvw")) for rows in WALKS[:2])
    assert sc.Stream(a).times.tolist() == [0, 86_400, 4 * 86_400]
    expected = feature_matrix([sc.Stream(one.to_numpy(), DAYS) for one in (b, a)], "time")[0]
    long = pd.concat({"b": b, "a": a})
    for X in [b, a], long, long.swaplevel(), long.iloc[[2, 4, 0, 5, 1, 3]]:
        np.testing.assert_allclose(feature_matrix(X, "time")[0], expected)
    assert as_batches(long["u"]).lengths.tolist() == [3, 3]
    with pytest.raises(sc.InputError, match="several streams"):
        sc.Stream(long)


def test_concatenated_frames_are_streams_whatever_their_keys():
    frames = [pd.DataFrame(WALKS[n, : n + 2]) for n in range(3)]
    for keys in list("cab"), DAYS, [("p", 1), ("p", 2), ("q", 1)]:
        assert sc.signature(pd.concat(frames, keys=keys)) == sc.signature(frames)


def test_padding_is_not_elapsed_time():
    padded = WALKS[:3].copy()
    padded[0, 10:] = padded[1, 5] = padded[2, 30:, 0] = np.nan
    expected = sc.SignatureFeatures().fit_transform([padded[0, :10], padded[1], padded[2]])
    np.testing.assert_allclose(sc.SignatureFeatures().fit_transform(padded), expected)


@pytest.mark.parametrize("X", [WALKS, WALKS[..., :1], WALKS[:, :8, :2], np.diff(WALKS, axis=1)])
def test_channels_before_rows_are_refused(X):
    swapped = X.transpose(0, 2, 1)
    for given in swapped, list(swapped):
        with pytest.raises(sc.InputError, match=r"X.transpose\(0, 2, 1\)"):
            sc.SignatureFeatures().fit(given)
    assert len(as_batches([sc.Stream(x) for x in swapped]).channels) == X.shape[1]


@pytest.mark.parametrize("shape", [(10, 12), (12, 50), (3, 8)])
def test_short_streams_of_many_channels_are_accepted(shape):
    walks = np.random.default_rng(0).normal(size=(20, *shape)).cumsum(axis=1)
    assert len(as_batches(walks).channels) == shape[1]


@pytest.mark.parametrize("labels", [list("abcde"), range(5)])
def test_a_wide_frame_is_read_by_its_column_names(labels):
    wide = pd.DataFrame(WALKS[:, :5, 0], columns=labels)
    features = sc.SignatureFeatures().fit(wide)
    assert (features.transform(wide.iloc[:, ::-1]) == features.transform(wide.to_numpy())).all()
    with pytest.raises(sc.InputError, match="'id' is in only one"):
        features.transform(wide.assign(id=1))


def test_functions_of_the_table_are_its_steps():
    functions = [sc.add_time, partial(sc.lead_lag, delays=[1, 2], pause=False), sc.add_basepoint]
    assert as_transforms(functions) == as_transforms("time,lead-lag:delays=1+2:pause=no,basepoint")
    named, given = (
        sc.SignatureRegressor(2, chain, 2, "ridge").fit(WALKS, WALKS[:, -1, 0]).predict(WALKS)
        for chain in (["time", "basepoint"], [sc.add_time, sc.add_basepoint])
    )
    assert (named == given).all()


ANY_LENGTH = "A 2-D X has a column for each sample, and streams may have any length."
NOT_APPLICABLE = dict.fromkeys(
    ["check_n_features_in", "check_n_features_in_after_fitting", "check_transformer_general"],
    ANY_LENGTH,
)


@parametrize_with_checks([sc.SignatureFeatures()], expected_failed_checks=lambda _: NOT_APPLICABLE)
def test_scikit_learns_checks(estimator, check):
    check(estimator)
