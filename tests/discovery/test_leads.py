import numpy as np
import pandas as pd
import pytest
from planted import KINDS, delayed_copy, series, walks

import sigcore as sc
from sigcore import generators
from sigcore.discovery.leads import search_leads


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("way", "direction"), [(1, "same"), (-1, "opposite")])
def test_a_noisy_delayed_copy_is_found_whichever_way_it_moves(kind, way, direction):
    table = sc.find_leads(delayed_copy(kind, 0, way=way))
    first = table.iloc[0]
    assert first[["leader", "follower", "direction"]].tolist() == ["call", "echo", direction]
    assert first["p_value"] < 0.01
    assert 2 <= first["delay"] <= 6
    assert table["found"].tolist() == [True, False, False]


@pytest.mark.parametrize("delay", [1, 3, 9, 20, 45])
@pytest.mark.parametrize("kind", ["white noise", "random walks"])
def test_short_and_long_delays_are_measured(kind, delay):
    first = sc.find_leads(delayed_copy(kind, 1, 6000, delay, noise=0.02, way=-1)).iloc[0]
    assert (first["leader"], first["direction"], first["found"]) == ("call", "opposite", True)
    assert first["delay"] == pytest.approx(delay, rel=0.25)


@pytest.mark.parametrize("drift", [-2, 50])
def test_a_steady_trend_changes_nothing(drift):
    table = delayed_copy("random walks", 0)
    drifting = table + drift * np.arange(len(table))[:, None] * [1, -3, 0]
    leads = sc.find_leads(drifting)
    assert leads["found"].tolist() == [True, False, False]
    pd.testing.assert_frame_equal(leads[:1], sc.find_leads(table)[:1], rtol=1e-4)


def test_trends_that_bend_differently_are_no_lead():
    trends = np.arange(600)[:, None] ** [1, 2, 3] * [2, 0.01, 2e-5]
    tables = [sc.find_leads(series("random walks", 600, 3, seed) + trends) for seed in range(20)]
    assert np.mean([table["found"].any() for table in tables]) <= 0.05


@pytest.mark.parametrize(("rows", "delay", "drift"), [(6, 2, 0), (12, 4, 0), (12, 2, 3)])
def test_very_short_streams_name_their_true_leader(rows, delay, drift):
    source = np.random.default_rng(0).normal(drift, size=(100, rows + delay)).cumsum(axis=1)
    first = sc.find_leads(np.stack([source[:, delay:], source[:, :-delay]], axis=-1)).iloc[0]
    assert (first["leader"], first["direction"], first["found"]) == ("x1", "same", True)


@pytest.mark.parametrize("seed", range(5))
def test_a_rate_leads_the_running_total_that_follows_it(seed):
    orders = np.random.default_rng(seed).poisson(20, 733)
    table = pd.DataFrame({"orders": orders[3:], "delivered": orders[:-3].cumsum()})
    assert sc.find_leads(table).query("found")["leader"].tolist() == ["orders"]


def test_unrelated_series_seldom_report_a_lead():
    tables = [sc.find_leads(series(kind, 1000, 5, seed)) for kind in KINDS for seed in range(15)]
    assert np.mean([table["found"].any() for table in tables]) <= 0.05


def test_moving_together_is_not_leading():
    walk, tremor = series("random walks", 3000, 1, 0)[:, 0], series("white noise", 3000, 1, 1)[:, 0]
    table = pd.DataFrame({"C": walk, "F": 1.8 * walk + 32, "noisy": walk + tremor, "still": 1.0})
    leads = search_leads(table)
    assert leads.sentence.startswith("Nothing found")
    assert leads.order == []


def test_a_channel_that_is_seldom_measured_does_not_seem_to_follow():
    walk = series("smooth noise", 3000, 1, 0)[:, 0]
    seldom = np.where(np.arange(3000) % 8 == 0, walk, np.nan)
    assert not sc.find_leads(np.column_stack([walk, seldom]))["found"].any()


def test_units_and_the_order_of_columns_make_no_difference():
    table = delayed_copy("slow noise, 0.9", 2)
    other = (table * [1e6, 1e-6, 3] + [0, 1, -400]).iloc[:, ::-1]
    pd.testing.assert_frame_equal(sc.find_leads(table)[:1], sc.find_leads(other)[:1], rtol=1e-4)


def test_a_column_of_times_is_no_channel():
    table = delayed_copy("slow noise, 0.9", 2)
    for times in (np.arange(1500), pd.date_range("2024-01-01", periods=1500, freq="h")):
        pd.testing.assert_frame_equal(sc.find_leads(table.assign(time=times)), sc.find_leads(table))


def test_a_chain_is_put_in_order():
    source = series("slow noise, 0.9", 2010, 1, 0)[:, 0]
    table = pd.DataFrame({"third": source[:-10], "first": source[10:], "second": -source[6:-4]})
    assert search_leads(table).order == ["first", "second", "third"]


def test_many_short_streams_are_read_together():
    ward = generators.ward(200)
    assert not sc.find_leads(ward)["found"].any()
    for name, other in (("hr", "temp"), ("temp", "hr")):
        first = sc.find_leads(ward[ward.targets == f"{name} first"]).iloc[0]
        assert (first["leader"], first["follower"], first["found"]) == (name, other, True)


def test_the_example_shows_the_follower_behind_its_leader():
    _, pair = search_leads(delayed_copy("white noise", 0, noise=0)).example(0)
    assert pair.channels == ("call", "echo")
    np.testing.assert_array_equal(pair.values[:-4, 0], pair.values[4:, 1])


def test_too_little_data_finds_nothing_and_says_why():
    assert "too few rows" in search_leads(walks(1, 0)[0]).sentence
    with pytest.raises(sc.InputError, match="two channels"):
        sc.find_leads(np.arange(100.0))
    with pytest.raises(sc.LimitError, match="at most 200"):
        sc.find_leads(np.zeros((3, 201)))


def test_no_order_is_claimed_for_leads_that_run_in_a_circle():
    a, b, c = series("white noise", 3003, 3, 0).T
    leads = search_leads(np.column_stack([a[3:] + c[:-3], b[3:] + a[:-3], c[3:] + b[:-3]]))
    assert len(leads.found) == 3
    assert "no one order" in leads.order_sentence
