"""`sigcore features`, as a user runs it."""

import io
import os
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


def test_windows_keep_their_dates(capsys, tmp_path):
    (file := tmp_path / "a.csv").write_text("date,x\n2024-03-01,1\n2024-03-02,4\n2024-03-03,9\n")
    assert main(["features", str(file), "--window", "1d", "--depth", "1"]) == 0
    printed = table(io.StringIO(capsys.readouterr().out))
    assert pd.to_datetime(printed["time"]).dt.day.tolist() == [2, 3]
    assert printed.iloc[:, -1].tolist() == [3, 5]


def command(*arguments, **options):
    script = "import sys; from sigcore_app.cli import main; sys.exit(main())"
    return subprocess.run([sys.executable, "-c", script, *map(str, arguments)], **options)


def test_a_failed_write_loses_nothing_and_exits_non_zero(tmp_path):
    resource = pytest.importorskip("resource")
    (out := tmp_path / "terms.csv").write_text("old")
    full = {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
        "stderr": subprocess.PIPE,
        "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    }
    assert command("features", CLEAN, "-o", out, **full).returncode == 1
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    with out.open("w") as redirected:
        failed = command("features", CLEAN, stdout=redirected, **full)
    assert (failed.returncode, failed.stderr.count(b"\n")) == (1, 1)


def test_redirected_text_survives_a_narrow_code_page(tmp_path):
    (file := tmp_path / "a.csv").write_text("−θ\n1\n2\n", encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = command("features", file, env=environment, capture_output=True, check=True)
    assert "−θ" in done.stderr.decode()
