"""Layouts, roles, several files, outcomes and sliding windows."""

import io

import numpy as np
import pytest
from small_tables import file, read, series

import sigcore as sc
from sigcore.reading import read_like

GAP = np.nan


def test_rows_are_sorted_with_ties_in_order_and_gaps_stay_in_their_stream():
    data = read("id,t,a,b / p,2,5, / q,0,,7 / p,1,9, / p,1,3, / q,1,4, / p,3,,")
    assert (series(data), series(data, 1)) == ([[9, 3, 5, 5], [4, 4]], [[0] * 4, [7, 7]])
    assert data.streams[1].measured.tolist() == [[False, True], [True, False]]
    for done in ("Sorted", "same time", "7 gaps", "never measured"):
        assert done in " ".join(data.notes)


def test_nothing_that_could_leak_becomes_a_channel_unasked():
    text = (
        "count,PatientID,ward_id,time,hr,age,outcome,label,fold,set,note / "
        "0,a,1,0,70,50,1,4,1,train,ok / 1,a,1,1,71,50,1,4,1,train,ill / "
        "2,b,2,0,60,80,0,3,2,test,ok / 3,b,2,1,62,80,0,3,2,test,ok"
    )
    data = read(text)
    assert (data.channels, data.target_name) == (("hr",), "outcome")
    assert data.is_test.tolist() == [False, True]
    for left_out in ("count", "ward_id", "label", "fold", "note"):
        assert f'Left out "{left_out}"' in " ".join(data.notes)
    assert read(text, target="AGE").channels == ("hr",)
    assert read(text, channels="label, hr").channels == ("label", "hr")


def test_a_guessed_target_keeps_other_constants_out_but_not_a_rare_measurement():
    data = read("id,t,hr,lab,died,stay / a,0,7,1,1,3 / a,1,8,,1,3 / b,0,6,2,0,9 / b,1,5,,0,9")
    assert (data.channels, data.target_name) == (("hr", "lab"), "stay")


def test_an_empty_name_switches_a_role_off():
    data = read("id,t,x / a,1,5 / a,0,6 / b,0,7", id="", time="")
    assert (data.channels, series(data, 1)) == (("t", "x"), [[5, 6, 7]])


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("subject,trial,t,x / a,1,0,1 / a,1,1,2 / a,2,0,3 / b,2,0,4", ["a / 1", "a / 2", "b / 2"]),
        (
            "date,city,x / 2024-01-01,Rome,1 / 2024-01-01,Oslo,2 / 2024-01-02,Rome,3",
            ["Rome", "Oslo"],
        ),
        ("id,patient,day,x / 1,a,0,5 / 2,a,1,6 / 3,b,0,7", ["a", "b"]),
        ("t,sky,x / 0,sun,1 / 1,rain,2 / 2,sun,3", ["table"]),
        ("id,t,x / a,0,1 / b,0,2", ["a", "b"]),
        ("id,t,x / 1,0,1 / 2,1,2 / 3,2,4", ["table"]),
        ("a,2024-01-01,1 / a,2024-01-02,2 / b,2024-01-01,3", ["a", "b"]),
    ],
)
def test_ids_are_inferred(text, ids):
    data = read(text)
    assert (data.ids, data.channels) == (ids, ("x",))


def test_an_hour_or_a_month_that_goes_round_is_not_the_time():
    assert series(read("year,month,x / 2020,12,1 / 2021,1,2 / 2021,2,3"), -1) == [[1, 2, 3]]
    assert series(read("hour,x / 22,1 / 23,2 / 0,3 / 22,4"), -1) == [[1, 2, 3, 4]]


def test_one_measurement_a_row_keeps_repeats_and_can_leave_variables_out():
    text = "id,t,variable,value / a,0,hr,70 / a,0,bp,9 / a,0,hr,72 / a,1,sex,F / b,0,sex,M"
    data = read(text, channels=["hr", "bp"])
    np.testing.assert_array_equal(data.streams[0].readings, [[70, 9], [72, GAP]])
    assert data.ids == ["a", "b"] and not data.streams[1].measured.any()
    with pytest.raises(sc.InputError, match=r'Line 5.*"F"'):
        read(text)


