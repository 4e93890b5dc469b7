import numpy as np
import pytest
from driving import app_test, link_of, views
from fit_driving import change, figure, finish_search, headline, open_tab, press, run_script, words
from hypothesis import given, settings
from hypothesis import strategies as st

import sigcore as sc
from sigcore import gallery, generators
from sigcore.evaluation.scores import shown
from sigcore.models import MODELS
from sigcore_app import background

TABS = ["score", "terms", "streams", "curves", "kernel", "predict", "export"]


def test_it_opens_on_an_explained_regression():
    app = app_test("fit")
    expected = sc.evaluate(gallery.load("bikes"), **sc.Recipe().parameters)
    assert headline(app) == f"RMSE {shown(expected.score.value)}"
    assert app.success[0].value.startswith("Yes")
    points = views(app)["fit-predicted"]["figure"]["data"][1]
    assert points["y"] == pytest.approx(expected.outputs, rel=1e-5)
    app.segmented_control("fit-tab").set_value("terms").run()
    assert "temperature" in str(figure(app, "terms"))


def test_the_score_follows_the_controls():
    app = app_test("fit", data="area", depth="1")
    assert app.error[0].value.startswith("No")
    app.slider("fit-depth").set_value(2).run()
    assert app.success[0].value.startswith("Yes")
    assert "e−" in headline(app)


def test_the_penalty_slider_refits_nothing(monkeypatch):
    app = app_test("fit", tab="terms")
    before = headline(app)
    monkeypatch.setattr(background, "Job", None)
    app.select_slider("fit-penalty-ridge").set_value(1000.0).run()
    assert headline(app) != before
    app.button("fit-auto-penalty").click().run()
    assert headline(app) == before


def test_the_best_recipe_can_be_put_into_the_controls():
    app = app_test("fit", data="variance", augment="none")
    assert not app.success
    app.button("fit-search").click().run()
    finish_search(app)
    assert "Lead-lag" in app.dataframe[0].value["augment"][0]
    press(app, "Edit the best")
    assert "lead-lag" in app.multiselect[0].value
    assert app.success


def test_the_shuffled_check_is_one_click():
    app = app_test("fit", data="ward")
    press(app, "shuffled")
    scores = figure(app, "baselines")
    assert scores["layout"]["yaxis"]["ticktext"][-1].startswith("shuffled targets")
    assert scores["data"][1]["x"][-1] < 0.6 < scores["data"][0]["x"][0]


def test_a_search_shows_a_verdict_before_it_ends(monkeypatch):
    def never_done(stage, inputs, work, first, public):
        interims = []
        work(progress=lambda share, activity, *result: interims.extend(result))
        assert interims
        return first(), False

    monkeypatch.setattr("sigcore_app.pages.fit.work.remember_improving", never_done)
    plain = headline(app_test("fit", data="ward", count="40"))
    app = app_test("fit", data="ward", count="40", auto="yes", tab="recipes")
    assert headline(app) == f"{plain} so far"
    assert "signatures predict order" in words(app)
    assert "when the search has finished" in words(open_tab(app, "export"))


def test_a_finished_search_names_its_recipe_and_matches_the_library(tmp_path):
    app = finish_search(app_test("fit", data="ward", count="40", auto="yes"))
    assert f"{run_script(app, tmp_path).recipe}." in words(app)


def test_it_says_how_streams_were_held_out_and_what_was_left_out():
    ended = sum(np.ptp(stream.times) < 44 for stream in generators.ward())
    said = words(app_test("fit", data="ward", cutoff="44"))
    assert f"Scored on {300 - ended} streams by 5-fold cross-validation" in said
    assert f"left out {ended} streams that ended before the cut-off" in said


