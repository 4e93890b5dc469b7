"""Files in the shapes that real tools export: each is read rightly, or gets a question."""

import io
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from small_tables import changes, file, read, series

import sigcore as sc
from sigcore.reading import AmbiguityError, read_typed
from sigcore.reading.rules import Rule

EXPORTS = Path(__file__).with_name("inputs") / "exports"
DAY = 86_400


@pytest.mark.parametrize(
    ("name", "channels", "expected"),
    [
        ("wrapping-counter.txt", "EXG Channel 0,EXG Channel 1", [[11, -23]]),
        ("train-engines.txt", ",".join(f"x{n}" for n in range(1, 21)), [[0.5] * 20] * 2),
        ("years-in-header.csv", "x", [[0.6], [-1.1], [1.1]]),
        ("kind-value.csv", "hr,temp", [[5, 3]]),
        ("two-ids.csv", "v", [[1], [5], [9], [13]]),
        ("time-id.csv", "y", [[3], [-3]]),
        ("quarters.csv", "sales", [[8]]),
        ("id-case.csv", "hr", [[25], [2]]),
        ("typed-cells.xlsx", "density", [[-0.021]]),
        ("three-row-prices.csv", "Close,Open,Volume", [[0.5, 1.3, 100]]),
        ("second-clock.csv", "z,y,x", [[0.1, 0.3, -0.1]]),
        ("station.dat", "BattV,AirT", [[0.1, 1]]),
        ("trailing-semicolon.txt", "x1,x2,x3", [[-0.1, -0.3, -0.1]]),
        ("visits.csv", "weight", [[1], [-3]]),
        ("german-excel.csv", "Puls,Temp", [[6, 2]]),
        ("onset-*.psv", "HR", [[10], [20], [10]]),
    ],
)
def test_exports(name, channels, expected):
    data = sc.read_streams(sorted(EXPORTS.glob(name)))
    assert (",".join(data.channels), changes(data), data.targets) == (channels, expected, None)


@pytest.mark.parametrize(
    ("text", "ids", "channels", "expected"),
    [
        ("year,land,gdp / 2000,A,1 / 2000,B,5 / 2001,A,2 / 2001,B,9", "A|B", "gdp", [[1], [4]]),
        (
            "Entity,Code,Year,x / A,AA,2000,5 / A,AA,2001,6 / B,BB,2000,1 / B,BB,2001,3",
            "A|B",
            "x",
            [[1], [2]],
        ),
        (
            "date,shop,sales / 2013-01-01,1,50 / 2013-01-01,2,70 / "
            "2013-01-02,1,55 / 2013-01-02,2,61",
            "1|2",
            "sales",
            [[5], [-9]],
        ),
        (
            "id,t,itemid,valuenum / a,0,11,70 / a,0,22,9 / a,1,11,75 / a,1,22,8",
            "a",
            "11,22",
            [[5, -1]],
        ),
        ("bed_id,scan_id,x / 1,5,1 / 1,6,4 / 2,5,9 / 2,6,7", "1|2", "x", [[3], [-2]]),
        (
            "Area,Land,Lat,1/22/20,1/23/20,1/24/20 / ,Chad,41.1,0,1,5 / Goa,Chad,31.8,1,9,15",
            "Chad|Chad / Goa",
            "x",
            [[5], [14]],
        ),
        ("geo,2020,2021 / AT,5,7 / BE,3,4", "AT|BE", "x", [[2], [1]]),
        ("Month,2020,2021 / Jan,5,7 / Feb,3,4", "table", "2020,2021", [[-2, -3]]),
        ("geo,2022,2021,2020 / AT,5,:,1 / BE,3,4,6", "AT|BE", "x", [[4], [-3]]),
        ("id,age,hr_1,hr_2,hr_3,bp_1,bp_2,bp_3 / a,50,70,72,75,9,8,7", "a", "hr,bp", [[5, -2]]),
        (
            ",Acc,,Gyro, / t,x,y,x,y / 0,1,2,3,4 / 1,2,4,6,8",
            "table",
            "Acc x,Acc y,Gyro x,Gyro y",
            [[1, 2, 3, 4]],
        ),
        (
            "by,M,M,M / part,nose,nose,tail / axis,x,y,x / 0,1.5,2.5,3.5 / 1,2.5,2.0,3.5",
            "table",
            "nose x,nose y,tail x",
            [[1, -0.5, 0]],
        ),
        ("Model,T1 / Length,2 / Units,V /  / TIME,CH1 / 0.0,1.5 / 0.1,2.5", "table", "CH1", [[1]]),
        (
            "#YY MM DD hh mm W / #yr mo dy hr mn m/s / 2024 03 01 00 10 5 / 2024 02 29 23 50 3",
            "table",
            "W",
            [[2]],
        ),
        ("Year,Month,x / 2021,Feb,9 / 2021,Jan,7 / 2020,Dec,1", "table", "x", [[8]]),
        ("Month,x / Nov,1 / Dec,2 / Jan,9", "table", "x", [[8]]),
        ("Datum;Uhrzeit;x / 15.03.2024;00.30;8,5 / 14.03.2024;21.30;6,5", "table", "x", [[2]]),
        ("1704067200000,4.5,1704070799999 / 1704070800000,6.5,1704074399999", "table", "x", [[2]]),
        ("id,admitted,day,hr / 1,2024-01-05,2,80 / 1,2024-01-05,1,70", "1", "hr", [[10]]),
        (
            "id,stay_id,t,x,label / 1,7,0,1,0 / 1,7,1,2,0 / 1,8,5,1,1 / 1,8,6,4,1 / "
            "2,9,8,1,0 / 2,9,9,1,0",
            "1 / 7|1 / 8|2 / 9",
            "x",
            [[1], [3], [0]],
        ),
        ("id,t,x / Zoë,0,1 / Zoe\N{COMBINING DIAERESIS},1,4", "Zoë", "x", [[3]]),
        ("id,t,x / aB,0,1 / aB,1,2 / Ab,0,5 / Ab,1,9", "aB|Ab", "x", [[1], [4]]),
        ('id,t,x / "a, ""b""",0,1 / "a, ""b""",1,2', 'a, "b"', "x", [[1]]),
    ],
)
def test_other_shapes(text, ids, channels, expected):
    data = read(text)
    assert ("|".join(data.ids), ",".join(data.channels), changes(data)) == (ids, channels, expected)


