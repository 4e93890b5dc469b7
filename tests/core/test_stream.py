import datetime

import numpy as np
import pandas as pd
import pytest

import sigcore as sc
from sigcore.streams.gaps import fill_gaps

nan = np.nan


def test_defaults():
    stream = sc.Stream([[1, 2], [3, 4]])
    assert stream.channels == ("x1", "x2")
    assert stream.times.tolist() == [0, 1]
    assert stream.measured.all()
    assert stream.values.dtype == np.float64


def test_gaps_carry_forward_and_leading_gaps_take_the_first_value():
    stream = sc.Stream([[nan, 1, nan], [5, nan, nan], [nan, 2, nan]])
    assert stream.values.tolist() == [[5, 1, 0], [5, 1, 0], [5, 2, 0]]
    assert stream.measured.astype(int).tolist() == [[0, 1, 0], [1, 0, 0], [0, 1, 0]]


def test_gaps_never_borrow_from_a_neighbouring_stream():
    values, _ = fill_gaps(np.array([[1], [nan], [nan], [nan], [7.0]]), np.array([2, 1, 2]))
    assert values.ravel().tolist() == [1, 1, 0, 7, 7]


@pytest.mark.parametrize(
    "values",
    [
        [1, None, 3],
        pd.Series([1, pd.NA, 3], dtype="Int64"),
        np.ma.array([1, 99, 3], mask=[0, 1, 0]),
    ],
)
def test_every_spelling_of_a_gap(values):
    assert sc.Stream(values).values.ravel().tolist() == [1, 1, 3]


def test_a_stream_does_not_share_memory_with_its_input():
    values = np.array([[1.0], [2.0]])
    stream = sc.Stream(values)
    values[0] = 9
    assert stream.values[0, 0] == 1


def test_dates_become_seconds_since_the_first_row_to_the_nanosecond():
    dates = pd.to_datetime(["2024-03-01 00:00:00.000000000", "2024-03-01 00:00:01.000000001"])
    frame = pd.DataFrame({"hr": [70, 80]}, index=dates)
    assert sc.Stream(frame).times.tolist() == [0, 1.000000001]
    assert sc.Stream(frame).channels == ("hr",)


def test_dates_in_another_unit():
    days = [datetime.date(2024, 3, 1), datetime.date(2024, 3, 3)]
    assert sc.Stream([1, 2], days, time_unit="h").times.tolist() == [0, 48]


def test_a_frame_round_trips():
    stream = sc.Stream([[1, 2], [3, 4]], [5, 9], ["a", "b"])
    again = sc.Stream(stream.to_frame())
    assert (again.times.tolist(), again.channels) == ([5, 9], ("a", "b"))


def test_the_norm_sums_the_norms_of_the_rows():
    assert sc.stream_norm([(3, 4), (5, -12)]) == 18
    assert sc.stream_norm([(3, 4), (5, -12)], order=1) == 24


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([],), "at least one row"),
        ((np.zeros((2, 2, 2)),), "shape"),
        (([[1, 2], [3]],), "real numbers"),
        ((["a"],), "real numbers"),
        (([1j],), "real numbers"),
        ((np.array(["2024-01-01"], "datetime64[D]"),), "real numbers"),
        ((pd.DataFrame({"t": pd.date_range("2024", periods=2), "x": 1}),), "real numbers"),
        (([1, np.inf],), 'Row 2, channel "x"'),
        (([1, 2], [0]), "one time for each"),
        (([1, 2], [1, 0]), "backwards at row 2"),
        (([1, 2], [0, nan]), "finite"),
        (([[1, 2]], None, ["a", "a"]), "different names"),
        ((np.zeros((1, 1700)),), "limit is 1,000"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(sc.InputError, match=message):
        sc.Stream(*arguments)
