"""One table gives the same streams however it is written, or a message that names the cause."""

import gzip
import io
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sigcore as sc
from sigcore import limits
from sigcore.reading import AmbiguityError, formats, read_typed

INPUTS = Path(__file__).with_name("inputs")
CLEAN = (INPUTS / "same" / "clean.csv").read_text()
GAP = np.nan


def read(text, **options):
    return sc.read_streams(io.StringIO(text), **options)


def assert_is_the_ward(data):
    expected = pd.read_csv(INPUTS / "expected.csv", index_col=0, dtype=str, na_filter=False)
    assert dict(zip(data.ids, data.targets, strict=True)) == {"007": 1, "7": 0, "NA": 1}
    for name, stream in zip(data.ids, data.streams, strict=True):
        terms = sc.signature(sc.add_time(stream), 2).values
        np.testing.assert_allclose(terms, expected.loc[name].astype(float), atol=1e-6)


@pytest.mark.parametrize("file", sorted((INPUTS / "same").iterdir()), ids=lambda file: file.name)
def test_each_saved_form_gives_the_worked_terms(file):
    assert_is_the_ward(sc.read_streams(file))


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("word-in-a-number-column", 'Line 7, column "temp".*"thirty-seven"'),
        ("day-or-month", '"time".*dates="day-first" .1 February.*"month-first" .2 January'),
        ("row-too-long", "Line 4 has 6 cells"),
        ("infinite", 'Line 11, column "hr"'),
        ("header-only", "no rows"),
    ],
)
def test_refusals_name_the_cause(file, message):
    with pytest.raises(sc.InputError, match=message):
        sc.read_streams(INPUTS / "refused" / f"{file}.csv")


def under_header(line):
    return CLEAN.replace("outcome\n", f"outcome\n{line}\n")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (CLEAN.replace("\n", "\r"), ""),
        (CLEAN.replace(",", "|"), ""),
        ("sep=;\n" + CLEAN.replace(",", ";"), "title"),
        ("\n".join(", ".join(f'"{c}"' for c in row.split(",")) for row in CLEAN.splitlines()), ""),
        (CLEAN.replace(" ", "T").replace(",,", ",NA,").replace(",", "   "), ""),
        ("Ward 4, March\nExported:,2024-04-01\n\n" + CLEAN, "title"),
        ("# made by a logger, version 2, in a, b, c, d, e\n" + CLEAN + "# end\n", "comment"),
        (under_header(",,-,-,-"), "units"),
        (under_header(",,bpm,°C,"), "units"),
        (under_header(",,1/min,%,0/1"), "units"),
        (CLEAN + "Total,,845,339,7\n", "total"),
        (CLEAN + "\nSource: ward 4\n", "footnote"),
        (CLEAN.replace("\nNA", "\npatient,time,hr,temp,outcome\nNA", 1), "repeated header"),
        (CLEAN.replace(" ", ",").replace("time", "date,time"), ""),
        (CLEAN.replace("patient", "bed").replace("outcome", "died"), "died"),
        (
            re.sub(
                r"(?m)^(\w+),.*\n(\1,.*\n)+", lambda m: m[0].replace(f"\n{m[1]},", "\n,"), CLEAN
            ),
            "id above",
        ),
        ("# Ward 4\n# " + CLEAN, "title"),
        (CLEAN.replace("92,,1", "92"), "1 short line, first on line 3"),
        (pd.read_csv(io.StringIO(CLEAN), dtype=str, na_filter=False).to_csv(), "row number"),
    ],
)
def test_other_ways_to_write_the_table(text, note):
    data = read(text)
    assert_is_the_ward(data)
    assert note in " ".join(data.notes)


@pytest.mark.parametrize(
    "form",
    [
        "%Y/%m/%d %H:%M",
        "%Y-%m-%dT%H:%M:%S.%fZ",
        "%Y-%m-%d %H:%M:%S UTC",
        "%Y%m%dT%H%M%S",
        "%m/%d/%y %I:%M %p",
        "%d-%m-%Y %H:%M:%S",
        "%d-%b-%Y %H:%M",
        "%d %B %Y %H:%M",
        "%b %d, %Y %I:%M %p",
        "%a, %d %b %Y %H:%M:%S +0100",
    ],
)
def test_date_forms(form):
    table = pd.read_csv(io.StringIO(CLEAN), dtype=str, na_filter=False)
    table["time"] = pd.to_datetime(table["time"]).dt.strftime(form)
    assert_is_the_ward(read(table.to_csv(index=False)))


