"""What a study needs from a file: outcomes, groups, covariates, and a way to read the next file."""

import json

import numpy as np
import pandas as pd
import pytest
from small_tables import file, read, series

import sigcore as sc
from sigcore.reading import AmbiguityError, Schema, read_like

WARD = "patient_id,t,hr / 1,0,70 / 1,1,80 / 2,0,60 / 2,1,62 / 3,0,90 / 3,1,85"
TRIALS = "subject,trial,t,x / " + " / ".join(
    f"{s},{n},{t},{n + t}" for s in "ab" for n in (1, 2) for t in (0, 1)
)


@pytest.mark.parametrize(
    "outcomes",
    [
        "id,patient,outcome / 1,3,30 / 2,1,10 / 3,2,20",
        "id,outcome / 003,30 / 001,10 / 002,20",
        "id,outcome / 3.0,30 / 1.0,10 / 2.0,20",
        "id,case no,outcome / 71,3,30 / 72,1,10 / 73,2,20",
    ],
)
def test_outcomes_join_by_the_best_key(outcomes):
    assert read(WARD, outcomes=file(outcomes)).targets.tolist() == [10, 20, 30]
    assert sc.read_streams([file(outcomes), file(WARD)]).targets.tolist() == [10, 20, 30]


def test_two_good_keys_are_a_question():
    outcomes = file("bed_id,case_id,outcome / 1,3,30 / 2,1,10 / 3,2,20")
    with pytest.raises(AmbiguityError, match='join="bed_id"'):
        read(WARD, outcomes=outcomes)
    assert read(WARD, outcomes=outcomes, join="case_id").targets.tolist() == [10, 20, 30]


def test_row_numbers_that_match_more_ids_are_not_the_key():
    data = read(WARD, outcomes=file("id,patient,outcome / 1,3,30 / 2,9,90 / 3,2,20"))
    np.testing.assert_array_equal(data.targets, [np.nan, 20, 30])
    with pytest.raises(AmbiguityError, match='join="patient"'):
        read(WARD, outcomes=file("id,patient,outcome / 1,3,30 / 2,9,90 / 3,8,80"))


def test_a_measurement_that_matches_by_chance_is_no_key():
    with pytest.raises(sc.InputError, match="no id"):
        read(WARD, outcomes=file("id,visits,days / x,3,1 / y,8,2 / z,9,3"))


def test_every_unmatched_id_is_kept():
    outcomes = file("id,outcome / " + " / ".join(f"{n},0" for n in range(2, 30)))
    join = read(WARD, outcomes=outcomes).join
    assert (join.without_outcome, join.without_stream) == (["1"], list(map(str, range(4, 30))))


def test_a_fault_in_the_outcomes_is_blamed_on_them():
    with pytest.raises(sc.InputError, match=r'outcomes file "ends.csv": Line 3'):
        read(WARD, outcomes=file("id,outcome / 1,0 / 1,1", "ends.csv"))


def test_outcomes_for_each_subject_reach_each_trial_with_the_covariates_named():
    outcomes = file("subject,sex,days,outcome / b,F,9,1 / a,M,3,0")
    data = read(TRIALS, outcomes=outcomes)
    assert (data.targets.tolist(), data.groups, data.covariates) == ([0, 0, 1, 1], [*"aabb"], None)
    named = read(TRIALS, outcomes=outcomes, covariates="sex")
    assert named.covariates["sex"].tolist() == [*"MMFF"]
    new = read_like(file(TRIALS), named, outcomes=file("subject,sex / a,F / b,F"))
    assert (new.covariates["sex"].tolist(), new.targets) == ([*"FFFF"], None)


def test_a_subject_is_the_group_unless_it_is_the_target_or_overruled():
    text = "id,t,x,speaker,label / " + " / ".join(
        f"{n},{t},{n * t},{'ab'[n // 2]},{n % 2}" for n in range(4) for t in (0, 1)
    )
    assert read(text).groups == [*"aabb"]
    assert read(text, target="speaker").groups is read(text, group="").groups is None
    assert read(TRIALS, group="trial").groups == [*"1212"]
    outcomes = file("patient_id,subject,outcome / 1,p,0 / 2,p,1 / 3,q,0")
    assert read(WARD, outcomes=outcomes).groups == [*"ppq"]