@pytest.mark.parametrize(
    ("cells", "first", "seconds"),
    [
        ("2020 Q4 / 2021 Q1", "2020-10-01", 92 * DAY),
        ("Q4 2020 / Q1 2021", "2020-10-01", 92 * DAY),
        ("2020M12 / 2021M01", "2020-12-01", 31 * DAY),
        ("Dec-20 / Jan-21", "2020-12-01", 31 * DAY),
        ("12/2020 / 01/2021", "2020-12-01", 31 * DAY),
        ("2020-W53 / 2021-W01", "2020-12-28", 7 * DAY),
        ("2024010123 / 2024010200", "2024-01-01 23:00", 3600),
        ("14.03.2024 21.30 / 14.03.2024 23.00", "2024-03-14 21:30", 5400),
        ("2024-03-31 01:30 UTC+1 / 2024-03-31 03:30 UTC+2", "2024-03-31 01:30+01:00", 3600),
        ("2024-03-31 01:30 CET / 2024-03-31 03:30 CEST", "2024-03-31 01:30+01:00", 3600),
        ("24-05-29 / 24-05-30 / 24-05-31 / 24-06-01 / 24-06-02", "2024-05-29", 4 * DAY),
        ("10/01/2024 / 11/01/2024 / 12/01/2024 / 01/02/2024 / 02/02/2024", "2024-01-10", 23 * DAY),
        ("13/03/24 / 14/03/24", "2024-03-13", DAY),
    ],
)
def test_real_times(cells, first, seconds):
    (stream,) = read("time,x / " + cells.replace(" / ", ",1 / ") + ",2").streams
    assert (stream.index[0], stream.times[-1]) == (pd.Timestamp(first), seconds)


WRAPS = "k,x,t / " + " / ".join(f"{n % 4},{n},{n // 2}" for n in range(8))
TURNS = "t,room,x / " + " / ".join(f"{t},{['hall', 'loft'][t % 2]},{t * t}" for t in range(8))