def test_one_choice_brings_in_the_score_against_time():
    app = app_test("fit", data="ward", count="60")
    assert "fit-over-time" not in views(app)
    app.selectbox("fit-design").set_value("moments").run()
    change(app, "fit-question", "number_input", "fit-every", 12)
    recipe = sc.Recipe("interpolate-gaps", 2).parameters
    expected = sc.evaluate(generators.ward(60), every=12, **recipe).over_time()
    lines = {trace.get("name"): trace for trace in figure(app, "over-time")["data"]}
    for name, scores in expected.groupby("model"):
        assert lines[name]["x"] == [12, 24, 36]
        assert lines[name]["y"] == pytest.approx(scores["value"].tolist())
    app.selectbox("fit-design").set_value("whole").run()
    assert link_of(app) == {"data": "ward", "count": "60", "design": "whole"}


def test_the_patients_risk_emerges_as_their_description_says():
    lines = figure(app_test("fit", data="deterioration"), "over-time")["data"]
    scores = {line.get("name"): line["y"] for line in lines}
    assert scores["signatures"][0] == pytest.approx(scores["the covariates alone"][0], abs=0.05)
    assert scores["signatures"][-1] > scores["summary statistics"][-1] + 0.05


def test_a_streams_risk_stands_over_its_channels(tmp_path):
    app = app_test("fit", data="deterioration", count="60", tab="streams")
    app.number_input("fit-stream").set_value(3).run()
    risk, ring, *lanes = figure(app, "risk")["data"]
    assert "id 3 after 2 days" in words(app)
    assert "age" in words(app)
    held_out = run_script(app, tmp_path).held_out().query("id == '3'")
    assert risk["y"] == pytest.approx(held_out["P(yes)"].tolist())
    assert ring["y"] == risk["y"][-1:]
    stream = generators.deterioration(60, 30)[2]
    assert [lane["y"] for lane in lanes] == stream.values.T.tolist()
    assert risk["x"][0] - lanes[0]["x"][0] == 6 * 3_600_000


def test_a_cut_off_of_dates_is_in_hours_or_days():
    app = app_test("fit", data="deterioration", count="60", design="whole", cutoff="129600")
    app.session_state["fit-question"] = True
    assert app.run().number_input("fit-cutoff").value == 36
    assert app.selectbox("fit-cutoff-unit").value == "h"
    assert "lasts 2 days" in words(app)
    change(app, "fit-question", "number_input", "fit-cutoff", 1)
    change(app, "fit-question", "selectbox", "fit-cutoff-unit", "d")
    assert link_of(app)["cutoff"] == "1d"
    assert "first 24 hours" in words(app)


def test_the_threshold_moves_the_decisions_and_the_script_repeats_it(tmp_path):
    app = app_test("fit", data="deterioration", count="80", plot="threshold")
    assert "Predicting the likeliest class finds" in words(app)
    app.slider("fit-threshold").set_value(0.1).run()
    counts, said = figure(app, "confusion")["data"][0]["text"], words(app)
    ring = figure(app, "precision")["data"][-1]
    held_out = run_script(app, tmp_path).held_out()
    alarms, actual = held_out["P(yes)"] >= 0.1, held_out["actual"] == "yes"
    assert (held_out["predicted"] == "yes").equals(alarms)
    found = (alarms & actual).sum()
    assert counts[1][1] == str(found)
    assert ring["x"] + ring["y"] == pytest.approx([found / actual.sum(), found / alarms.sum()])
    assert f"A threshold of 0.1 finds {found / actual.sum():.0%}" in said


def test_calibration_comes_with_the_brier_score(tmp_path):
    app = app_test("fit", data="deterioration", design="whole", plot="calibration")
    said, bins = words(app), figure(app, "calibration")["data"][1]
    held_out = run_script(app, tmp_path).held_out()
    actual = held_out["actual"] == "yes"
    assert f"Brier score is {shown(((held_out['P(yes)'] - actual) ** 2).mean())}" in said
    assert f"against {shown(actual.var(ddof=0))} for" in said
    assert np.mean(bins["y"]) == pytest.approx(actual.mean())