def test_one_variable_in_two_spellings_is_one_channel():
    data = read("t,variable,value / 0,hr,70 / 0,v,1 / 0,V,2 / 1,HR,75")
    assert (data.channels, series(data)) == (("hr", "v", "V"), [[70, 75]])


def test_an_id_among_the_variables_is_not_a_channel():
    data = read("Time,Parameter,Value / 00:00,RecordID,132 / 00:07,HR,70 / 47:07,HR,75")
    assert (data.channels, data.streams[0].times.tolist()) == (("HR",), [0, 47 * 3600])


def test_too_many_columns_are_refused():
    with pytest.raises(sc.LimitError, match="columns"):
        read("1.5," * 20_000)


def test_a_wide_archive_pair_gives_labels_lengths_and_a_split():
    train = file("1\t.5\t.6\t.7\t.8 / 2\t.1\t.2\tNaN\tNaN", "Toy_TRAIN.tsv")
    data = sc.read_streams([train, file("2\t1.5\t2.5\t3.5\t4.5\t5.5", "Toy_TEST.tsv")])
    assert series(data) == [[0.5, 0.6, 0.7, 0.8], [0.1, 0.2], [1.5, 2.5, 3.5, 4.5, 5.5]]
    assert (data.targets.tolist(), data.is_test.tolist()) == ([1, 2, 2], [False, False, True])


@pytest.mark.parametrize(
    "names", ["t1,t2,t3", "2021,2022,2023", "2024-01-01,2024-01-02,2024-01-03"]
)
def test_a_wide_table_with_a_header(names):
    data = read(f"id,{names},label / a,1,2,3,up / b,6,5,4,down")
    assert (data.ids, series(data)) == (["a", "b"], [[1, 2, 3], [6, 5, 4]])
    assert data.targets.tolist() == ["up", "down"]


def test_ts_files():
    plain = "# about / @classLabel true a b / @data / 1,?,3:4,5,6:a / 7,8:9,10:b"
    data = sc.read_streams(file(plain, "toy.ts"))
    assert (series(data), series(data, 1)) == ([[1, 1, 3], [7, 8]], [[4, 5, 6], [9, 10]])
    assert data.targets.tolist() == ["a", "b"]
    stamped = (
        "@timeStamps True / @targetlabel true / @data / "
        "(2007-01-01 00:00:00,1),(2007-01-01 00:01:00,2):(2007-01-01 00:00:30,5):0.25"
    )
    data = sc.read_streams(file(stamped, "toy.ts"))
    assert (data.streams[0].times.tolist(), data.targets.tolist()) == ([0, 30, 60], [0.25])
    np.testing.assert_array_equal(data.streams[0].readings, [[1, GAP], [GAP, 5], [2, GAP]])


@pytest.mark.parametrize("shape", [(5,), (5, 2), (3, 5, 2), (3, 5, 30), (3, 1, 2)])
def test_arrays(shape):
    array, saved = np.random.default_rng(0).normal(size=shape), io.BytesIO()
    array[..., 0] = np.arange(shape[0]).reshape(-1, *[1] * (len(shape) - 2))[: array[..., 0].size]
    np.save(saved, array)
    data = sc.read_streams(("a.npy", saved.getvalue()))
    assert len(data) == (shape[0] if len(shape) == 3 else 1)
    np.testing.assert_array_equal(np.ravel([s.values for s in data.streams]), array.ravel())


def test_a_file_for_each_stream_with_outcomes():
    files = [file("t,x / 0,1 / 1,2", "a.csv"), file("X;T / 3;0 / 4;1", "b.csv")]
    outcomes = file("file,age,died,split / b.csv,80,1,test / z.csv,70,0,train")
    data = sc.read_streams(files, outcomes=outcomes)
    assert (data.ids, series(data), data.channels) == (["a", "b"], [[1, 2], [3, 4]], ("x",))
    np.testing.assert_array_equal(data.targets, [GAP, 1])
    assert data.is_test.tolist() == [False, True]
    assert 'No row for 1 stream: "a"' in " ".join(data.notes)
    assert 'No stream for 1 id: "z.csv"' in " ".join(data.notes)
    assert sc.read_streams(files, outcomes=outcomes, target="age").targets[1] == 80
    with pytest.raises(sc.InputError, match=r'Line 3 of "c.csv"'):
        sc.read_streams([*files, file("t,x / 0,1 / 1,oops", "c.csv")])