@pytest.mark.parametrize(
    ("cells", "times"),
    [
        (["2024-03-31 01:30+01:00", "2024-03-31 03:30+02:00"], [0, 3600]),
        (["2024-01-01 00:00:00.000000001", "2024-01-01 00:00:00.000000004"], [0, 3e-9]),
        (["1700000000000000001", "1700000000000000004"], [0, 3]),
        (["1700000000.000000001", "1700000000.000000004"], [0, 3e-9]),
        (["13/3/2024", "13/3/2024 6:00", "13/3/2024 6:00:30"], [0, 21600, 21630]),
        (["20240228", "20240301"], [0, 172800]),
        (["2024-01", "2024-02"], [0, 31 * 86400]),
        (["1659-01-01", "1659-01-02"], [0, 86400]),
        (["12:30 AM", "11:00 AM", "12:00 PM", "1:00:30 PM"], [0, 37800, 41400, 45030]),
        (["23:50", "23:59", "0:10"], [0, 540, 1200]),
        (["5", "7.5"], [5, 7.5]),
    ],
)
def test_times_are_exact(cells, times):
    data = read("time,x\n" + "".join(f"{cell},{n}\n" for n, cell in enumerate(cells)))
    np.testing.assert_allclose(data.streams[0].times, times, rtol=1e-12)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.234,5", "2.000", "-0,5"], [1234.5, 2000, -0.5]),
        (["1,234.5", "2,000", "+.5"], [1234.5, 2000, 0.5]),
        (["1\N{NO-BREAK SPACE}234,5", "−2", "1,5E3"], [1234.5, -2, 1500]),
        (["$1,200.50", "($3.00)", "-$4"], [1200.5, -3, -4]),
        (["12.5%", "7 %"], [12.5, 7]),
        (["TRUE", "no"], [1, 0]),
        (["1", "NULL", "-", "#N/A", "?", "NaN", "2"], [1, GAP, GAP, GAP, GAP, GAP, 2]),
        (["0.1234567890123456789"], [0.1234567890123456789]),
    ],
)
def test_numbers(cells, numbers):
    data = read("t;x\n" + "".join(f"{n};{cell}\n" for n, cell in enumerate(cells)))
    np.testing.assert_array_equal(data.streams[0].readings[:, 0], numbers)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("t;x\n0;1.234\n", {".": [0, 1.234], ",": [0, 1234]}),
        ('t,x\n0,"1,234"\n', {".": [0, 1234], ",": [0, 1.234]}),
        ("price\n1,5\n2,5\n", {",": [1, 2.5], ".": [1, 2, 5]}),
        ("t,x\n1/2/2024,1\n1/3/2024,2", {"day-first": [29 * 86400, 2], "month-first": [86400, 2]}),
        ("time,x\n45352,1\n45352.5,2", {"serial": [43200, 2], "none": [45352.5, 2]}),
        ("1,.1,.2,.3\n1,.4,.5,.6\n", {"wide": [2, 0.6], "long": [1, 1, 0.4, 0.5, 0.6]}),
    ],
)
def test_an_ambiguous_file_is_a_question_that_either_answer_settles(text, answers):
    with pytest.raises(AmbiguityError) as asked:
        read(text)
    doubt = pickle.loads(pickle.dumps(asked.value))
    assert doubt.choices.keys() == answers.keys()
    for answer, last_row in answers.items():
        stream = read(text, **{doubt.option: answer}).streams[-1]
        assert [stream.times[-1], *stream.values[-1]] == last_row


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t,x\n13/1/2024,1\n14/1/2024,1\n1/13/2024,2\n", 'Line 4.*"1/13/2024"'),
        ("t,x\n2024-02-28,1\n2024-02-30,2\n", 'Line 3.*"2024-02-30"'),
        ("t,x\n2024-01-01,1\n2024-13-01,2\n", 'Line 3.*"2024-13-01"'),
        ("t,x\n2024-01-01 08:00Z,1\n2024-01-01 09:00,2\n", "Line 3.*no time zone"),
        ("t,x\n0,1\n,2\n", "Line 3.*no time"),
        ("id,t,x\na,0,1\na,1,1\n,2,2\n", "Line 4.*no id"),
        ("t;x\n0;1,5\n1;2,5\n2;3.5\n", 'Line 4.*"3.5"'),
        ("t,x\n0,1\n1,1e999\n", "Line 3.*infinite"),
        ('t,x,note\n0,1,"open\n1,2,a\n2,3,b\n', "Line 2 opens a quotation"),
        (CLEAN.replace("92,,1", "92,,0"), 'Line 3, column "outcome".*changes'),
        ("t x y\n0 1 2\n1 3\n2 4 5\n", "line 3.*NA"),
        ("", "no rows"),
        ("name,colour\na,red\nb,blue\n", "No column of numbers"),
    ],
)
def test_bad_cells_are_refused_by_line(text, message):
    with pytest.raises(sc.InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1, 6, 3, 9, 5", [[1], [6], [3], [9], [5]]),
        ("1 6 3\n", [[1], [6], [3]]),
        ("[1, 6, 3]", [[1], [6], [3]]),
        ("36.5,,38", [[36.5], [GAP], [38]]),
        ("1,5; 2,5", [[1.5], [2.5]]),
        ("7", [[7]]),
        ("(1,2) (3,400)", [[1, 2], [3, 400]]),
        ("[[1, 2], [3, 4]]", [[1, 2], [3, 4]]),
        ("0,1\n2,3\n", [[0, 1], [2, 3]]),
        ("0 0\n2 0\n2 3", [[0, 0], [2, 0], [2, 3]]),
        ("x,y\n0,0\n1,2\n2,3", [[0, 0], [1, 2], [2, 3]]),
        ("heart rate\n70\n\n72", [[70], [GAP], [72]]),
        ("time, hr, temp\n0, 70, 36.5\n2, 92,\n3, 90", [[70, 36.5], [92, GAP], [90, GAP]]),
    ],
)
def test_typed_text(text, rows):
    (stream,) = read_typed(text).streams
    np.testing.assert_array_equal(stream.readings, rows)


