"""Studies that a careless fit gets wrong. tests/benchmarks/verdicts.py runs many more."""

from dataclasses import replace

import numpy as np
import pytest
import studies
from studies import areas, coins, run, table_of, turning, walks

import sigcore as sc
from sigcore.evaluation.study import prepare

RIDGE = {"augment": "time", "depth": 2, "windows": 1, "model": "ridge"}
# This one can tell any stream that it has met before, so it exposes every leak.
KERNEL = RIDGE | {"augment": "time,basepoint", "model": "gaussian-kernel"}


@pytest.fixture
def random():
    return np.random.default_rng(0)


def evaluate(table, recipe=RIDGE, **reading):
    return sc.evaluate(sc.read_streams(table, **reading), **recipe)


@pytest.mark.parametrize("design", studies.DESIGNS)
def test_nothing_is_found_where_there_is_nothing(design):
    verdict = run(design, **KERNEL).verdict
    assert (verdict.answer, verdict.predicts) == ("no", False)


@pytest.mark.parametrize("design", studies.DESIGNS)
def test_a_planted_signal_is_found(design):
    assert run(design, planted=True, **RIDGE).verdict.answer == "yes"


def test_a_patients_stays_are_held_out_together_unless_told_otherwise(random):
    table, reading, _ = studies.repeat_stays(random)
    assert 'keeping each "patient" on one side' in evaluate(table, **reading).study.summary
    assert evaluate(table, KERNEL, **reading, group="").score.value > 0.95
    assert run(studies.repeat_stays, planted=True, **RIDGE).score.value > 0.9


def test_a_subject_that_is_the_target_is_no_group(random):
    table = studies.few_subjects(random)[0].drop(columns="outcome")
    assert evaluate(table, KERNEL, target="subject").score.value > 0.95


def test_streams_that_ended_before_the_cut_off_are_counted(random):
    table = studies.ended_early(random)[0]
    ended = (table.groupby("id")["time"].max() < 16).sum()
    summary = evaluate(table, RIDGE | {"cutoff": 16}).study.summary
    assert summary.endswith(f"left out {ended} streams that ended before the cut-off (16).")


def test_a_length_that_gives_the_answer_away_is_pointed_out(random):
    table = studies.ended_early(random)[0]
    assert "give the answer away" in repr(evaluate(table))
    assert not evaluate(table, RIDGE | {"cutoff": 16}).warnings
    assert not sc.evaluate(sc.generators.ward(80), **RIDGE).warnings


def test_so_is_a_duration_with_the_rows_all_alike(random):
    labels = coins(random, 80)
    table = table_of(walks(random, 80), label=labels)
    table["time"] *= 1 + table["label"]
    assert "give the answer away" in evaluate(table).warnings[0]


@pytest.mark.parametrize("channels", ["price", "buys,sells"])
def test_a_random_walk_is_set_against_its_last_value(random, channels):
    table, reading, _ = studies.random_walk(random)
    result = evaluate(table, **reading | {"channels": channels})
    assert result.verdict.answer == "no"
    assert "than the last value (" in result.verdict.sentence
    last, steps = result.baselines["the last value"], np.diff(table["price"])
    assert last.value == pytest.approx(np.sqrt(np.mean(steps[-len(result.outputs) :] ** 2)))
    assert bool(result.warnings) == (channels != "price")


