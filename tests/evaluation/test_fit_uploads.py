"""The Fit page with a visitor's own files."""

import numpy as np
import pandas as pd
import pytest
from driving import app_test, link_of, views
from fit_driving import change, figure, headline, open_tab, pick, press, run_script, uploaded, words
from wards import write_ward

import sigcore as sc
from sigcore import generators


@pytest.fixture(autouse=True)
def in_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_series(path, rows=300):
    """A noisy wave by the hour, and a state that changes along it."""
    hours = pd.date_range("2024-03-01", periods=rows, freq="h")
    load = np.sin(np.arange(rows) / 3) + np.random.default_rng(0).normal(0, 0.1, rows)
    pd.DataFrame({"time": hours, "load": load, "heat": load**2}).to_csv(path, index=False)
    return path


def test_another_file_starts_a_fresh_question():
    app = uploaded(write_ward("first.csv"))
    fresh = headline(uploaded(write_ward("second.csv", seed=1)))
    change(app, "fit-question", "number_input", "fit-cutoff", 5)
    change(app, "fit-question", "segmented_control", "fit-kind", "quantity")
    assert link_of(app) == {"data": "upload", "cutoff": "5", "kind": "quantity"}
    pick(app, "second.csv")
    assert link_of(app) == {"data": "upload"}
    assert headline(app) == fresh


def test_other_columns_of_the_same_file_keep_the_cut_off():
    app = uploaded(write_ward("ward.csv"), cutoff="20")
    change(app, "upload-details", "multiselect", "upload-channels", ["spo2"])
    assert link_of(app)["cutoff"] == "20"
    assert "spo2" in words(app).split("##")[0]


def test_the_file_to_predict_and_its_table_come_and_go_together():
    def shown():
        return "new.csv" in words(app), len(app.dataframe)

    app = uploaded(write_ward("first.csv"), tab="predict")
    pick(app, write_ward("new.csv", 12, seed=2, target=False), "fit-new")
    assert len(app.dataframe[0].value) == 12
    open_tab(open_tab(app, "score"), "predict")
    assert shown() == (True, 1)
    pick(app, write_ward("second.csv", seed=1))
    assert shown() == (False, 0)
    assert "It needs the columns" in words(app)


def test_the_script_holds_pasted_cells(tmp_path):
    cells = pd.read_csv(write_ward("ward.csv", 30)).to_csv(sep="\t", index=False)
    (tmp_path / "ward.csv").unlink()
    app = app_test("fit", data="upload")
    app.text_area("upload-cells").set_value(cells)
    app.button("upload-read").click().run()
    assert len(run_script(app, tmp_path).held_out()) == 30
    assert "folder" not in words(app)


def test_a_target_that_needs_windows_gets_one_message_and_a_way_on(tmp_path):
    app = uploaded(write_series("load.csv"))
    change(app, "upload-details", "selectbox", "upload-target", "heat")
    assert len([*app.error, *app.warning, *app.info, *app.success]) == 1
    assert not views(app)
    press(app, "Forecast it")
    assert "Forecast heat" in words(app)
    assert app.selectbox("fit-design").value == "forecast"
    assert run_script(app, tmp_path).study.design == "forecast"


def test_a_series_with_no_target_is_forecast_in_hours(tmp_path):
    app = uploaded(write_series("load.csv"))
    change(app, "fit-question", "number_input", "fit-horizon", 3)
    assert "Forecast load 3 hours ahead from the last 24 hours" in words(app)
    assert len(figure(app, "forecast")["data"][-1]["x"]) == 3
    pick(open_tab(app, "predict"), write_series("new.csv", 25), "fit-new")
    assert app.dataframe[0].value["time"].tolist() == [pd.Timestamp("2024-03-02 03:00")]
    run_script(app, tmp_path)


def test_streams_with_no_target_get_one_message():
    app = uploaded(write_ward("ward.csv", target=False))
    assert len([*app.error, *app.warning, *app.info]) == 1
    assert "no target to predict" in words(app)


def test_an_upload_is_followed_through_time_and_held_out_by_group(tmp_path):
    table = pd.read_csv(write_ward("ward.csv"))
    number = table["id"].str[1:].astype(int)
    table.assign(bed="b" + (number % 20).astype(str), age=number % 7).to_csv(
        "ward.csv", index=False
    )
    app = uploaded("ward.csv", every="12")
    change(app, "upload-details", "selectbox", "upload-group", "bed")
    change(app, "upload-details", "multiselect", "upload-covariates", ["age"])
    assert "fit-over-time" in views(app)
    said, result = words(app), run_script(app, tmp_path)
    assert result.study.data.group_name == "bed"
    assert result.study.covariate_names == ("age",)
    assert result.study.summary.replace('"', "") in said


@pytest.mark.parametrize(("data", "slot"), [("model", "fit-model"), ("upload", "upload")])
def test_a_saved_model_goes_straight_to_predicting(data, slot):
    result = sc.evaluate(
        sc.read_streams(write_ward("ward.csv")), cutoff=30, **sc.Recipe().parameters
    )
    result.save("ward.sigcore")
    app = pick(app_test("fit", data=data), "ward.sigcore", slot)
    assert link_of(app) == {"data": "model"}
    assert str(result.score) in words(app)
    pick(app, write_ward("new.csv", 12, seed=2, target=False), "fit-new")
    pd.testing.assert_frame_equal(app.dataframe[0].value, result.predict("new.csv"))


def test_a_damaged_model_is_refused_and_can_be_replaced(tmp_path):
    (tmp_path / "bad.sigcore").write_text("id,time,x\n")
    app = pick(app_test("fit", data="model"), "bad.sigcore", "fit-model")
    assert "bad.sigcore" in app.error[0].value
    sc.evaluate(generators.signed_area(30), **sc.Recipe().parameters).save("good.sigcore")
    assert not pick(app, "good.sigcore", "fit-model").error
    assert "It needs the columns x, y." in words(app)
