import io
import json

import numpy as np
import pandas as pd
import pytest
import studies
from wards import HR, TEMP, write_ward

import sigcore as sc
from sigcore import generators
from sigcore_app.cli import main

RIDGE = ["--augment", "time,basepoint", "--depth", "2", "--windows", "1", "--model", "ridge"]


@pytest.fixture
def ward(tmp_path):
    return write_ward(tmp_path / "ward.csv")


def test_by_default_it_chooses_a_recipe_and_gives_a_verdict(ward, capsys):
    assert main(["fit", ward]) == 0
    out, err = capsys.readouterr()
    assert out.startswith(("Yes", "Not clearly"))
    assert f"  area of {HR} and {TEMP}:" in out
    assert err.startswith("Read 60 streams")


@pytest.mark.parametrize("command", ["fit", "features", "discover"])
def test_a_terminal_shows_progress_from_the_start_and_then_clears_it(
    ward, capsys, monkeypatch, command
):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert main([command, ward]) == 0
    out, err = capsys.readouterr()
    first, *between, cleared, notes = err.split("\r")
    assert (first.split(), cleared.strip()) == (["0%", "Reading"], "")
    assert between
    assert notes.startswith("Read 60 streams")
    assert "Reading" not in out


def test_a_stream_that_is_too_short_for_a_prediction_is_named(ward, tmp_path, capsys):
    table, new, model = pd.read_csv(ward), str(tmp_path / "new.csv"), str(tmp_path / "m.sigcore")
    first, second = (rows for _, rows in list(table.groupby("id"))[:2])
    pd.concat([first[:2], second]).to_csv(new, index=False)
    fit = ["fit", ward, *RIDGE, "--every", "12", "--save", model, "--predict", new]
    for command in (fit, ["predict", model, new]):
        assert main(command) == 0
        note = f'Too short for a prediction: 1 stream ("{first["id"].iloc[0]}").'
        assert note in capsys.readouterr().err


def test_json_holds_the_library_score(ward, capsys):
    main(["fit", ward, *RIDGE, "--json", "--cutoff", "30", "--seed", "3", "--shuffle"])
    report = json.loads(capsys.readouterr().out)
    expected = sc.evaluate(sc.read_streams(ward), cutoff=30, seed=3, **sc.Recipe().parameters)
    assert report["score"]["interval"] == [expected.score.low, expected.score.high]
    assert report["shuffled"]["value"] == expected.shuffled().value
    assert (report["answer"], len(report["baselines"])) == (expected.verdict.answer, 4)


def test_a_split_column_is_followed(ward, capsys):
    table = pd.read_csv(ward)
    table["part"] = table["id"].str.len().map({2: "test", 3: "train"})
    table.to_csv(ward, index=False)
    main(["fit", ward, *RIDGE, "--json", "--split", "part"])
    assert json.loads(capsys.readouterr().out)["held_out"] == 9


def test_predictions_are_the_only_output_and_hold_no_formula(ward, tmp_path, capsys):
    new = write_ward(tmp_path / "new.csv", 30, seed=1, target=False)
    main(["fit", ward, *RIDGE, "--predict", new])
    table = pd.read_csv(io.StringIO(capsys.readouterr().out))
    assert table["id"].tolist() == [f"p{n}" for n in range(1, 31)]
    assert (table["predicted"] == "'=" + generators.ward(30, seed=1).targets).mean() > 0.75


@pytest.mark.parametrize(
    "extra", [["--target", ""], ["--kind", "quantity"], [*RIDGE, "--depth", "15"], ["--depth", "0"]]
)
def test_a_refusal_is_one_line(ward, extra, capsys):
    assert main(["fit", ward, *extra]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)


def test_a_saved_model_predicts_as_the_fit_did(ward, tmp_path, capsys):
    model, page = tmp_path / "ward.sigcore", tmp_path / "ward.html"
    keeping = ["--save", str(model), "--report", str(page), "--predict", ward]
    assert main(["fit", ward, *RIDGE, "--every", "12", "--threshold", "0.3", *keeping]) == 0
    printed, text = capsys.readouterr()
    assert "as time passes" in text
    assert "A threshold of 0.3 finds" in text
    assert "<html" in page.read_text()
    assert main(["predict", str(model), ward]) == 0
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize("flag", ["--save", "--report"])
def test_no_output_may_replace_an_input(ward, flag, capsys):
    before = pd.read_csv(ward)
    assert main(["fit", ward, flag, ward]) == main(["fit", ward, flag, f"{ward}.d/out"]) == 1
    assert capsys.readouterr().err.count("\n") == 2
    assert pd.read_csv(ward).equals(before)


def test_a_forecast_is_printed_with_its_dates(tmp_path, capsys):
    table = studies.shared_dates(np.random.default_rng(0), days=60)[0]
    table.to_csv(path := tmp_path / "returns.csv", index=False)
    main(["fit", str(path), "--target", "ret", "--window", "7d", *RIDGE, "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["answer"], next(iter(report["baselines"]))) == ("no", "the last value")
    monday = "2023-03-27 00:00:00"
    assert [(row["id"], row["time"]) for row in report["forecast"]] == [
        (n, monday) for n in "abcdef"
    ]