def test_file_names_give_classes_and_a_constant_device_merges_nothing():
    files = [
        file(f"device,t,x / phone,{10 * n},1 / phone,{10 * n + 1},{n}", f"{name}.csv")
        for n, name in enumerate(["walk_01", "walk_02", "run_01", "run_02"])
    ]
    assert sc.read_streams(files).targets.tolist() == ["walk", "walk", "run", "run"]
    assert len(sc.read_streams(files[:2])) == 2


def test_no_covariate_that_could_give_the_outcome_away_is_inferred():
    random = np.random.default_rng(0)
    outcome = random.integers(0, 2, 60)
    constants = {
        "sex": random.choice(["M", "F"], 60),
        "dose": random.normal(size=60),
        "ward": np.where(outcome, "morgue", "home"),
        "marker": outcome + 0.1 * random.normal(size=60),
        "length_of_stay": random.normal(size=60),
    }
    table = pd.DataFrame({"id": range(60), "outcome": outcome, **constants}).loc[
        np.arange(60).repeat(3)
    ]
    table = table.assign(t=[0, 1, 2] * 60, hr=random.normal(size=180))
    data = sc.read_streams(table)
    assert (data.channels, list(data.covariates)) == (("hr",), ["sex", "dose"])
    named = sc.read_streams(table, covariates=["marker"])
    assert (named.channels, list(named.covariates)) == (("hr",), ["marker"])
    with pytest.raises(sc.InputError, match="covariate changes"):
        sc.read_streams(table.assign(bp=range(180)), covariates="bp")


def test_a_saved_schema_settles_a_short_file_and_quotes_nothing():
    data = read("Ward Seven / id;time;x / Ann;13/03/2024;1,5 / ANN;14/03/2024;2 / Ann;15/03/2024;3")
    saved = json.dumps(data.schema.to_dict())
    schema = Schema.from_dict(json.loads(saved))
    (stream,) = read_like(file("id;time;x / Bo;01/02/2024;1.234"), schema).streams
    assert (stream.index[0], stream.values[0, 0]) == (pd.Timestamp("2024-02-01"), 1234)
    assert series(read_like(file("id,time,x / Bo,02/13/2024,1.5"), schema)) == [[1.5]]
    for private in ("Seven", "ANN"):
        assert private in " ".join(data.notes)
        assert private not in " ".join([saved, data.summary, *data.discreet_notes])


@pytest.mark.parametrize("saved", [None, {}, {"options": {"id": 3}, "answers": {}}])
def test_a_damaged_schema_is_refused(saved):
    with pytest.raises(sc.InputError, match="damaged"):
        Schema.from_dict(saved)


@pytest.mark.parametrize(
    ("times", "unit"),
    [(["2024-03-01 00:00", "2024-03-01 01:00", "2024-03-01 03:00"], None)]
    + [([(1709251200 + 3600 * n) * scale for n in (0, 1, 3)], "h") for scale in (1, 1000)],
)
def test_a_window_can_be_a_duration(times, unit):
    data = sc.read_streams(
        pd.DataFrame({"time": times, "x": [0, 1, 5]}), window="2h", time_unit=unit
    )
    assert (series(data), data.streams.index[0]) == ([[1, 5]], pd.Timestamp("2024-03-01 03:00"))


@pytest.mark.parametrize("name", ["stay", "visit", "Admission No"])
def test_a_patients_stays_are_told_apart_where_their_outcomes_differ(name):
    stay = np.arange(8).repeat(4)
    table = pd.DataFrame({name: [f"s{n}" for n in stay], "patient": stay // 2, "time": range(32)})
    data = sc.read_streams(table.assign(hr=np.arange(32) % 7, outcome=stay % 2))
    assert (data.targets.tolist(), data.group_name) == ([0, 1] * 4, "patient")