def test_every_kind_of_source(tmp_path):
    frame = pd.read_csv(io.StringIO(CLEAN), dtype={"patient": str}, parse_dates=["time"]).fillna(
        {"patient": "NA"}
    )
    frame.to_parquet(tmp_path / "ward.parquet")
    zoned = frame.assign(time=frame["time"].dt.tz_localize("Asia/Tokyo"))
    for source in (
        zoned.set_index(["patient", "time"]),
        frame.convert_dtypes().astype({"patient": "category"}),
        str(tmp_path / "ward.parquet"),
        ("ward.CSV.gz", gzip.compress(CLEAN.encode())),
        io.BytesIO(CLEAN.encode()),
    ):
        assert_is_the_ward(sc.read_streams(source))


def test_a_string_is_only_ever_a_local_path():
    for text in ("file:///no/such/ward.csv", "1,2\n3,4"):
        with pytest.raises(sc.InputError, match="Cannot open"):
            sc.read_streams(text)


def test_an_array_of_objects_is_never_unpickled():
    saved = io.BytesIO()
    np.save(saved, np.array([{}]), allow_pickle=True)
    with pytest.raises(sc.InputError, match="Cannot read"):
        sc.read_streams(("objects.npy", saved.getvalue()))


def test_the_size_limit_counts_after_decompression(monkeypatch):
    for module in (limits, formats):
        monkeypatch.setattr(module, "MAX_FILE_BYTES", 10_000)
    packed, book = gzip.compress(b"1,2\n" * 5000), (INPUTS / "same" / "workbook.xlsx").read_bytes()
    for source in (("a.csv.gz", packed), ("a.xlsx", book)):
        assert len(source[1]) < 10_000
        with pytest.raises(sc.LimitError, match="after decompression"):
            sc.read_streams(source)
