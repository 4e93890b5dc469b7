"""Whatever it is given, the reader returns sound streams or a message."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

import sigcore as sc
from sigcore.reading import CHOICES, read_typed

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)

NAMES = ["id", "time", "date", "x", "y", "label", "split", "variable", "value", "", "index", "day"]
CELLS = st.sampled_from(
    [
        *("", "0", "1", "2", "-1.5", "1,234", "1.234", "1e308", "-1e308", "inf", "NA", "a", "b"),
        *("train", "test", "yes", "Total", '"', "# c", "(1)", "5%", "٣", "²", "45352", "20240230"),
        *("2024-01-02", "1/2/24", "0/0/00", "9999-12-31", "08:30", "99:99", "2024-01-02T03:04Z"),
        *("99999999999999999999", "1700000000.5", "3 May 2024", "99999999999:00"),
    ]
)
COLUMN = st.sampled_from(NAMES)
OPTIONS = st.just({}) | st.lists(
    st.one_of(
        st.tuples(st.sampled_from(["id", "time", "channels", "target", "split"]), COLUMN),
        st.tuples(st.sampled_from(["window", "step", "horizon"]), st.integers(0, 3)),
        st.tuples(st.just("header"), st.booleans()),
        *(st.tuples(st.just(name), st.sampled_from(some)) for name, some in CHOICES.items()),
    ),
    max_size=3,
).map(dict)


@st.composite
def tables(draw):
    names = draw(st.lists(COLUMN, min_size=1, max_size=5))
    pools = [draw(st.lists(CELLS | st.sampled_from("012"), min_size=1, max_size=3)) for _ in names]
    rows = draw(st.lists(st.tuples(*map(st.sampled_from, pools)), max_size=6))
    return "\n".join(map(draw(st.sampled_from(",;\t ")).join, [names, *rows]))


def check(read, *arguments, **options):
    try:
        data = read(*arguments, **options)
    except sc.InputError as refusal:
        assert str(refusal).endswith(".")
        return
    assert len(data.ids) == len(data) > 0
    assert data.targets is None or len(data.targets) == len(data)
    for stream in data.streams:
        assert stream.values.shape == stream.measured.shape == (len(stream), len(data.channels))
        assert np.isfinite(stream.values).all() and np.isfinite(stream.times).all()
        assert (stream.times[1:] >= stream.times[:-1]).all()


@seeded
@given(st.lists(tables(), min_size=1, max_size=2), st.none() | tables(), OPTIONS)
def test_any_tables(texts, outcomes, options):
    files = [(f"{n}.csv", text.encode()) for n, text in enumerate(texts)]
    check(sc.read_streams, files, outcomes=outcomes and io.StringIO(outcomes), **options)


@seeded
@given(st.text('0123456789.,;-e()[] \t\r\n"#ax:/', max_size=30) | st.text(max_size=10))
def test_any_typed_text(text):
    check(read_typed, text)


def samples():
    frame, array = pd.DataFrame({"t": [0, 1], "x": [1.5, 2]}), io.BytesIO()
    np.save(array, frame)
    same = sorted(Path(__file__).with_name("inputs").glob("same/*"))
    return [
        *((file.name, file.read_bytes()) for file in same[::3]),
        ("a.parquet", frame.to_parquet()),
        ("a.npy", array.getvalue()),
        ("a.ts", b"@classLabel true a\n@data\n1,2:3,4:a\n5,6:7,?:a\n"),
        ("a.ts", b"@timeStamps true\n@data\n(0,1),(2,3):(1,5)\n"),
    ]


@seeded
@given(st.sampled_from(samples()), st.floats(0, 1), st.integers(0, 20), st.binary(max_size=4))
def test_any_damage(sample, where, lost, junk):
    name, content = sample
    at = int(where * len(content))
    check(sc.read_streams, (name, content[:at] + junk + content[at + lost :]))


@settings(seeded, max_examples=50)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["007", "7", "NA", "a, b"]),
            st.integers(0, 5),
            st.floats(allow_nan=False, allow_infinity=False),
        ),
        min_size=5,
        max_size=20,
    ),
    st.sampled_from([",.", ";,", "\t."]),
)
def test_every_row_comes_back_in_its_stream_in_time_order(rows, marks):
    frame = pd.DataFrame(rows, columns=["id", "t", "x"])
    text = frame.to_csv(index=False, sep=marks[0], decimal=marks[1])
    data = sc.read_streams(io.StringIO(text), target="", decimal=marks[1])
    for name, stream in zip(data.ids, data.streams, strict=True):
        own = sorted((row[1:] for row in rows if row[0] == name), key=lambda row: row[0])
        assert list(zip(stream.times, stream.values[:, 0], strict=True)) == own
    assert sum(map(len, data.streams)) == len(rows)
