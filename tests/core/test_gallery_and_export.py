import csv
import io

import numpy as np
import pandas as pd
import pytest

from sigcore import gallery
from sigcore.output.export import to_csv


@pytest.mark.parametrize(
    ("key", "streams", "channels"),
    [("bikes", 365, 4), ("digits", 10_992, 2), ("vowels", 640, 12), ("stocks", 368, 4)],
)
def test_the_gallery_is_whole(key, streams, channels):
    data = gallery.load(key)
    assert (len(data), len(set(data.ids)), len(data.targets)) == (streams,) * 3
    assert len(data.channels) == channels


def test_known_values():
    assert gallery.load("bikes").targets[0] == 985
    assert gallery.load("vowels").is_test.sum() == 370
    digits = gallery.load("digits")
    assert (digits.targets[0], digits.streams[0].values[0].tolist()) == ("8", [47, 100])


def test_the_long_series_is_dated_and_adds_up_to_the_days():
    (stream,) = gallery.load("bike-hours").streams
    assert (stream.index[0], stream.times[-1]) == (pd.Timestamp("2011-01-01"), 365 * 24 - 1)
    daily = pd.Series(stream.values[:, 0], stream.index).resample("D").sum()
    assert daily.tolist() == gallery.load("bikes").targets.tolist()


def test_a_stock_windows_target_lies_after_it():
    data = gallery.load("stocks")
    now, later = (stream.values[-1, 0] for stream in data.streams[:2])
    assert data.targets[0] == pytest.approx(100 * (later / now - 1))
    assert data.streams[data.overlap].values[4, 0] == later


def test_csv_keeps_every_digit_and_runs_no_formula():
    ids = ["=1+1", "@a", "-7", "-7+cmd", " =x", 'a,"b"\n', "007", None]
    numbers = [-1 / 3, 1e-300, 16777217.0, 0.1 + 0.2, 1e22, -5, 0, np.nan]
    header, *rows = csv.reader(
        io.StringIO(to_csv(pd.DataFrame({"=id": ids, "x": numbers})).decode())
    )
    assert header == ["'=id", "x"]
    assert [row[0] for row in rows] == [
        "'=1+1",
        "'@a",
        "-7",
        "'-7+cmd",
        "' =x",
        'a,"b"\n',
        "007",
        "",
    ]
    assert [float(row[1]) for row in rows[:-1]] == numbers[:-1]
    assert rows[-1][1] == ""
