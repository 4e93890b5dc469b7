import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.model_selection import GroupKFold, cross_val_score
from studies import shared_dates, shared_day_numbers, with_covariates

import sigcore as sc
from sigcore.evaluation.splits import derived_split
from sigcore.evaluation.study import prepare
from sigcore.models.folds import Cases


@st.composite
def any_cases(draw):
    count, random = draw(st.integers(30, 80)), np.random.default_rng(draw(st.integers(0, 999)))
    groups = random.integers(0, draw(st.integers(3, 40)), count) if draw(st.booleans()) else None
    starts = random.integers(0, 200, count)
    spans = np.c_[starts, starts + random.integers(0, 5, count)] * 1.0
    return Cases(count, groups, spans if draw(st.booleans()) else None), random.normal(size=count)


def check_apart(cases, train, test):
    assert not set(train) & set(test)
    if cases.groups is not None:
        assert not set(cases.groups[train]) & set(cases.groups[test])
    if cases.spans is not None:
        ours, theirs = cases.spans[train][:, None], cases.spans[test]
        assert ((ours[..., 1] < theirs[:, 0]) | (ours[..., 0] > theirs[:, 1])).all()


@given(any_cases())
def test_no_held_out_case_shares_a_group_a_row_or_a_future_with_training(drawn):
    cases, targets = drawn
    split = derived_split(cases, targets, False, 0)
    assert len(set(split.held_out)) == len(split.held_out) > 0
    for train, test in split.folds:
        check_apart(cases, train, test)
        if cases.spans is not None:
            assert cases.spans[train].max(initial=-1) < cases.spans[test].min()


@given(any_cases())
def test_a_models_own_folds_keep_the_same_cases_apart(drawn):
    cases, targets = drawn
    try:
        folds = cases.folds(targets)
    except sc.InputError:
        assume(False)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(cases.count))
    for train, test in folds:
        check_apart(cases, train, test)


def test_one_series_is_walked_with_a_gap_that_no_window_spans():
    table = pd.DataFrame({"time": range(105), "y": np.random.default_rng(0).normal(size=105)})
    folds = prepare(sc.read_streams(table, target="y", window=4, horizon=2)).split.folds
    assert [(train[-1], test[0], test[-1]) for train, test in folds] == [
        (44, 50, 59),
        (54, 60, 69),
        (64, 70, 79),
        (74, 80, 89),
        (84, 90, 99),
    ]


@pytest.mark.parametrize("design", [shared_dates, shared_day_numbers])
def test_series_that_share_a_clock_are_split_by_it(design):
    table, reading, _ = design(np.random.default_rng(0))
    study = prepare(sc.read_streams(table.drop(index=range(9)).iloc[7:], **reading))
    for train, test in study.split.folds:
        assert study.times[train].max() < study.times[test].min()
        assert len({study.ids[n] for n in test}) == 6


def test_series_on_clocks_of_their_own_are_held_out_whole():
    random = np.random.default_rng(0)
    lives = random.integers(20, 60, 12)
    tables = [
        pd.DataFrame({"id": n, "time": range(life), "left": np.arange(life)[::-1].clip(max=25)})
        for n, life in enumerate(lives)
    ]
    table = pd.concat(tables).assign(x=random.normal(size=lives.sum()))
    study = prepare(sc.read_streams(table, target="left", window=5))
    assert "keeping each series on one side" in study.summary
    for train, test in study.split.folds:
        assert not {study.ids[n] for n in train} & {study.ids[n] for n in test}


def test_a_dataset_is_sliced_whole_and_serves_as_x():
    table, reading, _ = with_covariates(np.random.default_rng(0))
    data = sc.read_streams(table.assign(subject=table["id"] // 2), **reading)
    some = data[[5, 2]]
    assert (some.ids, some.groups, some[0]) == (["5", "2"], ["2", "1"], data[5])
    assert some.covariates["age"].tolist() == data.covariates["age"][[5, 2]].tolist()
    assert len(data[:10]) == len(data[np.arange(120) < 10]) == 10
    model = sc.SignatureClassifier(2, "time", 1, "ridge")
    # The streams are noise, so only covariates that come along can score.
    scores = cross_val_score(model, data, data.targets, groups=data.groups, cv=GroupKFold(3))
    assert scores.mean() > 0.62


def test_a_dataset_refuses_entries_that_do_not_match_its_streams():
    with pytest.raises(sc.InputError, match="groups must have one entry for each of the 1 "):
        sc.Dataset([sc.Stream([1, 2])], ["a"], groups=["x", "y"])