def test_a_long_series_opens_on_its_forecast(tmp_path):
    app = app_test("fit", data="bike-hours", depth="1")
    said, (low, high, actual, held_out, coming) = words(app), figure(app, "forecast")["data"]
    result = run_script(app, tmp_path)
    expected = result.forecast().iloc[-1]
    assert f"The forecast for 2012-01-01 00:00 is {shown(expected['predicted'])}" in said
    assert str(result.coverage) in said
    assert coming["x"][0] - actual["x"][-1] == 3_600_000
    assert coming["y"][0] + coming["error_y"]["array"][0] == pytest.approx(expected["high"])
    assert actual["y"][-100:] == gallery.table("bike-hours")["hires"][-100:].tolist()
    last = result.held_out().iloc[-1]
    drawn = [trace["y"][-1] for trace in (low, held_out, high)]
    assert drawn == pytest.approx(last[["low", "predicted", "high"]].tolist())


@pytest.mark.parametrize(
    "link",
    [
        {"data": "stocks", "penalty": "30"},
        {"data": "ward", "cutoff": "24.0", "model": "lasso", "count": "60"},
        {"data": "area", "count": "4", "rows": "10", "test": "100"},
        {"data": "area", "count": "20", "design": "forecast", "channel": "2", "horizon": "2"},
    ],
)
def test_the_script_gives_the_score_on_the_page(link, tmp_path, capsys):
    result = run_script(app_test("fit", **link), tmp_path)
    assert str(result.verdict) in capsys.readouterr().out


def test_a_released_link_opens_the_same_view():
    link = {"data": "ward", "kind": "classes", "cutoff": "24.0", "augment": "time", "depth": "3"}
    link |= {"windows": "2", "model": "lasso", "penalty": "0.1", "tab": "curves"}
    link |= {"curve": "penalty", "view": "expected", "kernel": "truncated-kernel"}
    app = app_test("fit", **link)
    recipe = sc.Recipe("time", 3, 2, "lasso").parameters
    expected = sc.evaluate(generators.ward(), cutoff=24, **recipe).at_penalty(0.1)
    assert headline(app) == f"Accuracy {shown(expected.score.value)}"
    assert views(app)["fit-curve-chart"]["label"] == "Score against penalty"
    assert link_of(app) == link
    assert not app.toast


@pytest.mark.parametrize("name", ["stream", "class", "series", "channel"])
def test_a_link_to_what_is_not_there_says_so(name):
    view = {"tab": "streams"} if name == "stream" else {"design": "forecast"}
    app = app_test("fit", data="area", count="20", **view, **{name: "9999"})
    assert f"This link's {name} does not apply" in app.toast[0].value


def test_other_data_starts_a_fresh_question():
    app = app_test(
        "fit", data="ward", count="60", every="9", threshold="0.2", depth="1", plot="time"
    )
    app.selectbox("fit-data").set_value("area").run()
    assert link_of(app) == {"data": "area"}


@pytest.mark.parametrize("tab", TABS)
@settings(max_examples=3)
@given(
    st.fixed_dictionaries(
        {
            "data": st.sampled_from(["ward", "stocks", "variance", "deterioration"]),
            "count": st.just("40"),
            "augment": st.lists(st.sampled_from(list(sc.AUGMENTATIONS)), max_size=2).map(",".join),
            "depth": st.sampled_from(["2", "1", "nonsense"]),
            "model": st.sampled_from([name for name in MODELS if name != "signature-kernel"]),
        },
        optional={
            "windows": st.just("2"),
            "kind": st.sampled_from(["classes", "quantity"]),
            "cutoff": st.sampled_from(["0", "0.5", "nan"]),
            "penalty": st.sampled_from(["0", "1e9", "0.01"]),
            "curve": st.sampled_from(["penalty", "size"]),
            "view": st.just("expected"),
            "design": st.sampled_from(["whole", "moments", "forecast"]),
            "every": st.sampled_from(["0", "12h", "0.3"]),
            "window": st.sampled_from(["1", "4", "6h", "2.5"]),
            "threshold": st.sampled_from(["0", "1"]),
            "plot": st.sampled_from(["threshold", "calibration", "residuals"]),
        },
    )
)
def test_any_settings_give_a_result_or_a_message(tab, link):
    app = app_test("fit", tab=tab, **link)
    assert not app.exception
    assert app.error or "fit-baselines" in views(app)