def test_few_patterns_that_recur_are_not_copies():
    patterns = np.array([[0, 0, 1], [0, 1, 1], [0, 1, 0], [1, 0, 0]])[np.arange(80) % 4]
    table = table_of(patterns[..., None], ["x"], label=np.arange(80) % 4 // 2)
    assert evaluate(table, KERNEL).score.value == 1


@pytest.mark.parametrize("recipe", [RIDGE, KERNEL])
def test_paths_far_from_zero_score_as_they_do_near_it(random, recipe):
    labels = coins(random, 60)
    paths = turning(random, labels) + 2 * labels[:, None, None]
    near, far = (
        evaluate(table_of(moved, label=labels), recipe)
        for moved in (paths, paths * 1e-5 + (51.5, -122.3))
    )
    assert far.verdict == near.verdict
    for name, score in near.baselines.items():
        assert far.baselines[name].value == score.value


@pytest.mark.parametrize("typos", [1, 2])
def test_a_mistyped_label_is_named_and_changes_no_score(random, typos):
    labels = coins(random, 80)
    names = np.array(["late", "early"], object)[labels]
    names[np.flatnonzero(labels)[:typos]] = "erly"
    result = evaluate(table_of(turning(random, labels), label=names))
    assert (result.score.metric, result.score.value) == ("accuracy", 1)
    assert 'too small to learn ("erly")' in repr(result)
    assert "erly" not in result.study.discreet_summary


@pytest.mark.parametrize("recipe", [RIDGE, {}])
def test_one_wild_cell_is_named_and_decides_nothing(random, recipe):
    paths = walks(random, 80)
    table = table_of(paths, target=areas(paths))
    table.loc[(table["id"] == 17) & (table["time"] == 4), "bp"] = 999
    result = evaluate(table, recipe)
    assert result.verdict.answer == "yes"
    assert result.other_score.value > 0.95
    assert '1 wild cell ("bp" is 999 in stream "17" at time 4)' in result.study.summary
    assert "999" not in result.study.discreet_summary
    assert result.terms(1)["term"][0] == "area of hr and bp"


def test_so_is_one_wild_target(random):
    paths = walks(random, 80)
    result = evaluate(table_of(paths, target=np.r_[9999, areas(paths)[1:]]))
    assert result.verdict.answer == "yes"
    assert '1 stream with a wild "target" (9999 in stream "0")' in result.study.summary


def test_and_one_wild_cell_of_a_series(random):
    table, reading, _ = studies.random_walk(random, planted=True)
    table.loc[300, "price"] = -99_999
    result = evaluate(table, **reading)
    assert result.verdict.answer == "yes"
    assert '1 wild cell ("price" is -99999' in result.study.summary


def test_and_one_wild_covariate(random):
    table, reading, _ = studies.with_covariates(random)
    clean = evaluate(table, **reading)
    table.loc[table["id"] == 3, "age"] = 6_500
    result = evaluate(table, **reading)
    assert '1 wild cell ("age" is 6500 in stream "3")' in result.study.summary
    assert result.score.value == pytest.approx(clean.score.value, abs=0.03)


def test_spikes_that_are_the_signal_are_not_wild(random):
    labels, paths = coins(random, 100, 0.08), walks(random, 100)
    paths[labels == 1, 5, 0] = 500
    result = evaluate(table_of(paths, label=labels))
    assert "nothing was left out" in result.study.summary
    assert result.baselines["summary statistics"].value == 1


def test_two_channels_among_fifty_are_found(random):
    labels, paths = coins(random, 100), random.normal(0, 0.3, (100, 12, 50))
    paths[..., [3, 17]] = turning(random, labels)
    table = table_of(paths, [f"c{n}" for n in range(50)], label=labels)
    assert evaluate(table, {}).score.value > 0.95


def test_the_files_own_split_is_cleared_of_what_ties_it_to_the_test_side(random):
    table, reading, _ = studies.repeat_stays(random)
    data = sc.read_streams(table, **reading)
    nearly = prepare(replace(data, is_test=np.arange(120) >= 90))
    assert nearly.split.training.tolist() == list(range(88))
    assert "left out 2 training streams tied to the test side" in nearly.summary
    everywhere = prepare(replace(data, is_test=np.arange(120) % 4 == 0))
    assert "own split does not, so it was not used" in everywhere.summary
    assert len(everywhere.split.folds) == 5


def test_classes_recorded_one_after_another_are_still_dealt_into_folds(random):
    table = studies.shared_weeks(random)[0]
    table["target"] = table["id"] // 60
    assert prepare(sc.read_streams(table)).split.description == "5-fold cross-validation"
    assert "the streams of each date on one side" in prepare(sc.read_streams(table)).summary


@pytest.mark.parametrize("count", [4, 6, 12])
def test_a_few_examples_are_each_left_out_in_turn(random, count):
    labels = coins(random, count)
    result = evaluate(table_of(turning(random, labels), label=labels))
    assert [len(test) for _, test in result.study.split.folds] == [1] * count
    assert "leaving one out" in result.study.summary
    assert count < 12 or result.score.value > 0.9
    assert count > 4 or (result.verdict.answer == "no" and "the test has 4" in repr(result))
