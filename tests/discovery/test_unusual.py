import re
import warnings
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from planted import series, stays, walks
from sklearn.metrics import roc_auc_score

import sigcore as sc
from sigcore import gallery
from sigcore.discovery.groups import compare_sides
from sigcore.discovery.leads import search_leads
from sigcore.discovery.sides import natural_sides
from sigcore.discovery.unusual import rank_unusual
from sigcore.plots import discovery as figures


def hourly(values):
    dates = pd.date_range("2024-01-01", periods=len(values), freq="h")
    return pd.DataFrame(values, dates, ["a", "b"])


def test_in_weeks_of_one_noisy_channel_a_spike_stands_out_and_little_else():
    def stands_out(seed, spike):
        values = np.random.default_rng(seed).normal(size=730)
        values[500] += spike
        return sc.find_unusual(sc.Stream(values), window=7)["stands_out"].any()

    assert sum(stands_out(seed, 0) for seed in range(40)) <= 2
    assert sum(stands_out(seed, 12) for seed in range(40)) >= 30


def test_a_long_event_is_one_row_but_counts_as_all_its_stretches():
    usual, new = np.random.default_rng(0).normal(size=(2, 700))
    unusual = rank_unusual(sc.Stream(new + 50), sc.Stream(usual), 7)
    flagged, among = map(int, re.search(r"flags (\d+) of (\d+)", unusual.sentence).groups())
    assert len(unusual.table) == 1
    assert 50 <= flagged == among <= 100


def test_about_one_ordinary_stream_in_100_is_flagged_and_nothing_is_found():
    for reference in (None, walks(500, 1)):
        unusual = rank_unusual(walks(1000, 0), reference)
        assert 0.002 < unusual.table["unfamiliar"].mean() < 0.025
        assert unusual.sentence.startswith("Nothing found")
    assert unusual.table["novelty"].is_monotonic_decreasing


def test_ordinary_stretches_are_seldom_flagged():
    tables = [sc.find_unusual(sc.Stream(series("slow noise, 0.9", 3000, 2, n))) for n in range(4)]
    assert pd.concat(tables)["unfamiliar"].mean() < 0.025


@pytest.mark.parametrize(
    ("fault", "fact"),
    [
        (lambda values: values + 25, "x3 .* high"),
        (lambda values: values + 40 * (np.arange(20) == 9), "x3 is rough"),
        (lambda values: 0 * values, "x3 is smooth"),
    ],
)
def test_a_faulty_stream_comes_first_with_its_channel_and_a_true_reason(fault, fact):
    values = walks(200, 0, channels=4) * (1, 1000, 1, 0.001)
    values[37, :, 2] = fault(values[37, :, 2])
    unusual = rank_unusual(values)
    first = unusual.table.iloc[0]
    assert (first["id"], first["channels"], first["stands_out"]) == ("38", "x3", True)
    assert "x3" in first["terms"]
    assert pd.Series(unusual.describe(0)).str.contains(fact).all()


def test_several_alike_do_not_hide_each_other():
    values = walks(300, 0)
    values[:15] = values[0] / 10 + 20 + 0.1 * walks(15, 1)
    assert set(sc.find_unusual(values).query("unfamiliar")["id"][:15].astype(int)) == {
        *range(1, 16)
    }


def test_a_patient_is_not_vouched_for_by_their_own_stays():
    related = stays(60, 0)
    alone = sc.Dataset(related.streams, related.ids)
    new = stays(60, 1)
    rates = [sc.find_unusual(new, usual)["unfamiliar"].mean() for usual in (related, alone)]
    assert rates[0] < 0.05
    assert rates[0] <= rates[1]


@pytest.mark.parametrize("window", [None, 12, "1d"])
def test_a_long_event_is_one_row_with_its_dates(window):
    table = hourly(series("white noise", 2400, 2, 0))
    table.loc["2024-02-10":"2024-02-12", "b"] *= 6
    events = sc.find_unusual(table, window=window)
    first = events.iloc[0]
    assert first["channels"] == "b"
    assert pd.Timestamp("2024-02-08") < first["start"] < pd.Timestamp("2024-02-10 06:00")
    assert pd.Timestamp("2024-02-12 18:00") < first["end"] < pd.Timestamp("2024-02-15")
    in_order = events.sort_values("start")
    assert (in_order["start"].to_numpy()[1:] > in_order["end"].to_numpy()[:-1]).all()


def test_a_hole_in_the_record_is_an_event():
    table = hourly(series("slow noise, 0.9", 2400, 2, 0))
    unusual = rank_unusual(table.drop(table.loc["2024-03-01":"2024-03-02"].index))
    first = unusual.table.iloc[0]
    assert first["start"] < pd.Timestamp("2024-03-01") < first["end"]
    assert first["channels"] == "time"


def test_one_digit_as_the_reference_tells_the_others_apart():
    digits = gallery.load("digits")
    ranked = sc.find_unusual(digits[:600], digits[600:][digits.targets[600:] == digits.targets[0]])
    labels = pd.Series(digits.targets, digits.ids)[ranked["id"]]
    assert roc_auc_score(labels != digits.targets[0], ranked["novelty"]) > 0.97


def test_units_make_no_difference():
    values = walks(60, 0)
    plain, other = sc.find_unusual(values), sc.find_unusual(values * (1e4, -1e-3) + (5, 50))
    np.testing.assert_allclose(plain["novelty"], other["novelty"], rtol=1e-4)


@pytest.mark.parametrize(
    ("data", "window", "message"),
    [
        (walks(3, 0, rows=8), None, "takes 10 streams"),
        (sc.Stream(np.arange(100.0)), 500, "No series is as long"),
        (sc.Stream(np.arange(100.0)), "6h", "plain numbers"),
        (sc.Stream(np.arange(100.0)), 1, "2 or more"),
        ([], None, "no streams"),
    ],
)
def test_refusals(data, window, message):
    with pytest.raises(sc.InputError, match=message):
        sc.find_unusual(data, window=window)


@settings(max_examples=25, deadline=None)
@given(
    seed=st.integers(0, 1000),
    count=st.sampled_from([1, 3, 24]),
    longest=st.sampled_from([1, 3, 150]),
    width=st.sampled_from([1, 2, 3]),
    size=st.sampled_from([0, 1e-30, 1, 1e30]),
    gaps=st.sampled_from([0, 0.9, 1]),
)
def test_any_data_gives_every_answer_or_a_message(seed, count, longest, width, size, gaps):
    random = np.random.default_rng(seed)
    values = [size * random.normal(size=(n, width)) for n in random.integers(1, longest + 1, count)]
    streams = [sc.Stream(np.where(random.random(v.shape) < gaps, np.nan, v)) for v in values]
    data = sc.Dataset(streams, list(map(str, range(count))), np.arange(count) % 2 * 1.0)
    with warnings.catch_warnings(action="error"):
        with suppress(sc.InputError):
            unusual = rank_unusual(data)
            assert unusual.table["novelty"].notna().all()
            assert "nan" not in unusual.sentence + unusual.describe(0)
            figures.unusual_figure(unusual), figures.unusual_example_figure(unusual)
        with suppress(sc.InputError):
            leads = search_leads(data)
            assert leads.table.notna().all(axis=None)
            figures.leads_figure(leads), figures.lead_example_figure(leads)
        with suppress(sc.InputError):
            comparison = compare_sides(natural_sides(data if count > 3 else data[:1]))
            assert comparison.terms().notna().all(axis=None)
            figures.differences_figure(comparison), figures.typical_figure(comparison)