def test_a_copy_of_the_outcome_is_not_a_channel():
    text = "id,t,x,died / a,0,5,1 / a,1,2,1 / b,0,3,0 / b,1,4,0"
    assert read(text, outcomes=file("id,Died / a,1 / b,0")).channels == ("x",)


def test_files_continue_a_stream_unless_they_reuse_its_id():
    first, later = "id,t,x / 1,0,1 / 1,1,2", "id,t,x / 1,2,3 / 1,3,4"
    assert series(sc.read_streams([file(first, "jan.csv"), file(later, "feb.csv")])) == [
        [1, 2, 3, 4]
    ]
    pair = sc.read_streams([file(first, "train.csv"), file(later, "test.csv")])
    assert (series(pair), pair.is_test.tolist()) == ([[1, 2], [3, 4]], [False, True])


LONG = "t,x,y,split / " + " / ".join(
    f"{t},{'' if t in (2, 3) else t},{10 * t},{'train' if t < 6 else 'test'}" for t in range(10)
)


def test_windows_have_a_target_ahead_and_never_look_past_their_end():
    data = read(LONG, target="y", window=2, horizon=2, split="")
    assert series(data)[:4] == [[0, 1], [1, 1], [0, 0], [4, 4]]
    assert data.targets.tolist() == [30, 40, 50, 60, 70, 80, 90]
    assert (data.channels, set(data.sources)) == (("x",), {"table"})


def test_windows_that_cross_the_split_are_dropped():
    data = read(LONG, target="y", window=2)
    assert data.targets.tolist() == [20, 30, 40, 50, 80, 90]
    assert data.is_test.tolist() == [False] * 4 + [True] * 2
    assert "2 windows lying across" in " ".join(data.notes)


def test_a_window_cannot_hold_its_own_target():
    with pytest.raises(sc.InputError, match="horizon of 0"):
        read(LONG, target="y", channels="x,y", window=2, horizon=0)


def test_new_streams_are_read_like_the_old():
    model = read("id,t,x,year,target / a,0,1,0,5 / a,1,2,0,5 / b,0,3,1,6 / b,1,4,1,6")
    new = read_like(file("year,x,t,id / 1,7,0,c / 1,8,1,c / 0,9,0,d / 0,9,1,d"), model)
    assert (new.channels, new.targets, series(new)) == (("x",), None, [[7, 8], [9, 9]])


def test_the_shown_roles_read_the_file_again():
    source = file("bed,day,x,died / a,0,1,1 / a,1,2,1 / b,0,3,0 / b,1,4,0")
    data = sc.read_streams(source)
    again = sc.read_streams(source, **vars(data.roles))
    assert data.summary == again.summary
    assert data.summary == 'Read 2 streams: id "bed"; time "day"; channels "x"; target "died".'


def test_an_outcome_with_a_slip_is_not_a_channel_but_a_rare_event_is():
    rows = (
        f"{n},{t},{n + t * t},{n % 2 if (n, t) != (3, 1) else 0},{int((n, t) == (5, 2))}"
        for n in range(12)
        for t in range(4)
    )
    data = read("\n".join(["id,t,hr,died,alarm", *rows]))
    assert data.channels == ("hr", "alarm")
    assert '"died"' in data.notes[0]


def test_subtotals_and_trailing_minus_signs():
    data = read("id,t,cash\nA,0,5.5-\nA,1,6\nA Total,,0.5\nB,0,5\nB,1,7\n,Subtotal,12\n")
    assert (data.ids, series(data)) == (["A", "B"], [[-5.5, 6], [5, 7]])
    assert "total on line 4" in data.notes[0]
