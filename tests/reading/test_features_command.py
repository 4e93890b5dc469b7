"""`sigcore features`, as a user runs it."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from sigcore_app.cli import main

INPUTS = Path(__file__).with_name("inputs")
CLEAN = str(INPUTS / "same" / "clean.csv")


def table(source):
    return pd.read_csv(source, index_col=0, converters={0: str}, na_filter=False)


def test_terms_go_to_standard_output_and_notes_to_standard_error(capsys):
    assert main(["features", CLEAN, "--depth", "2", "--augment", "time"]) == 0
    out, err = capsys.readouterr()
    printed, expected = table(io.StringIO(out)), table(INPUTS / "expected.csv")
    assert list(printed.index) == list(expected.index)
    np.testing.assert_allclose(printed, expected)
    assert 'target "outcome"' in err and "3 gaps" in err


def test_options_reach_the_reader_and_the_output_file(tmp_path):
    out = tmp_path / "terms.csv"
    options = ["--channels", "hr", "--time-unit", "h", "--depth", "1", "--augment", "time"]
    assert main(["features", CLEAN, *options, "-o", str(out)]) == 0
    assert table(out).iloc[0].tolist() == [18, 300]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([str(INPUTS / "refused" / "day-or-month.csv")], "--dates day-first"),
        ([CLEAN, "--depth", "99"], "limit"),
        ([CLEAN, "--id", "nobody"], '"patient"'),
        (["nowhere.csv"], "Cannot open"),
    ],
)
def test_a_refusal_is_one_line(capsys, arguments, cause):
    assert main(["features", *arguments]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1) and cause in err


def test_the_input_is_never_overwritten(tmp_path):
    (file := tmp_path / "a.csv").write_text("x\n1\n2\n")
    assert main(["features", str(file), "-o", str(file)]) == 1
    assert file.read_text() == "x\n1\n2\n"


def test_no_heavy_library_is_imported():
    script = (
        "import sys; from sigcore_app.cli import main; main(sys.argv[1:]); "
        "assert not {'sklearn', 'scipy', 'plotly', 'streamlit'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, "features", CLEAN], check=True)