@pytest.mark.parametrize(
    ("text", "option", "answers"),
    [
        (
            (EXPORTS / "logger-year-first.csv").read_text(),
            "dates",
            {"day-first": [[-3]], "year-first": [[9]]},
        ),
        ("t,x / 0,1 / 1,2 / 2,3 / 0,5 / 1,7 / 2,9", "id", {"(run)": [[2], [4]], "": [[8]]}),
        (WRAPS, "id", {"": [[7]], "k": [[4]] * 4}),
        (TURNS, "id", {"room": [[36], [48]], "": [[49]]}),
        (
            "id,t,gas,value / a,0,NO2,1 / a,0,CO,5 / a,1,NO2,2 / a,1,CO,9",
            "variable",
            {"gas": [[1, 4]], "": [[1], [4]]},
        ),
        (
            "id,t,x / Al,0,1 / Al,1,2 / AL.,5,5 / AL.,6,9",
            "id_spelling",
            {"loose": [[8]], "exact": [[1], [4]]},
        ),
    ],
)
def test_two_readings_that_pass_are_a_question(text, option, answers):
    with pytest.raises(AmbiguityError) as asked:
        read(text)
    assert (asked.value.option, asked.value.choices.keys()) == (option, answers.keys())
    assert {answer: changes(read(text, **{option: answer})) for answer in answers} == answers


@pytest.mark.parametrize(
    ("source", "named"),
    [
        (EXPORTS / "demo.arff", "ARFF"),
        (EXPORTS / "walk.gpx", "GPX"),
        (EXPORTS / "series.tsf", ".tsf"),
        (file('[{"t": 0, "x": 1}]'), "JSON"),
        (file("<!DOCTYPE html> / <html>"), "HTML"),
        (file("<table><tr>", "export.xls"), "HTML"),
    ],
)
def test_a_format_that_is_not_read_is_named(source, named):
    with pytest.raises(sc.InputError, match=f"{named}.*not supported"):
        sc.read_streams(source)


def test_dates_that_cannot_be_read_are_not_dropped():
    text = "mois;ventes / mars 2020;9 / février 2020;5"
    with pytest.raises(sc.InputError, match="mars 2020"):
        read(text)
    assert series(read(text, time="")) == [[9, 5]]


@pytest.mark.parametrize("text", ["1/2, 1, 2", "2pi, 1, 2", "1/2, 1\n2, 3"])
def test_a_mistyped_number_is_no_header(text):
    with pytest.raises(sc.InputError, match=r"Line 1.*as a number"):
        read_typed(text)


def test_declared_classes_stay_classes():
    targets = sc.read_streams(EXPORTS / "classes25.ts").targets
    assert set(targets) == {str(n) for n in range(1, 26)}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return "book.xlsx", saved.getvalue()


def test_a_workbook_keeps_its_types_and_can_hold_the_outcomes():
    hours = [timedelta(hours=n) for n in (1, 26, 50)]
    rows = [["id", "lap", "x"], *zip("aaa", hours, [1.052, "#N/A", "2,5"], strict=True)]
    source = workbook(hidden=[[1] * 5] * 9, rows=rows, ends=[["id", "y"], ["a", 4]])
    data = sc.read_streams(source, outcomes_sheet="ends", time_unit="h")
    assert (series(data), data.streams[0].times.tolist()) == ([[1.052, 1.052, 2.5]], [0, 25, 49])
    assert data.targets.tolist() == [4]
    with pytest.raises(sc.InputError, match=r"Line 3.*#DIV/0!"):
        sc.read_streams(workbook(rows=[["x"], [1], ["#DIV/0!"], [2]]))


def test_typed_numbers_stay_typed_beside_text():
    typed = ("a.parquet", pd.DataFrame({"t": [0, 1], "x": [1.052, 2]}).to_parquet())
    assert series(sc.read_streams([typed, file("t;x / 0;1,5 / 1;2,5")])) == [[1.052, 2], [1.5, 2.5]]
    assert series(sc.read_streams(pd.DataFrame({"x": [1.052, "2,5"]}))) == [[1.052, 2.5]]


def test_a_pandas_index_gives_the_ids_and_times():
    frame = pd.DataFrame({"x": [1.0, 2, 4]})
    both = sc.read_streams(pd.concat({"a": frame, "b": 2 * frame}))
    assert (both.ids, series(both)) == (["a", "b"], [[1, 2, 4], [2, 4, 8]])
    days = pd.period_range("2020-01-01", periods=3, freq="D")
    for index in (days, pd.Index([date(2020, 1, n) for n in (1, 2, 3)])):
        (stream,) = sc.read_streams(frame.set_index(index)).streams
        assert list(stream.index) == list(days.to_timestamp())


def test_padding_in_an_array_is_not_time():
    np.save(saved := io.BytesIO(), np.array([[[1], [2], [np.nan]], [[3], [np.nan], [5]]]))
    assert series(sc.read_streams(("a.npy", saved.getvalue()))) == [[1, 2], [3, 3, 5]]


def test_the_manual_has_every_rule():
    manual = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8")
    assert "\n".join(f"| {rule.suspect} | {rule.remedy} |" for rule in Rule) in manual
