import re
import runpy

import pytest
from driving import app_test, views
from hypothesis import given, settings
from hypothesis import strategies as st

import sigcore as sc
from sigcore import gallery
from sigcore.evaluation.scores import shown
from sigcore.models import MODELS
from sigcore_app import background

TABS = ["score", "terms", "streams", "curves", "kernel", "predict", "export"]


def headline(app):
    assert not app.exception
    return re.search("^## .*", "\n".join(text.value for text in app.markdown), re.M)[0]


def finish_search(app):
    while app.get("progress"):
        app.run()


def test_it_opens_on_an_explained_regression():
    app = app_test("fit")
    expected = sc.evaluate(gallery.load("bikes"), **sc.Recipe().parameters)
    assert headline(app) == f"## RMSE {shown(expected.score.value)}"
    assert app.success[0].value.startswith("Yes")
    points = views(app)["fit-predicted"]["figure"]["data"][1]
    assert points["y"] == pytest.approx(expected.outputs, rel=1e-5)
    app.segmented_control("fit-tab").set_value("terms").run()
    assert "temperature" in views(app)["fit-terms"]["figure"]["layout"]["yaxis"]["ticktext"][0]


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
    next(button for button in app.button if button.label.startswith("Edit")).click().run()
    assert "lead-lag" in app.multiselect[0].value
    assert app.success


def test_the_shuffled_check_is_one_click():
    app = app_test("fit", data="ward")
    next(button for button in app.button if "shuffled" in button.label).click().run()
    figure = views(app)["fit-baselines"]["figure"]
    assert figure["layout"]["yaxis"]["ticktext"][-1].startswith("shuffled targets")
    assert figure["data"][1]["x"][-1] < 0.6 < figure["data"][0]["x"][0]


@pytest.mark.parametrize(
    "link",
    [{"data": "stocks", "penalty": "30"}, {"data": "ward", "cutoff": "24", "model": "lasso"}],
)
def test_the_script_prints_the_score_on_the_page(link, tmp_path, capsys):
    app = app_test("fit", tab="export", **link)
    (tmp_path / "fit.py").write_text(app.code[0].value, encoding="utf-8")
    runpy.run_path(str(tmp_path / "fit.py"))
    printed = re.search(r"signatures +\w+ (\S+) \(95", capsys.readouterr().out)[1]
    assert headline(app).endswith(f" {printed}")


@pytest.mark.parametrize("tab", TABS)
@settings(max_examples=3)
@given(
    st.fixed_dictionaries(
        {
            "data": st.sampled_from(["ward", "stocks", "variance", "equation"]),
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
        },
    )
)
def test_any_settings_give_a_result_or_a_message(tab, link):
    app = app_test("fit", tab=tab, **link)
    assert not app.exception
    assert app.error or "fit-baselines" in views(app)
