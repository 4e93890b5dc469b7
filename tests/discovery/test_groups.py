from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from planted import series, stays, walks

import sigcore as sc
from sigcore import generators
from sigcore.discovery.groups import compare_sides
from sigcore.discovery.permutations import permutation_test
from sigcore.discovery.sides import by_column, by_time, natural_sides


def test_p_values_are_uniform_when_the_groups_are_alike():
    random, in_first = np.random.default_rng(0), np.arange(30) < 10
    points = random.normal(size=(150, 30, 5)).cumsum(axis=2)
    p_values = [permutation_test(one, in_first, np.arange(30), 0).p_value for one in points]
    np.testing.assert_allclose(np.quantile(p_values, [0.1, 0.5, 0.9]), [0.1, 0.5, 0.9], atol=0.08)


def test_a_small_case_matches_counting_every_regrouping():
    # Of the 70 ways to deal out eight points, this one and its mirror part them furthest.
    test = permutation_test(np.arange(8.0)[:, None], np.arange(8) < 4, np.arange(8), 0)
    assert test.p_value == pytest.approx(2 / 70, abs=0.012)


def test_alike_groups_name_no_term():
    comparison = sc.compare_groups(walks(40, 0), walks(40, 1))
    assert comparison.sentence.startswith("Nothing found")
    assert (comparison.terms()["more"] == "").all()


def test_the_same_values_in_another_order_differ():
    values = walks(30, 0)
    comparison = sc.compare_groups(values, np.random.default_rng(0).permuted(values, axis=1))
    assert comparison.p_value == 0.001
    assert comparison.terms().iloc[0]["meaning"].endswith("takes large steps")
    assert comparison.terms().iloc[0]["more"] == "the second group"


@pytest.mark.parametrize(
    ("way", "meaning"), [(1, "hr moves before temp"), (-1, "hr rises before temp falls")]
)
def test_the_order_of_two_channels_is_worded_truly(way, meaning):
    ward = generators.ward(120)
    streams = [sc.Stream(s.readings * (1, way, 1), s.times, s.channels) for s in ward.streams]
    comparison = compare_sides(by_column(replace(ward, streams=streams), "order"))
    top = comparison.terms().iloc[0]
    assert (top["meaning"], top["more"]) == (meaning, "order = hr first")
    labels = dict(zip((f"id {name}" for name in ward.ids), ward.targets, strict=True))
    assert [labels[name] for name, _ in comparison.typical] == ["hr first", "temp first"]


def test_related_streams_are_permuted_together():
    def rejections(change):
        pairs = ((stays(10, n), stays(10, 100 + n, first=10)) for n in range(12))
        return sum(sc.compare_groups(change(a), change(b)).differ for a, b in pairs)

    assert rejections(lambda data: data) <= 2
    assert rejections(lambda data: replace(data, groups=None)) >= 9


def test_a_small_change_within_each_patient_is_found():
    data = stays(20, 0)
    after = replace(data[1::2], streams=[sc.Stream(s.values + 1) for s in data[1::2].streams])
    assert sc.compare_groups(data[::2], after).differ
    assert not sc.compare_groups(*(replace(d, groups=None) for d in (data[::2], after))).differ


@pytest.mark.parametrize("kind", ["random walks", "slow noise, 0.9"])
def test_two_periods_of_one_process_seldom_differ(kind):
    halves = (map(sc.Stream, np.split(series(kind, 2000, 2, seed), 2)) for seed in range(12))
    assert sum(sc.compare_groups(*pair).differ for pair in halves) <= 2


def test_before_and_after_a_date():
    dates = pd.date_range("2024-01-01", periods=3000, freq="h")
    cycle = np.sin(np.arange(3000) * np.pi / 12)[:, None]
    table = pd.DataFrame(series("white noise", 3000, 2, 0) + 3 * cycle, dates, ["a", "b"])
    steady = sc.Dataset([sc.Stream(table)], ["1"])
    assert not compare_sides(by_time(steady, "2024-03-01 11:00")).differ
    table.loc["2024-03-01":, "b"] += 1
    comparison = compare_sides(by_time(sc.Dataset([sc.Stream(table)], ["1"]), "2024-03-01"))
    assert comparison.differ
    assert comparison.channels == ["b"]
    assert comparison.terms().iloc[0]["more"] == "from 1 Mar 2024 on"


def test_channels_are_matched_by_name():
    values = walks(60, 0) + np.array([0, 50])
    first = [sc.Stream(rows, channels=["a", "b"]) for rows in values[:30]]
    second = [sc.Stream(rows[:, ::-1], channels=["b", "a"]) for rows in values[30:]]
    assert not sc.compare_groups(first, second).differ


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: sc.compare_groups(walks(20, 0), walks(2, 1, rows=6)), "second group has"),
        (lambda: sc.compare_groups(walks(20, 0), walks(20, 1, channels=3)), "same channels"),
        (lambda: by_column(generators.ward(20), "sex"), 'Choose from "order"'),
        (lambda: by_column(generators.ward(20), "order", ("hr first", "x")), "two different"),
        (lambda: by_time(generators.ward(20), "2024-01-01"), "not dates"),
        (lambda: by_time(generators.ward(1), 99), "No stream lies"),
        (lambda: natural_sides(replace(generators.ward(20), targets=None)), "second file"),
    ],
)
def test_refusals(ask, message):
    with pytest.raises(sc.InputError, match=message):
        ask()


def test_a_wandering_level_is_left_out_unless_it_jumps():
    before, after = np.split(series("random walks", 2000, 2, 0), 2)
    comparison = sc.compare_groups(sc.Stream(before), sc.Stream(after))
    assert "the channels' moves differ no more" in comparison.sentence
    assert sc.compare_groups(sc.Stream(before), sc.Stream(after + 500)).differ
